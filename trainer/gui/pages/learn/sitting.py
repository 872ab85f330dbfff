"""A drill being played: the same table as Play, with the drill's progress beside it."""

from math import ceil

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from trainer.errors import InputError
from trainer.gui.pages.learn.setup import SIDE_PX, Services
from trainer.gui.table.chart_card import CardSlot, ChartLines
from trainer.gui.table.recent import RecentHands
from trainer.gui.table.view import TableView
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.layout import GAP, Panel, Stat, boxed, column, row, rule
from trainer.gui.widgets.marks import Marks
from trainer.practice.drill_run import DrillRun
from trainer.practice.drills.drill import Drill
from trainer.practice.record import HandOrigin
from trainer.rules.cards import Deck

_MARGINS_PX, _TICK_MS, _CLOCK_STEPS = 32, 50, 1000


class SittingView(QWidget):
    #: The next hand is on the table.
    dealt = Signal(object)
    #: The drill is over, and every hand of it has been graded.
    finished = Signal(object)

    def __init__(self, kit: Services) -> None:
        super().__init__()
        prefs, notices, links, session = kit.prefs, kit.notices, kit.links, kit.session
        self._prefs, self._notices, self._session = prefs, notices, session
        self.run: DrillRun | None = None
        self.machine = TableView(session.drill_table, prefs, kit.runner, notices, links)
        self.title, self._note = label("", "heading", wrap=True), label("", "small", wrap=True)
        self.count, self.right, self._cost = Stat("Hand", "hero"), Stat("Right"), Stat("Cost")
        self._marks = Marks(rows=2)
        self.time_left, self._bar = Stat("Time left"), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Time left")
        self._bar.setRange(0, _CLOCK_STEPS)
        self._clock = boxed(column(self.time_left, self._bar, spacing=4))
        self.lesson = label("", wrap=True, tone="info")
        self._recent = RecentHands(session.drill_table, prefs, links)
        self.taught = ChartLines("Lines being taught", 30)
        usual = boxed(column((self.taught, 1), (self._recent, 1)))
        self.card = CardSlot(usual, session.drill_table, prefs, kit.runner)
        self._figures = boxed(
            column(rule(), self.count, self._marks, row(self.right, self._cost), spacing=10)
        )
        self.end_button = button("End the drill", self._end)
        side = Panel(
            self.title, self._note, self._figures, self._clock, rule(), self.lesson,
            (self.card, 1), self.end_button, spacing=8,
        )  # fmt: skip
        self.lesson.setAlignment(Qt.AlignmentFlag.AlignTop)
        side.setFixedWidth(SIDE_PX)
        self.setLayout(row((self.machine, 1), side, spacing=GAP + 4))
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self.machine.deal_requested.connect(self._deal)
        self.machine.changed.connect(self._show)
        session.watch(self._follow)

    def begin(self, drill: Drill) -> None:
        self.run = self._session.start_drill(drill, self._prefs.settings.drill_clock_s)
        self._make_room(drill)
        self.taught.show_lines(
            drill.taught, drill.questions[0].spot.deck if drill.taught else Deck()
        )
        self.taught.setVisible(bool(drill.taught))
        self._recent.setVisible(not drill.taught)
        self._clock.setVisible(self.run.clock_s > 0)
        self.title.setText(drill.title)
        self._deal()

    def _follow(self) -> None:
        if self.run is not self._session.drill:
            self.run = None
        if self.run:
            self.machine.refresh()

    def _end(self) -> None:
        if self.run:
            self.run.end()
            self.machine.refresh()

    def _deal(self) -> None:
        if (run := self.run) is None:
            return
        try:
            run.deal()
        except InputError as error:
            self._notices.notify(str(error))
        self.machine.deal_caption = "Next hand" if run.remaining else "Summary"
        self.machine.refresh()
        if round_ := run.table.open_round:
            self.dealt.emit(round_.stake.spot)
            self._timer.start()
            self._tick()

    def _make_room(self, drill: Drill) -> None:
        """Leave room for the longest lesson, so that nothing moves and no gap is a hint."""
        lessons = (q.lesson for q in drill.questions) if drill.kind is HandOrigin.DRILLED else ()
        longest = max(lessons, key=len, default="")
        box, metrics = QRect(0, 0, SIDE_PX - _MARGINS_PX, 0), self.lesson.fontMetrics()
        needed = metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, longest).height()
        self.lesson.setFixedHeight(needed + metrics.height() if longest else 0)

    def _tick(self) -> None:
        if self.run is None or (left_s := self.run.tick()) is None:
            self._timer.stop()
            return
        self._bar.setValue(round(_CLOCK_STEPS * left_s / self.run.clock_s))
        words = f"{ceil(left_s)} s" if left_s else "Time ran out"
        self.time_left.show_value(words, tone="" if left_s > 2 else "warn")
        if not left_s:
            self.machine.refresh()

    def _show(self) -> None:
        if (run := self.run) is None:
            return
        score, round_ = run.score, run.table.round
        self.count.show_value(f"{len(run.rounds):,} of {len(run.drill.questions):,}")
        self._marks.show_marks(score.missed, run.remaining + bool(run.table.open_round))
        self.right.show_value(f"{score.right:,} of {score.hands:,}" if score.hands else "–")
        self._cost.show_value(self._prefs.cost(score.cost_micros) if score.hands else "–")
        if question := run.question:
            is_answered = bool(round_ and round_.verdict)
            self.lesson.setText(question.lesson if is_answered else question.hint)
            self.taught.light(question.line if is_answered or question.hint else None)
        # Lines of a chart need the room that the figures take.
        has_lines = bool(run.drill.taught) or self._prefs.settings.show_card
        self._figures.setVisible(not has_lines)
        self._note.setText(
            (f"Hand {self.count.value.text()}. " if has_lines else "") + run.drill.note
        )
        self._note.setVisible(bool(self._note.text()))
        self.card.refresh()
        self._recent.refresh()
        if run.is_finished:
            self.run = None
            self.finished.emit(run)
