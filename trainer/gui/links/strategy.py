"""What other places may ask of Strategy."""

from typing import Protocol

from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable


class StrategyLink(Protocol):
    def show_chart(self) -> None: ...

    def show_card(self) -> None:
        """Open the current machine's card to carry, ready to print."""

    def show_changes(self, known: Paytable | None = None, new: Machine | None = None) -> None:
        """Show what a player of the `known` game must change on the `new` machine.

        That is the current machine unless one is given, which does not become current.
        """

    def look_up_hand(self) -> None: ...
