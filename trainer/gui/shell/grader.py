"""Has rounds solved off the window's thread."""

from collections.abc import Callable
from functools import partial

from trainer.app.grading import solve_deal, waits_for_game
from trainer.gui.preferences import Preferences
from trainer.gui.workers.runner import Lane, Runner
from trainer.practice import grading
from trainer.practice.round import Round
from trainer.solver.returns import cached_return


def ask_solver(
    prefs: Preferences,
    runner: Runner,
    round_: Round,
    reply: Callable[[grading.SolvedDeal | None], None],
) -> bool:
    """Returns whether the reply has to wait for the whole game to be solved."""
    spot, asked = round_.stake.spot, round_.against_chart
    by_chart = prefs.settings.grade_by_chart if asked is None else asked
    work = partial(solve_deal, round_.deal, spot, by_chart)

    def failed(error: Exception) -> None:
        reply(None)
        runner.failed.emit(error)

    def grade(_return_or_error: object = None) -> None:
        runner.grade(work, reply, failed)

    if waits_for_game(spot):
        # Should that process be killed, the grading thread solves the game itself.
        runner.submit(Lane.ANALYSIS, partial(cached_return, spot), grade, grade)
        return True
    grade()
    return False
