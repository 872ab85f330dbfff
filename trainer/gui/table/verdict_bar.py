"""The lines of words around the cards. Their size is fixed, so nothing moves when they change."""

import re
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFont,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.table.remarks import Remark
from trainer.gui.widgets.painting import CENTRE, paint_box, paint_narrowed, paint_text, text_width
from trainer.gui.widgets.small_hand import hand_width, paint_hand

_USUAL_HEIGHT = 72
#: Sizes for the headline and the detail, on a bar of the usual height or less.
_TYPE_PX = ((17, 14), (15, 13), (13, 12))
_WRAPPED = Qt.TextFlag.TextWordWrap
#: In capitals, a pair of 7s would read as the 7 of spades.
_RANK_PLURAL = re.compile(r"(?<=\d)S\b")


class Fit(NamedTuple):
    """How a remark is fitted in: how many of its hands are drawn, and where its words go."""

    hands: int
    blocks: list[tuple[QRectF, QFont, str]]


class VerdictBar(QWidget):
    """Long words wrap. If they need more room, the small hands give way."""

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(_USUAL_HEIGHT - 6)
        self.setMaximumHeight(104)
        self.remark = Remark("")

    def show_remark(self, remark: Remark) -> None:
        if remark != self.remark:
            self.remark = remark
            self.setAccessibleName(f"{remark.headline.removesuffix('.')}. {remark.detail}")
            if remark.mark and QAccessible.isActive():
                announcement = QAccessibleAnnouncementEvent(self, self.accessibleName())
                QAccessible.updateAccessibility(announcement)
            self.update()

    def fit(self) -> Fit:
        remark, unit = self.remark, self.height() / _USUAL_HEIGHT
        left = (56 if remark.mark else 16) * unit
        choices = product(range(len(remark.hands), -1, -1), _TYPE_PX)
        # The hands give way before the smallest type is used.
        for hands, sizes in sorted(choices, key=lambda choice: choice[1] == _TYPE_PX[-1]):
            width = self.width() - left - 10 * unit - hands * (hand_width(34 * unit) + 16 * unit)
            blocks, top = [], 0.0
            for words, size, bold in zip(
                (remark.headline, remark.detail), sizes, (True, False), strict=True
            ):
                font = theme.font(size * max(unit, 1), bold=bold)
                room = QRectF(left, top, width, 0)
                room.setHeight(
                    QFontMetricsF(font).boundingRect(room, _WRAPPED, words).height() if words else 0
                )
                blocks.append((room, font, words))
                top = room.bottom() + 2
            if top <= self.height() - 8:
                break
        shift = max(2, (self.height() - top + 2) / 2)
        return Fit(hands, [(room.translated(0, shift), font, text) for room, font, text in blocks])

    def paintEvent(self, event: QPaintEvent) -> None:
        remark, unit, fit = self.remark, self.height() / _USUAL_HEIGHT, self.fit()
        tone, neutral = theme.colour(remark.tone), remark.tone == "muted"
        text = theme.colour("text")
        with QPainter(self) as painter:
            edge = theme.colour("line") if neutral else tone
            paint_box(painter, QRectF(self.rect()), 12, theme.colour("panel"), edge, 2 - neutral)
            if remark.mark:
                disc = QRectF(12 * unit, 19 * unit, 34 * unit, 34 * unit)
                paint_box(painter, disc, 17 * unit, tone)
                ink = theme.colour("panel")
                paint_text(painter, disc, remark.mark, ink, 20 * unit, CENTRE, bold=True)
            width, right = hand_width(34 * unit), self.width() - 10 * unit
            for caption, hand in reversed(remark.hands[: fit.hands]):
                box = QRectF(right - width, 27 * unit, width, 34 * unit)
                paint_hand(painter, box, hand)
                above, ink = QRectF(box.x(), 8 * unit, width, 16 * unit), theme.colour("muted")
                paint_text(painter, above, caption.upper(), ink, 11 * unit, bold=True)
                right -= width + 20 * unit
            for (room, font, words), ink in zip(
                fit.blocks, (tone if remark.mark else text, tone if neutral else text), strict=True
            ):
                painter.setFont(font)
                painter.setPen(ink)
                painter.drawText(room, _WRAPPED, words)


class ResultLine(QWidget):
    """What the cards make or have won, after any news from the game, such as a free ride."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.text, self.news, self._won = "", "", False

    def show_result(self, text: str, news: str = "", *, won: bool = False) -> None:
        if (text, news, won) != (self.text, self.news, self._won):
            self.text, self.news, self._won = text, news, won
            self.setAccessibleName(". ".join(filter(None, (news, text))))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        box, casino = QRectF(self.rect()).adjusted(0, 2, 0, -2), theme.look.is_casino
        size = box.height() * (0.74 if self._won else 0.62)
        text = _RANK_PLURAL.sub("s", self.text.upper()) if casino else self.text
        with QPainter(self) as painter:
            if news := self.news.upper():
                news_px = box.height() * 0.66
                wanted = text_width(news, round(news_px), bold=True) + 24
                used = min(box.width(), wanted + 12 + text_width(text, round(size), bold=True))
                plaque = QRectF(
                    (box.width() - used) / 2,
                    box.y(),
                    min(wanted, used / (1 + bool(text))),
                    box.height(),
                )
                paint_box(painter, plaque, 5, theme.colour("gold"))
                paint_narrowed(
                    painter,
                    plaque.adjusted(6, 0, -6, 0),
                    news,
                    theme.colour("on_gold"),
                    news_px,
                    CENTRE,
                )
                box = QRectF(plaque.right() + 12, box.y(), used - plaque.width() - 12, box.height())
            ink = theme.colour("accent" if self._won else "text" if casino else "muted")
            paint_narrowed(painter, box, text, ink, size, CENTRE)
