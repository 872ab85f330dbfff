"""All that the editor and the importer say of a paytable, from one call."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from trainer import figures
from trainer.rules.cards import HAND_SIZE
from trainer.rules.paytable import COINS
from trainer.rules.spot import Spot
from trainer.solver.folding import folded
from trainer.solver.game import Analysis, analyze, optimal_return

#: Real machines return between these. Outside them, a pay was probably copied wrongly.
_USUAL_RETURNS = (Fraction(85, 100), Fraction(105, 100))


@dataclass(frozen=True, slots=True)
class Appraisal:
    analysis: Analysis
    #: For a bet of 1 to 5 coins: the return with perfect play, and with no draw at all.
    returns: tuple[Fraction, ...]
    no_draw_returns: tuple[Fraction, ...]
    warnings: tuple[str, ...]


def appraise(spot: Spot) -> Appraisal:
    analysis = analyze(spot)
    returns = tuple(optimal_return(spot._replace(coins=bet)) for bet in COINS)
    no_draw = tuple(no_draw_return(spot._replace(coins=bet)) for bet in COINS)
    warnings = analysis.warnings
    if not _USUAL_RETURNS[0] <= returns[-1] <= _USUAL_RETURNS[1]:
        warnings += (
            f"A return of {figures.percent(returns[-1])} at five coins is far from what "
            "machines pay. Check the pays and the wild cards.",
        )
    return Appraisal(analysis, returns, no_draw, warnings)


def no_draw_return(spot: Spot) -> Fraction:
    """What the five cards pay as they are dealt."""
    pays = folded(spot)
    return Fraction(int(pays.totals[0, 0]), pays.per_bet * comb(spot.deck.size, HAND_SIZE))
