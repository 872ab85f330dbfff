"""Play: the machine, its four modes, and the session beside it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QStackedLayout

from trainer.gui.best_return import BestReturn
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.play.console import Console
from trainer.gui.pages.play.side_panel import SessionPanel, StakePanel, TestPanel
from trainer.gui.pages.play.welcome import PathCount, Welcome
from trainer.gui.preferences import Preferences
from trainer.gui.sound.cues import Cue
from trainer.gui.table.chart_card import CardSlot
from trainer.gui.table.recent import RecentHands
from trainer.gui.table.remarks import MODE_HELP, Remark
from trainer.gui.table.view import TableView
from trainer.gui.widgets.controls import Segments
from trainer.gui.widgets.layout import GAP, boxed, column, row
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.practice.record import HandRecord, Mode, graded
from trainer.practice.session import Session
from trainer.practice.tally import Scorecard
from trainer.rules.cards import Hand
from trainer.rules.spot import Spot
from trainer.storage.history.log import read_test
from trainer.storage.learning import is_on_path

if TYPE_CHECKING:
    from trainer.gui.pages.play.report import TestReport

#: How long a test's last draw stays in view before the report.
_LAST_DRAW_MS = 1000
_SIDE_PX = 284


class PlayPage(Page):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        notices: Notices,
        links: Links,
        session: Session,
        best: BestReturn,
    ) -> None:
        super().__init__()
        self._prefs, self._notices, self._session = prefs, notices, session
        self._for_report = (prefs, runner, logbook, links)
        self.console = Console(prefs, session, self.act)
        self.machine = TableView(session.table, prefs, runner, notices, links, self.console)
        self.modes = Segments("Mode", [(mode.value, mode.capitalize()) for mode in Mode])
        for mode in Mode:
            self.modes.buttons[mode].setToolTip(MODE_HELP[mode])
        self.toolbar = self.modes
        self.recent = RecentHands(session.table, prefs, links)
        self.stake_panel = StakePanel(prefs, session, self.act)
        self.session_panel = SessionPanel(prefs, logbook, session, best, self.recent)
        self.test_panel = TestPanel(prefs, session.end_test)
        self.report: TestReport | None = None
        self._scoring = Task(runner, self, Lane.GRADING)
        self._report_timer = QTimer(self, singleShot=True, interval=_LAST_DRAW_MS)
        self._report_timer.timeout.connect(self._end_complete_test)

        figures = boxed(column((self.session_panel, 1), (self.test_panel, 1)))
        self.card = CardSlot(figures, session.table, prefs, runner, framed=True)
        self.path_count = PathCount(prefs, runner, logbook, links)
        self.welcome = Welcome(self.machine.stage, prefs, links, partial(self.act, Action.DEAL))
        self.welcome.setVisible(
            logbook.history.credits_micros is None and not is_on_path(prefs.spot)
        )
        self._side = side = boxed(
            column(self.stake_panel, (self.card, 1), self.path_count, spacing=GAP)
        )
        side.setFixedWidth(_SIDE_PX)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(boxed(row((self.machine, 1), side, spacing=GAP + 4)))

        self.modes.chosen.connect(self.set_mode)
        self.machine.deal_requested.connect(self._deal_at_random)
        self.machine.changed.connect(self._show_table)
        self.machine.effects.won.connect(self.console.meters.count_up)
        self.console.done.connect(self.setFocus)
        self.stake_panel.done.connect(self.setFocus)
        self.test_panel.length.chosen.connect(lambda: self.setFocus())
        session.watch(self._show_session)
        self.refresh_on(logbook.changed, best.changed, prefs.settings_changed, prefs.game_changed)
        self._uid = session.uid
        self._show_session()
        if first := session.open_test:  # It was cut short by closing the trainer.
            self._score(lambda: list(map(graded, read_test(logbook.history, first))))

    def set_mode(self, mode: str) -> None:
        self._close_report()
        if mode == self._session.options.mode:
            self.setFocus()
        self._prefs.update_settings(mode=str(mode))

    def deal_hand(self, cards: Hand, spot: Spot | None = None) -> None:
        """Deal cards that the player entered. A test is of random hands, so it gives way."""
        mode = self._session.options.mode
        self.set_mode(Mode.COACH if mode is Mode.TEST else mode)
        self._session.deal(cards, spot=spot)

    def act(self, action: Action) -> None:
        prefs = self._prefs
        if self.report:
            self.report.act(action)
        elif action is Action.TOP_UP:
            self._notices.notify(f"Added {prefs.money(self._session.top_up())} of play money.")
        elif action not in self.console.buttons:
            self.machine.act(action)
        elif self.console.takes_bets:
            self._bet(action)

    def set_bare(self, caption: str) -> None:
        """With a caption for the game, show only that, the machine and the verdict."""
        self.machine.plate.setText(caption)
        self._show_side()

    def _show_side(self) -> None:
        is_bare = bool(self.machine.plate.text())
        self._side.setVisible(not is_bare or self._prefs.settings.show_card)
        self.stake_panel.setVisible(not is_bare)
        self.card.refresh()

    def _bet(self, action: Action) -> None:
        """As on the machine, Bet One goes round to the least bet, and Bet Max also deals."""
        stake = self._session.stake
        larger = [coins for coins in stake.game.bets if coins > stake.coins] or stake.game.bets
        self._notices.sounded.emit(Cue.BET)
        self._prefs.update_settings(coins=larger[0 if action is Action.BET else -1])
        if action is Action.BET_MAX:
            self.machine.act(Action.DEAL)

    def refresh(self) -> None:
        self.session_panel.refresh()
        self.path_count.refresh()

    def _deal_at_random(self) -> None:
        if self._session.test_is_over:
            self._session.end_test()
        elif not self._session.deal():
            key = self._prefs.keys[Action.TOP_UP]
            self._notices.notify(f"Not enough credits for this bet. Press {key} to top up.")

    def _end_complete_test(self) -> None:
        if self._session.test_is_over:
            self._session.end_test()

    def _score(self, records: Callable[[], list[HandRecord]]) -> None:
        """On a worker, as a test can be a thousand hands long."""
        self._scoring.ask(
            lambda _test: Scorecard.of(records()),
            lambda: (self._session.open_test,),
            self._show_report,
        )

    def _show_report(self, card: Scorecard) -> None:
        from trainer.gui.pages.play.report import TestReport

        has_moved_on = not self._session.is_testing and self.machine.table.round
        self._session.close_test()
        if card.records and not has_moved_on:
            self.report = TestReport(*self._for_report, card, self._close_report)
            self._stack.setCurrentIndex(self._stack.addWidget(self.report))

    def _close_report(self) -> None:
        if self.report:
            self._stack.removeWidget(self.report)
            self.report.deleteLater()
            self.report = None
            self.setFocus()

    def _show_session(self) -> None:
        session, mode = self._session, self._session.options.mode
        if self._uid != session.uid:
            self._uid = session.uid
            self._close_report()
        if session.report_is_due and not self._scoring.is_running:
            self._score(partial(list, [r.record for r in session.test if r.record]))
        prompt = f"Press {self._prefs.keys[Action.DEAL]} to deal"
        self.machine.idle_remark = Remark(prompt, session.stake.game.note or MODE_HELP[mode])
        self.machine.idle_stake = session.stake
        self.modes.set_value(mode)
        self.machine.refresh()

    def _show_table(self) -> None:
        session = self._session
        concealed = session.options.mode is Mode.TEST or session.is_testing
        self.console.refresh()
        self.stake_panel.refresh()
        self.recent.refresh()
        self._show_side()
        if session.table.round:
            self.welcome.hide()
        self.session_panel.setVisible(not concealed)
        self.test_panel.setVisible(concealed)
        self.test_panel.show_progress(
            session.test_played, session.options.test_hands, running=session.is_testing
        )
        if session.test_is_over and not self._report_timer.isActive():
            self._report_timer.start()
