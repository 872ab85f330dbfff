"""Why's work in the background. The solver loads when it is first needed."""

from typing import TYPE_CHECKING

from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot

if TYPE_CHECKING:
    from trainer.strategy.explain import Explanation
    from trainer.strategy.explain_chart import ChartAdvice

_PAYS_SHOWN = 3


def explain(deal: Hand, spot: Spot, chosen: Hold | None) -> "Explanation":
    from trainer.strategy.explain import explain_hold

    return explain_hold(deal, spot, chosen)


def chart_line(deal: Hand, spot: Spot) -> "ChartAdvice":
    """The line that plays the deal: on the player's chart, or else the shortest right one."""
    from trainer.app.charts import saved_player_chart
    from trainer.strategy.explain_chart import chart_advice

    saved = saved_player_chart(spot)
    return chart_advice(deal, spot, saved.charts.at(spot) if saved else None)


def deciding_pays(deal: Hand, spot: Spot, best: Hold, other: Hold, other_title: str) -> list[str]:
    """A sentence for each of the nearest pays at which the other hold would be the better."""
    from trainer.rules.meters import paid_coins
    from trainer.strategy.explain_pays import pay_flips

    flips = pay_flips(deal, spot, best, other)[:_PAYS_SHOWN]
    return [flip.sentence(other_title, paid_coins(spot)) for flip in flips]
