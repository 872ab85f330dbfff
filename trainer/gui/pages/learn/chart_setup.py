"""Setting up Learn a chart: the chart's lines, and how far the player has got."""

from functools import partial

from trainer.app import drills
from trainer.app.drills import KEPT, DrillBuilder
from trainer.gui.pages.learn.setup import Services, Setup
from trainer.gui.widgets.controls import ElidedLabel, Segments
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.practice.drills.chart import LineMastery
from trainer.practice.questions import ShownLine
from trainer.strategy.charts.rules import ChartLevel

_COLUMNS = (
    Column("Line", figures=True),
    Column("Hold", stretch=True),
    Column("Example"),
    Column("Progress"),
)
_PROGRESS = {
    LineMastery.NEW: Cell("Not yet", tone="muted"),
    LineMastery.LEARNING: Cell("… Learning", tone="warn"),
    LineMastery.LEARNED: Cell("✓ Learned", tone="good"),
    LineMastery.UNUSED: Cell(
        "Never best", tone="muted", tip="No deal is best played by this line."
    ),
}


class ChartSetup(Setup):
    TITLE, SUMMARY = "Learn a chart", "Line by line, at your pace"
    ABOUT = (
        "Read the chart from the top: the first line that matches is the play. A drill takes a few "
        "lines from the one that you pick, each against the lines that it competes with."
    )

    def __init__(self, kit: Services) -> None:
        super().__init__(kit)
        self._lines: list[ShownLine] = []
        self._shown: object = None
        options = [
            (KEPT, "My chart"),
            *((key, each.name) for key, each in drills.LENGTHS_BY_LEVEL.items()),
        ]
        self.levels = Segments("Chart", options)
        self.levels.buttons[KEPT].hide()
        self.levels.chosen.connect(lambda level: kit.prefs.update_settings(drill_chart=level))
        self.status = ElidedLabel("", "muted")
        self.grid = Grid("Lines of the chart", _COLUMNS, row_px=40)
        self.grid.setWordWrap(True)
        self.grid.opened.connect(self.start_requested)
        self.set_body(row(self.levels, None), self.status, listing=self.grid)

    def refresh(self) -> None:
        settings = self.kit.prefs.settings
        level = settings.drill_chart
        wanted = (self.kit.prefs.spot, level)
        if wanted != self._shown:
            self._shown, self._lines = wanted, []
            self._show_level(not self.levels.buttons[KEPT].isHidden())
            self.status.setText("")
            self.say("Working out the chart…", "It is made for this very paytable.")
        self.load(partial(drills.contents, level), self._show)

    def plan(self) -> DrillBuilder:
        place = self.grid.current()
        is_listed = self._lines and not self.is_loading
        line = self._lines[place] if is_listed and place is not None else None
        return partial(drills.chart, self.kit.prefs.settings.drill_chart, line)

    def _show_level(self, has_kept: bool) -> None:
        level = self.kit.prefs.settings.drill_chart
        self.levels.buttons[KEPT].setVisible(has_kept)
        self.levels.set_value(ChartLevel.SIMPLE.value if level == KEPT and not has_kept else level)

    def _show(self, contents: drills.Contents) -> None:
        self._show_level(contents.has_kept)
        self._lines, deck = contents.lines, self.kit.prefs.spot.deck
        rows: list[list[Cell | str]] = []
        for line, progress in zip(contents.lines, contents.progress, strict=True):
            text = f"{line.section}: {line.text}" if line.section else line.text
            hands = (ShownHand(deal, deck, hold) for _, deal, hold in line.examples)
            example = Cell(next(hands, ""))
            rows.append([str(line.number), Cell(text, tip=text), example, _PROGRESS[progress]])
        self.grid.show_rows(rows)
        self.grid.pick(contents.next_place)
        self.status.setText(contents.status)
