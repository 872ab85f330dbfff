"""Work on a machine's meters, for the analysis process."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TypeAlias

from trainer.progress import report_progress
from trainer.rules.meters import MeterCurve, StrategyChange, with_jackpots
from trainer.rules.spot import Spot

#: For each line that has a meter, the coins that it shows.
Jackpots: TypeAlias = Mapping[int, Fraction]


def meter_curves(usual: Spot, jackpots: Jackpots, cashback: Fraction) -> dict[int, MeterCurve]:
    from trainer.bankroll.progressive import meter_curve

    today, curves = with_jackpots(usual, jackpots), {}
    for done, line in enumerate(jackpots):
        report_progress(done / len(jackpots))
        curves[line] = meter_curve(today, line, usual.game.pay(line, usual.coins), cashback)
    return curves


def meter_returns(usual: Spot, jackpots: Jackpots) -> tuple[Fraction, Fraction]:
    """As the glass pays, and with the meters."""
    from trainer.solver.game import optimal_return

    return optimal_return(usual), optimal_return(with_jackpots(usual, jackpots))


def meter_changes(
    usual: Spot, jackpots: Jackpots, horizons: Jackpots
) -> tuple[Fraction, list[StrategyChange]]:
    from trainer.bankroll.meter_changes import strategy_changes, usual_loss

    loss = usual_loss(usual, jackpots)
    report_progress(0.3)
    return loss, strategy_changes(usual, jackpots, horizons)
