"""The lines of words around the cards. Their size is fixed, so nothing moves when they change."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.table.remarks import Remark
from trainer.gui.widgets.painting import CENTRE, paint_box, paint_text
from trainer.gui.widgets.small_hand import hand_width, paint_hand

_USUAL_HEIGHT = 72


class VerdictBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(_USUAL_HEIGHT - 8)
        self.setMaximumHeight(112)
        self.remark = Remark("")

    def show_remark(self, remark: Remark) -> None:
        if remark != self.remark:
            self.remark = remark
            self.setAccessibleName(f"{remark.headline}. {remark.detail}")
            if remark.mark and QAccessible.isActive():
                announcement = QAccessibleAnnouncementEvent(self, self.accessibleName())
                QAccessible.updateAccessibility(announcement)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        remark, unit = self.remark, self.height() / _USUAL_HEIGHT
        tone, neutral = theme.colour(remark.tone), remark.tone == "muted"
        left, right = 18 * unit, self.width() - 12 * unit
        with QPainter(self) as painter:
            edge = theme.colour("line") if neutral else tone
            paint_box(
                painter, QRectF(self.rect()), 12, theme.colour("panel"), edge, 1 if neutral else 2
            )
            if remark.mark:
                disc = QRectF(14 * unit, 18 * unit, 36 * unit, 36 * unit)
                paint_box(painter, disc, 18 * unit, tone)
                paint_text(
                    painter, disc, remark.mark, theme.colour("panel"), 20 * unit, CENTRE, bold=True
                )
                left = 62 * unit
            for caption, hand in reversed(remark.hands):
                width = hand_width(34 * unit)
                box = QRectF(right - width, 27 * unit, width, 34 * unit)
                paint_hand(painter, box, hand)
                above = QRectF(box.x(), 8 * unit, width, 16 * unit)
                paint_text(
                    painter, above, caption.upper(), theme.colour("muted"), 10.5 * unit, bold=True
                )
                right -= width + 14 * unit
            line = QRectF(left, 12 * unit, right - left, 26 * unit)
            paint_text(painter, line, remark.headline, theme.colour("text"), 17 * unit, bold=True)
            paint_text(painter, line.translated(0, 23 * unit), remark.detail, tone, 13.5 * unit)


class ResultLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(24)
        self.text, self._won = "", False

    def show_result(self, text: str, *, won: bool) -> None:
        if (text, won) != (self.text, self._won):
            self.text, self._won = text, won
            self.setAccessibleName(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ink = theme.colour("accent" if self._won else "muted")
        size = self.height() * (0.68 if self._won else 0.54)
        with QPainter(self) as painter:
            paint_text(painter, QRectF(self.rect()), self.text, ink, size, CENTRE, bold=self._won)
