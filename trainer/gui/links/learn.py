"""What other places may ask of Learn."""

from collections.abc import Sequence
from typing import Protocol

from trainer.practice.leaks import Choice
from trainer.practice.record import HandRecord
from trainer.rules.spot import Spot


class LearnLink(Protocol):
    def teach(self) -> None: ...

    def show_path(self) -> None: ...

    def show_exam(self) -> None: ...

    def retry(self, records: Sequence[HandRecord]) -> None: ...

    def drill_leak(self, spot: Spot, choice: Choice) -> None: ...

    def drill_changes(self, usual: Spot, today: Spot) -> None: ...
