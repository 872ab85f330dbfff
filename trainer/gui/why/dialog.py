"""Why: the rule, its reason and the two holds. The figures are one click further."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QStackedWidget, QWidget

from trainer.app.why import chart_line, explain
from trainer.figures import MICROS_PER_CENT
from trainer.gui.keys import Action
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.why.figures import WhyFigures
from trainer.gui.widgets.controls import ElidedLabel, button, label
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.layout import GAP, Panel, boxed, column, row
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.gui.workers.runner import Runner, Task

if TYPE_CHECKING:
    from trainer.strategy.explain import Explanation, Side
    from trainer.strategy.explain_chart import ChartAdvice

#: The dialog's largest size, without the figures and with them.
_SIMPLE_PX, _FULL_PX = (760, 420), (1120, 640)
_HAND_PX = 72


class HoldPanel(Panel):
    def __init__(self, tone: str) -> None:
        self.caption, self.cards = label("", "strong", tone=tone), SmallHand(None, _HAND_PX)
        self.title, self.worth = label("", "strong", wrap=True), _note("")
        super().__init__(self.caption, self.cards, self.title, self.worth, None, spacing=6)


class WhyDialog(Dialog):
    def __init__(
        self, prefs: Preferences, runner: Runner, parent: QWidget, decision: Decision
    ) -> None:
        super().__init__(parent, "Why")
        self._prefs, self._runner, self._decision = prefs, runner, decision
        self._room = parent.window().size()
        self._bet_micros = decision.bet_micros(prefs.machine)
        self.rule, self.reason = label("Working it out…", "heading", wrap=True), label(wrap=True)
        self.best, self.other = HoldPanel("good"), HoldPanel("warn")
        self.chart_line, self.chart_note = label("", "strong", wrap=True), _note("Looking it up…")
        chart = Panel(label("ON THE CHART", "caption"), self.chart_line, self.chart_note, spacing=3)
        holds = row((self.best, 1), (self.other, 1), spacing=GAP)
        self.figures: WhyFigures | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(boxed(column((holds, 1), chart, spacing=GAP)))
        self.more = button("Show the figures", self._turn_page)
        self.more.setEnabled(False)
        close = button("Close", self.accept, "primary")
        about = ElidedLabel(decision.spot.title, "muted")
        self.set_body(self.rule, self.reason, (self._pages, 1), row((about, 1), self.more, close))
        self._resize(*_SIMPLE_PX)
        close.setDefault(True)
        close.setFocus()
        self._explaining, self._looking_up = Task(runner, self), Task(runner, self)
        deal, spot, chosen = decision[:3]
        self._explaining.ask(explain, lambda: (deal, spot, chosen), self._show)
        self._looking_up.ask(chart_line, lambda: (deal, spot), self._show_line, self._show_failure)
        self.finished.connect(lambda: self._stop_work())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = None if event.isAutoRepeat() else self._prefs.action_for(event)
        if action in (Action.WHY, Action.DEAL):
            self.accept()
        else:
            super().keyPressEvent(event)

    def _stop_work(self) -> None:
        self._looking_up.cancel()
        if self.figures:
            self.figures.task.cancel()

    def _resize(self, width: int, height: int) -> None:
        middle = self.geometry().center()
        self.resize(min(self._room.width() - 40, width), min(self._room.height() - 50, height))
        if self.isVisible():
            self.move(self.pos() + middle - self.geometry().center())

    def _turn_page(self) -> None:
        if self.figures is None:
            why = self._explaining.answer
            self.figures = WhyFigures(self._prefs, self._runner, self._decision, why)
            self._pages.addWidget(self.figures)
            self._resize(*_FULL_PX)
        self._pages.setCurrentIndex(1 - self._pages.currentIndex())
        self.more.setText("Show the cards" if self._pages.currentIndex() else "Show the figures")

    def _show(self, why: "Explanation") -> None:
        is_yours = why.other.hold == self._decision.chosen
        lead = why.best.value - why.other.value
        cost = self._prefs.cost(lead * self._bet_micros)
        whose = "The mistake" if is_yours else "The other hold"
        self.rule.setText(f"{why.rule}.")
        self.reason.setText(f"{why.reason} {whose} costs {cost} on average." if lead else "")
        best = f"★ Best, tied with {why.ties} more" if why.ties else "★ Best"
        # The figures that are shown must differ by the cost that is shown.
        bet, cent = self._bet_micros, MICROS_PER_CENT
        worth, less = (round(value * bet / cent) * cent for value in (why.best.value, lead))
        self._show_hold(self.best, best, why.best, worth)
        self._show_hold(
            self.other, "Yours" if is_yours else "The other hold", why.other, worth - less
        )
        self.more.setEnabled(True)

    def _show_hold(self, panel: HoldPanel, caption: str, side: "Side", micros: int) -> None:
        bet, money = self._bet_micros, self._prefs.money
        panel.caption.setText(caption)
        panel.cards.show_hand(ShownHand(self._decision.deal, self._decision.spot.deck, side.hold))
        panel.title.setText(side.title)
        panel.worth.setText(f"Worth {money(micros)} on average, on a {money(bet)} bet")

    def _show_line(self, advice: "ChartAdvice") -> None:
        cost = self._prefs.cost(advice.loss * self._bet_micros)
        result = f"It holds “{advice.held}”, which costs {cost}." if advice.loss else ""
        self.chart_line.setText(advice.text)
        self.chart_note.setText(f"{advice.source} {result or 'It makes the best hold.'}")

    def _show_failure(self, error: Exception) -> None:
        self.chart_note.setText("No chart could be made for this game.")
        self._runner.failed.emit(error)


def _note(text: str) -> QLabel:
    return label(text, "small", wrap=True)
