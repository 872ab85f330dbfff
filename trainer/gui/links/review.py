"""What other places, and the menus, may ask of Review."""

from typing import Protocol


class ReviewLink(Protocol):
    def export_log(self) -> None: ...

    def back_up(self) -> None: ...

    def restore(self) -> None: ...
