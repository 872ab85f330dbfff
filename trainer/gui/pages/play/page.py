"""Play: the machine, the choice of when feedback comes, and the session beside it."""

from functools import partial

from PySide6.QtWidgets import QStackedLayout

from trainer.app.play import next_bet
from trainer.gui.keys import Action
from trainer.gui.level.current import CurrentLevel
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.play.console import Console
from trainer.gui.pages.play.level_line import LevelLine
from trainer.gui.pages.play.side_panel import SessionPanel, StakePanel, TestPanel
from trainer.gui.pages.play.welcome import Welcome
from trainer.gui.preferences import Preferences
from trainer.gui.run.report import RunReport
from trainer.gui.run.view import RunView
from trainer.gui.sound.cues import Cue
from trainer.gui.table.chart_card import CardSlot
from trainer.gui.table.recent import RecentHands
from trainer.gui.table.remarks import MODE_HELP, Remark
from trainer.gui.widgets.controls import DropDown, button, label
from trainer.gui.widgets.layout import boxed, column, row, rule
from trainer.gui.workers.runner import Runner
from trainer.practice.record import HandRecord, Mode, graded
from trainer.practice.run import Run
from trainer.practice.session import Session
from trainer.rules.cards import Hand
from trainer.rules.spot import Spot
from trainer.storage.history.log import read_test

_FEEDBACK = (
    (Mode.SHOW, "Before you hold (Show)"),
    (Mode.COACH, "Before the draw (Coach)"),
    (Mode.PRACTICE, "After the draw (Practice)"),
    (Mode.TEST, "At the end (Test)"),
)


class PlayPage(Page):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        notices: Notices,
        links: Links,
        session: Session,
        levels: CurrentLevel,
    ) -> None:
        super().__init__()
        self._prefs, self._notices, self._session = prefs, notices, session
        self._runner, self._logbook, self._links, self._levels = runner, logbook, links, levels
        self.console = Console(prefs, session, self.act)
        self.view = RunView(session, prefs, runner, notices, links, self.console)
        self.machine = self.view.machine
        self.modes: DropDown[Mode] = DropDown("When you are told the best hold")
        self.toolbar = boxed(row(label("Feedback", "muted"), self.modes))
        self.recent = RecentHands(session.table, prefs, links)
        self.stake_panel = StakePanel(prefs, session, runner, self.act)
        self.level = LevelLine(prefs, levels)
        usual = boxed(column(self.level, rule(), (self.recent, 1), spacing=6))
        self.card = CardSlot(usual, session.table, prefs, runner)
        self.session_panel = SessionPanel(prefs, logbook, session, self.card)
        self.test_panel = TestPanel(prefs)
        self.report: RunReport | None = None
        self.welcome = Welcome(self.machine.stage, prefs, links, partial(self.act, Action.DEAL))
        self.welcome.setVisible(logbook.history.credits_micros is None)
        self.view.side.insertWidget(0, self.stake_panel)
        self.view.side.addWidget(self.session_panel, 1)
        self.view.side.addWidget(self.test_panel, 1)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.view)

        self.modes.chosen.connect(self.set_mode)
        self.view.deal_requested.connect(self._deal_at_random)
        self.view.finished.connect(self._finish_test)
        self.machine.changed.connect(self._show_table)
        self.machine.effects.won.connect(self.console.meters.count_up)
        self.console.done.connect(self.setFocus)
        self.stake_panel.done.connect(self.setFocus)
        self.test_panel.length.chosen.connect(lambda: self.setFocus())
        session.watch(self._show_session)
        self.refresh_on(logbook.changed, prefs.settings_changed, prefs.game_changed)
        self._uid = session.uid
        self._show_session()
        if first := session.open_test:  # It was cut short by closing the trainer.
            runner.grade(
                lambda: list(map(graded, read_test(logbook.history, first))), self._report_old_test
            )

    def set_mode(self, mode: str) -> None:
        self._close_report()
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
        elif self._session.takes_bets:
            self._bet(action)

    def set_bare(self, caption: str) -> None:
        """With a caption for the game, show only that, the machine and the verdict."""
        self.machine.plate.setText(caption)
        self._show_side()

    def _show_side(self) -> None:
        is_bare = bool(self.machine.plate.text())
        self.view.side_box.setVisible(not is_bare or self._prefs.settings.show_card)
        is_test = self._session.options.mode is Mode.TEST
        self.session_panel.setVisible(self.view.run is None and not is_test)
        self.test_panel.setVisible(self.view.run is None and is_test)
        self.stake_panel.setVisible(not is_bare)
        self.card.refresh()

    def _bet(self, action: Action) -> None:
        """As on a machine, Bet Max also deals."""
        machine = self._prefs.machine
        self._notices.sounded.emit(Cue.BET)
        self._prefs.set_stake(
            coins=next_bet(machine) if action is Action.BET else machine.game.bets[-1]
        )
        if action is Action.BET_MAX:
            self.machine.act(Action.DEAL)

    def refresh(self) -> None:
        self.session_panel.refresh()

    def _deal_at_random(self) -> None:
        if self._session.options.mode is Mode.TEST:
            self.view.begin(self._session.start_test())
        else:
            self.view.deal_with(self._session.deal)

    def _finish_test(self, run: Run) -> None:
        if run is self._session.run:
            self._session.close_test()
            self._show_report(run.records, run.plan.length)

    def _report_old_test(self, records: list[HandRecord]) -> None:
        if self.view.run is None:
            self._session.close_test()
            self._show_report(records, self._session.options.test_hands)

    def _show_report(self, records: list[HandRecord], length: int) -> None:
        """Unless the player has already gone on to another hand."""
        if not records or self.machine.table.round:
            return
        self.report = report = RunReport(
            self._prefs, self._runner, self._links, self._logbook.clock
        )
        is_again = self._session.options.mode is Mode.TEST
        report.show_hands("Test", records, length, "New test" if is_again else "Play on")
        habits = button("My habits", self._links.to_review)
        report.heading.addLayout(row((LevelLine(self._prefs, self._levels), 1), habits))
        report.retry_requested.connect(lambda hands: self._links.to_learn().retry(hands))
        report.continued.connect(self._close_report)
        self._stack.setCurrentIndex(self._stack.addWidget(report))
        self._levels.catch_up()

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
        prompt = f"Press {self._prefs.keys[Action.DEAL]} to deal"
        self.machine.idle_remark = Remark(prompt, session.stake.game.note or MODE_HELP[mode])
        self.machine.idle_stake = session.stake
        self.modes.show_options(_FEEDBACK, mode)
        self.machine.refresh()

    def _show_table(self) -> None:
        self.console.refresh()
        self.stake_panel.refresh()
        self.recent.refresh()
        self.test_panel.show_length(self._session.options.test_hands)
        self._show_side()
        if self._session.table.round:
            self.welcome.hide()
