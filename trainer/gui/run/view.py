"""Plays any run: the machine, the run's instructions over it, and its progress beside it."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from trainer.errors import InputError
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.run.panel import RunPanel
from trainer.gui.table.view import TableView
from trainer.gui.widgets.controls import label
from trainer.gui.widgets.layout import GAP, boxed, column, row
from trainer.gui.workers.runner import Runner
from trainer.practice.run import Run
from trainer.practice.session import NotEnoughCredits, Session

#: The width of the panel beside a machine.
SIDE_PX = 284
_TICK_MS = 50
#: How long a test's last draw stays in view before the report.
_LAST_DRAW_MS = 1000


class RunView(QWidget):
    #: Deal was pressed with no run on.
    deal_requested = Signal()
    #: With the run: its next hand is on the table, so the answer before it has been passed on.
    dealt = Signal(object)
    #: With the run: it is over, however it ended, and every hand of it has its verdict.
    finished = Signal(object)

    def __init__(
        self,
        session: Session,
        prefs: Preferences,
        runner: Runner,
        notices: Notices,
        links: Links,
        console: QWidget | None = None,
    ) -> None:
        """With a `console`, which shows the credits, it is Play's table that is shown."""
        super().__init__()
        self._session, self._prefs, self._notices = session, prefs, notices
        self.run: Run | None = None
        table = session.table if console else session.run_table
        self.machine = TableView(table, prefs, runner, notices, links, console)
        #: The run's note, or the hand's hint or lesson. It takes no room from the chart's lines.
        self.guide = label("", "lead", wrap=True, tone="info")
        self.panel = RunPanel(table, prefs, runner, links, session.end_run)
        #: The host may add panels of its own.
        self.side = column((self.panel, 1), spacing=GAP)
        self.side_box = boxed(self.side)
        self.side_box.setFixedWidth(SIDE_PX)
        middle = column(self.guide, (self.machine, 1), spacing=6)
        self.setLayout(row((middle, 1), self.side_box, spacing=GAP + 4))
        self.guide.hide()
        self.panel.hide()
        self._longest_guide = ""
        self._clock = QTimer(self, interval=_TICK_MS)
        self._clock.timeout.connect(self._tick)
        self._last_draw = QTimer(self, singleShot=True, interval=_LAST_DRAW_MS)
        self._last_draw.timeout.connect(self._deal)
        self.machine.deal_requested.connect(self._deal)
        self.machine.changed.connect(self._show)
        session.watch(self._follow)

    def begin(self, run: Run) -> None:
        """Deal the first hand of a run that the session has just started."""
        self.run, self._longest_guide = run, run.plan.note
        self.machine.names_hands = run.plan.names_hands
        self.panel.begin(run)
        self.panel.show()
        self._deal()

    def act(self, action: Action) -> None:
        self.machine.act(action)

    def deal_with(self, deal: Callable[[], object]) -> None:
        """Call `deal`, and tell the player if it is refused."""
        try:
            deal()
        except NotEnoughCredits as error:
            self._notices.notify(f"{error} Press {self._prefs.keys[Action.TOP_UP]} to top up.")
        except InputError as error:
            self._notices.notify(str(error))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_guide()

    def _follow(self) -> None:
        if self.run:
            self.machine.refresh()

    def _deal(self) -> None:
        self._last_draw.stop()
        if (run := self.run) is None:
            self.deal_requested.emit()
        elif not run.is_over:
            self.deal_with(self._session.deal_next)
            if run.table.open_round and not run.is_over:
                self.dealt.emit(run)
                self._clock.start()
                self._tick()

    def _tick(self) -> None:
        if self.run is None or (left_s := self.run.tick()) is None:
            self._clock.stop()
            return
        self.panel.show_time(left_s, self.run.clock_s)
        if not left_s:
            self.machine.refresh()

    def _show(self) -> None:
        if (run := self.run) is None:
            return
        if run.is_finished:
            self._finish(run)
            return
        self.panel.show_run(run)
        self._show_guide(run)
        next_hand = "Deal" if run.is_test else "Next hand"
        self.machine.set_deal_caption(next_hand if run.remaining else "Results")
        is_last_draw = not (run.remaining or run.is_over or run.table.open_round)
        if run.is_test and is_last_draw and not self._last_draw.isActive():
            self._last_draw.start()

    def _finish(self, run: Run) -> None:
        self.run = None
        self._last_draw.stop()
        self.panel.hide()
        self.guide.hide()
        self.machine.set_deal_caption("Deal")
        self.finished.emit(run)
        self.machine.refresh()

    def _show_guide(self, run: Run) -> None:
        question, round_ = run.question, run.table.round
        hint, lesson = (question.hint, question.lesson) if question else ("", "")
        is_answered = bool(round_ and round_.verdict) and not run.hides_answers
        self.guide.setText((lesson if is_answered else "") or hint or run.plan.note)
        self._longest_guide = max(self._longest_guide, hint, lesson, key=len)
        self.guide.setVisible(bool(self._longest_guide))
        self._fit_guide()

    def _fit_guide(self) -> None:
        """Room for the lesson is made at the deal, so that nothing moves when it appears."""
        metrics, box = self.guide.fontMetrics(), QRect(0, 0, self.width() - SIDE_PX - 2 * GAP, 0)
        needed = metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, self._longest_guide).height()
        self.guide.setFixedHeight(max(needed, 2 * metrics.lineSpacing()))
