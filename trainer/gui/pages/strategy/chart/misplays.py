"""The deals that the open chart gets wrong, and mending one with a new line."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.app.chart_changes import mend
from trainer.gui.pages.strategy.chart.open_chart import OpenChart
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import column, row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.gui.workers.runner import Runner, Task
from trainer.strategy.charts.changes import Mend
from trainer.strategy.charts.report import BandReport, Misplay

_COLUMNS = (
    Column("Line", figures=True),
    Column("A better hold", stretch=True),
    Column("The chart holds"),
    Column("Best"),
    Column("Deals", figures=True, optional=True),
    Column("Cost an hour", figures=True),
)


class Misplays(QWidget):
    def __init__(
        self,
        runner: Runner,
        opened: OpenChart,
        explain: Callable[[Decision], object],
        pick_line: Callable[[int], object],
    ) -> None:
        super().__init__()
        self._opened, self._explain, self._pick_line = opened, explain, pick_line
        self._task = Task(runner, self)
        self.grid = Grid("The deals that the chart gets wrong", _COLUMNS, row_px=40)
        self.grid.setWordWrap(True)
        self.note = label("", "small", wrap=True)
        self.why = button("Why?", self.explain)
        self.mend = button("Add a line that mends it", self._mend, "primary")
        self.setLayout(column((self.grid, 1), row(8, (self.note, 1), self.why, self.mend, 2)))
        self.grid.opened.connect(self.explain)

    def show_band(self, band: BandReport) -> None:
        deck = band.chart.deck
        self.grid.show_rows(
            [
                [
                    Cell(str(each.line + 1), tone="accent", bold=True),
                    each.better[0].upper() + each.better[1:],
                    Cell(ShownHand(each.deal, deck, each.chart_hold)),
                    Cell(ShownHand(each.deal, deck, each.best_hold)),
                    Cell(figures.one_in(each.frequency), tone="muted"),
                    Cell(self._opened.hourly(each.loss), tone="warn"),
                ]
                for each in band.misplays
            ]
        )
        self.why.setEnabled(bool(band.misplays))
        self.mend.setEnabled(bool(band.misplays))
        if band.misplays:
            self.grid.pick(0)
        some, none = "Each row shows its costliest deal.", "This chart plays every deal perfectly."
        self.note.setText(some if band.misplays else none)

    def explain(self) -> None:
        if (band := self._opened.band) and (picked := self._picked()):
            self._explain(Decision(picked.deal, band.band.spot, picked.chart_hold))

    def _picked(self) -> Misplay | None:
        band, at = self._opened.band, self.grid.current()
        return band.misplays[at] if band and at is not None and at < len(band.misplays) else None

    def _mend(self) -> None:
        if not ((band := self._opened.band) and (picked := self._picked())):
            return

        def done(found: Mend | None) -> None:
            if found:
                self._opened.edit(found.chart, lambda: self._pick_line(found.place))
            else:
                self.note.setText("No one line mends this deal without losing more on others.")

        self.note.setText("Looking for the best line…")
        self._task.ask(mend, lambda: (self._opened.editor.chart, band.band.spot, picked.deal), done)
