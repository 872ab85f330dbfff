"""Why: two holds side by side, the chart's line, and what would change the answer."""

from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QWidget

from trainer import figures
from trainer.app.why import explain, look_up
from trainer.gui.keys import Action
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import ElidedLabel, button, label
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, clear, column, row, scrolled
from trainer.gui.widgets.measure_switch import MeasureSwitch
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.gui.workers.runner import Runner, Task
from trainer.paytables.export import grouped_pay
from trainer.strategy.measure import Measure

if TYPE_CHECKING:
    from trainer.strategy.explain import Explanation
    from trainer.strategy.explain_chart import ChartAdvice
    from trainer.strategy.explain_flips import CardFlip

_SIDE_PX, _PAYS_SHOWN = 350, 3
#: A pay that must change by more than this factor does not decide the play.
_FAR = 3
_COLUMNS = (
    Column("Line", stretch=True),
    Column("Pay", figures=True, tip="Per coin"),
    Column("A\nchance", figures=True),
    Column("A\nworth", figures=True, tip="The chance times the win"),
    Column("B\nchance", figures=True),
    Column("B\nworth", figures=True, tip="The chance times the win"),
    Column("A − B", figures=True),
)


class WhyDialog(Dialog):
    def __init__(
        self, prefs: Preferences, runner: Runner, parent: QWidget, decision: Decision
    ) -> None:
        super().__init__(parent, "Why")
        self._prefs, self._runner, self._decision = prefs, runner, decision
        self.opening, self.sentence = label("Working it out…", "heading", wrap=True), _note("")
        self.measure = MeasureSwitch(prefs)
        self.grid = Grid("The two holds, line by line", _COLUMNS, row_px=25)
        self.chart_line, self.chart_note = label("", "strong", wrap=True), _note("Looking it up…")
        self._holds, self._decides, self._flips = row(spacing=GAP), column(), column(spacing=GAP)
        chart = Panel(self.chart_line, self.chart_note, title="On the chart")
        self.chart_line.hide()
        side = scrolled(column(self._decides, chart, self._flips, None, spacing=GAP))
        side.setFixedWidth(_SIDE_PX)
        about = ElidedLabel(decision.spot.title, "muted")
        left = column(self._holds, (Panel(self.grid, margin=6), 1), self.sentence, spacing=GAP)
        close = button("Close", self.accept, "primary")
        self.set_body(
            self.opening,
            (row((left, 1), side, spacing=GAP), 1),
            row(label("Average return in", "small"), self.measure, GAP, (about, 1), close),
        )
        window = parent.window()
        self.resize(min(window.width() - 40, 1120), min(window.height() - 50, 680))
        close.setDefault(True)
        close.setFocus()
        self._task, self._explaining = Task(runner, self), Task(runner, self)
        self._explaining.ask(explain, lambda: decision, self._show)
        prefs.settings_changed.connect(self._show_again)
        self.finished.connect(lambda: self._task.cancel())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = None if event.isAutoRepeat() else self._prefs.action_for(event)
        if action in (Action.WHY, Action.DEAL):
            self.accept()
        else:
            super().keyPressEvent(event)

    def _show_again(self) -> None:
        if why := self._explaining.answer:
            self._show(why)

    def _show(self, why: "Explanation") -> None:
        measure = self.measure.measure(self._decision.spot)
        for layout in (self._holds, self._decides, self._flips):
            clear(layout)
        deal, (game, *_), chosen = self._decision
        lead = why.best.ev - why.other.ev
        ties = len(why.solution.best) - 1
        best = f"A · ★ Best{f', tied with {ties} more' if ties else ''}"
        other = "B · Your hold" if why.other.mask == chosen else "B · Its rival"
        notes = ("", f", {measure.figure(lead)} less" if lead else "")
        for hold, title, caption, note in zip(
            (why.best, why.other), why.titles, (best, other), notes, strict=True
        ):
            words = column(
                label(title, "strong", wrap=True),
                _note(f"Worth {measure.value(hold.ev)} {measure.noun}{note}"),
                spacing=1,
            )
            heading = label(caption, "strong", tone="good" if hold is why.best else "warn")
            cards = SmallHand(ShownHand(deal, game.deck, hold.mask), 54)
            self._holds.addWidget(Panel(heading, cards, words, None, margin=12, spacing=6), 1)
        self.opening.setText(why.opening)
        self.sentence.setText(why.sources(measure))
        self._show_lines(why, measure)
        self._show_flips(why)
        self._task.ask(
            look_up,
            lambda: (deal, self._decision.spot, measure),
            self._show_advice,
            self._show_failure,
        )

    def _show_lines(self, why: "Explanation", measure: Measure) -> None:
        rows: list[list[Cell | str]] = []
        for line in why.lines:
            rows.append([line.title, Cell(grouped_pay(line.pay), tone="muted")])
            for chance, value in zip(line.chances, line.values, strict=True):
                often = Cell(figures.one_in(chance) if chance else "·", tone="muted")
                rows[-1] += [often, measure.value(value) if chance else "·"]
            rows[-1].append(_edge(line.edge, measure))
        sums = {"Total": (why.best.ev, why.other.ev)}
        if why.stages:
            now, carried = (
                (why.best.win_now, why.other.win_now),
                (why.best.carried, why.other.carried),
            )
            sums |= {"Carried forward": carried, "Win now, from:": now}
        totals: list[list[Cell | str]] = []
        for title, (ours, theirs) in sums.items():
            first, second = (Cell(measure.value(value), bold=True) for value in (ours, theirs))
            lead = _edge(ours - theirs, measure, bold=True)
            totals.append([Cell(title, bold=True), "", "", first, "", second, lead])
        self.grid.show_rows(totals + rows if why.stages else rows + totals)

    def _show_flips(self, why: "Explanation") -> None:
        spot = self._decision.spot

        def shown(flip: "CardFlip") -> tuple[QWidget, ...]:
            cards = SmallHand(ShownHand(flip.deal, spot.deck, flip.hold), 44)
            return label(flip.sentence, wrap=True), cards

        if why.stages:
            title = f"The {spot.feature.stage_name}"
            self._decides.addWidget(Panel(label(why.stages, wrap=True), title=title))
        if why.royal:
            self._decides.addWidget(Panel(*shown(why.royal), title="The royal"))
        discard = shown(why.discard) if why.discard else [_note("No single discard decides it.")]
        self._flips.addWidget(Panel(*discard, title="Discards"))
        if why.stages:
            return
        near = sorted((tie for tie in why.pays if tie.factor <= _FAR), key=lambda x: x.overtaken)
        far = "It would take a large change of pay." if why.pays else "No one pay decides it."
        ties = (label(tie.sentence, wrap=True) for tie in near[:_PAYS_SHOWN] or why.pays[:1])
        self._flips.addWidget(Panel(*([] if near else [_note(far)]), *ties, title="Pays"))

    def _show_advice(self, advice: "ChartAdvice") -> None:
        self.chart_line.setText(advice.text)
        self.chart_line.show()
        self.chart_note.setText(advice.note)

    def _show_failure(self, error: Exception) -> None:
        self.chart_note.setText("No chart could be made for this game.")
        self._runner.failed.emit(error)


def _note(text: str) -> QLabel:
    return label(text, "small", wrap=True)


def _edge(bets: Fraction, measure: Measure, *, bold: bool = False) -> Cell:
    text = measure.value(bets, "+") if bets else "·"
    return Cell(text, tone="good" if bets > 0 else "warn" if bets else "", bold=bold)
