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
_TINY_PX, _MACHINE_FACE_PX, _FULL_FACE_PX, _WIDEST_FULL_FACE = 16, 40, 56, 0.9
_CARD = QRectF(-50, -70, 100, 140)
_PAPER, _WILD_PAPER, _EDGE = QColor("#ffffff"), QColor("#fff0bd"), QColor("#a9b3c9")
_BACK_EDGE, _RED_BACK = QColor("#4763a8"), QColor("#a50f22")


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
    least = _MACHINE_FACE_PX if theme.look.is_casino else _FULL_FACE_PX
    if box.width() < least or box.width() > box.height() * _WIDEST_FULL_FACE:
        _small_card(painter, box.translated(-box.center()), card, deck)
    else:
        painter.scale(box.width() / _CARD.width(), box.height() / _CARD.height())
        _full_card(painter, _CARD.width() / box.width(), card, deck)
    painter.restore()


def _paper(card: Card | None, deck: Deck) -> tuple[QColor, QColor]:
    """Its fill and its edge."""
    if card is None:
        return (_RED_BACK, _PAPER) if theme.look.is_casino else (NAVY, _BACK_EDGE)
    return _WILD_PAPER if deck.is_wild(card) else _PAPER, _EDGE


def _small_card(painter: QPainter, box: QRectF, card: Card | None, deck: Deck) -> None:
    """Rank over suit or, on a card that is wider than it is tall, side by side."""
    width, height = box.width(), box.height()
    radius, (fill, edge) = min(width, height) * 0.12, _paper(card, deck)
    paint_box(painter, box, radius, fill, edge if width > _TINY_PX else None)
    if card is None:
        if width > 2 * _TINY_PX:
            paint_suit(painter, 3, 0, 0, min(width, height) * 0.4, GOLD)
        return
    if width > height:
        x, y, size = width * 0.21, 0.0, min(height * 0.52, width * 0.36)
    else:
        x, y, size = 0.0, height * 0.235, min(height * 0.38, width * 0.7)
    widest = width * (0.42 if x else 0.84)
    if card >= JOKER:
        _letters(painter, "Jk", -x, -y, size * 0.9, widest, PURPLE)
        _letters(painter, "W", x, y, size * 0.8, widest, PURPLE)
        return
    ink = suit_colour(suit_of(card))
    _letters(painter, RANK_LABELS[rank_of(card)], -x, -y, size * 0.95, widest, ink)
    paint_suit(painter, suit_of(card), x, y, size * 1.05)
    if deck.is_wild(card):
        paint_box(painter, box, radius, None, PURPLE, min(width, height) * 0.06)


def _full_card(painter: QPainter, hair: float, card: Card | None, deck: Deck) -> None:
    paint_box(painter, _CARD, 7, *_paper(card, deck), hair)
    if card is None:
        _back(painter)
        return
    (_machine_face if theme.look.is_casino and card < JOKER else _face)(painter, card)
    if deck.is_wild(card):
        y = 51 if card >= JOKER else 0
        paint_box(painter, QRectF(-26, y - 9, 52, 18), 9, PURPLE)
        _letters(painter, "WILD", 0, y, 8.5, 40, _PAPER)


def _back(painter: QPainter) -> None:
    ground = _RED_BACK if theme.look.is_casino else NAVY
    for line in range(-6, 7):
        for step in range(-4 + line % 2, 5, 2):
            paint_suit(painter, 1, step * 8.5, line * 9, 11, ground.lighter(135))
    paint_box(painter, _CARD.adjusted(5, 5, -5, -5), 4, None, GOLD, 1)
    paint_box(painter, QRectF(-21, -21, 42, 42), 21, ground, GOLD, 1)
    paint_suit(painter, 3, 0, -1, 24, GOLD)


def _face(painter: QPainter, card: Card) -> None:
    """The corner's suit is beside its rank, in a band that no pip enters."""
    rank, suit = rank_of(card), suit_of(card)
    for _ in range(2):
        if card >= JOKER:
            for place, letter in enumerate("JOKER"):
                _letters(painter, letter, -41, -61 + 9.5 * place, 7, 12, PURPLE)
        else:
            _letters(painter, RANK_LABELS[rank], -35, -56, 15, 20, suit_colour(suit))
            paint_suit(painter, suit, -17.5, -56, 12)
        painter.rotate(180)
    if card >= JOKER:
        paint_joker(painter)
    elif rank == ACE:
        paint_suit(painter, suit, 0, 0, 52)
    elif rank > TEN:
        _court(painter, card, 0, 0, 0.84)
    else:
        size = 22 if rank < TEN - 1 else 17.5
        for x, y in _PIPS[rank]:
            paint_suit(painter, suit, 22 * x, 32 * y, -size if y > 0 else size)


def _machine_face(painter: QPainter, card: Card) -> None:
    """As a machine's screen has it: one large corner, and one pip or a portrait."""
    rank, suit = rank_of(card), suit_of(card)
    _letters(painter, RANK_LABELS[rank], -29, -50, 26, 32, suit_colour(suit))
    paint_suit(painter, suit, -29, -17, 27)
    if TEN < rank < ACE:
        _court(painter, card, 17, 8, 1.05)
    else:
        paint_suit(painter, suit, 13, 32, 60)


def _court(painter: QPainter, card: Card, x: float, y: float, scale: float) -> None:
    painter.save()
    painter.translate(x, y)
    painter.scale(scale, scale)
    paint_court(painter, rank_of(card), suit_of(card))
    painter.restore()


def _letters(
    painter: QPainter, text: str, x: float, y: float, height: float, widest: float, ink: QColor
) -> None:
    """Capitals of a given height, centered on (x, y), and narrowed if they must be."""
    outline = _outline(text)
    bounds = outline.boundingRect()
    if bounds.isEmpty():
        return
    # Some fonts hang their J below the line. Only the Q's tail may go there.
    foot = 0 if text == "Q" else bounds.bottom()
    tall = height / (foot - bounds.top())
    wide = min(tall, widest / bounds.width())
    placed = QTransform(
        wide, 0, 0, tall, x - bounds.center().x() * wide, y + height / 2 - foot * tall
    )
    painter.fillPath(placed.map(outline), ink)


@cache
def _outline(text: str) -> QPainterPath:
    outline = QPainterPath()
    outline.addText(0, 0, theme.font(100, bold=True), text)
    return outline
