"""A plot in the theme's colours. Importing this loads pyqtgraph, so only pages do."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

# numba imports colorama too, on another thread. pyqtgraph begins with one of its submodules, and
# so would take the two modules' locks in the other order, which can fail.
import colorama  # noqa: F401
import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.widgets.controls import label
from trainer.gui.widgets.layout import clear, column, row

Values: TypeAlias = Sequence[float] | NDArray[Any]
Format: TypeAlias = Callable[[float], str]
_DASHED = Qt.PenStyle.DashLine


def _plain(value: float) -> str:
    return f"{value:,.6f}".rstrip("0").rstrip(".").replace("-", "−")


class _Swatch(QWidget):
    def __init__(self, role: str, alpha: float) -> None:
        super().__init__()
        self._role, self._alpha = role, alpha
        self.setFixedSize(20, 12)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(self._role, self._alpha))


class Plot(QWidget):
    """Call `clear`, then add to it. `role` is a theme colour; a `name` goes in the legend."""

    def __init__(
        self, name: str, x_title: str = "", x_format: Format = _plain, y_format: Format = _plain
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumHeight(120)
        self.view = pg.PlotWidget(background=None, enableMenu=False)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setMouseEnabled(x=False, y=False)
        self.view.setAntialiasing(True)
        self.view.hideButtons()
        self.view.viewport().setAutoFillBackground(False)
        self.view.showGrid(y=True, alpha=0.18)
        self.view.getPlotItem().setContentsMargins(0, 6, 14, 0)
        self.x_title = label(x_title, "small")
        self._legend = row(spacing=14)
        self._drawings: list[Callable[[], Any]] = []
        self._theme, self._shade = theme.look.theme, 0.0
        self.setLayout(column((self.view, 1), row(self._legend, None, self.x_title), spacing=2))
        self.set_formats(x_format, y_format)
        self._style_axes()

    def set_formats(self, x_format: Format = _plain, y_format: Format = _plain) -> None:
        for side, write in (("bottom", x_format), ("left", y_format)):
            axis = self.view.getAxis(side)
            axis.tickStrings = lambda values, _scale, _step, write=write: [*map(write, values)]
            axis.picture = None

    def clear(self) -> None:
        self._drawings.clear()
        self._shade = 0.0
        self.view.clear()
        self.view.enableAutoRange()
        clear(self._legend)

    def line(
        self, x: Values, y: Values, role: str = "accent", name: str = "", *, dashed: bool = False
    ) -> None:
        style = _DASHED if dashed else Qt.PenStyle.SolidLine
        self._add(
            lambda: pg.PlotCurveItem(
                *_arrays(x, y),
                pen=pg.mkPen(theme.colour(role), width=2, style=style),
                antialias=True,
            )
        )
        self._name("╌╌" if dashed else "━━", name, role)

    def points(self, x: Values, y: Values, role: str = "accent", name: str = "") -> None:
        self._add(
            lambda: pg.ScatterPlotItem(*_arrays(x, y), brush=theme.colour(role), pen=None, size=8)
        )
        self._name("●", name, role)

    def bars(self, x: Values, y: Values, role: str = "accent", width: float = 0.7) -> None:
        at, height = _arrays(x, y)
        self._add(
            lambda: pg.BarGraphItem(
                x=at, height=height, width=width, brush=theme.colour(role), pen=pg.mkPen(None)
            )
        )

    def band(
        self,
        x: Values,
        low: Values,
        high: Values,
        role: str = "info",
        name: str = "",
        alpha: float = 0.2,
    ) -> None:
        def draw() -> Any:
            edges = [pg.PlotCurveItem(*_arrays(x, y)) for y in (low, high)]
            return pg.FillBetweenItem(*edges, brush=theme.colour(role, alpha))

        self._add(draw)
        # A band lies within those drawn before it, so it shows as dark as all of them together.
        self._shade += alpha * (1 - self._shade)
        if name:
            self._legend.addLayout(row(_Swatch(role, self._shade), label(name, "small"), spacing=5))

    def marker(
        self, *, x: float | None = None, y: float | None = None, text: str = "", role: str = "muted"
    ) -> None:
        """A dashed line across the plot, at one x or one y."""

        def draw() -> Any:
            pen = pg.mkPen(theme.colour(role), style=_DASHED)
            line = pg.InfiniteLine(y if x is None else x, angle=0 if x is None else 90, pen=pen)
            if text:
                template = text.replace("{", "{{").replace("}", "}}")
                pg.InfLineLabel(line, template, position=0.9, color=theme.colour(role))
            return line

        self._add(draw)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() is QEvent.Type.StyleChange and self._theme != theme.look.theme:
            self._theme = theme.look.theme
            self._style_axes()
            self.view.clear()
            for draw in self._drawings:
                self.view.addItem(draw())

    def _add(self, draw: Callable[[], Any]) -> None:
        self._drawings.append(draw)
        self.view.addItem(draw())

    def _name(self, mark: str, name: str, role: str) -> None:
        if name:
            self._legend.addLayout(row(label(mark, tone=role), label(name, "small"), spacing=5))

    def _style_axes(self) -> None:
        for side in ("bottom", "left"):
            axis = self.view.getAxis(side)
            axis.setPen(theme.colour("edge"))
            axis.setTextPen(theme.colour("muted"))
            axis.setStyle(tickFont=theme.font(11), maxTickLevel=0, maxTextLevel=0)
            axis.setTickDensity(1.6)
            axis.enableAutoSIPrefix(False)


def _arrays(*series: Values) -> list[NDArray[np.float64]]:
    return [np.asarray(values, dtype=float) for values in series]
