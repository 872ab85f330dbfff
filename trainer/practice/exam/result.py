"""What is kept of an exam. Nothing here needs the solver."""

from datetime import datetime
from typing import NamedTuple

from trainer.practice.level.choice import Choice
from trainer.practice.level.result import Estimate, Level
from trainer.rules.cards import Hand, Hold
from trainer.rules.features.base import State

MAX_HANDS = 500


class PausedExam(NamedTuple):
    """An exam that was begun. Its answers are the history's hands with its `exam_topic`."""

    seed: int

    @classmethod
    def with_topic(cls, topic: str) -> "PausedExam":
        return cls(int(topic.rpartition("|")[2]))


def exam_topic(seed: int) -> str:
    return f"exam|{seed}"


class FoundHabit(NamedTuple):
    """A habit that the exam found, with the latest hand in which it showed."""

    choice: Choice
    #: As a share of the bet.
    loss: float
    misses: int
    deal: Hand
    chosen: Hold
    best: Hold
    state: State = ()


class ExamResult(NamedTuple):
    time: datetime
    hands: int
    optimal_return: float
    #: As shares of the bet: the estimate, and the ends of its 90% interval.
    loss: float
    low: float
    high: float
    #: The costliest first.
    leaks: tuple[FoundHabit, ...]
    #: The part of the loss that comes of following the player's chart. It is in no habit.
    chart_loss: float = 0

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.loss, self.low, self.high)


def result_of(level: Level, time: datetime, hands: int, optimal_return: float) -> ExamResult:
    assert level.estimate
    habits = []
    for habit in level.habits:
        if habit.is_mended:
            continue
        miss = habit.examples[-1]
        example = miss.deal, miss.chosen, miss.best, miss.spot.state
        habits.append(FoundHabit(habit.choices[0], habit.loss, habit.misses, *example))
    return ExamResult(time, hands, optimal_return, *level.estimate, tuple(habits), level.chart_loss)
