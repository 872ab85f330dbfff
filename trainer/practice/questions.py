"""What a run is made from. A test, a drill, a lesson, a retry and the exam are all runs."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol

from trainer.practice.record import HandOrigin
from trainer.rules.cards import HAND_SIZE, Hand, Hold
from trainer.rules.spot import Spot


class ShownLine(NamedTuple):
    """A line of a chart as the player reads it, numbered from 1."""

    number: int
    section: str
    text: str
    #: For each kind of hold that it names: the words, a deal and its hold.
    examples: tuple[tuple[str, Hand, Hold], ...] = ()


@dataclass(frozen=True, slots=True)
class Question:
    spot: Spot
    deal: Hand
    #: Stored with the hand: what the run was asking with it.
    topic: str = ""
    #: Shown once the hand has been answered.
    lesson: str = ""
    #: Shown before the answer, which then counts for nothing.
    hint: str = ""
    #: The number of the chart's line that plays it.
    line: int | None = None
    #: How its hand is stored, where that differs from the rest of the run.
    origin: HandOrigin | None = None


class Questions(Protocol):
    """A source of questions. Both calls are made on the window's thread, so they must be quick."""

    def next(self) -> Question | None:
        """The question to ask now, or None when there are no more."""

    def answer(self, hold: Hold) -> None:
        """The player's answer to that question."""


class QuestionList:
    """Questions that were all chosen beforehand."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self._questions, self._answered = questions, 0

    def next(self) -> Question | None:
        return self._questions[self._answered] if self._answered < len(self._questions) else None

    def answer(self, hold: Hold) -> None:
        self._answered += 1


class RandomDeals:
    """Ordinary deals. One that was left unanswered is not asked again."""

    def __init__(self, spot: Spot, rng: random.Random) -> None:
        self._spot, self._rng = spot, rng

    def next(self) -> Question:
        return Question(self._spot, tuple(self._rng.sample(range(self._spot.deck.size), HAND_SIZE)))

    def answer(self, hold: Hold) -> None:
        """No deal depends on an answer."""


class Feedback(Enum):
    """When the player is told how they did."""

    AFTER_EACH_HAND = "after each hand"
    #: Until the run ends, nothing that could give an answer away can be looked up.
    AT_THE_END = "at the end"


@dataclass(frozen=True, slots=True)
class RunPlan:
    """All that `Session` needs to start a run. It can be made in the analysis process."""

    #: Never gives an answer away.
    title: str
    questions: Questions
    #: The most hands that it can take. An exam may end sooner.
    length: int
    feedback: Feedback = Feedback.AFTER_EACH_HAND
    origin: HandOrigin = HandOrigin.DRILLED
    #: Anything that the player should know, such as why a drill is short.
    note: str = ""
    #: The lines to show before the run, and during it.
    taught: Sequence[ShownLine] = ()
    #: The terms that those lines use, each with its meaning.
    terms: Sequence[tuple[str, str]] = ()
    #: For an exam that goes on after a pause, the hands already answered. `length` includes them.
    answered_before: int = 0
    #: Whether the saved chart's hold counts as right, even if not best. None leaves it to the
    #: player's setting.
    against_chart: bool | None = None
    #: For the first lesson: say what an unpaid hand is ("Pair of 6s"), as no machine does.
    names_hands: bool = False
