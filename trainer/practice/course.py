"""The path from a first hand to the casino: where a player stands on it, and what comes next."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from trainer.figures import counted
from trainer.practice.exam.result import ExamResult, ExamState
from trainer.rules.cards import HOLD_ALL, Hand, Hold
from trainer.rules.spot import Spot

TOUR_STOPS = ("What pays", "Reading the glass", "The bet", "Right play, bad luck")
#: The hands to play with the card before the exam.
CARD_HANDS = 50
#: An exam says nothing of a player who has not been examined for this long.
STALE_AFTER = timedelta(days=14)


class Step(IntEnum):
    MACHINE = 0
    CHART = 1
    CARD = 2
    EXAM = 3
    UPKEEP = 4


class NextStep(Enum):
    """What a step comes down to, as things stand."""

    TOUR = auto()
    LESSON = auto()
    CARD = auto()
    EXAM = auto()
    RESUME = auto()
    FAULTS = auto()
    DUE = auto()
    RETAKE = auto()
    PLAY = auto()


class Option(NamedTuple):
    """Something to click in the tour, and what comes of it."""

    text: str
    reply: str
    is_right: bool = False
    #: Cards to show on it.
    deal: Hand = ()
    hold: Hold = HOLD_ALL
    #: The bet that the glass turns to, and the line that it lights.
    spot: Spot | None = None
    lit: int | None = None


class Puzzle(NamedTuple):
    """Either options under one glass or two, or a deal to play."""

    #: Its place in TOUR_STOPS.
    stop: int
    prompt: str
    glasses: tuple[Spot, ...]
    options: tuple[Option, ...] = ()
    deal: Hand = ()
    #: What is said once the deal has been played.
    moral: str = ""


class SavedCourse(NamedTuple):
    """What is stored of a game's path. The rest follows from the history and the exams."""

    is_followed: bool = False
    tour_stops: int = 0
    #: When the player first went to play with the card.
    card_since: datetime | None = None


@dataclass(frozen=True, slots=True)
class CourseProgress:
    bookmark: SavedCourse
    now: datetime
    #: The loss, as a share of the bet, at or under which the player is ready.
    ready_loss: float
    #: Of the player's chart; no lines until they have one.
    lines_learned: int = 0
    lines: int = 0
    card_hands: int = 0
    #: Oldest first, and one that is paused.
    exams: tuple[ExamResult, ...] = ()
    sheet: ExamState | None = None
    #: When the player last drilled a leak of this game, and how many are due.
    drilled: datetime | None = None
    due: int = 0

    @property
    def has_passed(self) -> bool:
        return bool(self.exams) and self.exams[-1].is_ready(self.ready_loss)

    @property
    def is_stale(self) -> bool:
        return bool(self.exams) and self.now - self.exams[-1].time >= STALE_AFTER

    @property
    def has_faults_to_drill(self) -> bool:
        """Whether the last exam was failed, and nothing has been done about it since."""
        if self.has_passed or not (self.exams and self.exams[-1].leaks):
            return False
        return self.drilled is None or self.drilled < self.exams[-1].time

    def share_done(self, step: Step) -> float:
        match step:
            case Step.MACHINE:
                return self.bookmark.tour_stops / len(TOUR_STOPS)
            case Step.CHART:
                return self.lines_learned / max(1, self.lines)
            case Step.CARD:
                return min(1, self.card_hands / CARD_HANDS)
            case Step.EXAM if self.sheet:
                return len(self.sheet.answers) / (self.sheet.hands + 1)
            case Step.EXAM:
                return self.has_passed
        return self.has_passed and not (self.due or self.is_stale)

    @property
    def next_step(self) -> Step:
        """Passing the exam makes up for any step that was skipped."""
        has_failed = self.exams and not self.has_passed
        if self.sheet or (has_failed and self.share_done(Step.CHART) == 1):
            return Step.EXAM
        if self.has_passed:
            return Step.UPKEEP
        return next(step for step in Step if self.share_done(step) < 1)

    @property
    def share_of_path(self) -> float:
        return 1 if self.has_passed else sum(map(self.share_done, Step)) / Step.UPKEEP

    def move(self, step: Step) -> NextStep:
        if step < Step.EXAM:
            return (NextStep.TOUR, NextStep.LESSON, NextStep.CARD)[step]
        if step is Step.EXAM and self.sheet:
            return NextStep.RESUME
        if step is Step.EXAM:
            return NextStep.FAULTS if self.has_faults_to_drill else NextStep.EXAM
        return NextStep.DUE if self.due else NextStep.RETAKE if self.is_stale else NextStep.PLAY

    def words(self, step: Step) -> str:
        """How far along one step is."""
        if step is Step.MACHINE:
            return _of(self.bookmark.tour_stops, len(TOUR_STOPS), "part")
        if step is Step.CHART:
            return _of(self.lines_learned, self.lines, "line") if self.lines else "Not started"
        if step is Step.CARD:
            return _of(self.card_hands, CARD_HANDS, "hand")
        if step is Step.EXAM and self.sheet:
            return f"Paused at {len(self.sheet.answers)} of {self.sheet.hands}"
        if step is Step.EXAM:
            return "Passed" if self.has_passed else "Not yet passed" if self.exams else "Not taken"
        if not self.has_passed:
            return "After the exam"
        if self.due:
            return f"{counted(self.due, 'leak')} due"
        return "The exam is stale" if self.is_stale else "Nothing due"


def _of(done: int, goal: int, noun: str) -> str:
    return "Done" if done >= goal else f"{done} of {counted(goal, noun)}"
