"""The slider that chooses a chart's length, under a bar for what each length costs."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from trainer import figures
from trainer.gui import theme
from trainer.gui.widgets.painting import CENTRE, paint_box, paint_text
from trainer.strategy.charts.presets import PRESETS, ChartPreset

_BARS_PX, _SLIDER_PX, _TEXT_PX, _HANDLE_PX = 56, 24, 16, 18
#: The bars are on a log scale, over this many powers of ten.
_DECADES = 3


class LengthSlider(QWidget):
    chosen = Signal(object)

    def __init__(self, hourly: Callable[[figures.Number], str]) -> None:
        super().__init__()
        self._hourly = hourly
        self.setFixedHeight(_BARS_PX + _SLIDER_PX + 2 * _TEXT_PX)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.slider = QSlider(Qt.Orientation.Horizontal, self)
        self.slider.setRange(0, len(PRESETS) - 1)
        self.slider.setPageStep(1)
        # Left to itself, a slider answers a click with one step toward it.
        self.slider.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.slider.setAccessibleName("Length of the chart")
        self.slider.valueChanged.connect(lambda stop: self.chosen.emit(PRESETS[stop]))
        self._costs: Mapping[ChartPreset, tuple[int, Fraction]] = {}
        self._current: ChartPreset | None = None

    def show_costs(
        self, costs: Mapping[ChartPreset, tuple[int, Fraction]], current: ChartPreset | None
    ) -> None:
        self._costs, self._current = costs, current
        if current:
            self.slider.blockSignals(True)
            self.slider.setValue(PRESETS.index(current))
            self.slider.blockSignals(False)
        self.slider.setAccessibleDescription(
            "; ".join(
                f"{length.name}: {figures.counted(lines, 'line')}, {self._hourly(loss)} an hour"
                for length, (lines, loss) in costs.items()
            )
        )
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        inset = (self.width() // len(PRESETS) - _HANDLE_PX) // 2
        self.slider.setGeometry(inset, _BARS_PX, self.width() - 2 * inset, _SLIDER_PX)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.slider.setFocus()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        stop = int(event.position().x() * len(PRESETS) / self.width())
        self.chosen.emit(PRESETS[min(max(stop, 0), len(PRESETS) - 1)])

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = self.width() / len(PRESETS)
        most = max((loss for _, loss in self._costs.values()), default=0)
        with QPainter(self) as painter:
            for stop, length in enumerate(PRESETS):
                chosen, x = length == self._current, stop * pitch
                ink = theme.colour("accent" if chosen else "muted")
                lines, loss = self._costs.get(length, (0, 0))
                share = max(0, 1 + math.log10(loss / most) / _DECADES) if loss else 0
                height = 3 + share * (_BARS_PX - _TEXT_PX - 5)
                bar = QRectF(x + pitch / 2 - 13, _BARS_PX - height, 26, height)
                paint_box(painter, bar, 2, theme.colour("gold" if chosen else "edge"))
                below = _BARS_PX + _SLIDER_PX
                cost = self._hourly(loss) if loss else "perfect"
                for y, text in (
                    (bar.y() - _TEXT_PX, cost if lines else ""),
                    (below, length.name),
                    (below + _TEXT_PX, figures.counted(lines, "line") if lines else "…"),
                ):
                    box = QRectF(x, y, pitch, _TEXT_PX)
                    paint_text(painter, box, text, ink, 11, CENTRE, bold=chosen and y == below)
