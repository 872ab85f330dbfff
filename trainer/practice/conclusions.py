"""What some hands say about their player, in one sentence."""

from collections.abc import Callable
from enum import StrEnum

from trainer.figures import Number, counted, percent
from trainer.practice.statistics import ENOUGH_HANDS, READY_LOSS, Skill
from trainer.practice.tally import Totals

_AIM = percent(READY_LOSS, 1)
_SHORTEST_TEST = 5


class NextStep(StrEnum):
    PLAY = "Play more hands"
    MISTAKES = "See your mistakes"
    LEAKS = "Fix your leaks"
    CHART = "Choose a longer chart"
    EXAM = "Take the exam"
    BANKROLL = "Size your bankroll"


def on_play(
    totals: Totals, skill: Skill | None, cost: Callable[[Number], str], has_passed: bool = False
) -> tuple[str, NextStep]:
    """`cost` writes an amount in micros. `has_passed` is of the exam in each game played."""
    hands = counted(totals.graded, "graded hand")
    if skill is None:
        return "Nothing to judge yet: only random deals played with no help count.", NextStep.PLAY
    if totals.graded < ENOUGH_HANDS:
        if not totals.mistakes:
            return f"No mistakes in {hands}, but that is too few to judge by.", NextStep.PLAY
        made = f"{counted(totals.mistakes, 'mistake')} in {hands}"
        own = totals.loss_micros - totals.chart_loss_micros
        return f"{made} would cost you {cost(own)} at a machine.", NextStep.MISTAKES
    lost = f"{percent(skill.given_up)} of what you bet" if skill.given_up else "nothing"
    found = f"Over {hands} you gave up {lost}"
    if skill.given_up > READY_LOSS:
        if 2 * totals.chart_loss_micros > totals.loss_micros:
            return f"{found}, mostly by what your chart leaves out.", NextStep.CHART
        return f"{found}; ready for the casino is {_AIM} or less.", NextStep.LEAKS
    if skill.most > READY_LOSS and not has_passed:
        return f"{found}: good, but it takes the exam to show that you are ready.", NextStep.EXAM
    return f"{found}: you are ready for the casino.", NextStep.BANKROLL


def on_test(totals: Totals) -> tuple[str, bool]:
    """The verdict, and whether the test was passed. Random hands cannot show more than that."""
    given_up = totals.return_given_up
    if given_up is None or (totals.graded < _SHORTEST_TEST and not totals.mistakes):
        return "No verdict: too few hands were bet on and graded.", False
    if not totals.mistakes:
        return f"Passed: no mistakes in {counted(totals.graded, 'hand')}.", True
    lost = f"you gave up {percent(given_up)} of what you bet"
    if given_up <= READY_LOSS:
        return f"Passed: {lost}, within the {_AIM} allowed.", True
    return f"Not yet: {lost}, and a pass is {_AIM} or less.", False
