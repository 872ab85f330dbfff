"""What other places may ask of the Lab."""

from typing import TYPE_CHECKING, Protocol

from trainer.rules.cards import Hold

if TYPE_CHECKING:
    from trainer.solver.hand import Solution


class LabLink(Protocol):
    def open_hold(self, solution: "Solution", hold: Hold) -> None: ...
