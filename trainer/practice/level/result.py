"""What is known of a player on one game. Losses are shares of the bet. It needs no solver."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from trainer.practice.leaks import Choice, Trend
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot


class Readiness(StrEnum):
    READY = "ready"
    NOT_READY = "not ready"
    NOT_SURE_YET = "not sure yet"


class Estimate(NamedTuple):
    """A loss, and the ends of its 90% range."""

    loss: float
    low: float
    high: float


class Miss(NamedTuple):
    spot: Spot
    deal: Hand
    chosen: Hold
    best: Hold


@dataclass(frozen=True, slots=True)
class Habit:
    """A mistake that repeats."""

    #: Stored with drills and with muting. It stays the same as more evidence comes.
    id: str
    text: str
    #: A title for its drill, which does not give the answer away.
    question: str
    #: The kinds of hold that it confuses.
    choices: tuple[Choice, ...]
    loss: float
    misses: int
    chances: int
    trend: Trend
    #: The local day from which it should be drilled. None if it is muted.
    due: date | None
    #: The latest hands in which it showed, oldest first.
    examples: tuple[Miss, ...]


@dataclass(frozen=True, slots=True)
class Level:
    """`chart_loss`, `habit_loss` and `slip_loss` add up to the estimate's loss."""

    spot: Spot
    #: The hands that it rests on.
    answers: int
    #: None on too little evidence.
    estimate: Estimate | None = None
    readiness: Readiness = Readiness.NOT_SURE_YET
    chart_loss: float = 0
    #: The costliest first.
    habits: tuple[Habit, ...] = ()
    slip_loss: float = 0
    trend: Trend = Trend.UNKNOWN
    #: The level as it was, oldest first.
    past: tuple[tuple[datetime, Estimate], ...] = ()
    #: For a game that has not been played, the name of the game that it is forecast from.
    forecast_from: str = ""

    @property
    def habit_loss(self) -> float:
        return sum(habit.loss for habit in self.habits)
