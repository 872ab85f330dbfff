"""The exam being taken: the table, and how many hands are left. Nothing else, until the end."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from trainer.gui.keys import Action
from trainer.gui.pages.learn.setup import SIDE_PX, Services
from trainer.gui.table.chart_card import CardSlot
from trainer.gui.table.remarks import Remark
from trainer.gui.table.view import TableView
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.layout import GAP, Panel, Stat, row, rule
from trainer.practice.exam.result import ExamResult
from trainer.practice.record import Mode
from trainer.storage import learning

if TYPE_CHECKING:
    from trainer.practice.exam.exam import Exam

_ABOUT = (
    "Play each hand as you would at the casino, with your chart if you will carry one.\n\n"
    "The deals are picked to test you, so they are harder than real ones, and win or lose nothing. "
    "Mark a mis-click, and the hand is dealt again."
)
#: Beside the chart there is room for those words only at the start.
_HANDS_WITH_ABOUT = 3


class ExamView(QWidget):
    #: With the exam's spot, and its result.
    finished = Signal(object, object)
    paused = Signal()

    def __init__(self, kit: Services) -> None:
        super().__init__()
        self._kit = kit
        self.exam: Exam | None = None
        table = kit.session.spare_table()
        self.machine = TableView(table, kit.prefs, kit.runner, kit.notices, kit.links)
        self.machine.idle_remark = Remark("Marking your exam…")
        self.count, self._bar = Stat("Exam", "hero"), QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress of the exam")
        self.about = label(_ABOUT, "muted", wrap=True)
        self.card = CardSlot(QWidget(), table, kit.prefs, kit.runner)
        self.pause = button("Pause, and finish later", self._pause)
        side = Panel(
            self.count, self._bar, rule(), self.about, (self.card, 1), self.pause, spacing=10
        )
        side.setFixedWidth(SIDE_PX)
        self.setLayout(row((self.machine, 1), side, spacing=GAP + 4))
        self.machine.deal_requested.connect(self._deal)
        self.machine.changed.connect(self._show_side)
        kit.session.watch(self.machine.refresh)

    def begin(self, exam: "Exam") -> None:
        self.exam = exam
        self._bar.setRange(0, exam.sheet.hands)
        self._deal()

    def act(self, action: Action) -> None:
        self.machine.act(action)

    def stop(self) -> None:
        """Keep the answers so far."""
        self._take_answer()
        self.exam = None

    def _show_side(self) -> None:
        is_early = self._bar.value() < _HANDS_WITH_ABOUT
        self.about.setVisible(is_early or not self._kit.prefs.settings.show_card)
        self.card.refresh()

    def _pause(self) -> None:
        self.stop()
        self._kit.keep(lambda: None, self.paused.emit)  # After the answers have been written.

    def _take_answer(self) -> None:
        """An answer stands once the player has moved on from it."""
        exam, round_ = self.exam, self.machine.table.round
        if exam and round_ and round_.chosen is not None and not round_.misclick:
            exam.answer(round_.chosen)
            self._kit.keep(partial(learning.keep_paused, exam.spot, exam.sheet))
        self.machine.table.clear()

    def _deal(self) -> None:
        self._take_answer()
        if (exam := self.exam) is None:
            return
        answered, hands = exam.answered, exam.sheet.hands
        self._bar.setValue(answered)
        self.count.show_value(f"{min(answered + 1, hands)} of {hands}")
        self.machine.deal_caption = "Next hand" if answered + 1 < hands else "My result"
        if exam.is_over:
            self._mark(exam)
        else:
            self._kit.session.pose(self.machine.table, exam.question(), Mode.TEST)
        self.machine.refresh()

    def _mark(self, exam: "Exam") -> None:
        """A result that cannot be kept is shown all the same."""
        self.exam, now = None, self._kit.logbook.clock.now()

        def keep(result: ExamResult) -> None:
            self._kit.keep(partial(learning.add_exam, exam.spot, result))
            self.finished.emit(exam.spot, result)

        self._kit.runner.write(partial(exam.result, now), keep)
