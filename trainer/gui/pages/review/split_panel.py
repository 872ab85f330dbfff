"""The result, split into the game's edge, luck and mistakes."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from trainer.figures import MICROS_PER_CENT, counted
from trainer.gui import theme
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import as_tooltip, label, set_tone
from trainer.gui.widgets.layout import Panel, rule
from trainer.gui.widgets.painting import RIGHT, paint_box
from trainer.practice.statistics import Split, in_whole_units
from trainer.practice.tally import Totals

_PARTS = {
    "The game’s edge": "What perfect play wins or loses on average, on the money that you bet",
    "Luck of the deal": "How much better or worse than average your five-card deals were",
    "Luck of the draw": "What your draws paid, above or below what your holds were worth",
    "Mistakes played": "What the holds that you played gave up against the best ones",
    "Carried in, less out": "The worth of the multipliers or level that you began with, less "
    "the worth of those that you have yet to use",
    "Not graded yet": "Hands that were saved before the solver answered",
}


def tone_of(micros: int) -> str:
    return "" if abs(micros) < MICROS_PER_CENT / 2 else "good" if micros > 0 else "bad"


class _Bar(QWidget):
    """Losses run left from the middle, and gains right."""

    def __init__(self) -> None:
        super().__init__()
        self.share = 0.0
        self.setMinimumSize(60, 22)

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
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        self.remark = label("", "small", wrap=True)
        super().__init__((grid, 1), self.remark, title="Skill and luck")
        self._prefs = prefs
        self._names = [label(name) for name in _PARTS]
        self._bars = [_Bar() for _ in _PARTS]
        self.amounts = [label() for _ in _PARTS]
        self.result, self.perfect = label(role="strong"), label()
        for place, tip in enumerate(_PARTS.values()):
            for side, widget in enumerate(self._row(place)):
                widget.setToolTip(as_tooltip(tip))
                grid.addWidget(widget, place, side)
        for place in (0, 1, 2, 3, 7, 8):
            grid.setRowStretch(place, 1)
        grid.addWidget(rule(), 6, 0, 1, 3)
        grid.addWidget(label("Your result", "strong"), 7, 0, 1, 2)
        grid.addWidget(self.result, 7, 2)
        grid.addWidget(label("A perfect player, on the same cards", "muted"), 8, 0, 1, 2)
        grid.addWidget(self.perfect, 8, 2)
        for amount in (*self.amounts, self.result, self.perfect):
            amount.setAlignment(RIGHT)

    def _row(self, place: int) -> tuple[QWidget, ...]:
        return self._names[place], self._bars[place], self.amounts[place]

    def show_split(self, split: Split, totals: Totals) -> None:
        money = self._prefs.money
        exact = (split.edge, split.deal_luck, split.draw_luck, -split.mistakes)
        rare = (split.carried, split.ungraded)
        parts = in_whole_units(exact + rare, MICROS_PER_CENT)
        largest = max(map(abs, parts)) or 1
        for micros, bar, amount in zip(parts, self._bars, self.amounts, strict=True):
            bar.share = micros / largest
            bar.update()
            amount.setText(money(micros, signed=True))
        for place, micros in enumerate(rare, len(exact)):
            for widget in self._row(place):
                widget.setVisible(bool(micros))
        self.result.setText(money(split.result, signed=True))
        set_tone(self.result, tone_of(split.result))
        self.perfect.setText(money(totals.perfect_result_micros, signed=True))
        remarks = [f"You bet {money(totals.wager_micros)} on {counted(totals.wagered, 'deal')}."]
        if totals.saved_micros > 0:
            remarks.append(f"Coach saved you {self._prefs.cost(totals.saved_micros)}.")
        if totals.chart_loss_micros:
            cost = self._prefs.cost(totals.chart_loss_micros)
            remarks.append(f"Your chart accounts for {cost} of the EV loss.")
        self.remark.setText(" ".join(remarks))
