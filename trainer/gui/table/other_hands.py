"""The other hands of a multi-hand deal, stacked above the main one as on the machine."""

from collections.abc import Sequence
from itertools import chain

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.widgets.card_art import ASPECT, card_picture
from trainer.gui.widgets.painting import CENTRE, paint_box, paint_text
from trainer.practice.record import Stake
from trainer.rules.cards import HAND_SIZE, Card
from trainer.rules.pay_export import grouped_pay

#: Up to this many hands, each win is named under its cards.
_NAMED_HANDS, _CAPTION_PX, _GAP_PX = 9, 16, 5


class OtherHands(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._stake: Stake | None = None
        self.hands: Sequence[Sequence[Card | None]] = ()
        self._outcomes: Sequence[int] = ()

    def show_hands(
        self, stake: Stake, hands: Sequence[Sequence[Card | None]], outcomes: Sequence[int]
    ) -> None:
        """`outcomes` is empty before the draw."""
        self._stake, self.hands, self._outcomes = stake, hands, outcomes
        self.setAccessibleName(f"{len(hands)} other hands")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._stake and self.hands):
            return
        game, count = self._stake.game, len(self.hands)
        caption = _CAPTION_PX if count <= _NAMED_HANDS else 0
        even = [columns for columns in range(1, count + 1) if count % columns == 0]
        height, columns = max((self._card_height(n, caption), n) for n in even)
        rows, pitch = count // columns, int(height * ASPECT) + 1
        cell_width, cell_height = self.width() / columns, self.height() / rows
        size, ratio = QSizeF(pitch - 1, height), self.devicePixelRatioF()
        pictures = {c: card_picture(size, ratio, c, game.deck) for c in set(chain(*self.hands))}
        with QPainter(self) as painter:
            for number, hand in enumerate(self.hands):
                box = QRectF(0, 0, HAND_SIZE * pitch - 1, height)
                box.moveLeft(int((number % columns + 0.5) * cell_width - box.width() / 2))
                box.moveTop(
                    int((rows - number // columns - 0.5) * cell_height - (height + caption) / 2)
                )
                outcome = self._outcomes[number] if self._outcomes else len(game.lines)
                pay = game.pay(outcome, self._stake.coins)
                if pay:
                    frame = box.adjusted(-2, -2, 2, caption + 2)
                    paint_box(painter, frame, 4, theme.colour("gold"))
                if pay and caption:
                    words = f"{game.lines[outcome].title}  {grouped_pay(pay)}"
                    under = QRectF(box.x(), box.bottom() + 1, box.width(), caption)
                    paint_text(
                        painter, under, words, theme.colour("on_gold"), 11, CENTRE, bold=True
                    )
                painter.setOpacity(0.55 if self._outcomes and not pay else 1)
                left, top = int(box.x()), int(box.y())
                for place, card in enumerate(hand):
                    painter.drawPixmap(left + place * pitch, top, pictures[card])
                painter.setOpacity(1)

    def _card_height(self, columns: int, caption: int) -> int:
        rows = len(self.hands) // columns
        gap = _GAP_PX * (3 if caption else 1)
        by_width = ((self.width() / columns - gap) / HAND_SIZE - 1) / ASPECT
        return int(min(by_width, self.height() / rows - gap - caption))
