"""A hand in small cards, with its discards shaded and lowered."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.widgets.card_art import ASPECT, draw_card, paint_card
from trainer.gui.widgets.painting import paint_box, paint_kept
from trainer.rules.cards import HAND_SIZE, HOLD_ALL, Card, Deck, Hand, Hold, card_words, held_cards

_PITCH = 1.1


@dataclass(frozen=True, slots=True)
class ShownHand:
    cards: Hand
    deck: Deck
    hold: Hold = HOLD_ALL

    def __str__(self) -> str:
        """What a screen reader says."""
        held = ", ".join(map(card_words, held_cards(self.cards, self.hold))) or "nothing"
        return held if self.hold == HOLD_ALL else f"hold {held}"


def hand_width(height: float) -> int:
    return HAND_SIZE * round(height * ASPECT * _PITCH)


def paint_hand(painter: QPainter, box: QRectF, hand: ShownHand) -> None:
    """From the box's left edge, as tall as the box."""
    whole = QRectF(box.x(), box.y(), hand_width(box.height()), box.height())
    paint_kept(painter, whole, repr(hand), lambda inner, area: _draw_hand(inner, area, hand))


def _draw_hand(painter: QPainter, box: QRectF, hand: ShownHand) -> None:
    height = box.height()
    for place, card in enumerate(hand.cards):
        held = hand.hold >> place & 1
        inset = 0 if held else round(height * 0.06)
        slot = QRectF(box.x() + box.width() * place / HAND_SIZE, box.y(), height * ASPECT, height)
        slot = QRectF(slot.toRect().adjusted(inset // 2, 2 * inset, -inset, 0))
        if held:
            paint_card(painter, slot, card, hand.deck)
        else:
            key = f"discard {card} {hand.deck.is_wild(card)}"
            paint_kept(painter, slot, key, partial(_draw_discard, card, hand.deck))


def _draw_discard(card: Card, deck: Deck, painter: QPainter, box: QRectF) -> None:
    draw_card(painter, box, card, deck)
    paint_box(painter, box, box.width() * 0.14, theme.colour("shade"))


class SmallHand(QWidget):
    def __init__(self, hand: ShownHand | None = None, height: int = 34) -> None:
        super().__init__()
        self.setFixedSize(QSize(hand_width(height), height))
        self.show_hand(hand)

    def show_hand(self, hand: ShownHand | None) -> None:
        self.hand = hand
        self.setAccessibleName(str(hand or ""))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hand:
            with QPainter(self) as painter:
                paint_hand(painter, QRectF(self.rect()), self.hand)
