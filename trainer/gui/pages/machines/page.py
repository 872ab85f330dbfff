"""Machines: find any machine or enter it, and see what it pays and what to bring."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QStackedWidget

from trainer.app.games import enter_game
from trainer.app.machine_draft import MachineDraft
from trainer.app.machines import summary_sentence
from trainer.app.meters import meter_questions
from trainer.app.paytable_draft import blank_game
from trainer.app.returns import best_return
from trainer.errors import quoted
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.machines.header import Header
from trainer.gui.pages.machines.meters.view import MetersView
from trainer.gui.pages.machines.paytable.editor import Editor
from trainer.gui.pages.machines.paytable.import_dialog import ImportDialog
from trainer.gui.pages.machines.side_list import WIDTH_PX, SideList
from trainer.gui.pages.machines.stake_bar import StakeBar
from trainer.gui.pages.machines.trip.ranking import RankingView
from trainer.gui.pages.machines.trip.sheet import SheetPrinter
from trainer.gui.pages.machines.trip.view import TripView
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import Segments, button, label, set_tone
from trainer.gui.widgets.dialogs import confirm
from trainer.gui.widgets.game_list import Choice, key_of
from trainer.gui.widgets.game_picker import GamePicker
from trainer.gui.widgets.layout import GAP, Panel, boxed, column, row
from trainer.gui.widgets.paste_box import can_take
from trainer.gui.workers.runner import Runner, Task
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable

PAYTABLE, METERS, TRIP, RANKING = VIEWS = "Paytable", "Meters", "Trip", "Ranking"


class MachinesPage(Page):
    _draft_changed = Signal()

    def __init__(
        self, prefs: Preferences, runner: Runner, notices: Notices, links: Links, logbook: Logbook
    ) -> None:
        super().__init__()
        self._prefs, self._runner, self._notices, self._links = prefs, runner, notices, links
        self._playing, self._task = prefs.machine, Task(runner, self)
        self.draft = draft = MachineDraft(prefs.machine, self._show_draft)
        self.toolbar = self.tabs = Segments("View", [(name, name) for name in VIEWS])
        self.list, self.stake = SideList(prefs, runner), StakeBar(prefs, draft)
        self.header = Header(prefs, notices, links, draft, self._finish_entries)
        self.answer = label("Working out the return…", "heading", wrap=True)
        self.doubt = label("", wrap=True, tone="warn")
        self.editor = Editor(runner, notices, draft)
        self.meters = MetersView(prefs, runner, notices, links, logbook, draft)
        printer = SheetPrinter(self, prefs, runner, notices, logbook)
        self.trip = TripView(prefs, runner, logbook, draft, printer)
        self.ranking = RankingView(prefs, runner, notices, logbook, printer)
        self._views = {PAYTABLE: self.editor, METERS: self.meters, TRIP: self.trip}
        self._one_machine, self._whole_page = QStackedWidget(), QStackedWidget()
        for view in self._views.values():
            self._one_machine.addWidget(view)
            view.refresh_on(self._draft_changed)
        side = Panel(
            (self.list, 1),
            button("Add a machine…", self.add_machine),
            button("Enter a paytable…", self.enter_paytable),
            margin=8,
            spacing=6,
        )
        side.setFixedWidth(WIDTH_PX + 16)
        shown = column(self.header, self.stake, self.answer, self.doubt, (self._one_machine, 1))
        self._whole_page.addWidget(boxed(row(side, (shown, 1), spacing=GAP)))
        self._whole_page.addWidget(self.ranking)
        self.setLayout(column(self._whole_page))
        self.setAcceptDrops(True)

        self.tabs.chosen.connect(self.show_view)
        self.list.picked.connect(self.open)
        self.header.game_change_asked.connect(lambda: self._pick_game(draft.change_game))
        self.stake.checked.connect(self._show_draft)
        self.meters.entries.checked.connect(self._show_draft)
        self.ranking.opened.connect(self._open_ranked)
        self.ranking.add_asked.connect(self.add_machine)
        self.ranking.played.connect(self._play)
        keys = QKeySequence.StandardKey
        for key, command in (
            (keys.Save, self.header.save),
            (keys.Undo, draft.table.undo),
            (keys.Redo, draft.table.redo),
            (keys.Find, self.list.search.setFocus),
            (keys.Open, self.enter_paytable),
            (keys.Paste, lambda: self._import(QApplication.clipboard().mimeData())),
        ):
            QShortcut(key, self, command, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.refresh_on(prefs.machine_changed, prefs.games_changed, prefs.settings_changed)

    def refresh(self) -> None:
        """The page follows the machine being played, unless that would lose an edit."""
        was, self._playing = self._playing, self._prefs.machine
        # Room for two lines, so that no field moves as the sentence changes under the typing.
        self.answer.setMinimumHeight(2 * self.answer.fontMetrics().lineSpacing())
        self.list.reload()
        if self._playing != was and not self.draft.is_changed:
            self.draft.open(self._playing)
        else:
            self._show_draft()

    def show_view(self, name: str) -> None:
        self.editor.grid.finish_typing()
        self.tabs.set_value(name)
        self._whole_page.setCurrentIndex(int(name == RANKING))
        if name in self._views:
            self._one_machine.setCurrentWidget(self._views[name])
        self.answer.setVisible(name != TRIP)  # The trip leads with an answer of its own.
        self._show_doubt()

    def show_trip(self) -> None:
        self.show_view(TRIP)
        if self.draft.machine != self._prefs.machine:
            self.open(self._prefs.machine)

    def open(self, choice: Choice) -> None:
        if isinstance(choice, Paytable):
            playing = self._prefs.machine
            is_playing = key_of(playing) == choice.id and playing.game == choice
            choice = playing if is_playing else self._prefs.machine_for(choice)
        self._leave_draft(lambda: self.draft.open(choice))

    def add_machine(self) -> None:
        def start(game: Paytable) -> None:
            self.draft.open(self._prefs.machine_for(game), as_new_machine=True)
            self.show_view(PAYTABLE)
            self.header.start_renaming()

        self._leave_draft(lambda: self._pick_game(start))

    def enter_paytable(self) -> None:
        self._import(None)

    def may_close(self) -> bool:
        def close() -> None:
            self.draft.open(self._prefs.machine)
            self.window().close()

        if not self.draft.is_changed:
            return True
        self._links.to_machines()
        self._leave_draft(close)
        return False

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(can_take(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        self._import(event.mimeData())

    def _pick_game(self, use: Callable[[Paytable], object]) -> None:
        """Ask which game a machine has. One that is not listed is entered there and then."""
        GamePicker(
            self._prefs, self._runner, self, use, title="Which game is on the machine?",
            on_unlisted=lambda: self._import(None, use),
        ).open()  # fmt: skip

    def _import(
        self, data: QMimeData | None, use: Callable[[Paytable], object] | None = None
    ) -> None:
        def save(game: Paytable, and_play: bool) -> None:
            saved = enter_game(game)
            self._prefs.games_changed.emit()
            self._notices.notify(f"{quoted(saved.name)} is in your list.")
            self.show_view(PAYTABLE)
            if use:
                use(saved)
            elif not self.draft.is_changed:
                self.open(saved)
            if and_play:
                self._play(self._prefs.machine_for(saved))

        def fill_in() -> None:
            self.show_view(PAYTABLE)
            (use or self.open)(blank_game())
            self.editor.grid.pick(0, 1)
            self.editor.grid.setFocus()

        dialog = ImportDialog(self._runner, self, save, fill_in)
        dialog.play.setVisible(use is None)
        dialog.open()
        if data is not None:
            dialog.source.receive(data)

    def _open_ranked(self, machine: Machine) -> None:
        self.show_view(METERS if machine.meters else PAYTABLE)
        self.open(machine)

    def _play(self, machine: Machine) -> None:
        self._prefs.set_machine(machine)
        self._links.to_play()

    def _finish_entries(self) -> str:
        self.editor.grid.finish_typing()
        return self._what_to_correct()

    def _what_to_correct(self) -> str:
        if self.meters.entries.is_wrong:
            return "Correct the amount marked ✕ under Meters."
        return "Correct the entry marked ✕." if self.stake.is_wrong else ""

    def _leave_draft(self, then: Callable[[], object]) -> None:
        self.editor.grid.finish_typing()
        if not self.draft.is_changed:
            then()
            return
        text = f"{quoted(self.draft.machine.title)} has changes that are not saved."
        question = confirm(self, "Discard the changes?", text, "Discard", then)
        question.no.setText("Keep editing")
        question.rejected.connect(lambda: self.list.mark(key_of(self.draft.machine)))

    def _show_doubt(self) -> None:
        """In the Meters view, the question is under its meter instead."""
        questions = meter_questions(self.draft.machine, self._prefs.settings.currency)
        self.doubt.setText(f"⚠ {next(iter(questions.values()), '')}")
        is_asked_here = self.tabs.value() != METERS and not self.meters.entries.is_wrong
        self.doubt.setVisible(bool(questions) and is_asked_here)

    def _show_draft(self) -> None:
        machine, symbol = self.draft.machine, self._prefs.settings.currency

        def show_answer(value: Fraction) -> None:
            self.answer.setText(summary_sentence(self.draft.machine, value, symbol))
            set_tone(self.answer, "")

        self.header.show_draft()
        self.stake.show_machine()
        self.meters.entries.show_machine()
        self.editor.grid.show_game()
        self.list.mark(key_of(machine))
        self._show_doubt()
        self.meters.to_correct = self.trip.to_correct = to_correct = self._what_to_correct()
        if to_correct:
            self._task.cancel()
            self.answer.setText(to_correct)
        else:
            set_tone(self.answer, "muted")  # It keeps its words meanwhile, so nothing moves.
            self._task.ask(best_return, lambda: (self.draft.machine.spot,), show_answer)
        self._draft_changed.emit()
