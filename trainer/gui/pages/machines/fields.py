"""Fields that say what is wrong with them, and never erase what was typed."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from trainer.amounts import read_amount
from trainer.app.machines import read_share
from trainer.errors import InputError
from trainer.gui.widgets.controls import label
from trainer.gui.widgets.field import Field
from trainer.gui.widgets.layout import column

T = TypeVar("T")


def captioned(caption: str, control: QWidget) -> QWidget:
    """A control under a caption, to line up with the fields beside it."""
    box = QWidget()
    box.setLayout(column(label(caption, "small"), control, None, spacing=3))
    return box


class AmountField(Field):
    def __init__(self, caption: str, text: str = "", blank: str = "") -> None:
        """With `blank`, the field may be left empty, and those words say what that means."""
        super().__init__(caption, text)
        self.edit.setPlaceholderText(blank)
        self.problem = label("", "small", wrap=True, tone="bad")
        self.problem.hide()
        if box := self.layout():
            box.addWidget(self.problem)
            box.setAlignment(Qt.AlignmentFlag.AlignTop)

    def read(self, check: Callable[[Fraction], T], symbol: str = "") -> T | None:
        """None if it is empty, or if it is wrong: then `is_wrong`, and it says why."""
        return self._checked(lambda: check(read_amount(self.text(), symbol=symbol).value))

    def read_percent(self, check: Callable[[Fraction], T]) -> T | None:
        """As `read`. The check is given a share, not a percentage."""
        return self._checked(lambda: check(read_share(self.text())))

    def _checked(self, read: Callable[[], T]) -> T | None:
        try:
            value = None if self.edit.placeholderText() and not self.text() else read()
        except InputError as error:
            self.complain(str(error))
            return None
        self.complain("")
        return value

    @property
    def is_wrong(self) -> bool:
        return bool(self.problem.text())

    def complain(self, message: str) -> None:
        self.problem.setText(message and f"✕ {message}")
        self.problem.setVisible(bool(message))
        self.edit.setAccessibleDescription(message)
