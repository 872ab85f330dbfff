"""Why's work in the background. The solver loads when it is first needed."""

from typing import TYPE_CHECKING

from trainer.progress import report_progress
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot
from trainer.strategy.measure import Measure

if TYPE_CHECKING:
    from trainer.strategy.explain import Explanation
    from trainer.strategy.explain_chart import ChartAdvice


def explain(deal: Hand, spot: Spot, chosen: Hold | None) -> "Explanation":
    from trainer.strategy.explain import explain_hold

    return explain_hold(deal, spot, chosen)


def look_up(deal: Hand, spot: Spot, measure: Measure) -> "ChartAdvice":
    from trainer.storage.charts import grading_chart, saved_chart
    from trainer.strategy.explain_chart import chart_advice

    own = grading_chart(spot)
    advice = chart_advice(deal, spot, own, measure, report_progress)
    if own and (kept := saved_chart(spot)):
        return advice._replace(note=f"{advice.note} {kept.change_notice(spot.game)}".strip())
    return advice
