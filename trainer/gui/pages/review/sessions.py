"""The Sessions tab: every sitting, to open, name, annotate or delete."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from trainer import figures
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import NEW_SESSION, Notices
from trainer.gui.pages.review.long_job import LongJob
from trainer.gui.pages.review.split_panel import tone_of
from trainer.gui.pages.review.tab import Tab, one_line, when
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import ElidedLabel, button
from trainer.gui.widgets.dialogs import Prompt, confirm
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import Panel, column, row
from trainer.gui.workers.runner import Runner
from trainer.practice.session import Session
from trainer.progress import report_progress
from trainer.storage.history import History, sessions
from trainer.storage.history.sessions import ALL, Scope, StoredSession

_COLUMNS = (
    Column("Date"),
    Column("Name and note", stretch=True),
    Column("Games", stretch=True),
    Column("Graded", figures=True, tip="Random deals played with no help, of all the hands played"),
    Column("An hour", figures=True, tip="Hands an hour, without pauses"),
    Column("Mistakes", figures=True),
    Column("Accuracy", figures=True),
    Column("EV loss", figures=True),
    Column("Result", figures=True),
)
_LONGEST_CELL = 90


def title_of(past: StoredSession) -> str:
    return past.name or when(past.started)


class SessionsTab(Tab):
    #: The player asked to see one Session; one was renamed; one was deleted.
    opened = Signal(object)
    renamed = Signal(str, str)
    deleted = Signal(str)

    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        notices: Notices,
        links: Links,
        session: Session,
        export: QWidget,
    ) -> None:
        super().__init__(runner, logbook, links)
        self._prefs, self._notices, self._session = prefs, notices, session
        self.sessions: list[StoredSession] = []
        self.grid = Grid("Sessions", _COLUMNS, row_px=34, sortable=True)
        self.grid.opened.connect(lambda: self.open())
        self.count = ElidedLabel(role="strong")
        buttons = (
            self.command("Name and note", "N", self.describe),
            self.command("Delete", "Del", self.delete, "danger"),
            self.command("See this session", "Enter", self.open, "primary"),
        )
        actions = row((self.count, 1), button("New session", self._renew), export, *buttons)
        self.set_content(column((Panel(self.grid, margin=6), 1), actions, spacing=10), self.grid)

    def reload(self) -> None:
        """With one session chosen, all are listed, so that another can be."""

        def work(history: History, scope: Scope) -> tuple[list[StoredSession], list[list[Cell]]]:
            with history.reading() as db:
                found = sessions.read_sessions(db, ALL if scope.session else scope)[::-1]
            return found, [self._cells(past) for past in found]

        self.load(work, lambda answer: self._show(*answer))

    def open(self) -> None:
        if past := self._current():
            self.opened.emit(past)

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
            self.renamed.emit(past.uid, one_line(words[0]) or when(past.started))

        dialog.accepted.connect(save)
        dialog.open()

    def delete(self) -> None:
        if past := self._current():
            hands = figures.counted(past.totals.deals, "hand")
            text = (
                f"{title_of(past)}\n\nIts {hands}, with their stars and notes, will leave every"
                " figure and leak. This cannot be undone. Your credits stay as they are."
            )
            confirm(self, "Delete this session?", text, "Delete", lambda: self._delete(past))

    def _delete(self, past: StoredSession) -> None:
        history = self._logbook.history
        if past.uid == self._session.uid:
            self._renew()
        self.deleted.emit(past.uid)
        job = LongJob(self._runner, self, "Deleting the session", "The session was not deleted")
        job.ended.connect(self._logbook.changed)
        job.run(
            lambda: sessions.delete_session(
                history, past.uid, lambda count: report_progress(count / past.totals.deals)
            ),
            lambda _: self._notices.notify("Deleted the session."),
        )

    def _renew(self) -> None:
        self._session.renew()
        self._notices.notify(NEW_SESSION)

    def _current(self) -> StoredSession | None:
        place = self.grid.current()
        return None if place is None else self.sessions[place]

    def _show(self, found: list[StoredSession], rows: list[list[Cell]]) -> None:
        current = self._current()
        self.sessions = found
        self.grid.show_rows(rows)
        if not found:
            self.say_no_hands()
            return
        places = {past.uid: place for place, past in enumerate(found)}
        self.grid.pick(places.get(current.uid if current else self.scope.session or "", 0))
        graded = sum(past.totals.graded for past in found)
        hands = figures.counted(sum(past.totals.deals for past in found), "hand")
        self.count.setText(f"{figures.counted(len(found), 'session')}: {hands}, {graded:,} graded")
        self.show_content()

    def _cells(self, past: StoredSession) -> list[Cell]:
        totals = past.totals
        pace, accuracy = totals.pace_per_hour, totals.accuracy
        graded = f"{totals.graded:,}" + (
            f" of {totals.deals:,}" if totals.graded < totals.deals else ""
        )
        is_current = past.uid == self._session.uid
        words = [past.name or ("This session" if is_current else ""), past.note]
        games = past.game_names
        return [
            Cell(when(past.started), past.started, bold=is_current),
            Cell(
                one_line(" · ".join(filter(None, words)))[:_LONGEST_CELL],
                tip="\n".join(words).strip(),
            ),
            Cell(one_line(", ".join(games))[:_LONGEST_CELL], tone="muted", tip="\n".join(games)),
            Cell(graded, totals.graded),
            Cell("–" if pace is None else f"{pace:,.0f}", pace or 0),
            Cell(f"{totals.mistakes:,}", totals.mistakes),
            Cell(figures.accuracy(accuracy), float(accuracy or 0)),
            Cell(self._prefs.cost(totals.loss_micros), totals.loss_micros),
            Cell(
                self._prefs.money(totals.result_micros, signed=True),
                totals.result_micros,
                tone=tone_of(totals.result_micros),
            ),
        ]
