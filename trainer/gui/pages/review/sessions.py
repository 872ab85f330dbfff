"""Every session, to open, name or delete, and where the result of one or all of them came from."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QLineEdit, QPlainTextEdit, QWidget

from trainer import figures
from trainer.app.review import Results, results_of, results_words
from trainer.gui.notices import NEW_SESSION
from trainer.gui.pages.review.long_job import LongJob
from trainer.gui.pages.review.results import TOTALS_COLUMNS, DetailPanel, SplitPanel, totals_cells
from trainer.gui.pages.review.view import HistoryPage, one_line, when
from trainer.gui.widgets.answer import Answer
from trainer.gui.widgets.controls import Segments, button
from trainer.gui.widgets.dialogs import Prompt, confirm
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, column, row, steady
from trainer.gui.workers.runner import Lane, Task
from trainer.storage.history import sessions
from trainer.storage.history.sessions import ALL, Scope, StoredSession

_COLUMNS = (
    Column("Date"),
    Column("Name and note", stretch=True),
    Column("Games", stretch=True),
    Column("Exam, real deals", tip="The hands of any exam, and of Learn’s real deals."),
    Column("Pace", figures=True, tip="Hands an hour, without pauses.", optional=True),
    *TOTALS_COLUMNS,
)
_LONGEST_CELL = 90


def _title_of(past: StoredSession) -> str:
    return past.name or when(past.started)


class SessionsView(HistoryPage):
    #: The player asked for the hands of the session that the picker now has.
    opened = Signal()

    def build(self) -> tuple[QLayout, QWidget]:
        self.sessions: list[StoredSession] = []
        self.answer = Answer()
        self.only_one = Segments("Figures for", [(False, "All listed"), (True, "Selected")])
        self.only_one.chosen.connect(self._ask_results)
        self.grid = Grid("Sessions", _COLUMNS, sortable=True)
        self.grid.opened.connect(lambda: self.open())
        self.grid.picked.connect(self._picked)
        self.split, self.detail = SplitPanel(self._prefs), DetailPanel(self._prefs)
        self._listing, self._summing = Task(self._runner, self), Task(self._runner, self)
        self._wording = Task(self._runner, self, Lane.THREAD)
        self._is_filling = False
        self.export_button = button("Export", role="choice")
        actions = row(
            button("New session", self._renew),
            self.command("Name and note", "N", self.describe),
            self.command("Delete", "Del", self.delete, "danger"),
            self.export_button,
            None,
            self.command("See its hands", "Enter", self.open, "primary"),
        )
        content = column(
            row((self.answer, 1), self.only_one, spacing=GAP),
            (row((self.split, 2), (self.detail, 3)), 1),
            (Panel(steady(self.grid, 0, 100), margin=6), 1),
            actions,
        )
        return content, self.grid

    def reload(self) -> None:
        self._listing.ask(
            sessions.list_sessions,
            lambda: (self._logbook.history, self._listed_scope()),
            self._make_rows,
            self.load_failed,
        )

    def open(self) -> None:
        if past := self._current():
            self._picker.pick(Scope(session=past.uid), _title_of(past))
            self.opened.emit()

    def describe(self) -> None:
        past, history = self._current(), self._logbook.history
        if past is None:
            return
        name = QLineEdit(past.name, placeholderText="Name", maxLength=sessions.MAX_NAME_LENGTH)
        note = QPlainTextEdit(past.note, placeholderText="Note", tabChangesFocus=True)
        name.setAccessibleName("Name")
        note.setAccessibleName("Note")
        note.setFixedHeight(110)
        text = f"The session of {when(past.started)}."
        dialog = Prompt(self, "Name and note", text, "Save", name, note, role="primary")

        def save() -> None:
            words = name.text(), note.toPlainText()
            self.change(lambda: sessions.describe_session(history, past.uid, *words), self.reload)
            if self._picker.scope.session == past.uid:
                self._picker.pick(self._picker.scope, one_line(words[0]) or when(past.started))

        dialog.accepted.connect(save)
        dialog.open()

    def delete(self) -> None:
        if past := self._current():
            hands = figures.counted(past.totals.deals, "hand")
            text = (
                f"{_title_of(past)}\n\nIts {hands}, with their stars and notes, will no longer"
                " count in your level or any other figure. This cannot be undone. Your credits"
                " stay as they are."
            )
            confirm(self, "Delete this session?", text, "Delete", lambda: self._delete(past))

    def _delete(self, past: StoredSession) -> None:
        history = self._logbook.history
        if past.uid == self._session.uid:
            self._renew()
        if self._picker.scope.session == past.uid:
            self._picker.choose("all")
        job = LongJob(self._runner, self, "Deleting the session", "The session was not deleted")
        job.ended.connect(self._logbook.changed)
        job.run(
            partial(sessions.delete_session, history, past.uid),
            lambda _: self._notices.notify("Deleted the session."),
        )

    def _renew(self) -> None:
        self._session.renew()
        self._notices.notify(NEW_SESSION)

    def _current(self) -> StoredSession | None:
        place = self.grid.current()
        return None if place is None else self.sessions[place]

    def _listed_scope(self) -> Scope:
        """With one session chosen, all are listed, so that another can be."""
        return ALL if self._picker.scope.session else self._picker.scope

    def _summed_scope(self) -> Scope:
        past = self._current() if self.only_one.value() else None
        return Scope(session=past.uid) if past else self._listed_scope()

    def _make_rows(self, found: list[StoredSession]) -> None:
        """There may be thousands, so this too is done away from the window's thread."""
        newest_first = found[::-1]
        self._wording.ask(
            lambda _scope: [self._cells(past) for past in newest_first],
            lambda: (self._picker.scope,),
            partial(self._show, newest_first),
        )

    def _show(self, found: list[StoredSession], rows: list[list[Cell]]) -> None:
        chosen, current = self._picker.scope.session, self._current()
        if self.message.isVisible():  # The picker has changed.
            self.only_one.set_value(chosen is not None)
        elif current:
            chosen = current.uid
        places = {past.uid: place for place, past in enumerate(found)}
        self.sessions, self._is_filling = found, True
        self.grid.show_rows(rows)
        if found:
            self.grid.pick(places.get(chosen or "", 0))
        self._is_filling = False
        if not found or (self.message.isVisible() and chosen and chosen not in places):
            self.say_no_hands()
        else:
            self._ask_results()

    def _picked(self) -> None:
        if not self._is_filling:
            self.only_one.set_value(True)
            self._ask_results()

    def _ask_results(self) -> None:
        self._summing.ask(
            results_of,
            lambda: (self._logbook.history, self._summed_scope()),
            self._show_results,
            self.load_failed,
        )

    def _show_results(self, results: Results) -> None:
        past = self._current() if self.only_one.value() else None
        about = (
            one_line(_title_of(past)) if past else figures.counted(len(self.sessions), "session")
        )
        headline, details = results_words(results.totals, self._prefs.settings.currency)
        self.answer.say(headline, f"{about[:_LONGEST_CELL]}. {details}")
        self.split.show_split(results.split)
        self.detail.show_results(results)
        self.show_content()

    def _cells(self, past: StoredSession) -> list[Cell]:
        totals, pace, games = past.totals, past.totals.pace_per_hour, past.game_names
        is_current = past.uid == self._session.uid
        words = [past.name or ("This session" if is_current else ""), past.note]
        exam = f"Missed {totals.exam_mistakes:,} of {totals.examined:,}" if totals.examined else ""
        return [
            Cell(when(past.started), past.started, bold=is_current),
            Cell(
                one_line(" · ".join(filter(None, words)))[:_LONGEST_CELL],
                tip="\n".join(words).strip(),
            ),
            Cell(one_line(", ".join(games))[:_LONGEST_CELL], tone="muted", tip="\n".join(games)),
            Cell(exam, totals.examined),
            Cell("–" if pace is None else f"{pace:,.0f}", pace or 0),
            *totals_cells(totals, self._prefs),
        ]
