"""What is known of a player on one game. Losses are shares of the bet. It needs no solver."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from trainer.practice.level.choice import Choice
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot

#: The pass mark, unless the player sets another: the most that a ready player gives up.
READY_LOSS = 0.002
#: A level is given once this many hands have been played outside drills.
HANDS_FOR_A_LEVEL = 80


class Readiness(StrEnum):
    READY = "ready"
    NOT_READY = "not ready"
    NOT_SURE_YET = "not sure yet"


class Trend(StrEnum):
    UNKNOWN = "too soon to say"
    STEADY = "steady"
    IMPROVING = "improving"
    WORSENING = "worsening"


class Estimate(NamedTuple):
    """A loss, and the ends of its 90% range."""

    loss: float
    low: float
    high: float

    def readiness(self, ready_loss: float) -> Readiness:
        """A verdict needs the whole range on one side of the pass mark."""
        if self.high <= ready_loss:
            return Readiness.READY
        return Readiness.NOT_READY if self.low > ready_loss else Readiness.NOT_SURE_YET


class Miss(NamedTuple):
    spot: Spot
    deal: Hand
    chosen: Hold
    best: Hold


@dataclass(frozen=True, slots=True)
class Habit:
    """A mistake that repeats."""

    text: str
    #: A title for its drill, which does not give the answer away.
    question: str
    #: The kinds of hold that it confuses, the most often missed first.
    choices: tuple[Choice, ...]
    loss: float
    misses: int
    #: The hands in which it could have shown.
    chances: int
    trend: Trend
    #: The local day from which it should be drilled. None if it is muted.
    due: date | None
    #: The latest hands in which it showed, oldest first.
    examples: tuple[Miss, ...]
    #: The latest chances, oldest first: true for a miss.
    latest: tuple[bool, ...] = ()
    #: The most that one of its misses has cost, in bets. Its drill deals hands like that.
    worst_miss_bets: float = 0

    @property
    def is_mended(self) -> bool:
        return not self.loss

    @property
    def is_muted(self) -> bool:
        return self.due is None


@dataclass(frozen=True, slots=True)
class Level:
    """`chart_loss`, `habit_loss` and `slip_loss` add up to the estimate's loss."""

    spot: Spot
    #: The hands that it rests on.
    answers: int
    #: None on too little evidence.
    estimate: Estimate | None = None
    ready_loss: float = READY_LOSS
    #: What the player's chart gives up. With no chart, what ignoring the meters does.
    chart_loss: float = 0
    #: The costliest first.
    habits: tuple[Habit, ...] = ()
    slip_loss: float = 0
    trend: Trend = Trend.UNKNOWN
    #: What the player gave up before they improved or worsened.
    earlier_loss: float | None = None
    #: Of the answers, those that were random deals in Play, and those that were in exams.
    ordinary_hands: int = 0
    exam_hands: int = 0
    #: When the latest of those was played.
    latest: datetime | None = None
    #: If this is a forecast, the level on the game that it is made from.
    source: "Level | None" = None

    @property
    def readiness(self) -> Readiness:
        return self.estimate.readiness(self.ready_loss) if self.estimate else Readiness.NOT_SURE_YET

    @property
    def habit_loss(self) -> float:
        return sum(habit.loss for habit in self.habits)

    @property
    def parts(self) -> dict[str, float]:
        return {"chart": self.chart_loss, "habits": self.habit_loss, "slips": self.slip_loss}

    @property
    def forecast_from(self) -> str:
        return self.source.spot.game.name if self.source else ""

    def due(self, today: date) -> tuple[Habit, ...]:
        """A forecast has none: its habits are due on the game that it is made from."""
        habits = () if self.source else self.habits
        return tuple(habit for habit in habits if habit.due and habit.due <= today)

    def as_forecast(self, source: "Level", chart_loss: float) -> "Level":
        """With the habits and slips of `source`, whose strategy gives up `chart_loss` here."""
        assert source.estimate
        change = chart_loss - source.chart_loss
        return replace(
            self,
            estimate=Estimate(*(max(0, each + change) for each in source.estimate)),
            chart_loss=chart_loss,
            habits=source.habits,
            slip_loss=source.slip_loss,
            trend=Trend.UNKNOWN,
            earlier_loss=None,
            source=source,
        )
