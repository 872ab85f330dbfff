"""What a game's chart, course, habits and exams are filed under."""

import hashlib
import re

from trainer.rules.paytable import Paytable

_METERS = re.compile(r"(, meters? [\d,./ ]*)+$")


def filing_id(game: Paytable) -> str:
    """The game's id. A table that was opened from a file has none, and goes by its name."""
    return game.id or f"name:{game.name}"


def chart_stem(identity: str) -> str:
    """The name of a chart's file: safe on any system, and different for each identity."""
    words = re.sub(r"[^a-z0-9]+", "-", identity.lower()).strip("-")[:60]
    return f"{words}-{hashlib.sha256(identity.encode(errors='replace')).hexdigest()[:8]}"


def game_name(table: Paytable) -> str:
    """The name of a stored table's game. Release 1.1.0 added any meters to it."""
    return _METERS.sub("", table.name)
