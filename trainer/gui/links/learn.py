"""What other places may ask of Learn."""

from collections.abc import Sequence
from typing import Protocol

from trainer.practice.level.result import Habit
from trainer.practice.record import HandRecord
from trainer.rules.spot import Spot
from trainer.strategy.charts.changes import ChartChanges, MeterCard


class LearnLink(Protocol):
    def teach(self) -> None:
        """Take the course's next step, as Continue does."""

    def show_exam(self) -> None:
        """Start the exam, or go on with one that is paused."""

    def retry(self, records: Sequence[HandRecord]) -> None:
        """Deal these hands again. They count in no figure."""

    def drill_habit(self, spot: Spot, habit: Habit) -> None: ...

    def drill_changes(self, found: ChartChanges, count: int) -> None:
        """Drill the first `count` changes, in the game that they are for."""

    def drill_meter_changes(self, card: MeterCard) -> None: ...
