"""A machine's progressive meters: a row for each, with its line and what it shows."""

from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer.errors import InputError
from trainer.gui.pages.machines.fields import read_amount
from trainer.gui.widgets.controls import DropDown, as_tooltip, button, label, set_tone
from trainer.gui.widgets.layout import column, row
from trainer.lab.expression import MAX_LENGTH
from trainer.lab.notation import decimal_text
from trainer.rules.lines import Line
from trainer.rules.meters import Meter, jackpot_of
from trainer.rules.spot import Spot

_LINE_PX, _AMOUNT_PX = 200, 104


class MeterRow(QWidget):
    def __init__(self, line: Line, text: str) -> None:
        super().__init__()
        self.line = line
        self.lines: DropDown[Line] = DropDown("The line with the meter")
        self.lines.setFixedWidth(_LINE_PX)
        self.edit = QLineEdit(text, placeholderText="Its meter", maxLength=MAX_LENGTH + 1)
        self.edit.setFixedWidth(_AMOUNT_PX)
        self.note = label("", "small", wrap=True)
        self.remove = button("✕", role="quiet")
        self.remove.setAccessibleName("Remove this meter")
        self.remove.setToolTip(as_tooltip("Remove this meter"))
        self.setLayout(row(self.lines, self.edit, (self.note, 1), self.remove))

    def say(self, text: str, tone: str = "") -> None:
        self.note.setText(text)
        set_tone(self.note, tone)


class MeterList(QWidget):
    """Its owner places `add_button`, and calls `read` after each change."""

    changed = Signal()

    def __init__(self, spot: Spot, meters: tuple[Meter, ...] = ()) -> None:
        super().__init__()
        self._spot = spot
        self.rows: list[MeterRow] = []
        self.add_button = button("Add a meter", self.add)
        self._body = column(spacing=6)
        self.setLayout(self._body)
        for line, money, *_ in meters:
            text = decimal_text(money)
            self._add_row(line, text + ("0" if text[-2:-1] == "." else ""))

    def add(self) -> None:
        """For the best-paying line that has none yet."""
        self._add_row(self._free_lines()[0], "").edit.setFocus()
        self.changed.emit()

    def read(self, spot: Spot, coin: Fraction, symbol: str) -> tuple[Meter, ...] | None:
        """The meters that are filled in; None if any is wrong, which its row then says."""
        self._spot, meters, is_sound = spot, [], True
        for entry in self.rows:
            if entry.line not in spot.game.lines and not entry.edit.text():
                entry.line = next(iter(self._free_lines()), entry.line)
        for entry in self.rows:
            offered = [entry.line, *self._free_lines()]
            entry.lines.show_options([(line, line.title) for line in offered], entry.line)
            entry.edit.setAccessibleName(f"The meter on {entry.line.title}")
            entry.say("")
            try:
                if entry.line not in spot.game.lines:
                    raise InputError("This game has no such line. Choose another, or remove it.")
                if entry.edit.text().strip():
                    meters.append(Meter(entry.line, read_amount(entry.edit.text(), symbol)))
                    jackpot_of(spot, meters[-1][1], coin)
            except InputError as error:
                entry.say(f"✕ {error}", "bad")
                is_sound = False
        self.add_button.setEnabled(bool(self._free_lines()))
        return tuple(meters) if is_sound else None

    def _free_lines(self) -> list[Line]:
        game, taken = self._spot.game, [entry.line for entry in self.rows]
        lines = (game.lines[line] for line in game.precedence(self._spot.coins))
        return [line for line in lines if line not in taken]

    def _add_row(self, line: Line, text: str) -> MeterRow:
        def choose(line: Line) -> None:
            entry.line = line
            self.changed.emit()

        def remove() -> None:
            self.rows.remove(entry)
            entry.hide()
            entry.deleteLater()
            self.changed.emit()

        entry = MeterRow(line, text)
        entry.lines.chosen.connect(choose)
        entry.edit.textChanged.connect(self.changed)
        entry.remove.clicked.connect(remove)
        self.rows.append(entry)
        self._body.addWidget(entry)
        return entry
