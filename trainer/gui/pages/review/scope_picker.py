"""Choosing which sessions Review shows."""

from datetime import date, timedelta

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QDateEdit, QWidget

from trainer.gui.logbook import Logbook
from trainer.gui.widgets.controls import DropDown, as_caption, label
from trainer.gui.widgets.dialogs import Prompt
from trainer.gui.widgets.layout import boxed, row
from trainer.practice.session import Session
from trainer.storage.history.sessions import ALL, Scope

_FIXED = {
    "all": "All sessions",
    "current": "This session",
    "1": "Today",
    "yesterday": "Yesterday",
    "7": "Last 7 days",
    "30": "Last 30 days",
    "365": "Last 12 months",
    "dates": "Choose dates…",
}
_LONGEST_TITLE = 19


def day_text(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


class ScopePicker(QWidget):
    changed = Signal()

    def __init__(self, logbook: Logbook, session: Session) -> None:
        super().__init__()
        self._logbook, self._session = logbook, session
        self._picked, self._title = ALL, ""
        self.choice: DropDown[str] = DropDown("Sessions to show")
        self.choice.chosen.connect(self.choose)
        self.setLayout(row(self.choice))
        self._show("all")
        logbook.reloaded.connect(lambda: self.choose("all"))

    @property
    def scope(self) -> Scope:
        if self._option == "current":
            return Scope(session=self._session.uid)
        if self._option == "yesterday":
            yesterday = self._today() - timedelta(days=1)
            return Scope(first_day=yesterday, last_day=yesterday)
        if self._option.isdigit():
            return Scope(first_day=self._today() - timedelta(days=int(self._option) - 1))
        return self._picked if self._option == "picked" else ALL

    @property
    def title(self) -> str:
        return _FIXED.get(self._option, self._title)

    def choose(self, option: str) -> None:
        if option == "dates":
            self._ask_dates()
        else:
            self._show(option)
            self.changed.emit()

    def pick(self, scope: Scope, title: str) -> None:
        self._picked, self._title = scope, title
        self.choose("picked")

    def _show(self, option: str) -> None:
        self._option = option
        picked = [("picked", self._title)] if option == "picked" else []
        self.choice.show_options([*picked, *_FIXED.items()], option)
        if len(self.title) > _LONGEST_TITLE:
            self.choice.setText(as_caption(f"{self.title[: _LONGEST_TITLE - 1]}…"))

    def _today(self) -> date:
        return self._logbook.clock.now().astimezone().date()

    def _ask_dates(self) -> None:
        scope = self.scope
        first = _date_field("First day", scope.first_day or self._today() - timedelta(days=30))
        last = _date_field("Last day", scope.last_day or self._today())
        fields = boxed(row(label("From"), (first, 1), label("to"), (last, 1)))
        fields.setFocusProxy(first)
        text = "Show the sessions that began on these days."
        dialog = Prompt(self.window(), "Choose dates", text, "Show", fields, role="primary")

        def accept() -> None:
            chosen = (first.date(), last.date())
            days = sorted(date(day.year(), day.month(), day.day()) for day in chosen)
            title = " to ".join(map(day_text, dict.fromkeys(days)))
            self.pick(Scope(first_day=days[0], last_day=days[1]), title)

        dialog.accepted.connect(accept)
        dialog.open()


def _date_field(name: str, day: date) -> QDateEdit:
    field = QDateEdit(QDate(day.year, day.month, day.day))
    field.setDisplayFormat("yyyy-MM-dd")
    field.setDateRange(QDate(2000, 1, 1), QDate(2999, 12, 31))
    field.setCalendarPopup(True)
    field.setAccessibleName(name)
    return field
