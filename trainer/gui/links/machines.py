"""What other places, and the menus, may ask of Machines."""

from typing import Protocol

from trainer.rules.machine import Machine


class MachinesLink(Protocol):
    def add_machine(self, draft: Machine) -> None: ...

    def enter_paytable(self) -> None:
        """Go straight to pasting or typing a paytable."""

    def show_trip(self) -> None: ...
