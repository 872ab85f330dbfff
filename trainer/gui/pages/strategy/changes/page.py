"""Coming from another game: what it costs, and the few changes to make to a known chart."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSlider, QStackedWidget

from trainer import figures
from trainer.app import switching
from trainer.app.chart_editing.editor import is_own_work
from trainer.app.charts import saved_player_chart
from trainer.app.switching import GameSwitch
from trainer.errors import InputError
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.strategy.changes.tables import ChangeGrid, PaysDialog
from trainer.gui.pages.strategy.keeping import keep_carefully
from trainer.gui.pages.strategy.paste_dialog import PasteDialog
from trainer.gui.preferences import Preferences
from trainer.gui.printing.dialog import CARD_TITLE, PrintDialog
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.answer import Answer
from trainer.gui.widgets.controls import as_caption, button, label
from trainer.gui.widgets.game_picker import GamePicker
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, boxed, column, row
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable

_NAME_PX = 250


class ChangesPage(Page):
    chart_kept = Signal()

    def __init__(
        self, prefs: Preferences, runner: Runner, notices: Notices, links: Links, logbook: Logbook
    ) -> None:
        super().__init__()
        self._logbook = logbook
        self._prefs, self._runner, self._notices, self._links = prefs, runner, notices, links
        self._task, self._guess = Task(runner, self), Task(runner, self, Lane.THREAD)
        #: The game that the player knows, and the machine that they will play, once chosen.
        self._known: Paytable | None = None
        self._new: Machine | None = None
        self._current = prefs.machine
        self.switch: GameSwitch | None = None
        self.known = button("", lambda: self._pick("The game that you know", self._pick_known))
        self.new = button("", self._ask_for_new)
        self.swap = button("Swap", self._swap, "quiet")
        self.paste = button("Paste my chart…", self._offer_pasting, "quiet")
        self.answer = Answer()
        self.slider, self.count = QSlider(Qt.Orientation.Horizontal), label("", "strong")
        self.slider.setAccessibleName("How many changes to learn")
        self.slider.setFixedWidth(260)
        self.slider.setPageStep(1)
        self.grid = ChangeGrid()
        self.pays = button("Compare the pays…", self._show_pays)
        self.why = button("Why?", lambda: self.act(Action.WHY))
        self.drill = button("Drill the changes", self._drill, "primary")
        self.card = button("Print or save the card…", self._offer_card)
        self.keep = button("", self._keep)
        self.choose_new = button("Choose a game…", self._ask_for_new, "primary")
        self.message = EmptyState("", "", self.choose_new)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.message)
        how_many = row(8, label("How many to learn"), self.slider, self.count, None, spacing=GAP)
        self._stack.addWidget(boxed(column(how_many, (self.grid, 1), spacing=2)))
        games = row(label("I know"), self.known, self.paste, 8, label("and will play"), self.new)
        actions = row(self.pays, self.why, None, self.card, self.keep, self.drill)
        self.setLayout(
            column(
                row(games, self.swap, None),
                self.answer,
                (Panel(self._stack, margin=6), 1),
                actions,
                spacing=10,
            )
        )
        self.setFocusProxy(self.slider)
        self.slider.valueChanged.connect(self._show_changes)
        self.grid.opened.connect(self.why.click)
        self.refresh_on(prefs.machine_changed, prefs.settings_changed)

    def choose(self, known: Paytable | None, new: Machine | None) -> None:
        """With only the new machine given, the player comes from the current game."""
        self._current = current = self._prefs.machine
        if new and not known and new.glass != current.glass:
            known = current.game
        self._known, self._new = known, new or (current if known else None)
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        """The player's chart may have changed meanwhile."""
        self._mark_stale()
        super().showEvent(event)

    def refresh(self) -> None:
        """The pair of games stays, at the current stake, until a third game is played."""
        was, self._current = self._current, self._prefs.machine
        if self._new == was and was.game.id == self._current.game.id:
            self._new = self._current
        elif self._new and was != self._current:
            self._new = self._prefs.machine_for(self._new.game)
        if was.game.id != self._current.game.id and not self._is_in_pair(self._current.game):
            self._known = self._new = None
        self._task.cancel()
        self._guess.cancel()
        if self._known:
            self._ask()
        else:
            self._say("", "")
            question = self._current, self._logbook.history
            self._guess.ask(switching.game_known_before, lambda: question, self._guessed)

    def act(self, action: Action) -> None:
        if (
            action is Action.WHY
            and self.why.isEnabled()
            and self.switch
            and (change := self.grid.current_change())
        ):
            spot = self.switch.band_spots[change.bands[0]]
            self._links.look_into(
                Decision(change.example.deal, spot, change.old_hold), action, self
            )

    def _is_in_pair(self, game: Paytable) -> bool:
        return bool(self._known and self._new and game.id in (self._known.id, self._new.game.id))

    def _guessed(self, known: Paytable | None) -> None:
        self._known, self._new = (known, self._current) if known else (self._current.game, None)
        self._ask()

    def _ask(self) -> None:
        def done(switch: GameSwitch) -> None:
            count = self.slider.value() if switch == shown else switch.suggested
            self.slider.setRange(0, len(switch.found.changes) if switch.found else 0)
            self.slider.setValue(count)
            self.switch = switch
            self._show_changes()

        def failed(error: Exception) -> None:
            self._say("These games cannot be compared", str(error))
            if not isinstance(error, InputError):
                self._runner.failed.emit(error)

        shown = self.switch
        if not (self._known and self._new):
            self._say(
                "Which game will you play?", "Choose it to see what it costs, and what to change."
            )
            self.choose_new.show()
            return
        self._say("Trying your chart on the new game…", "This takes a few seconds the first time.")
        spots = self._new.with_game(self._known).glass, self._new.glass
        self._task.ask(switching.game_switch, lambda: spots, done, failed)

    def _say(self, title: str, text: str) -> None:
        self.switch = None
        self.answer.say(
            "Does another game cost more, and must you play it differently?",
            "Most games need only a few changes to a chart that you know.",
        )
        for control, game in ((self.known, self._known), (self.new, self._new and self._new.game)):
            name = game.name if game else "Choose a game…"
            elided = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, _NAME_PX)
            control.setText(as_caption(elided))
        self._show_message(title, text)
        self.keep.setText("Keep as my chart")
        self.swap.setEnabled(self._new is not None)
        for control in (self.pays, self.why, self.drill, self.card, self.keep):
            control.setEnabled(False)

    def _show_message(self, title: str, text: str) -> None:
        self.message.title.setText(title)
        self.message.text.setText(text)
        self.choose_new.hide()
        self._stack.setCurrentWidget(self.message)

    def _show_changes(self) -> None:
        if not ((switch := self.switch) and (machine := self._new)):
            return
        count, currency = self.slider.value(), self._prefs.settings.currency
        headline, detail = switching.switch_headline(switch, count, machine, currency)
        self.answer.say(headline, detail)
        self.pays.setEnabled(True)
        if not (found := switch.found):
            self._show_message("This game needs a chart of its own", switch.obstacle)
            return
        kept = saved_player_chart(switch.new)
        is_kept = kept is not None and kept.charts == found.after(count)
        self.keep.setText("✓ Kept" if is_kept else "Keep as my chart")
        self.keep.setEnabled(not is_kept)
        self.card.setEnabled(True)
        self.drill.setEnabled(count > 0)
        self.why.setEnabled(bool(found.changes or found.choices))
        if not self.why.isEnabled():
            self._show_message("Nothing to change", "Play it just as you play the game you know.")
            return
        returned = figures.percent(found.return_after(count))
        self.count.setText(f"{count} of {len(found.changes)}, for a return of {returned}")
        self._stack.setCurrentIndex(1)
        self.grid.show_changes(found, count, lambda x: self._prefs.cost(machine.hourly_micros(x)))

    def _pick(self, title: str, use: Callable[[Paytable], object]) -> None:
        GamePicker(self._prefs, self._runner, self, use, title=title).open()

    def _pick_known(self, game: Paytable) -> None:
        self.choose(game, self._new)

    def _ask_for_new(self) -> None:
        def use(game: Paytable) -> None:
            self.choose(self._known, self._prefs.machine_for(game))

        self._pick("The game that you will play", use)

    def _swap(self) -> None:
        if self._known and self._new:
            self.choose(self._new.game, self._prefs.machine_for(self._known))

    def _offer_pasting(self) -> None:
        if self._known:
            machine = (self._new or self._current).with_game(self._known)
            PasteDialog(self, self._prefs, self._runner, machine, self._pasted).open()

    def _pasted(self) -> None:
        self.chart_kept.emit()
        self.refresh()

    def _drill(self) -> None:
        if self.switch and (found := self.switch.found):
            self._links.to_learn().drill_changes(found, self.slider.value())

    def _offer_card(self) -> None:
        work, arguments = switching.switch_card, (self.switch, self.slider.value())
        PrintDialog(self, self._runner, self._notices, CARD_TITLE, work, arguments).open()

    def _keep(self) -> None:
        def keep(switch: GameSwitch) -> None:
            switching.keep_changes(switch, self.slider.value())
            self.chart_kept.emit()
            self._show_changes()
            self._notices.notify(f"This is now your chart for {switch.new.game.name}.")

        if switch := self.switch:
            keep_carefully(self, is_own_work(saved_player_chart(switch.new)), lambda: keep(switch))

    def _show_pays(self) -> None:
        if self.switch:
            PaysDialog(self, self.switch).open()
