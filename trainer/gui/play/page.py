"""Play: the machine, its four modes, and the session beside it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedLayout

from trainer.gui.context import AppContext, graded
from trainer.gui.keys import Action
from trainer.gui.page import Page
from trainer.gui.play.recent import RecentHands
from trainer.gui.play.side_panel import SessionPanel, StakePanel, TestPanel
from trainer.gui.table.machine import Machine
from trainer.gui.table.remarks import MODE_HELP, Remark
from trainer.gui.widgets.controls import Segments
from trainer.gui.widgets.layout import GAP, boxed, column, row
from trainer.practice.record import HandRecord, Mode
from trainer.practice.table import Phase, Round
from trainer.rules.cards import Hand
from trainer.rules.paytable import MAX_COINS
from trainer.storage.history.log import read_test

if TYPE_CHECKING:
    from trainer.gui.play.report import Results, TestReport

#: How long a test's last draw stays in view before the report.
_LAST_DRAW_MS = 1000
_SIDE_PX = 284


class PlayPage(Page):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.machine = Machine(context)
        self.modes = Segments("Mode", [(mode.value, mode.capitalize()) for mode in Mode])
        for mode in Mode:
            self.modes.buttons[mode].setToolTip(MODE_HELP[mode])
        self.toolbar = self.modes
        self.recent = RecentHands(context)
        self.stake_panel = StakePanel(context, self.act)
        self.session_panel = SessionPanel(context, self.recent)
        self.test_panel = TestPanel(context, self.end_test)
        self.report: TestReport | None = None
        #: The rounds of the test in progress, and whether its report is due.
        self._test: list[Round] = []
        self._test_over = False
        self._stake, self._mode, self._session = context.stake, self.mode, context.session
        self._report_timer = QTimer(self, singleShot=True, interval=_LAST_DRAW_MS)
        self._report_timer.timeout.connect(self.end_test)

        side = boxed(
            column(self.stake_panel, (self.session_panel, 1), (self.test_panel, 1), spacing=GAP)
        )
        side.setFixedWidth(_SIDE_PX)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(boxed(row((self.machine, 1), side, spacing=GAP + 4)))

        self.modes.chosen.connect(self.set_mode)
        self.machine.deal_requested.connect(self._deal_at_random)
        self.machine.graded.connect(self._graded)
        self.machine.changed.connect(self._show_stake)
        self.stake_panel.done.connect(self.setFocus)
        self.test_panel.length.chosen.connect(lambda: self.setFocus())
        context.session_ending.connect(self._end_session)
        context.credits_changed.connect(self._show_stake)
        context.game_changed.connect(self._follow_settings)
        context.settings_changed.connect(self._follow_settings)
        context.reloaded.connect(self.machine.clear)
        self.refresh_on(
            context.history_changed,
            context.return_changed,
            context.game_changed,
            context.settings_changed,
        )
        self._follow_settings()
        self._report_on_last_run()

    @property
    def mode(self) -> Mode:
        return Mode(self.context.settings.mode)

    def set_mode(self, mode: str) -> None:
        self._close_report()
        if mode == self.mode:
            self.setFocus()
        self.context.update_settings(mode=str(mode))

    def deal_hand(self, cards: Hand) -> None:
        """Deal cards that the player entered. A test is of random hands, so it gives way."""
        self.set_mode(Mode.COACH if self.mode is Mode.TEST else self.mode)
        self.machine.deal(self.context.stake, self.mode, cards)

    def act(self, action: Action) -> None:
        if self.report:
            self.report.act(action)
        elif action is Action.TOP_UP:
            self.context.top_up()
        elif action is not Action.BET:
            self.machine.act(action)
        elif not self.machine.table.open_round:
            self.context.update_settings(coins=self.context.settings.coins % MAX_COINS + 1)

    def refresh(self) -> None:
        if self._session != self.context.session:
            self._session = self.context.session
            self.recent.clear()
        self.session_panel.refresh()
        self.recent.refresh()

    def leave(self) -> None:
        self._test, self._test_over = [], False
        self._close_report()
        self.machine.clear()

    def end_test(self) -> None:
        """Report on the hands played so far, as soon as all of them are graded."""
        self._report_timer.stop()
        if self._test and not self._test_over:
            self._test_over = True
            self.machine.clear()
            # Grading is done in order, so this is answered after the last hand is.
            test = self._test
            self.context.runner.grade(lambda: test, self._report)

    def _deal_at_random(self) -> None:
        context, stake = self.context, self.context.stake
        if self._test_over or len(self._test) >= context.settings.test_hands:
            self.end_test()
        elif context.credits_micros < stake.wager_micros:
            key = context.keys[Action.TOP_UP]
            context.notify(f"Not enough credits for this bet. Press {key} to top up.")
        else:
            round_ = self.machine.deal(stake, self.mode)
            if self.mode is Mode.TEST:
                self._test.append(round_)
                context.update_settings(open_test=self._test[0].uid)
                self._show_stake()

    def _graded(self, round_: Round) -> None:
        self.recent.add(round_)
        if len(self._test) >= self.context.settings.test_hands and round_ is self._test[-1]:
            self._report_timer.start()

    def _report(self, test: list[Round]) -> None:
        def show(results: "Results") -> None:
            if test is self._test:
                self._test, self._test_over = [], False
                self._show_stake()
                self._show_report(results)

        self._score(lambda: [round_.record for round_ in test if round_.record], show)

    def _report_on_last_run(self) -> None:
        """A test that was cut short by closing the trainer has its report now."""
        history, first = self.context.history, self.context.settings.open_test

        def show(results: "Results") -> None:
            if self.machine.table.round is None:
                self._show_report(results)

        if first:
            self._score(lambda: list(map(graded, read_test(history, first))), show)

    def _score(
        self, records: Callable[[], list[HandRecord]], show: Callable[["Results"], None]
    ) -> None:
        from trainer.gui.play.report import results_of

        self.context.runner.grade(lambda: results_of(records(), self.context), show)

    def _show_report(self, results: "Results") -> None:
        from trainer.gui.play.report import TestReport

        self.context.update_settings(open_test="")
        if results.records:
            self.report = TestReport(self.context, results, self._close_report)
            self._stack.setCurrentIndex(self._stack.addWidget(self.report))

    def _end_session(self) -> None:
        self._close_report()
        self.end_test()
        self.machine.clear()

    def _close_report(self) -> None:
        if self.report:
            self._stack.removeWidget(self.report)
            self.report.deleteLater()
            self.report = None
            self.setFocus()

    def _follow_settings(self) -> None:
        stake, mode = self.context.stake, self.mode
        before, self._stake = self._stake, stake
        mode_before, self._mode = self._mode, mode
        prompt = f"Press {self.context.keys[Action.DEAL]} to deal"
        self.machine.idle_remark = Remark(prompt, MODE_HELP[mode])
        self.modes.set_value(mode)
        if stake.game != before.game or (mode != mode_before and Mode.TEST in (mode, mode_before)):
            self.end_test()
            self.machine.clear()
        elif stake != before:
            self.machine.clear()
        elif mode != mode_before:
            self.machine.table.set_mode(mode)
        self.machine.refresh()

    def _show_stake(self) -> None:
        self.stake_panel.show_round(self.machine.table.open_round)
        self._test[:] = [round_ for round_ in self._test if round_.phase is not Phase.VOID]
        self.context.set_testing(bool(self._test))
        concealed = self.mode is Mode.TEST or bool(self._test)
        self.session_panel.setVisible(not concealed)
        self.test_panel.setVisible(concealed)
        played = sum(round_.phase is Phase.DRAWN for round_ in self._test)
        self.test_panel.show_progress(
            played, self.context.settings.test_hands, running=bool(self._test)
        )
