"""A drill being played: the same table as Play, with the drill's progress beside it."""

from math import ceil

from PySide6.QtCore import QRect, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from trainer.errors import InputError
from trainer.gui.context import AppContext
from trainer.gui.drill.marks import Marks
from trainer.gui.play.recent import RecentHands
from trainer.gui.table.machine import Machine
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.layout import GAP, Panel, Stat, boxed, column, row, rule
from trainer.practice.drills.drill import LATE, Drill, Question, identity
from trainer.practice.drills.score import Score
from trainer.practice.record import HandRecord, Kind, Mode, Stake
from trainer.practice.table import Round
from trainer.rules.cards import Hand

_SIDE_PX, _MARGINS_PX, _TICK_MS, _CLOCK_STEPS = 284, 32, 50, 1000


class SittingView(QWidget):
    #: The next hand is on the table.
    dealt = Signal(object)
    #: The drill is over, and every hand of it has been graded.
    finished = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.drill: Drill | None = None
        self._rounds: list[Round] = []
        #: How many of the rounds can no longer change, and their score.
        self._settled, self._score = 0, Score()
        self._question: Question | None = None
        self._is_ending, self._clock_s = False, 0
        self.machine = Machine(context, hints=False)
        self.title, self._note = label("", "heading", wrap=True), label("", "small", wrap=True)
        self.count, self.right, self._cost = Stat("Hand", "hero"), Stat("Right"), Stat("Cost")
        self._marks = Marks(rows=2)
        self.time_left, self._bar = Stat("Time left"), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Time left")
        self._bar.setRange(0, _CLOCK_STEPS)
        self._clock = boxed(column(self.time_left, self._bar, spacing=4))
        self.lesson = label("", wrap=True, tone="info")
        self._recent = RecentHands(context)
        self.end_button = button("End the drill", self.end)
        side = Panel(
            self.title, self._note, rule(), self.count, self._marks, row(self.right, self._cost),
            self._clock, rule(), self.lesson, (self._recent, 1), self.end_button, spacing=10,
        )  # fmt: skip
        self.lesson.setAlignment(Qt.AlignmentFlag.AlignTop)
        side.setFixedWidth(_SIDE_PX)
        self.setLayout(row((self.machine, 1), side, spacing=GAP + 4))
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self.machine.deal_requested.connect(self._deal)
        self.machine.changed.connect(self._show)
        self.machine.graded.connect(self._graded)
        context.answer_shown.connect(self._saw_answer)

    @property
    def records(self) -> list[HandRecord]:
        return _records(self._rounds)

    def begin(self, drill: Drill) -> None:
        self.abandon()
        self.drill, self._rounds = drill, []
        self._settled, self._score = 0, Score()
        self._recent.clear()
        self._make_room(drill)
        self._clock_s = 0 if drill.kind is Kind.RETRIED else self._context.settings.drill_clock_s
        self._clock.setVisible(self._clock_s > 0)
        self.title.setText(drill.title)
        self._note.setText(drill.note)
        self._note.setVisible(bool(drill.note))
        self._deal()

    def end(self) -> None:
        """Stop here. A hand with no choice made is left out."""
        self._is_ending = True
        self._timer.stop()
        self.machine.clear()
        if self.drill:
            # Grading is done in order, so this is answered after the last hand is.
            self._context.runner.grade(lambda: self._rounds, self._finish)

    def abandon(self) -> None:
        self.drill, self._is_ending = None, False
        self._timer.stop()
        self.machine.clear()

    def _finish(self, rounds: list[Round]) -> None:
        if self.drill and self._is_ending and rounds is self._rounds:
            self._is_ending = False
            self.finished.emit()

    def _deal(self) -> None:
        drill, place = self.drill, len(self._rounds)
        if drill is None or self._is_ending:
            return
        try:
            self._question = question = drill.questions[place]
        except (LookupError, InputError):
            if place < len(drill.questions):
                self._context.notify("The rest of these hands are no longer in your history.")
            self.end()
            return
        self.machine.deal_caption = "Next hand" if place + 1 < len(drill.questions) else "Summary"
        stake = Stake(
            question.spot.game, question.spot.coins, self._context.settings.denomination_cents
        )
        round_ = self.machine.deal(stake, Mode.PRACTICE, question.deal, drill.kind, question.topic)
        self._rounds.append(round_)
        self._show()
        self.dealt.emit(stake)
        if self._clock_s:
            self._timer.start()
            self._tick()

    def _make_room(self, drill: Drill) -> None:
        """Leave room for the longest lesson, so that nothing moves and no gap is a hint."""
        lessons = (q.lesson for q in drill.questions) if drill.kind is Kind.DRILLED else ()
        longest = max(lessons, key=len, default="")
        box, metrics = QRect(0, 0, _SIDE_PX - _MARGINS_PX, 0), self.lesson.fontMetrics()
        needed = metrics.boundingRect(box, Qt.TextFlag.TextWordWrap, longest).height()
        self.lesson.setFixedHeight(needed + metrics.height() if longest else 0)

    def _graded(self, round_: Round) -> None:
        if round_ in self._rounds:
            self._recent.add(round_)

    def _saw_answer(self, cards: Hand) -> None:
        """A hand that was looked up on another page says nothing about the player's leaks."""
        round_ = self.machine.table.open_round
        if round_ and identity(round_.deal) == identity(cards):
            round_.kind = Kind.ENTERED

    def _tick(self) -> None:
        table = self.machine.table
        round_ = table.open_round
        if round_ is None:
            self._timer.stop()
            return
        left_s = max(0.0, self._clock_s - (table.stopwatch.seconds() - round_.dealt_s))
        self._bar.setValue(round(_CLOCK_STEPS * left_s / self._clock_s))
        words = f"{ceil(left_s)} s" if left_s else "Time ran out"
        self.time_left.show_value(words, tone="" if left_s > 2 else "warn")
        if not left_s:
            round_.topic += LATE
            table.draw(forced=True)
            self.machine.refresh()

    def _show(self) -> None:
        if self.drill is None:
            return
        rounds, length, round_ = self._rounds, len(self.drill.questions), self.machine.table.round
        while self._settled < len(rounds) - 1 and rounds[self._settled].verdict:
            self._score = self._score.plus(_records(rounds[self._settled : self._settled + 1]))
            self._settled += 1
        unsettled = _records(rounds[self._settled :])
        score = self._score.plus(unsettled)
        self.count.show_value(f"{len(rounds):,} of {length:,}")
        self._marks.show_marks(score.missed, length - self._settled - len(unsettled))
        self.right.show_value(f"{score.right:,} of {score.hands:,}" if score.hands else "–")
        self._cost.show_value(self._context.cost(score.cost_micros) if score.hands else "–")
        answered = round_ is not None and round_.verdict is not None
        self.lesson.setText(self._question.lesson if self._question and answered else "")
        self._recent.refresh()


def _records(rounds: list[Round]) -> list[HandRecord]:
    return [round_.record for round_ in rounds if round_.record]
