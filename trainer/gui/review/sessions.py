"""The Sessions tab: every sitting, to open, name, annotate or delete."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from trainer import figures
from trainer.gui.analysis import report_progress
from trainer.gui.context import AppContext
from trainer.gui.review.long_job import LongJob
from trainer.gui.review.split_panel import tone_of
from trainer.gui.review.tab import Tab, one_line, when
from trainer.gui.widgets.controls import ElidedLabel, button
from trainer.gui.widgets.dialogs import Prompt, confirm
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import Panel, column, row
from trainer.storage.history import History, sessions
from trainer.storage.history.sessions import ALL, Scope, Session

_COLUMNS = (
    Column("Date"),
    Column("Name and note", stretch=True),
    Column("Games", stretch=True),
    Column("Hands", figures=True, tip="Every deal logged, drills and retries included"),
    Column("An hour", figures=True, tip="Hands an hour, without pauses"),
    Column("Mistakes", figures=True),
    Column("Accuracy", figures=True),
    Column("EV loss", figures=True),
    Column("Result", figures=True),
)
_LONGEST_CELL = 90


def title_of(session: Session) -> str:
    return session.name or when(session.started)


class SessionsTab(Tab):
    #: The player asked to see one Session; one was renamed; one was deleted.
    opened = Signal(object)
    renamed = Signal(str, str)
    deleted = Signal(str)

    def __init__(self, context: AppContext, export: QWidget) -> None:
        super().__init__(context)
        self.sessions: list[Session] = []
        self.grid = Grid("Sessions", _COLUMNS, row_px=34, sortable=True)
        self.grid.opened.connect(lambda: self.open())
        self.count = ElidedLabel(role="strong")
        buttons = (
            self.command("Name and note", "N", self.describe),
            self.command("Delete", "Del", self.delete, "danger"),
            self.command("See this session", "Enter", self.open, "primary"),
        )
        actions = row((self.count, 1), button("New session", context.new_session), export, *buttons)
        self.set_content(column((Panel(self.grid, margin=6), 1), actions, spacing=10), self.grid)

    def reload(self) -> None:
        """With one session chosen, all are listed, so that another can be."""

        def work(history: History, scope: Scope) -> tuple[list[Session], list[list[Cell]]]:
            with history.reading() as db:
                found = sessions.read_sessions(db, ALL if scope.session else scope)[::-1]
            return found, [self._cells(session) for session in found]

        self.load(work, lambda answer: self._show(*answer))

    def open(self) -> None:
        if session := self._current():
            self.opened.emit(session)

    def describe(self) -> None:
        session, history = self._current(), self.context.history
        if session is None:
            return
        name = QLineEdit(session.name, placeholderText="Name", maxLength=sessions.MAX_NAME_LENGTH)
        note = QPlainTextEdit(session.note, placeholderText="Note", tabChangesFocus=True)
        name.setAccessibleName("Name")
        note.setAccessibleName("Note")
        note.setFixedHeight(110)
        text = f"The session of {when(session.started)}."
        dialog = Prompt(self, "Name and note", text, "Save", name, note, role="primary")

        def save() -> None:
            words = name.text(), note.toPlainText()
            self.change(
                lambda: sessions.describe_session(history, session.uid, *words), self.reload
            )
            self.renamed.emit(session.uid, one_line(words[0]) or when(session.started))

        dialog.accepted.connect(save)
        dialog.open()

    def delete(self) -> None:
        if session := self._current():
            hands = figures.counted(session.totals.deals, "hand")
            text = (
                f"{title_of(session)}\n\nIts {hands}, with their stars and notes, will leave every"
                " figure and leak. This cannot be undone. Your credits stay as they are."
            )
            confirm(self, "Delete this session?", text, "Delete", lambda: self._delete(session))

    def _delete(self, session: Session) -> None:
        context, history = self.context, self.context.history
        if session.uid == context.session:
            context.new_session()
        self.deleted.emit(session.uid)
        job = LongJob(context, self, "Deleting the session", "The session was not deleted")
        job.ended.connect(context.history_changed)
        job.run(
            lambda: sessions.delete_session(
                history, session.uid, lambda count: report_progress(count / session.totals.deals)
            ),
            lambda _: context.notify("Deleted the session."),
        )

    def _current(self) -> Session | None:
        place = self.grid.current()
        return None if place is None else self.sessions[place]

    def _show(self, found: list[Session], rows: list[list[Cell]]) -> None:
        current = self._current()
        self.sessions = found
        self.grid.show_rows(rows)
        if not found:
            self.say_no_hands()
            return
        places = {session.uid: place for place, session in enumerate(found)}
        self.grid.pick(places.get(current.uid if current else self.scope.session or "", 0))
        hands = figures.counted(sum(session.totals.deals for session in found), "hand")
        self.count.setText(f"{figures.counted(len(found), 'session')}, {hands}")
        self.show_content()

    def _cells(self, session: Session) -> list[Cell]:
        context, totals = self.context, session.totals
        pace, exact = totals.pace_per_hour, totals.accuracy
        accuracy = None if exact is None else float(exact)
        is_current = session.uid == context.session
        words = [session.name or "This session" * is_current, session.note]
        games = session.game_names
        return [
            Cell(when(session.started), session.started, bold=is_current),
            Cell(
                one_line(" · ".join(filter(None, words)))[:_LONGEST_CELL],
                tip="\n".join(words).strip(),
            ),
            Cell(one_line(", ".join(games))[:_LONGEST_CELL], tone="muted", tip="\n".join(games)),
            Cell(f"{totals.deals:,}", totals.deals),
            Cell("–" if pace is None else f"{pace:,.0f}", pace or 0),
            Cell(f"{totals.mistakes:,}", totals.mistakes),
            Cell("–" if accuracy is None else figures.percent(accuracy, 1), accuracy or 0),
            Cell(context.cost(totals.loss_micros), totals.loss_micros),
            Cell(
                context.money(totals.result_micros, signed=True),
                totals.result_micros,
                tone=tone_of(totals.result_micros),
            ),
        ]
