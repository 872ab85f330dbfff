"""The CREDIT, BET and WIN meters. They always hold the true figures: counting up is a picture."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from trainer import figures
from trainer.gui import theme
from trainer.gui.widgets.painting import CENTRE, paint_box, paint_narrowed

_GAP_PX = 6


class Readings(NamedTuple):
    credit_micros: int = 0
    bet_micros: int = 0
    win_micros: int = 0
    #: Whether the win went into the credit.
    is_credited: bool = False
    coin_micros: int = 1
    coin_name: str = ""
    #: None to read in coins.
    currency: str | None = None

    def text(self, micros: int) -> str:
        if self.currency is not None:
            return figures.money(micros, self.currency)
        return f"{micros * 100 // self.coin_micros / 100:,.2f}".removesuffix(".00")


class CreditMeters(QAbstractButton):
    """A click changes between coins and money."""

    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__()
        self.setToolTip("Click to change between coins and money.")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.clicked.connect(lambda: on_click())
        self.readings = Readings()
        self._uncounted_micros = 0
        self._counting = QVariantAnimation(self)
        self._counting.setStartValue(1.0)
        self._counting.setEndValue(0.0)
        self._counting.valueChanged.connect(self._count)

    @property
    def shown(self) -> dict[str, str]:
        """Each meter as it reads at this moment."""
        readings, to_come = self.readings, self._uncounted_micros
        return {
            "CREDIT": readings.text(readings.credit_micros - to_come * readings.is_credited),
            "BET": readings.text(readings.bet_micros),
            "WIN": readings.text(readings.win_micros - to_come),
        }

    def show_readings(self, readings: Readings) -> None:
        """Any change ends the counting."""
        if readings != self.readings:
            self._counting.stop()
            self.readings, self._uncounted_micros = readings, 0
            self.setAccessibleName(", ".join(f"{m.title()} {n}" for m, n in self.shown.items()))
            self.update()

    def count_up(self, length_ms: int) -> None:
        """Count the win into the meters, from nothing."""
        if length_ms:
            self._counting.setDuration(length_ms)
            self._counting.start()
            self._count(1.0)

    def _count(self, share_left: float) -> None:
        coin, win = self.readings.coin_micros, self.readings.win_micros
        to_come = min(win, round(share_left * win / coin) * coin)
        if to_come != self._uncounted_micros:
            self._uncounted_micros = to_come
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        left, room = 0.0, self.width() - 2.0 * _GAP_PX
        with QPainter(self) as painter:
            if theme.look.is_casino and room > 8 * self.height():
                room -= self._paint_coin(painter) + _GAP_PX
            for (name, figure), share in zip(self.shown.items(), (0.38, 0.27, 0.35), strict=True):
                box = QRectF(round(left), 0, round(room * share), self.height())
                left += box.width() + _GAP_PX
                lit = name == "WIN" and self.readings.win_micros > 0
                self._paint_meter(painter, box, name, figure, lit=lit)

    def _paint_coin(self, painter: QPainter) -> float:
        """Returns its width."""
        oval = QRectF(self.width() - 1.3 * self.height(), 0, 1.3 * self.height(), self.height())
        red = theme.colour("bet_column")
        paint_box(painter, oval, oval.height() / 2, theme.colour("gold"), red, 3)
        words = oval.adjusted(7, 0, -7, 0)
        paint_narrowed(painter, words, self.readings.coin_name, red, oval.height() * 0.46, CENTRE)
        return oval.width()

    def _paint_meter(
        self, painter: QPainter, box: QRectF, name: str, figure: str, *, lit: bool
    ) -> None:
        casino, height = theme.look.is_casino, box.height()
        edge = theme.colour("accent" if self.hasFocus() else "gold" if lit else "glass_edge")
        paint_box(
            painter,
            box,
            height * (0.1 if casino else 0.2),
            theme.colour("glass"),
            edge,
            1 + (lit or casino),
        )
        caption = QRectF(box.x() + 4, height * 0.07, box.width() - 8, height * 0.32)
        paint_narrowed(
            painter, caption, name, theme.colour("glass_pay"), max(10, height * 0.23), CENTRE
        )
        under = QRectF(box.x() + 5, height * 0.36, box.width() - 10, height * 0.58)
        ink = theme.colour("accent" if lit else "text")
        paint_narrowed(painter, under, figure, ink, height * 0.47, CENTRE)
