"""What the course says: the next step and the reason for it, and how far along each step is."""

from typing import NamedTuple

from trainer.app.exam import EXAM_LENGTH_WORDS, MORE_HANDS
from trainer.app.level_words import hourly_words
from trainer.figures import counted
from trainer.practice.course import PRACTICE_HANDS, TOUR_STOPS, ChartProgress, CourseProgress, Step
from trainer.practice.level.result import Readiness
from trainer.rules.machine import Machine


class Advice(NamedTuple):
    what: str
    why: str


class StepWords(NamedTuple):
    status: str
    #: For the button that takes the step; empty if there is nothing to do.
    action: str


def advice(progress: CourseProgress, machine: Machine, currency: str) -> Advice:
    """What Continue will do, and why."""

    def hourly(share: float) -> str:
        return f"{hourly_words(share, machine, currency)} an hour"

    level, chart = progress.level, progress.chart
    loss = hourly(level.estimate.loss) if level.estimate else ""
    match progress.next_step:
        case Step.TOUR:
            return Advice(
                "Next: meet the machine",
                "In five minutes you will know what pays, which machine to sit at, and how much "
                "to bet. If you know that already, you can skip to the first lesson.",
            )
        case Step.LESSON if chart:
            return _lesson_advice(chart, hourly(chart.next_saving))
        case Step.LESSON:
            return Advice(
                "Next: your first lesson",
                "A chart is a short list of what to hold. One is made for this very game and kept "
                "as yours, and the lessons begin with the lines that save most.",
            )
        case Step.HABITS:
            return _habit_advice(progress, hourly(sum(habit.loss for habit in progress.due)))
        case Step.PRACTICE if progress.is_held_back_by_slips:
            return Advice(
                f"Next: play {PRACTICE_HANDS} real deals, with care",
                f"Slips, which are mistakes of no one kind, cost you about "
                f"{hourly(level.slip_loss)}. Check your holds before you draw.",
            )
        case Step.PRACTICE:
            return Advice(
                f"Next: play {PRACTICE_HANDS} real deals",
                "You know the lines one by one. Now find them in ordinary hands, with your chart "
                "beside you. These hands count toward your level.",
            )
        case Step.CHANGE_GAMES:
            return Advice(
                "Next: see what changes in this game",
                f"You are ready on {level.forecast_from}, but the same play is forecast to give up "
                f"{loss} here. You only need to learn the changes.",
            )
        case Step.BETTER_CHART:
            meters = " or a card for this machine’s meters" if machine.meters else ""
            return Advice(
                "Next: choose a better chart",
                f"Even played perfectly, yours gives up {hourly(level.chart_loss)}, and the pass "
                f"mark is {hourly(level.ready_loss)}. Strategy has longer charts{meters}.",
            )
        case Step.EXAM:
            return _exam_advice(progress, loss)
    basis = (
        f"From your play on {level.forecast_from}, you are forecast to" if level.source else "You"
    )
    return Advice(
        "✓ You are ready for the casino" + (" (a forecast)" if level.source else ""),
        f"{basis} give up about {loss}. Next: print your card, and see what to bring.",
    )


def _lesson_advice(chart: ChartProgress, saving: str) -> Advice:
    count = counted(len(chart.next_lines), "change" if chart.is_changes else "line")
    if chart.is_second_try and chart.has_had_lesson:
        why = "You have met this before, but have not shown yet that you know it."
    elif chart.next_saving:
        over = "your old chart" if chart.is_changes else "holding only what already pays"
        why = f"Of what is left to learn, this saves most: {saving}, compared with {over}."
    else:
        why = "What is left is holding a win, or holding nothing, so this is a quick check."
    lines = "  ·  ".join(f"“{text}”" for text in chart.next_lines)
    return Advice(
        f"Next: learn {count} {'to' if chart.is_changes else 'of'} your chart", f"{why}\n{lines}"
    )


def _habit_advice(progress: CourseProgress, cost: str) -> Advice:
    costliest, *others = progress.due
    why = "A habit is a mistake that repeats."
    if progress.level.estimate:
        why += f" {'These cost' if others else 'This one costs'} you about {cost}."
    which = f"The costliest is “{costliest.text}”." if others else f"“{costliest.text}”"
    return Advice(f"Next: drill {counted(len(progress.due), 'habit')}", f"{why}\n{which}")


def _exam_advice(progress: CourseProgress, loss: str) -> Advice:
    level = progress.level
    if progress.paused_hands is not None:
        done = counted(progress.paused_hands, "hand")
        return Advice("Next: finish your exam", f"It is paused after {done}. {EXAM_LENGTH_WORDS}")
    if progress.needs_more_exam_hands:
        why = "It is not sure yet whether you are ready, because your level is near the pass mark."
        return Advice("Next: more exam hands", f"{why} Up to {MORE_HANDS} more may tell.")
    if progress.is_ready:
        why = "You were ready, but it is two weeks or more since you played."
    elif level.source:
        why = f"From your play on {level.forecast_from}, you are forecast to give up {loss} here."
        if progress.looks_ready:
            why += " That is within the pass mark, so you need no lessons. The exam makes it sure."
    elif level.readiness is Readiness.NOT_READY:
        why = "No habit is due and no line is left to learn, so see whether you have improved."
    else:
        why = "It finds what your play costs, and whether you are ready for the casino."
    return Advice("Next: the exam", f"{why}\n{EXAM_LENGTH_WORDS}")


def step_words(progress: CourseProgress, step: Step, machine: Machine, currency: str) -> StepWords:
    level, chart, is_done = progress.level, progress.chart, progress.is_done(step)
    match step:
        case Step.TOUR if 0 < progress.tour_stops < len(TOUR_STOPS):
            return StepWords(f"{progress.tour_stops} of {len(TOUR_STOPS)} parts", "Go on")
        case Step.TOUR:
            skipped = "Skipped" if is_done else "Not started"
            return StepWords("Done" if progress.has_toured else skipped, "Take the tour")
        case Step.LESSON if chart:
            lines = counted(
                chart.learned + chart.to_learn, "change" if chart.is_changes else "line"
            )
            action = "Next lesson" if chart.to_learn else "Go over it"
            return StepWords(f"{chart.learned} of {lines}", action)
        case Step.LESSON:
            return StepWords("Not needed" if is_done else "Not started", "First lesson")
        case Step.PRACTICE:
            if level.ordinary_hands >= PRACTICE_HANDS:
                return StepWords("Done", "Play")
            played = f"{level.ordinary_hands} of {PRACTICE_HANDS} hands"
            return StepWords("Not needed" if is_done else played, "Play")
        case Step.HABITS if progress.due:
            return StepWords(f"{len(progress.due)} due", "Drill")
        case Step.HABITS:
            return StepWords("None due", "")
        case Step.EXAM if progress.paused_hands is not None:
            return StepWords(f"Paused after {counted(progress.paused_hands, 'hand')}", "Go on")
        case Step.EXAM if level.estimate:
            forecast = " (forecast)" if level.source else ""
            loss = hourly_words(level.estimate.loss, machine, currency)
            status = f"{level.readiness.capitalize()}{forecast}: you give up {loss} an hour"
            return StepWords(status, "Take the exam")
        case Step.EXAM:
            return StepWords("Not taken", "Take the exam")
    return StepWords("", "Print my card")
