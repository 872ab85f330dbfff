"""What a played hand is judged against."""

from trainer.practice import grading
from trainer.rules.cards import Hand
from trainer.rules.spot import Spot
from trainer.solver.returns import known_return


def solve_deal(deal: Hand, spot: Spot, by_chart: bool) -> grading.SolvedDeal:
    """The deal solved. With `by_chart`, also what the player's chart holds, if they keep one."""
    solution = grading.solve(deal, spot)
    if not by_chart:
        return solution, None
    from trainer.storage.charts import grading_chart

    chart = grading_chart(spot)
    return solution, chart.hold(deal) if chart else None


def waits_for_game(spot: Spot) -> bool:
    """Whether no hand can be solved yet: what it leaves is valued by solving the whole game."""
    return spot.feature.carries and known_return(spot) is None
