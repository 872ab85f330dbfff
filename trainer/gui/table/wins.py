"""How much is made of a win: its sound, its count, and for a big one a moment of its own."""

import math
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPolygonF, QRadialGradient
from PySide6.QtWidgets import QWidget

from trainer.gui.sound.cues import Cue
from trainer.gui.widgets.courts import GOLD
from trainer.gui.widgets.painting import paint_box, paint_kept, paint_sign

_RED, _DEEP_RED, _YELLOW, _INK = map(QColor, ("#e01818", "#5c0008", "#ffee33", "#2a0004"))
_RAYS, _COINS = 28, 36


class Celebration(NamedTuple):
    cue: Cue
    #: How long the count takes, in turns of a card.
    turns: int
    has_sign: bool = False


def celebration_for(bets: Fraction, best_hand_bets: Fraction) -> Celebration:
    """From the whole win over the whole bet, and the best hand's win over that hand's bet."""
    if best_hand_bets >= 200:
        return Celebration(Cue.JACKPOT, 30, has_sign=True)
    if bets >= 20:
        return Celebration(Cue.BIG_WIN, 14, has_sign=True)
    return Celebration(Cue.WIN, 6) if bets >= 3 else Celebration(Cue.SMALL_WIN, 3)


class WinSign(QWidget):
    """It covers the glass, never the cards, until the next deal or a click."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.words = ("", "")
        self._progress = 1.0
        self._shower = QVariantAnimation(self)
        self._shower.setStartValue(0.0)
        self._shower.setEndValue(1.0)
        self._shower.valueChanged.connect(self._advance)
        self.hide()

    def begin(self, line: str, amount: str, length_ms: int) -> None:
        """Coins fall for `length_ms`. With 0, nothing moves."""
        self.words, self._progress = (line.upper(), amount), 1.0
        self.setAccessibleName(f"{line}: {amount}")
        self.show()
        if length_ms:
            self._shower.setDuration(length_ms)
            self._shower.start()

    def end(self) -> None:
        self._shower.stop()
        self.hide()

    def _advance(self, progress: float) -> None:
        self._progress = progress
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.end()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        size = min(box.width(), box.height()) / 8
        with QPainter(self) as painter:
            paint_kept(painter, box, f"win sign {self.words}", self._draw_sign)
            for coin in range(_COINS) if self._progress < 1 else ():
                # Multiples of the golden ratio scatter the coins evenly, with no generator.
                x = coin * 0.618 % 1 * (box.width() - size)
                y = (self._progress * 4 - 3 * coin / _COINS) * (box.height() + size) - size
                paint_kept(painter, QRectF(x, y, size, size), "coin", _draw_coin)

    def _draw_sign(self, painter: QPainter, box: QRectF) -> None:
        middle, reach = box.center(), math.hypot(box.width(), box.height()) / 2
        glow = QRadialGradient(middle, reach)
        glow.setColorAt(0, _RED)
        glow.setColorAt(1, _DEEP_RED)
        painter.fillRect(box, glow)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(255, 200, 40, 50))
        for ray in range(_RAYS):
            angles = (math.tau * (ray + side) / _RAYS for side in (0, 0.5))
            ends = [middle + QPointF(math.cos(a), math.sin(a)) * reach * 1.1 for a in angles]
            painter.drawPolygon(QPolygonF([middle, *ends]))
        paint_box(painter, box, 0, None, _YELLOW, 4)
        line, amount = self.words
        first, _, rest = line.partition(" ")
        rows = [first, rest] if rest and box.height() > box.width() else [line]
        height = min(box.height() * 0.4, box.width() * 0.26)
        row = QRectF(12, middle.y() - height * (len(rows) + 1) / 2, box.width() - 24, height)
        for words, ink in [*((words, _YELLOW) for words in rows), (amount, QColor("white"))]:
            paint_sign(painter, row, words, ink, _INK)
            row.translate(0, height)


def _draw_coin(painter: QPainter, box: QRectF) -> None:
    rim = box.width() * 0.18
    paint_box(painter, box, box.width() / 2, GOLD, _YELLOW, rim / 2)
    paint_box(painter, box.adjusted(rim, rim, -rim, -rim), box.width() / 2, None, _YELLOW)
