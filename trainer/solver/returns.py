"""A game's return, from the disk cache if it is there. The solver is loaded only if it is not."""

from fractions import Fraction

from trainer.rules.spot import Spot
from trainer.solver.solved_games import known, remember


def known_return(spot: Spot) -> Fraction | None:
    """At once, if `cached_return` has ever worked it out."""
    solved = known(spot)
    return solved.optimal_return if solved else None


def cached_return(spot: Spot) -> Fraction:
    """The return. Once this has answered, no process need solve the whole game again."""
    if (solved := known(spot)) is None:
        from trainer.solver.methods import method_of

        solved = method_of(spot).solved
        remember(spot, solved)
    return solved.optimal_return
