"""Cards, drawn as vectors. On screen each is drawn once for its size and then kept."""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap, QTransform

from trainer.gui import theme
from trainer.gui.widgets.courts import GOLD, NAVY, PURPLE, paint_court, paint_joker
from trainer.gui.widgets.painting import kept_picture, paint_box, paint_kept
from trainer.gui.widgets.suits import paint_suit, suit_colour
from trainer.rules.cards import ACE, JOKER, RANK_LABELS, TEN, Card, Deck, rank_of, suit_of

#: A card's width over its height.
ASPECT = 5 / 7
_FULL_FACE_PX = 64
_CARD = QRectF(-50, -70, 100, 140)
_PAPER, _WILD_PAPER, _EDGE = QColor("#ffffff"), QColor("#fff0bd"), QColor("#a9b3c9")
_LATTICE = QColor("#2a4890")


def _sides(*heights: float) -> list[tuple[float, float]]:
    return [(side, y) for y in heights for side in (-1, 1)]


#: Where the pips of the 2 to the 10 go, from -1 to 1 each way.
_PIPS = (
    [(0, -1), (0, 1)],
    [(0, -1), (0, 0), (0, 1)],
    _sides(-1, 1),
    [*_sides(-1, 1), (0, 0)],
    _sides(-1, 0, 1),
    [*_sides(-1, 0, 1), (0, -0.5)],
    [*_sides(-1, 0, 1), (0, -0.5), (0, 0.5)],
    [*_sides(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    [*_sides(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
)


def paint_card(painter: QPainter, box: QRectF, card: Card | None, deck: Deck) -> None:
    """None is a card's back. A small card shows just its rank and suit. For the screen."""
    paint_kept(painter, box, *_recipe(card, deck))


def card_picture(size: QSizeF, ratio: float, card: Card | None, deck: Deck) -> QPixmap:
    """For painting hundreds of cards of one size."""
    return kept_picture(size, ratio, *_recipe(card, deck))


def _recipe(card: Card | None, deck: Deck) -> tuple[str, Callable[[QPainter, QRectF], None]]:
    key = f"card {card} {card is not None and deck.is_wild(card)}"
    return key, lambda painter, box: draw_card(painter, box, card, deck)


def draw_card(painter: QPainter, box: QRectF, card: Card | None, deck: Deck) -> None:
    """The same, straight to the painter: for paper, or off the window's thread."""
    painter.save()
    painter.translate(box.center())
    painter.scale(box.width() / _CARD.width(), box.height() / _CARD.height())
    small = box.width() < _FULL_FACE_PX
    radius, hair = (14 if small else 7), _CARD.width() / box.width()
    if card is None:
        _back(painter, radius, hair, small)
    else:
        wild = deck.is_wild(card)
        paint_box(painter, _CARD, radius, _WILD_PAPER if wild else _PAPER, _EDGE, hair)
        (_small_face if small else _face)(painter, card, wild)
    painter.restore()


def _back(painter: QPainter, radius: float, hair: float, small: bool) -> None:
    paint_box(painter, _CARD, radius, NAVY, QColor("#4763a8"), hair)
    if small:
        return
    for line in range(-6, 7):
        for step in range(-4 + line % 2, 5, 2):
            paint_suit(painter, 1, step * 8.5, line * 9, 11, _LATTICE)
    paint_box(painter, _CARD.adjusted(5, 5, -5, -5), 4, None, GOLD, 1)
    paint_box(painter, QRectF(-21, -21, 42, 42), 21, NAVY, GOLD, 1)
    paint_suit(painter, 3, 0, -1, 24, GOLD)


def _small_face(painter: QPainter, card: Card, wild: bool) -> None:
    if card >= JOKER:
        _letters(painter, "Jk", 0, -32, 46, 80, PURPLE)
        _letters(painter, "W", 0, 32, 42, 70, PURPLE)
        return
    _letters(painter, RANK_LABELS[rank_of(card)], 0, -32, 48, 80, suit_colour(suit_of(card)))
    paint_suit(painter, suit_of(card), 0, 32, 54)
    if wild:
        paint_box(painter, _CARD, 14, None, PURPLE, 7)


def _face(painter: QPainter, card: Card, wild: bool) -> None:
    rank, suit = rank_of(card), suit_of(card)
    for _ in range(2):
        if card >= JOKER:
            for place, letter in enumerate("JOKER"):
                _letters(painter, letter, -41, -61 + 9.5 * place, 7, 12, PURPLE)
        else:
            _letters(painter, RANK_LABELS[rank], -37.5, -56, 14, 18, suit_colour(suit))
            paint_suit(painter, suit, -37.5, -38, 14)
        painter.rotate(180)
    if card >= JOKER:
        paint_joker(painter)
    elif rank == ACE:
        paint_suit(painter, suit, 0, 0, 52)
    elif rank > TEN:
        paint_court(painter, rank, suit)
    else:
        size = 21 if rank < TEN - 1 else 19
        for x, y in _PIPS[rank]:
            paint_suit(painter, suit, 16.5 * x, 41 * y, -size if y > 0 else size)
    if wild:
        y = 51 if card >= JOKER else 0
        paint_box(painter, QRectF(-26, y - 9, 52, 18), 9, PURPLE)
        _letters(painter, "WILD", 0, y, 8.5, 40, _PAPER)


def _letters(
    painter: QPainter, text: str, x: float, y: float, height: float, widest: float, ink: QColor
) -> None:
    """Capitals of a given height, centred on (x, y), and narrowed if they must be."""
    outline = _outline(text)
    bounds = outline.boundingRect()
    if bounds.isEmpty():
        return
    tall = height / _outline("K").boundingRect().height()
    wide = min(tall, widest / bounds.width())
    placed = QTransform(wide, 0, 0, tall, x - bounds.center().x() * wide, y + height / 2)
    painter.fillPath(placed.map(outline), ink)


@cache
def _outline(text: str) -> QPainterPath:
    outline = QPainterPath()
    outline.addText(0, 0, theme.font(100, bold=True), text)
    return outline
