"""The Paytable view: the pays, and what they return, worked out again at each keystroke."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from trainer.app.games import brand_of
from trainer.app.machine_draft import MachineDraft
from trainer.app.paytable_draft import read_bets
from trainer.app.paytables import appraise_draft
from trainer.errors import InputError
from trainer.gui.keys import shortcut_text
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.machines.paytable.feature_bar import FeatureBar
from trainer.gui.pages.machines.paytable.line_dialog import LineDialog
from trainer.gui.pages.machines.paytable.pay_grid import PayGrid
from trainer.gui.pages.machines.paytable.pay_model import fits_per_coin
from trainer.gui.pages.machines.paytable.summary import ReturnSummary
from trainer.gui.widgets.controls import DropDown, Segments, as_tooltip, button, label
from trainer.gui.widgets.dialogs import ask_text
from trainer.gui.widgets.layout import Panel, column, row
from trainer.gui.workers.runner import Runner, Task
from trainer.paytables.brands import brands
from trainer.rules.cards import MAX_JOKERS, RANK_PLURALS, RANKS, Deck
from trainer.rules.features.base import FEATURE_COLUMN
from trainer.rules.lines import Line
from trainer.rules.paytable import COINS, Paytable
from trainer.rules.spot import Spot
from trainer.solver.appraisal import Appraisal

_WILDS = [
    (None, "No wild rank"),
    *((rank, f"{RANK_PLURALS[rank].capitalize()} wild") for rank in RANKS),
]
_JOKERS = list(zip(range(MAX_JOKERS + 1), ("No joker", "One joker", "Two jokers"), strict=True))
_MOST_WARNINGS = 3
#: An answer that takes longer than this is said to be on its way.
_PATIENCE_MS = 200


class Editor(Page):
    def __init__(self, runner: Runner, notices: Notices, machine: MachineDraft) -> None:
        super().__init__()
        draft = machine.table
        self._notices, self._machine, self._draft = notices, machine, draft
        self._task = Task(runner, self)
        self._problem = ""
        self._warnings: tuple[str, ...] = ()
        self.summary, self.grid = ReturnSummary(), PayGrid(draft)
        self.each_bet = Segments("Show pays", [(False, "Per coin"), (True, "Each bet")])
        self.wild: DropDown[int | None] = DropDown("Wild rank")
        self.jokers: DropDown[int] = DropDown("Jokers")
        self.feature: DropDown[str] = DropDown("Feature")
        self.feature_bar = FeatureBar(draft, self.feature)
        self._waiting = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._waiting.timeout.connect(self._show_waiting)
        self._shown: Paytable | None = None
        self.undo = button("Undo", draft.undo, "quiet")
        self.redo = button("Redo", draft.redo, "quiet")
        self.undo.setToolTip(shortcut_text("Ctrl+Z"))
        self.warning = label("", wrap=True, tone="warn")
        self.warning.setContentsMargins(8, 0, 8, 2)
        self.warning.hide()
        lines = button("Lines", role="choice")
        lines.setMenu(self._line_menu())
        tools = row(
            self.each_bet, self.wild, self.jokers, lines, None, self.undo, self.redo, spacing=6
        )
        table = Panel(tools, self.feature_bar, (self.grid, 1), self.warning, spacing=4, margin=8)
        self.setLayout(column(self.summary, (table, 1)))
        self.setFocusProxy(self.grid)

        self.each_bet.chosen.connect(self._show_each_bet)
        self.wild.chosen.connect(lambda rank: self._set_deck(Deck(rank, draft.game.deck.jokers)))
        self.jokers.chosen.connect(lambda count: self._set_deck(Deck(draft.game.deck.wild, count)))
        self.feature.chosen.connect(lambda key: self._run(lambda: draft.set_feature(key)))
        self.feature_bar.problem_changed.connect(self._show_problem)
        self.grid.problem_changed.connect(self._show_problem)
        self.grid.refused.connect(notices.notify)
        self.grid.line_opened.connect(self.change_line)

    def _line_menu(self) -> QMenu:
        menu = QMenu(self)
        commands: list[tuple[str, str, Callable[[], object]]] = [
            ("Add a line…", "Ctrl+L; Ins", self.add_line),
            ("Change this line…", "", self.change_line),
            ("Move up", "Alt+Up", lambda: self.move_line(-1)),
            ("Move down", "Alt+Down", lambda: self.move_line(1)),
            ("Remove this line", "Del; Ctrl+Backspace", self.remove_line),
            ("Change the bets…", "", self.change_bets),
        ]
        for text, keys, command in commands:
            action = QAction(text, self.grid)
            action.setShortcuts(QKeySequence.listFromString(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda _checked=False, run=command: self._run(run))
            menu.addAction(action)
            self.grid.addAction(action)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        return menu

    def refresh(self) -> None:
        draft, game = self._draft, self._draft.game
        is_other = self._shown is None or self._shown.columns != game.columns
        if is_other and game.columns != COINS and not fits_per_coin(game):
            self.each_bet.set_value(True)
            self.grid.show_each_bet(True)
        self._shown = game
        brand, features = brand_of(game), {"": "No feature"} | {b.id: b.name for b in brands()}
        current = brand.id if brand else game.feature.key
        features.setdefault(current, game.feature.name)  # With figures that are no brand's.
        self.feature.show_options(list(features.items()), current)
        self.feature_bar.show_game()
        self.summary.show_note(game.note)
        self._waiting.start()
        self.wild.show_options(_WILDS, game.deck.wild)
        self.jokers.show_options(_JOKERS, game.deck.jokers)
        self.undo.setEnabled(draft.can_undo)
        self.redo.setEnabled(draft.can_redo)
        self._task.ask(
            appraise_draft,
            lambda: (self._spot(), draft.origin),
            lambda found: self._show_appraisal(*found),
        )

    def add_line(self) -> None:
        def add(line: Line, pay: Fraction) -> None:
            self.grid.pick(self._draft.add_line(line, pay))

        LineDialog(self, None, add).open()

    def change_line(self) -> None:
        if (at := self.grid.current_line()) is not None:
            line = self._draft.game.lines[at]
            LineDialog(self, line, lambda new, _pay: self._draft.set_line(at, new)).open()

    def change_bets(self) -> None:
        def change(text: str) -> None:
            self._run(lambda: self._draft.set_bets(read_bets(text)))

        bets = ", ".join(map(str, self._draft.game.columns))
        prompt = "The bets that the glass has a column for, such as 1-10 or 1-5, 10, 20."
        ask_text(self, "Change the bets", prompt, bets, change).yes.setText("Change")

    def move_line(self, step: int) -> None:
        at = self.grid.current_line()
        if at is not None and 0 <= at + step < len(self._draft.game.lines):
            self._draft.move_line(at, at + step)
            self.grid.pick(at + step)

    def remove_line(self) -> None:
        if (at := self.grid.current_line()) is not None:
            self._draft.remove_line(at)

    def _spot(self) -> Spot:
        return self._machine.machine.glass

    def _set_deck(self, deck: Deck) -> None:
        self._run(lambda: self._draft.set_deck(deck))

    def _run(self, command: Callable[[], object]) -> None:
        self.grid.finish_typing()
        try:
            command()
        except InputError as error:
            self._notices.notify(str(error))

    def _show_each_bet(self, each_bet: bool) -> None:
        self.grid.finish_typing()
        self.grid.show_each_bet(each_bet)

    def _show_waiting(self) -> None:
        """Another table's figures must not stand beside these pays."""
        self.summary.show_waiting()
        self.grid.show_shares(())

    def _show_appraisal(self, appraisal: Appraisal, origin: tuple[str, Fraction] | None) -> None:
        self._waiting.stop()
        self.summary.show_appraisal(appraisal, self._spot(), origin)
        by_bet = dict(zip(self._draft.game.bets, appraisal.returns, strict=True))
        self.feature_bar.show_plain_return(by_bet.get(FEATURE_COLUMN))
        self.grid.show_shares(appraisal.analysis.lines)
        # A table that is still being filled in is not yet odd for returning little.
        is_filled = all(pays[-1] for pays in self._draft.game.pays)
        self._warnings = appraisal.warnings if is_filled else appraisal.analysis.warnings
        self._show_problem(self._problem)

    def _show_problem(self, problem: str) -> None:
        self._problem = problem
        messages = (problem,) if problem else self._warnings
        self.warning.setText("\n".join(f"⚠ {message}" for message in messages[:_MOST_WARNINGS]))
        self.warning.setToolTip(as_tooltip("\n".join(messages)))
        self.warning.setVisible(bool(messages))
