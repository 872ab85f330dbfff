"""What other places, and the menus, may ask of Machines."""

from typing import Protocol


class MachinesLink(Protocol):
    def enter_paytable(self) -> None:
        """Go straight to pasting or typing a paytable."""

    def show_trip(self) -> None:
        """What to bring for the machine being played."""
