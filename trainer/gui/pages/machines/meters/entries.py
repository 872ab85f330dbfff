"""The open machine's progressive meters, with a row of fields for each."""

from dataclasses import replace
from datetime import datetime
from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer.app.machine_draft import MachineDraft
from trainer.app.machines import seen_text
from trainer.app.meters import meter_questions, read_meter
from trainer.errors import InputError
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, button, label, set_tone
from trainer.gui.widgets.layout import clear, column, row
from trainer.lab.expression import MAX_LENGTH
from trainer.lab.notation import decimal_text
from trainer.practice.clock import Clock
from trainer.rules.lines import Line
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter

_LINE_PX, _FIELD_PX = 170, 120
#: Each field's heading, and what it means to leave it empty.
_FIELDS = (("It shows", "The amount"), ("It resets to", "The glass"), ("Rise, % of your bets", "0"))


def _money_text(amount: Fraction | None) -> str:
    return "" if amount is None else f"{float(amount):,.2f}".removesuffix(".00")


class MeterRow(QWidget):
    def __init__(self, line: Line, meter: Meter | None) -> None:
        super().__init__()
        self.line, self._meter = line, meter
        self.lines: DropDown[Line] = DropDown("The line with the meter")
        self.lines.setFixedWidth(_LINE_PX)
        self.fields = [QLineEdit(placeholderText=blank) for _, blank in _FIELDS]
        self.amount, self.reset, self.rise = self.fields
        for field, (heading, _) in zip(self.fields, _FIELDS, strict=True):
            field.setAccessibleName(heading)
            field.setMaxLength(MAX_LENGTH)
            field.setFixedWidth(_FIELD_PX)
        if meter:
            self.amount.setText(_money_text(meter.amount))
            self.reset.setText(_money_text(meter.reset))
            self.rise.setText(decimal_text(100 * meter.rise) if meter.rise else "")
        self.note = label("", "small", wrap=True)
        self.remove = button("Remove", role="quiet")
        self.remove.setAccessibleName("Remove this meter")
        fields = row(self.lines, *self.fields, self.remove, None)
        self.setLayout(column(fields, self.note, spacing=2))

    def read(self, machine: Machine, symbol: str, now: datetime) -> Meter | None:
        """None while it has no amount. Raises InputError."""
        if not self.amount.text().strip():
            return None
        typed = self.amount.text(), self.reset.text(), self.rise.text()
        meter = read_meter(machine, self.line, *typed, symbol)
        seen = self._meter.seen if self._meter and self._meter.amount == meter.amount else now
        self._meter = meter._replace(seen=seen)
        return self._meter

    def say(self, text: str, tone: str = "") -> None:
        self.note.setText(text)
        set_tone(self.note, tone)


class MeterEntries(QWidget):
    """What is typed goes to the draft as soon as every row can be read."""

    #: The rows were read again.
    checked = Signal()

    def __init__(self, prefs: Preferences, clock: Clock, draft: MachineDraft) -> None:
        super().__init__()
        self._prefs, self._clock, self._draft = prefs, clock, draft
        #: The opened machine and the meters that the rows stand for.
        self._opened: Machine | None = None
        self._meters: tuple[Meter, ...] = ()
        self.is_wrong = False
        self.rows: list[MeterRow] = []
        self.add_button = button("Add a meter", self._add)
        self._rows_box = column(spacing=6)
        titles = [label(title, "small") for title in ("Meter", *(title for title, _ in _FIELDS))]
        for title in titles:
            title.setFixedWidth(_LINE_PX if title is titles[0] else _FIELD_PX)
        self.setLayout(column(row(*titles, None), self._rows_box, spacing=3))

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(entry.line for entry in self.rows)

    def show_machine(self) -> None:
        """The rows start afresh for another machine, so that no meter follows the player to it."""
        machine = self._draft.machine
        if (
            self._opened is not self._draft.opened
            or self._meters != machine.meters
            or not set(self.lines) <= set(machine.game.lines)
        ):
            self._opened, self._meters, self.is_wrong = self._draft.opened, machine.meters, False
            clear(self._rows_box)
            self.rows = []
            for meter in machine.meters:
                self._add_row(meter.line, meter)
            if not self.rows:
                self._add_row(self._free_lines()[0], None)
        free = self._free_lines()
        for entry in self.rows:
            entry.lines.show_options(
                [(each, each.title) for each in (entry.line, *free)], entry.line
            )
            entry.amount.setAccessibleName(f"The meter on {entry.line.title}")
        self.add_button.setEnabled(bool(free))

    def show_notes(self, notes: dict[Line, str]) -> None:
        """Put a remark under each row, followed by when its meter was seen."""
        today = self._clock.now().astimezone().date()
        questions = meter_questions(self._draft.machine, self._prefs.settings.currency)
        seen = {m.line: f" {seen_text(m, today).capitalize()}." for m in self._meters}
        for entry in self.rows:
            if entry.line in questions:
                entry.say(f"⚠ {questions[entry.line]}", "warn")
            else:
                entry.say(notes.get(entry.line, "") + seen.get(entry.line, ""))

    def _add(self) -> None:
        self._add_row(self._free_lines()[0], None).amount.setFocus()
        self._read()

    def _read(self) -> None:
        machine, meters, self.is_wrong = self._draft.machine, [], False
        for entry in self.rows:
            try:
                meters.append(entry.read(machine, self._prefs.settings.currency, self._clock.now()))
                entry.say("")
            except InputError as error:
                entry.say(f"✕ {error}", "bad")
                self.is_wrong = True
        if not self.is_wrong:
            self._meters = tuple(filter(None, meters))
            idle = None if self._meters else machine.idle_meters
            self._draft.change(replace(machine, meters=self._meters, idle_meters=idle))
        self.checked.emit()

    def _free_lines(self) -> list[Line]:
        """Those that have no row, best-paying first."""
        machine = self._draft.machine
        lines = (machine.game.lines[line] for line in machine.game.precedence(machine.coins))
        return [line for line in lines if line not in self.lines]

    def _add_row(self, line: Line, meter: Meter | None) -> MeterRow:
        def choose(line: Line) -> None:
            entry.line = line
            self._read()

        def remove() -> None:
            self.rows.remove(entry)
            entry.hide()
            entry.deleteLater()
            self._read()

        entry = MeterRow(line, meter)
        entry.lines.chosen.connect(choose)
        for field in entry.fields:
            field.textChanged.connect(self._read)
        entry.remove.clicked.connect(remove)
        self.rows.append(entry)
        self._rows_box.addWidget(entry)
        return entry
