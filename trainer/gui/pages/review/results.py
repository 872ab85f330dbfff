"""Where a result came from: the game's edge, luck and mistakes, and the same over time."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QStackedWidget, QWidget

from trainer import figures
from trainer.app.review import GameResults, Results
from trainer.gui import theme
from trainer.gui.pages.review import plots
from trainer.gui.pages.review.view import one_line
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import Segments, as_tooltip, label, set_tone
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import Panel, row, rule, steady
from trainer.gui.widgets.painting import RIGHT, paint_box
from trainer.gui.widgets.plot import Plot
from trainer.practice.statistics import Split
from trainer.practice.tally import Totals

#: The columns that `totals_cells` fills.
TOTALS_COLUMNS = (
    Column("Hands", figures=True, tip="Of every sort: in Play, drills and exams."),
    Column("Mistakes", figures=True, tip="In the hands of Play that you had no help with."),
    Column("Right", figures=True, tip="The share of those with no mistake.", optional=True),
    Column("Gave up", figures=True, tip="What the best holds were worth, above yours."),
    Column("Result", figures=True),
)
_PARTS = {
    "The game’s edge": "What perfect play wins or loses on average, on the money that you bet",
    "Luck of the deal": "How much better or worse than average your five-card deals were",
    "Luck of the draw": "What your draws paid, above or below what your holds were worth",
    "Mistakes played": "What the holds that you drew to gave up against the best ones",
    "Carried over": "The worth of the multipliers or level that you began with, less "
    "the worth of those that you have yet to use",
    "Not yet checked": "Hands that were saved before their best hold was known",
}
_PLOTS: dict[str, Callable[[Plot, Results, str], None]] = {
    "Result": plots.plot_result,
    "Gave up": plots.plot_loss,
    "By session": plots.plot_sessions,
}
BY_GAME = "By game"


def totals_cells(totals: Totals, prefs: Preferences) -> list[Cell]:
    """A figure that rests on no hands is a dash."""
    unknown, result = Cell("–", -1, tone="muted"), totals.result_micros
    in_play = [
        Cell(f"{totals.mistakes:,} of {totals.graded:,}", totals.mistakes),
        Cell(figures.accuracy(totals.accuracy), float(totals.accuracy or 0)),
        Cell(prefs.cost(totals.loss_micros), totals.loss_micros),
    ]
    won = prefs.money(result, signed=True) if totals.wagered else "–"
    return [
        Cell(f"{totals.deals:,}", totals.deals),
        *(cell if totals.graded else unknown for cell in in_play),
        Cell(won, result, tone=_tone_of(result)),
    ]


def _tone_of(micros: int) -> str:
    return "" if abs(micros) < figures.MICROS_PER_CENT / 2 else "good" if micros > 0 else "bad"


class _Bar(QWidget):
    """Losses run left from the middle, and gains right."""

    def __init__(self) -> None:
        super().__init__()
        self.share = 0.0
        self.setMinimumSize(60, 18)

    def paintEvent(self, event: QPaintEvent) -> None:
        middle, reach = self.width() / 2, self.share * (self.width() / 2 - 2)
        bar = QRectF(min(middle, middle + reach), self.height() / 2 - 6, abs(reach), 12)
        with QPainter(self) as painter:
            paint_box(painter, bar, 2, theme.colour("good" if reach > 0 else "bad", 0.8))
            painter.fillRect(QRectF(middle - 0.5, 0, 1, self.height()), theme.colour("edge"))


class SplitPanel(Panel):
    def __init__(self, prefs: Preferences) -> None:
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(1, 1)
        super().__init__((grid, 1), margin=12)
        self._prefs, self._grid = prefs, grid
        self._names = [label(name) for name in _PARTS]
        self._bars = [_Bar() for _ in _PARTS]
        self.amounts, self.result = [label() for _ in _PARTS], label(role="strong")
        for place, tip in enumerate(_PARTS.values()):
            for side, widget in enumerate(self._row(place)):
                widget.setToolTip(as_tooltip(tip))
                grid.addWidget(widget, place, side)
        for place in (0, 1, 2, 3, 7):
            grid.setRowStretch(place, 1)
        grid.addWidget(rule(), 6, 0, 1, 3)
        grid.addWidget(label("Your result", "strong"), 7, 0, 1, 2)
        grid.addWidget(self.result, 7, 2)
        for amount in (*self.amounts, self.result):
            amount.setAlignment(RIGHT)

    def _row(self, place: int) -> tuple[QWidget, ...]:
        return self._names[place], self._bars[place], self.amounts[place]

    def show_split(self, split: Split) -> None:
        split = split.rounded(figures.MICROS_PER_CENT)
        usual = (split.edge, split.deal_luck, split.draw_luck, -split.mistakes)
        rare = (split.carried, split.ungraded)
        parts = usual + rare
        largest = max(map(abs, parts)) or 1
        for micros, bar, amount in zip(parts, self._bars, self.amounts, strict=True):
            bar.share = micros / largest
            bar.update()
            amount.setText(self._prefs.money(micros, signed=True))
        for place, micros in enumerate(rare, len(usual)):
            self._grid.setRowStretch(place, 1 if micros else 0)
            for widget in self._row(place):
                widget.setVisible(bool(micros))
        self.result.setText(self._prefs.money(split.result, signed=True))
        set_tone(self.result, _tone_of(split.result))


class DetailPanel(Panel):
    """One of the plots, or the table of games."""

    def __init__(self, prefs: Preferences) -> None:
        self.choice = Segments("Detail", [(name, name) for name in (*_PLOTS, BY_GAME)])
        self.games = Grid("Games", (Column("Game", stretch=True), *TOTALS_COLUMNS), sortable=True)
        self._stack = steady(QStackedWidget(), 300, 120)
        self._stack.addWidget(self.games)
        super().__init__(row(self.choice, None), (self._stack, 1), margin=8, spacing=2)
        self._prefs = prefs
        self._results: Results | None = None
        self.choice.chosen.connect(lambda: self._results and self.show_results(self._results))

    @cached_property
    def plot(self) -> Plot:
        """It is built when it is first needed, as that takes a frame or two."""
        plot = Plot("Your results over time", "")
        plot.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._stack.addWidget(plot)
        return plot

    def show_results(self, results: Results) -> None:
        self._results = results
        if draw := _PLOTS.get(self.choice.value()):
            self.plot.clear()
            draw(self.plot, results, self._prefs.settings.currency)
        else:
            self.games.show_rows([self._cells(game) for game in results.games])
        self._stack.setCurrentWidget(self.plot if draw else self.games)

    def _cells(self, game: GameResults) -> list[Cell]:
        return [Cell(one_line(game.name), tip=game.name), *totals_cells(game.totals, self._prefs)]
