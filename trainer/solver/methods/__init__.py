"""How each kind of game is solved."""

from functools import lru_cache

from trainer.rules.features.multi_strike import MultiStrike
from trainer.rules.features.random_multiplier import RandomMultiplier
from trainer.rules.features.ultimate_x import UltimateX
from trainer.rules.spot import Spot
from trainer.solver.methods.dealt_royal import DealtRoyalMethod
from trainer.solver.methods.multi_strike import MultiStrikeMethod
from trainer.solver.methods.plain import Method
from trainer.solver.methods.ultimate_x import UltimateXMethod


def method_of(spot: Spot) -> Method:
    return _method(spot.opening)


@lru_cache(maxsize=64)
def _method(opening: Spot) -> Method:
    feature = opening.feature
    if isinstance(feature, MultiStrike):
        return MultiStrikeMethod(opening)
    if isinstance(feature, UltimateX) and opening.coins == feature.bet:
        return UltimateXMethod(opening, feature.awards(opening))
    if isinstance(feature, RandomMultiplier) and feature.dealt_royal:
        return DealtRoyalMethod(opening)
    return Method(opening)
