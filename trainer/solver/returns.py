"""Games already solved, kept in the cache folder. Reading one loads neither numpy nor numba."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

from trainer.files import cache_dir, write_atomically
from trainer.paytables.file_format import to_toml
from trainer.rules.spot import Spot


class SolvedGame(NamedTuple):
    """A whole game under perfect play: all that grading one of its hands needs."""

    optimal_return: Fraction
    #: For each stage, what being at it is worth, in wagers, and the deals played at it per wager.
    worths: tuple[float, ...] = ()
    shares: tuple[float, ...] = ()


@cache
def source_digest() -> str:
    """Changes with the solver, so that nothing cached outlives the code that made it."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()[:16]


def known(spot: Spot) -> SolvedGame | None:
    try:
        value, worths, shares = json.loads(cache_path(spot).read_bytes())
        return SolvedGame(Fraction(value), tuple(map(float, worths)), tuple(map(float, shares)))
    except (OSError, ValueError, TypeError):
        return None


def known_return(spot: Spot) -> Fraction | None:
    """At once, if `cached_return` has ever worked it out."""
    solved = known(spot)
    return solved.optimal_return if solved else None


def cached_return(spot: Spot) -> Fraction:
    """The return. Once this has answered, no process need solve the whole game again."""
    if (solved := known(spot)) is None:
        from trainer.solver.methods import method_of

        solved = method_of(spot).solved
        with suppress(OSError):
            write_atomically(cache_path(spot), json.dumps(solved, default=str))
    return solved.optimal_return


def cache_path(spot: Spot, question: str = "") -> Path:
    """Where to keep an answer about a game, whatever it is called."""
    rules = to_toml(replace(spot.game, name="-", family="", nicknames=(), note=""))
    digest = hashlib.sha256(f"{rules}{spot.coins} {spot.feature.hands(spot)}{question}".encode())
    return cache_dir() / "returns" / source_digest() / f"{digest.hexdigest()[:32]}.json"
