"""What other places, and the menus, may ask of Review."""

from typing import Protocol


class ReviewLink(Protocol):
    def show_mistakes(self) -> None:
        """The mistake log, with no filter left over from before."""

    def export_log(self) -> None: ...

    def back_up(self) -> None: ...

    def restore(self) -> None: ...
