"""All that the editor and the importer say of a paytable, from one call."""

from dataclasses import dataclass
from fractions import Fraction

from trainer import figures
from trainer.rules.spot import Spot
from trainer.solver.folding import outcomes_of
from trainer.solver.game import Analysis, analyze, optimal_return
from trainer.solver.methods.plain import mean
from trainer.solver.valuation import pays_of

#: Real machines return between these. Outside them, a pay was probably copied wrongly.
_USUAL_RETURNS = (Fraction(85, 100), Fraction(105, 100))


@dataclass(frozen=True, slots=True)
class Appraisal:
    analysis: Analysis
    #: For each of the game's bets: the return with perfect play, and with no draw at all.
    returns: tuple[Fraction, ...]
    no_draw_returns: tuple[Fraction, ...]
    warnings: tuple[str, ...]


def appraise(spot: Spot) -> Appraisal:
    analysis, hands = analyze(spot), spot.feature.hands(spot)
    spots = [Spot.of(spot.game, bet, hands) for bet in spot.game.bets]
    returns = tuple(map(optimal_return, spots))
    warnings = analysis.warnings
    if not _USUAL_RETURNS[0] <= returns[-1] <= _USUAL_RETURNS[1]:
        coins = "five coins" if spots[-1].coins == 5 else figures.counted(spots[-1].coins, "coin")
        warnings += (
            f"A return of {figures.percent(returns[-1])} at {coins} is far from what "
            "machines pay. Check the pays and the wild cards.",
        )
    return Appraisal(analysis, returns, tuple(map(_no_draw_return, spots)), warnings)


def _no_draw_return(spot: Spot) -> Fraction:
    """What the five cards pay as they are dealt, before any multiplier."""
    return mean(outcomes_of(spot).dealt, pays_of(spot, Fraction(spot.wager, spot.coins)))
