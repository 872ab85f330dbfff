"""What a played hand is judged against."""

from trainer.practice import grading
from trainer.rules.cards import Hand
from trainer.rules.spot import Spot
from trainer.solver.returns import known_return


def solve_deal(deal: Hand, spot: Spot, by_chart: bool) -> grading.SolvedDeal:
    """The deal solved, with what the player's saved chart says of it, if they have one.

    Only with `by_chart` does that chart's hold count as right where it is not the best.
    """
    from trainer.app.charts import saved_player_chart

    solution = grading.solve(deal, spot)
    best = solution.best[0]
    _ = best.draws  # Counts the draws now, so that the verdict's words need not wait for it.
    saved = saved_player_chart(spot)
    if saved is None:
        return grading.SolvedDeal(solution)
    chart = saved.charts.at(spot)
    play = chart.play(deal)
    line = play.line + 1 if play and solution[play.hold].ev == best.ev else None
    return grading.SolvedDeal(solution, chart.hold(deal) if by_chart else None, line)


def has_chart(spot: Spot) -> bool:
    """Whether there is a saved chart to judge hands against."""
    from trainer.app.charts import saved_player_chart

    return saved_player_chart(spot) is not None


def waits_for_game(spot: Spot) -> bool:
    """Whether no hand can be solved yet: what it leaves is valued by solving the whole game."""
    return spot.feature.carries and known_return(spot) is None
