"""Work for the analysis process that several pages ask for."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from trainer.gui.analysis import report_progress
from trainer.practice import grading
from trainer.rules.spot import Spot


def warm_up(spot: Spot) -> None:
    """Load the solver, so that the next job need not wait a second for it."""
    grading.solve((0, 4, 8, 12, 16), spot)


@lru_cache(maxsize=1024)
def best_return(spot: Spot) -> Fraction:
    from trainer.solver.game import optimal_return

    return optimal_return(spot)


def best_returns(spots: Sequence[Spot]) -> list[Fraction]:
    found = []
    for done, spot in enumerate(spots):
        report_progress(done / len(spots))
        found.append(best_return(spot))
    return found
