"""What other places may ask of Strategy."""

from typing import Protocol


class StrategyLink(Protocol):
    def show_chart(self) -> None: ...

    def look_up_hand(self) -> None: ...
