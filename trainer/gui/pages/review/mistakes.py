"""The Mistakes tab: each one with its cards, to star, annotate, copy, study and retry."""

from dataclasses import replace

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer import figures
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.pages.review.filters import Filters
from trainer.gui.pages.review.log_table import BLOCK, LogModel, LogTable
from trainer.gui.pages.review.tab import Tab
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import ElidedLabel, button
from trainer.gui.widgets.dialogs import ask_text
from trainer.gui.widgets.layout import EmptyState, Panel, column, row
from trainer.gui.workers.runner import Runner
from trainer.practice.session import Session
from trainer.storage.export import forum_text
from trainer.storage.history import History, log
from trainer.storage.history.log import Choices, Entry, Found, LogFilter
from trainer.storage.history.sessions import Scope


class MistakesTab(Tab):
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
        self.filters = Filters(prefs)
        self.model = LogModel(prefs, runner, self.load_failed)
        self.table = LogTable(self.model)
        self.filters.changed.connect(self._search)
        self.table.reordered.connect(self._search)
        self.table.opened.connect(lambda: self.look_into())
        self.table.starred.connect(self.toggle_star)
        self._clear = button("Clear the filters", self.filters.clear)
        self.nothing = EmptyState("", "", self._clear)
        self._rows = QStackedWidget()
        self._rows.addWidget(self.table)
        self._rows.addWidget(self.nothing)
        self.count = ElidedLabel(role="strong")
        self._for_a_row = (
            self.command("Star", "S", self.toggle_star),
            self.command("Note", "N", self.edit_note),
            self.command("Mis-click", "M", self.toggle_misclick),
            self.command("Copy", "Ctrl+C", self.copy),
            self.command("Why?", prefs.keys[Action.WHY], lambda: self.look_into(Action.WHY)),
            self.command("Holds", "Enter", self.look_into),
        )
        self.retry_button = self.command("Retry", "R", self.retry, "primary")
        self._shown: LogFilter | None = None
        self._needs_choices = True
        actions = row((self.count, 1), export, *self._for_a_row, self.retry_button)
        self.set_content(
            column(self.filters, (Panel(self._rows, margin=6), 1), actions, spacing=10), self.table
        )

    def reload(self) -> None:
        self._needs_choices = True
        self._search()

    def toggle_star(self) -> None:
        if entry := self._current():
            history, starred = self._logbook.history, not entry.starred
            self.model.update(replace(entry, starred=starred))
            self.change(lambda: log.set_star(history, entry.record.uid, starred), self._marked)

    def toggle_misclick(self) -> None:
        if entry := self._current():
            record = replace(entry.record, misclick=not entry.record.misclick)
            self._session.save(record, entry.record)
            marked = "Marked a mis-click: it is now among the uncounted mistakes."
            self._notices.notify(marked if record.misclick else "It is no longer a mis-click.")

    def edit_note(self) -> None:
        entry, history = self._current(), self._logbook.history
        if entry is None:
            return

        def save(note: str) -> None:
            self.model.update(replace(entry, note=note))
            self.change(lambda: log.set_note(history, entry.record.uid, note), self._marked)

        ask_text(self, "Note", "What do you want to remember about this hand?", entry.note, save)

    def copy(self) -> None:
        if entry := self._current():
            text = forum_text(entry.record, self._prefs.settings.currency)
            QGuiApplication.clipboard().setText(text)
            self._notices.notify("Copied the hand as text.")

    def look_into(self, action: Action = Action.ALL_HOLDS) -> None:
        if entry := self._current():
            self._links.look_into(Decision.of(entry.record), action, self)

    def retry(self) -> None:
        """Replay the very hands that the log lists, in its order."""
        if found := self.model.found:
            self._links.to_learn().retry(found)

    def _current(self) -> Entry | None:
        index = self.table.currentIndex()
        return self.model.entry(index.row()) if index.isValid() else None

    def _marked(self) -> None:
        if self._shown and (self._shown.starred_only or self._shown.words):
            self._search()

    def _search(self) -> None:
        order, descending = self.table.order
        thresholds = self._prefs.settings.thresholds
        search = self.filters.narrow(
            LogFilter(self.scope, thresholds=thresholds, order=order, descending=descending)
        )
        if self._shown and search != replace(self._shown, order=order, descending=descending):
            self.model.show_found(None, ())
            self.count.setText("Searching…")
            self.retry_button.setEnabled(False)
        needs_choices = self._needs_choices or not search.counted

        def work(
            history: History, _: Scope
        ) -> tuple[LogFilter, Found, list[Entry], Choices | None]:
            found = log.find(history, search)
            choices = log.choices(history, search) if needs_choices else None
            return search, found, found.entries(0, BLOCK), choices

        self.load(work, lambda answer: self._show(*answer))

    def _show(
        self, search: LogFilter, found: Found, first: list[Entry], choices: Choices | None
    ) -> None:
        if choices:
            self._needs_choices = not search.counted
            self.filters.offer(choices)
        current, scrolled_to = self.table.currentIndex(), self.table.verticalScrollBar().value()
        place, side = max(0, current.row()), max(0, current.column())
        is_same, self._shown = search == self._shown, search
        self.model.show_found(found, first)
        self._rows.setCurrentIndex(0 if found else 1)
        self.show_content()
        if found:
            self.table.setCurrentIndex(self.model.index(min(place, len(found) - 1) * is_same, side))
            self.table.verticalScrollBar().setValue(scrolled_to * is_same)
        else:
            self._say_nothing_found(search)
        count = figures.counted(len(found), "mistake" if search.counted else "uncounted mistake")
        cost = f", costing {self._prefs.cost(found.cost_micros)}" if found else ""
        self.count.setText(count + cost)
        self.retry_button.setText(f"Retry {len(found):,}" if found else "Retry")
        for action in (*self._for_a_row, self.retry_button):
            action.setEnabled(bool(found))

    def _say_nothing_found(self, search: LogFilter) -> None:
        whole = LogFilter(search.scope, thresholds=search.thresholds)
        is_filtered = replace(search, order=whole.order, descending=whole.descending) != whole
        self._clear.setVisible(is_filtered)
        self.nothing.title.setText("No mistakes match" if is_filtered else "No mistakes here")
        self.nothing.text.setText(
            "None of the mistakes in these sessions meets every filter."
            if is_filtered
            else "Each mistake in an unaided random deal will be here, to study and retry."
        )
