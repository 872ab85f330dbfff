"""Why: two holds side by side, the chart's line, and what would change the answer."""

from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QWidget

from trainer import figures
from trainer.gui.keys import Action
from trainer.gui.preferences import Preferences
from trainer.gui.runner import Lane, Runner, Task
from trainer.gui.why.decision import Decision
from trainer.gui.why.jobs import explain, look_up
from trainer.gui.widgets.controls import ElidedLabel, button, label
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, column, row, scrolled
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.rules.paytable import pay_text

if TYPE_CHECKING:
    from trainer.strategy.explain import Explanation
    from trainer.strategy.explain_chart import ChartAdvice

_SIDE_PX, _PAYS_SHOWN = 350, 3
#: A pay that must change by more than this factor does not decide the play.
_FAR = 3
_COLUMNS = (
    Column("Line", stretch=True),
    Column("Pay", figures=True, tip="Per coin"),
    Column("A\nchance", figures=True),
    Column("A\nworth", figures=True, tip="The chance times the pay, in bets"),
    Column("B\nchance", figures=True),
    Column("B\nworth", figures=True, tip="The chance times the pay, in bets"),
    Column("A − B", figures=True),
)


class WhyDialog(Dialog):
    def __init__(
        self, prefs: Preferences, runner: Runner, parent: QWidget, decision: Decision
    ) -> None:
        super().__init__(parent, "Why")
        self._prefs, self._runner, self._decision = prefs, runner, decision
        self.sentence = label("Working it out…", wrap=True)
        self.grid = Grid("The two holds, line by line", _COLUMNS, row_px=25)
        self.chart_line, self.chart_note = label("", "strong", wrap=True), _note("Looking it up…")
        self._holds = row(spacing=GAP)
        self._discard, self._pays = Panel(title="Discards"), Panel(title="Pays")
        chart = Panel(self.chart_line, self.chart_note, title="On the chart")
        self.chart_line.hide()
        side = scrolled(column(chart, self._discard, self._pays, None, spacing=GAP))
        side.setFixedWidth(_SIDE_PX)
        about = ElidedLabel(decision.caption, "muted")
        left = column(self._holds, self.sentence, (Panel(self.grid, margin=6), 1), spacing=GAP)
        close = button("Close", self.accept, "primary")
        self.set_body(
            row(label("Why", "heading"), (about, 1), spacing=GAP),
            (row((left, 1), side, spacing=GAP), 1),
            row(label("Worth is the average return, in bets.", "small"), None, close),
        )
        window = parent.window()
        self.resize(min(window.width() - 40, 1120), min(window.height() - 50, 680))
        close.setDefault(True)
        close.setFocus()
        self._task = Task(runner, self)
        Task(runner, self, Lane.THREAD).ask(explain, lambda: decision, self._show)
        self.finished.connect(lambda: self._task.cancel())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = None if event.isAutoRepeat() else self._prefs.action_for(event)
        if action in (Action.WHY, Action.DEAL):
            self.accept()
        else:
            super().keyPressEvent(event)

    def _show(self, why: "Explanation") -> None:
        deal, (game, *_), chosen = self._decision
        lead = why.best.ev - why.other.ev
        ties = len(why.solution.best) - 1
        best = f"A · ★ Best{f', tied with {ties} more' if ties else ''}"
        other = "B · Your hold" if why.other.mask == chosen else "B · Its rival"
        notes = ("", f", {figures.bets(lead, 4)} less" if lead else "")
        for hold, title, caption, note in zip(
            (why.best, why.other), why.titles, (best, other), notes, strict=True
        ):
            words = column(
                label(title, "strong", wrap=True),
                _note(f"Worth {float(hold.ev):,.4f}{note}"),
                spacing=1,
            )
            heading = label(caption, "strong", tone="good" if hold is why.best else "warn")
            cards = SmallHand(ShownHand(deal, game.deck, hold.mask), 54)
            self._holds.addWidget(Panel(heading, cards, words, None, margin=12, spacing=6), 1)
        self.sentence.setText(why.sentence)
        self._show_lines(why)
        self._show_flips(why)
        self._task.ask(
            look_up, lambda: (deal, self._decision.spot), self._show_advice, self._show_failure
        )

    def _show_lines(self, why: "Explanation") -> None:
        rows: list[list[Cell | str]] = []
        for line in why.lines:
            rows.append([line.title, Cell(pay_text(line.pay), tone="muted")])
            for chance, value in zip(line.chances, line.values, strict=True):
                often = Cell(figures.one_in(chance) if chance else "·", tone="muted")
                rows[-1] += [often, f"{float(value):,.4f}" if chance else "·"]
            rows[-1].append(_edge(line.edge))
        ours, theirs = (Cell(f"{float(h.ev):,.4f}", bold=True) for h in (why.best, why.other))
        lead = _edge(why.best.ev - why.other.ev, bold=True)
        self.grid.show_rows([*rows, [Cell("Total", bold=True), "", "", ours, "", theirs, lead]])

    def _show_flips(self, why: "Explanation") -> None:
        body, flip = self._discard.body, why.discard
        if flip:
            body.addWidget(label(flip.sentence, wrap=True))
            body.addWidget(SmallHand(ShownHand(flip.deal, self._decision.spot.deck, flip.hold), 44))
        else:
            body.addWidget(_note("No single discard decides it."))
        near = [tie for tie in why.pays if tie.factor <= _FAR]
        near.sort(key=lambda tie: tie.overtaken)
        if not near:
            far = "It would take a large change of pay." if why.pays else "No one pay decides it."
            self._pays.body.addWidget(_note(far))
        for tie in near[:_PAYS_SHOWN] or why.pays[:1]:
            self._pays.body.addWidget(label(tie.sentence, wrap=True))

    def _show_advice(self, advice: "ChartAdvice") -> None:
        self.chart_line.setText(advice.text)
        self.chart_line.show()
        self.chart_note.setText(advice.note)

    def _show_failure(self, error: Exception) -> None:
        self.chart_note.setText("No chart could be made for this game.")
        self._runner.failed.emit(error)


def _note(text: str) -> QLabel:
    return label(text, "small", wrap=True)


def _edge(bets: Fraction, *, bold: bool = False) -> Cell:
    text = f"{float(bets):+,.4f}".replace("-", figures.MINUS) if bets else "·"
    return Cell(text, tone="good" if bets > 0 else "warn" if bets else "", bold=bold)
