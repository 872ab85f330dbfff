"""What a game's chart, course, habits and exams are filed under."""

from trainer.rules.paytable import Paytable


def filing_id(game: Paytable) -> str:
    """The game's id. A table that was opened from a file has none, and goes by its name."""
    return game.id or f"name:{game.name}"
