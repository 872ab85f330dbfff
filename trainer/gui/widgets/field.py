"""A captioned box for a number, typed as people write it."""

from fractions import Fraction

from PySide6.QtWidgets import QLineEdit, QWidget

from trainer.gui.widgets.controls import label
from trainer.gui.widgets.layout import column
from trainer.lab.expression import MAX_LENGTH, read_number


class Field(QWidget):
    def __init__(self, caption: str, text: str = "") -> None:
        super().__init__()
        self.caption, self.edit = label("", "small"), QLineEdit(text)
        self.edit.setMaxLength(MAX_LENGTH + 1)
        self.changed = self.edit.textChanged
        self.set_caption(caption)
        self.setLayout(column(self.caption, self.edit, spacing=3))

    def set_caption(self, caption: str) -> None:
        self.caption.setText(caption)
        self.edit.setAccessibleName(caption)

    def text(self) -> str:
        return self.edit.text().strip()

    def number(self) -> Fraction:
        """Raises InputError, naming the field."""
        return read_number(self.text(), self.caption.text())
