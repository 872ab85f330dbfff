"""The log: each mistake, or every hand, with its cards, to study, mark, retry and drill."""

from dataclasses import replace

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout, QStackedWidget, QWidget

from trainer.app.export import forum_text
from trainer.app.habits import habit_of
from trainer.app.review import found_words
from trainer.gui.keys import Action
from trainer.gui.pages.review.filters import Filters
from trainer.gui.pages.review.log_table import BLOCK, LogModel, LogTable
from trainer.gui.pages.review.view import HistoryPage
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.answer import Answer
from trainer.gui.widgets.controls import button
from trainer.gui.widgets.dialogs import ask_text
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, column, row
from trainer.gui.workers.runner import Lane, Task
from trainer.storage.history import History, log
from trainer.storage.history.log import Choices, Entry, Found, LogFilter, LogOrder


class HandsView(HistoryPage):
    def build(self) -> tuple[QLayout, QWidget]:
        self.answer, self.filters = Answer(), Filters(self._prefs)
        self.model = LogModel(self._prefs, self._runner, self.load_failed)
        self.table = LogTable(self.model)
        self.costliest = button("Costliest first", self._toggle_costliest)
        self.costliest.setCheckable(True)
        self.filters.changed.connect(self._search)
        self.table.reordered.connect(self._search)
        self.table.opened.connect(lambda: self.act(Action.ALL_HOLDS))
        self.table.starred.connect(self.toggle_star)
        self.table.selectionModel().currentRowChanged.connect(self._enable_commands)
        self.model.dataChanged.connect(self._enable_commands)
        self._clear = button("Clear the filters", self.filters.clear)
        self.nothing = EmptyState("", "", self._clear)
        self._rows = QStackedWidget()
        self._rows.addWidget(self.table)
        self._rows.addWidget(self.nothing)
        self._for_a_row = (
            self.command("Star", "S", self.toggle_star),
            self.command("Note", "N", self.edit_note),
            self.command("Mis-click", "M", self.toggle_misclick),
            self.command("Copy", "Ctrl+C", self.copy),
            self.command("Why?", self._prefs.keys[Action.WHY], lambda: self.act(Action.WHY)),
            self.command("Holds", "Enter", lambda: self.act(Action.ALL_HOLDS)),
        )
        self.retry_button = self.command("Retry", "R", self.retry)
        self.retry_button.setToolTip("Deal all the hands in this list again, in its order.")
        self.drill_button = self.command("Drill this", "D", self.drill, "primary")
        self.drill_button.setToolTip("Deal new hands that pose the same choice as this mistake.")
        self._searching = Task(self._runner, self, Lane.THREAD)
        self._shown: LogFilter | None = None
        self._choices_for: object = None
        top = row((self.answer, 1), self.costliest, self.filters.listed, spacing=GAP)
        actions = row(*self._for_a_row, None, self.retry_button, self.drill_button)
        return column(top, self.filters, (Panel(self._rows, margin=6), 1), actions), self.table

    def show_all(self, *, mistakes_only: bool) -> None:
        """With no filter left over from before."""
        self.filters.listed.set_value(mistakes_only)
        self.filters.clear()

    def reload(self) -> None:
        self._choices_for = None
        self._search()

    def act(self, action: Action) -> None:
        if entry := self._current():
            self._links.look_into(Decision.of(entry.record), action, self)

    def toggle_star(self) -> None:
        if entry := self._current():
            history, starred = self._logbook.history, not entry.starred
            self.model.update(replace(entry, starred=starred))
            self.change(lambda: log.set_star(history, entry.record.uid, starred), self._marked)

    def toggle_misclick(self) -> None:
        if entry := self._current():
            record = replace(entry.record, misclick=not entry.record.misclick)
            self._session.save(record, entry.record)
            marked = "Marked as a mis-click, so it no longer counts in your level or your costs."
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

    def retry(self) -> None:
        if found := self.model.found:
            self._links.to_learn().retry(found)

    def drill(self) -> None:
        if entry := self._current():
            record = entry.record
            self._links.to_learn().drill_habit(record.stake.spot.opening, habit_of(record))

    def _current(self) -> Entry | None:
        index = self.table.currentIndex()
        return self.model.entry(index.row()) if index.isValid() else None

    def _enable_commands(self) -> None:
        entry, count = self._current(), self.model.rowCount()
        for command in self._for_a_row:
            command.setEnabled(entry is not None)
        verdict = entry.record.verdict if entry else None
        self.drill_button.setEnabled(verdict is not None and verdict.is_mistake)
        self.retry_button.setEnabled(count > 0)
        self.retry_button.setText(f"Retry all {count:,}" if count > 1 else "Retry")

    def _toggle_costliest(self) -> None:
        self.table.sort_by(LogOrder.COST if self.costliest.isChecked() else LogOrder.TIME)

    def _marked(self) -> None:
        if self._shown and (self._shown.starred_only or self._shown.words):
            self._search()

    def _search(self) -> None:
        order, descending = self.table.order
        self.costliest.setChecked(order is LogOrder.COST and descending)
        whole = LogFilter(self._picker.scope, thresholds=self._prefs.settings.thresholds)
        search = replace(self.filters.narrow(whole), order=order, descending=descending)
        if self._shown and search != replace(self._shown, order=order, descending=descending):
            self.model.show_found(None, ())
            self._enable_commands()
        needs_choices = self._choices_for != search.source

        def work(history: History) -> tuple[Found, list[Entry], Choices | None]:
            found = log.find(history, search)
            choices = log.choices(history, search) if needs_choices else None
            return found, found.entries(0, BLOCK), choices

        self._searching.ask(
            work,
            lambda: (self._logbook.history,),
            lambda answer: self._show(search, *answer),
            self.load_failed,
        )

    def _show(
        self, search: LogFilter, found: Found, first: list[Entry], choices: Choices | None
    ) -> None:
        if choices and not choices.games:
            self.say_no_hands()
            return
        if choices:
            self._choices_for = search.source
            self.filters.offer(choices)
        current, scrolled_to = self.table.currentIndex(), self.table.verticalScrollBar().value()
        is_same, self._shown = search == self._shown, search
        self.model.show_found(found, first)
        self._rows.setCurrentIndex(0 if found else 1)
        self.answer.say(*found_words(search, found, self._prefs.settings.currency))
        self.show_content()
        if found:
            place = min(max(0, current.row()), len(found) - 1) if is_same else 0
            self.table.setCurrentIndex(self.model.index(place, max(0, current.column())))
            self.table.verticalScrollBar().setValue(scrolled_to if is_same else 0)
        else:
            self._say_nothing_found()
        self._enable_commands()

    def _say_nothing_found(self) -> None:
        is_filtered = self.filters.is_narrowed
        self._clear.setVisible(is_filtered)
        self.nothing.title.setText("Nothing matches" if is_filtered else "No mistakes here")
        self.nothing.text.setText(
            "No hand in these sessions meets every filter."
            if is_filtered
            else "Each mistake in Play or in an exam will be here, to study and to drill."
        )
