"""The Paytables page's work for the analysis process."""

from collections.abc import Callable
from fractions import Fraction

from trainer.gui.jobs import best_return
from trainer.rules.importer.reading import Reading
from trainer.rules.paytable import MAX_COINS, Paytable
from trainer.rules.spot import Spot
from trainer.solver.appraisal import Appraisal, appraise


def appraise_draft(
    game: Paytable, origin: Paytable | None, coins: int
) -> tuple[Appraisal, tuple[str, Fraction] | None]:
    """With the name and the return of the table that it was made from, if that differs."""
    if origin is None or origin == game:
        return appraise(Spot(game, coins)), None
    name = "the saved table" if origin.id == game.id else origin.name
    return appraise(Spot(game, coins)), (name, best_return(Spot(origin, coins)))


def appraise_import(read: Callable[[], Reading]) -> tuple[Reading, Appraisal]:
    reading = read()
    return reading, appraise(Spot(reading.game, MAX_COINS))
