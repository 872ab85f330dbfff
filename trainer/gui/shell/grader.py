"""Has rounds solved off the window's thread."""

from collections.abc import Callable
from functools import partial

from trainer.gui.preferences import Preferences
from trainer.gui.workers.runner import Lane, Runner
from trainer.practice import grading
from trainer.practice.table import Round
from trainer.solver.returns import cached_return, known_return
from trainer.storage.learning import is_on_path


def ask_solver(
    prefs: Preferences,
    runner: Runner,
    round_: Round,
    reply: Callable[[grading.SolvedDeal | None], None],
) -> bool:
    """Returns whether the reply has to wait for the whole game to be solved."""
    spot, by_chart = round_.stake.spot, prefs.settings.grade_by_chart

    def work() -> grading.SolvedDeal:
        solution = grading.solve(round_.deal, spot)
        if not (by_chart or is_on_path(spot)):
            return solution, None
        from trainer.storage.charts import grading_chart

        chart = grading_chart(spot)
        return solution, chart.hold(round_.deal) if chart else None

    def failed(error: Exception) -> None:
        reply(None)
        runner.failed.emit(error)

    def grade(_return_or_error: object = None) -> None:
        runner.grade(work, reply, failed)

    if spot.feature.carries and known_return(spot) is None:
        # Should that process be killed, the grading thread solves the game itself.
        runner.submit(Lane.ANALYSIS, partial(cached_return, spot), grade, grade)
        return True
    grade()
    return False
