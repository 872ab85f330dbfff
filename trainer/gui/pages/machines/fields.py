"""Fields that say what is wrong with them, and never erase what was typed."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from trainer.errors import InputError, quoted
from trainer.gui.widgets.controls import label
from trainer.gui.widgets.field import Field
from trainer.gui.widgets.layout import column
from trainer.lab.expression import read_number

T = TypeVar("T")


def read_amount(text: str, symbol: str = "") -> Fraction:
    """A number, with or without the player's currency or a percent sign."""
    bare = text.strip().removeprefix(symbol.strip()).removesuffix(symbol.strip()).removesuffix("%")
    if not bare.strip():
        raise InputError("Type an amount.")
    if any(map(str.isalpha, bare)):
        raise InputError(f"Not an amount: {quoted(text.strip())}. Type it in figures.")
    return read_number(bare, "Not an amount")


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
        try:
            is_blank = self.edit.placeholderText() and not self.text()
            value = None if is_blank else check(read_amount(self.text(), symbol))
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
