"""Games already solved, kept in the disk cache. Reading one loads neither numpy nor numba."""

from fractions import Fraction
from typing import NamedTuple

from trainer.cache import DiskCache
from trainer.paytables.file_format import spot_digest
from trainer.rules.spot import Spot


class SolvedGame(NamedTuple):
    """A whole game under perfect play: all that grading one of its hands needs."""

    optimal_return: Fraction
    #: For each stage, what being at it is worth, in wagers, and the deals played at it per wager.
    worths: tuple[float, ...] = ()
    shares: tuple[float, ...] = ()


_CACHE: DiskCache[SolvedGame] = DiskCache("trainer.solver.methods")


def known(spot: Spot) -> SolvedGame | None:
    return _CACHE.get(spot_digest(spot.opening))


def remember(spot: Spot, solved: SolvedGame) -> None:
    _CACHE.put(spot_digest(spot.opening), solved)
