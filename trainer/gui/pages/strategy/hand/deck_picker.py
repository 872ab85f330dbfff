"""The whole deck, laid out to click on."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.widgets.card_art import paint_card
from trainer.gui.widgets.painting import paint_box
from trainer.rules.cards import JOKER, RANKS, Card, Deck, card_words, rank_of, suit_of

_PITCH_X, _PITCH_Y, _SUITS = 31, 40, 4
_STEPS = {Qt.Key.Key_Left: -4, Qt.Key.Key_Right: 4, Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}


class DeckPicker(QWidget):
    """Click a card, or move with the arrows and press Space."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The deck")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._cursor: Card = JOKER - 1
        self.show_deck(Deck(), ())

    def show_deck(self, deck: Deck, taken: Sequence[Card]) -> None:
        self._deck, self._taken = deck, taken
        self._cursor = min(self._cursor, deck.size - 1)
        self.setFixedSize((len(RANKS) + bool(deck.jokers)) * _PITCH_X + 2, _SUITS * _PITCH_Y + 2)
        self.update()

    def box_of(self, card: Card) -> QRectF:
        row = suit_of(card) if card >= JOKER else _SUITS - 1 - suit_of(card)
        return QRectF(rank_of(card) * _PITCH_X + 3, row * _PITCH_Y + 3, _PITCH_X - 4, _PITCH_Y - 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for card in range(self._deck.size):
                box = self.box_of(card)
                painter.setOpacity(0.25 if card in self._taken else 1)
                paint_card(painter, box, card, self._deck)
                painter.setOpacity(1)
                focused = self.hasFocus() and card == self._cursor
                if focused or card in self._taken:
                    ring = theme.colour("info" if focused else "accent")
                    paint_box(painter, box.adjusted(-2, -2, 2, 2), 5, None, ring, 2 + focused)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for card in range(self._deck.size):
            if self.box_of(card).adjusted(-2, -2, 2, 2).contains(event.position()):
                self.picked.emit(card)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self._cursor = min(max(self._cursor + step, 0), self._deck.size - 1)
            self.setAccessibleDescription(card_words(self._cursor))
            self.update()
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.picked.emit(self._cursor)
        else:
            super().keyPressEvent(event)
