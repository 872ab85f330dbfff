"""Work for the analysis process that several pages ask for."""

import time
from collections.abc import Sequence
from fractions import Fraction

from trainer.practice import grading
from trainer.rules.spot import Spot
from trainer.solver.returns import cached_return, known_return

_MOMENT_S = 0.3


def warm_up(spot: Spot) -> None:
    """Load the solver, so that the next job need not wait a second for it."""
    grading.solve((0, 4, 8, 12, 16), spot)


def best_return(spot: Spot) -> Fraction:
    return cached_return(spot)


def best_returns(spots: Sequence[Spot]) -> dict[int, Fraction]:
    """By their place: all that are on disk, or else as many of the first as a moment allows."""
    kept = enumerate(map(known_return, spots))
    found = {at: value for at, value in kept if value is not None}
    deadline_s = time.monotonic() + _MOMENT_S
    for at, spot in enumerate(() if found else spots):
        found[at] = cached_return(spot)
        if time.monotonic() > deadline_s:
            break
    return found
