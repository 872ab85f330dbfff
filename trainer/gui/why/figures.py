"""Why's second page: the two holds line by line, and what would change the answer."""

from fractions import Fraction
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.app.why import deciding_pays
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, column, row, scrolled
from trainer.gui.widgets.measure_switch import MeasureSwitch
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.gui.workers.runner import Runner, Task
from trainer.paytables.export import grouped_pay
from trainer.strategy.measure import Measure

if TYPE_CHECKING:
    from trainer.strategy.explain import Explanation

_SIDE_PX, _HAND_PX = 350, 44
_WORTH = "The chance times the win"


class WhyFigures(QWidget):
    def __init__(
        self, prefs: Preferences, runner: Runner, decision: Decision, why: "Explanation"
    ) -> None:
        super().__init__()
        self._spot, self._why = decision.spot, why
        other = "Yours" if why.other.hold == decision.chosen else "Other"
        columns = (
            Column("Line", stretch=True),
            Column("Pay", figures=True, tip="For each coin"),
            Column("Best:\nchance", figures=True),
            Column("Best:\nworth", figures=True, tip=_WORTH),
            Column(f"{other}:\nchance", figures=True),
            Column(f"{other}:\nworth", figures=True, tip=_WORTH),
            Column("Best\nleads by", figures=True),
        )
        self.grid = Grid("The two holds, line by line", columns, row_px=25)
        self.measure, self.sources = MeasureSwitch(prefs), label("", "small", wrap=True)
        self.pays = label("Trying other pays…", wrap=True)
        side = scrolled(column(*self._flips(), Panel(self.pays, title="Pays"), None, spacing=GAP))
        side.setFixedWidth(_SIDE_PX)
        left = column((Panel(self.grid, margin=6), 1), row((self.sources, 1), self.measure))
        self.setLayout(row((left, 1), side, spacing=GAP))
        prefs.settings_changed.connect(self._show_lines)
        self._show_lines()
        self.task = Task(runner, self)
        question = decision.deal, decision.spot, why.best.hold, why.other.hold, why.other.title
        self.task.ask(deciding_pays, lambda: question, self._show_pays)

    def _flips(self) -> list[Panel]:
        why, spot, panels = self._why, self._spot, []
        if why.stages:
            panels.append(
                Panel(label(why.stages, wrap=True), title=f"The {spot.feature.stage_name}")
            )
        for title, flip in (("The royal", why.royal), ("Discards", why.discard)):
            if flip:
                cards = SmallHand(ShownHand(flip.deal, spot.deck, flip.hold), _HAND_PX)
                panels.append(Panel(label(flip.sentence, wrap=True), cards, title=title))
        if not why.discard:
            panels.append(Panel(label("No single discard decides it."), title="Discards"))
        return panels

    def _show_pays(self, sentences: list[str]) -> None:
        none = "No one pay that you are likely to meet changes the answer."
        self.pays.setText("\n\n".join(sentences) or none)

    def _show_lines(self) -> None:
        why, measure = self._why, self.measure.measure(self._spot)
        rows: list[list[Cell | str]] = []
        for line in why.lines:
            rows.append([line.title, Cell(grouped_pay(line.pay), tone="muted")])
            for chance, value in zip(line.chances, line.values, strict=True):
                often = Cell(figures.one_in(chance) if chance else "·", tone="muted")
                rows[-1] += [often, measure.value(value) if chance else "·"]
            rows[-1].append(_edge(line.edge, measure))
        sums = {"Total": (why.best.value, why.other.value)}
        if why.stages:
            sums["Carried forward"] = why.best.carried, why.other.carried
            sums["Win now, from:"] = why.best.win_now, why.other.win_now
        totals: list[list[Cell | str]] = []
        for title, (ours, theirs) in sums.items():
            first, second = (Cell(measure.value(value), bold=True) for value in (ours, theirs))
            lead = _edge(ours - theirs, measure, bold=True)
            totals.append([Cell(title, bold=True), "", "", first, "", second, lead])
        self.grid.show_rows(totals + rows if why.stages else rows + totals)
        self.sources.setText(why.sources(measure))


def _edge(lead: Fraction, measure: Measure, *, bold: bool = False) -> Cell:
    text = measure.value(lead, "+") if lead else "·"
    return Cell(text, tone="good" if lead > 0 else "warn" if lead else "", bold=bold)
