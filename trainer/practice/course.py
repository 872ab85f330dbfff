"""The course from a first hand to the casino: where a player stands, and what to do next.

It has no judge of its own. Whether the player is ready is what their level says.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from trainer.practice.level.result import Habit, Level, Readiness

TOUR_STOPS = ("What pays", "Reading the glass", "The bet", "Right play, bad luck")
#: The ordinary deals to play, with the chart beside them, before the exam.
PRACTICE_HANDS = 50
#: A player with more habits due than this does not know the chart yet, so lessons come first.
_FEW_HABITS = 5
#: A player who has not played for this long should take the exam again.
STALE_AFTER = timedelta(days=14)


class Step(Enum):
    TOUR = auto()
    LESSON = auto()
    PRACTICE = auto()
    HABITS = auto()
    EXAM = auto()
    CASINO = auto()
    #: See what to change, coming from a game that the player is ready on.
    CHANGE_GAMES = auto()
    #: Choose another chart, because this one cannot pass even when it is played perfectly.
    BETTER_CHART = auto()


class ChartProgress(NamedTuple):
    """How much of their saved chart the player knows."""

    learned: int
    to_learn: int
    #: The lines of the next lesson, and what they save together, as a share of the bet.
    next_lines: tuple[str, ...] = ()
    next_saving: float = 0
    #: Whether only the marked changes to a chart that the player knew are taught.
    is_changes: bool = False
    has_had_lesson: bool = False
    #: Whether the player has met all the next lesson's lines before.
    is_second_try: bool = False


@dataclass(frozen=True, slots=True)
class CourseProgress:
    level: Level
    now: datetime
    #: The parts of the tour that were finished in this game, and whether all were in any game.
    tour_stops: int = 0
    has_toured: bool = False
    #: None until the player has a chart for the game.
    chart: ChartProgress | None = None
    #: How many exams have been finished.
    exams: int = 0
    #: The hands answered in an exam that is paused.
    paused_hands: int | None = None
    #: Whether they have played enough of any game to know how a machine works.
    has_played: bool = False

    @property
    def is_ready(self) -> bool:
        return self.level.readiness is Readiness.READY

    @property
    def due(self) -> tuple[Habit, ...]:
        return self.level.due(self.now.astimezone().date())

    @property
    def is_stale(self) -> bool:
        latest = (self.level.source or self.level).latest
        return latest is not None and self.now - latest >= STALE_AFTER

    @property
    def looks_ready(self) -> bool:
        """Whether the best guess at the level meets the pass mark, however wide its range."""
        estimate = self.level.estimate
        return estimate is not None and estimate.loss <= self.level.ready_loss

    @property
    def needs_more_exam_hands(self) -> bool:
        """Whether an exam has been finished, and has left the verdict open."""
        is_open = self.level.readiness is Readiness.NOT_SURE_YET and not self.level.source
        return is_open and self.exams > 0 and self.paused_hands is None

    @property
    def is_held_back_by_slips(self) -> bool:
        level = self.level
        return (
            level.readiness is Readiness.NOT_READY
            and not level.source
            and level.slip_loss > level.habit_loss
        )

    @property
    def next_step(self) -> Step:
        """The most useful thing to do. Whatever the player has shown that they know is skipped."""
        level, chart = self.level, self.chart
        if self.paused_hands is not None:
            return Step.EXAM
        if chart and chart.is_changes and chart.to_learn:
            return Step.LESSON
        # Until they have played real deals, a habit is most likely a line not yet taught.
        needs_lessons = len(self.due) > _FEW_HABITS and not self.is_done(Step.LESSON)
        if self.due and not needs_lessons and (level.estimate or self.is_done(Step.PRACTICE)):
            return Step.HABITS
        if self.is_ready:
            return Step.EXAM if self.is_stale else Step.CASINO
        if self.looks_ready:
            return Step.EXAM
        if not chart and level.source and level.source.readiness is Readiness.READY:
            return Step.CHANGE_GAMES
        if not self.is_done(Step.TOUR):
            return Step.TOUR
        if not self.is_done(Step.LESSON):
            return Step.LESSON
        if self.due:
            return Step.HABITS
        # A forecast prices the other game's chart, and not the one that is kept for this.
        if level.chart_loss > level.ready_loss and not level.source:
            return Step.BETTER_CHART
        if not self.is_done(Step.PRACTICE) or self.is_held_back_by_slips:
            return Step.PRACTICE
        return Step.EXAM

    def is_done(self, step: Step) -> bool:
        """Whether the player has done it, or has shown that they do not need it."""
        level, chart = self.level, self.chart
        match step:
            case Step.TOUR:
                has_had_lesson = chart and chart.has_had_lesson
                return bool(self.has_toured or self.has_played or level.estimate or has_had_lesson)
            case Step.LESSON if chart and chart.is_changes:
                return not chart.to_learn
            case Step.LESSON:
                return self.is_ready or bool(chart and not chart.to_learn)
            case Step.PRACTICE:
                return self.is_ready or level.ordinary_hands >= PRACTICE_HANDS
            case Step.HABITS:
                return level.estimate is not None and not (level.source or self.due)
            case Step.EXAM:
                return self.is_ready and not self.is_stale and self.paused_hands is None
        return False
