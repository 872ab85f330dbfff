"""Where the glass and each hand go. It is all arithmetic, with no widget in it."""

from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize

from trainer.gui.widgets.card_art import ASPECT
from trainer.rules.cards import HAND_SIZE

#: Up to this many hands stand in one column, card over card; up to this many have their wins named.
_STACKED, _NAMED = 5, 10
#: The room around a main card for its ring.
RING_PX = 4
_GAP_PX = 6
#: Among several hands, a card may be this much of a square.
_SQUAT = 0.86


class Shape(NamedTuple):
    """All that the seating depends on, besides the room."""

    hands: int
    #: The hand whose cards are held, from the bottom.
    main: int
    has_badges: bool
    #: Whether the hands are one column however many they are.
    is_tower: bool
    lines: int


class Place(NamedTuple):
    """One hand's room: its first card, the step to the next, its multipliers and its win."""

    first: QRect
    pitch: int
    gutter: QRect
    caption: QRect

    def card(self, number: int) -> QRect:
        return self.first.translated(number * self.pitch, 0)

    @property
    def cards(self) -> QRect:
        return self.first.united(self.card(HAND_SIZE - 1))


class Seating(NamedTuple):
    glass: QRect
    result: QRect
    #: From the bottom up.
    places: list[Place]
    #: The height of the HELD tags over the main hand.
    tag_px: int
    holds: Place


def seat(size: QSize, shape: Shape) -> Seating:
    """One hand has the glass over it, and several have it on their left."""
    hands, unit = shape.hands, max(0.88, (size.height() / 400) ** 0.7)
    tag, strip = round(18 * unit), round(27 * unit)
    area, glass = (QRect(0, 0, size.width(), size.height()) for _ in range(2))
    if hands == 1:
        shared = area.height() - tag - 2 * strip - RING_PX - _GAP_PX
        tallest = area.width() / (6.6 if shape.has_badges else 5.4) / ASPECT
        glass.setHeight(
            round(shared - min(tallest, shared * (0.52 if shared > 26 * shape.lines else 0.45)))
        )
        area.setTop(glass.bottom() + 1)
    else:
        glass.setWidth(round(max(190, area.width() * (0.28 if hands <= _NAMED else 0.22))))
        area.setLeft(glass.right() + 2 * _GAP_PX)
    result = QRect(area.x(), area.y(), area.width(), strip)
    area.adjust(RING_PX, strip, -RING_PX, -strip - RING_PX - _GAP_PX)

    stacked = shape.is_tower or hands <= _STACKED
    for_cards = area.height() - tag - _GAP_PX * (hands - 1) * stacked
    share = 1 / hands if hands < _STACKED else 0.3 if hands <= _NAMED else 0.24
    gutter = round(area.width() * (0.13 if hands > 1 else 0.1)) * shape.has_badges
    widest = (area.width() - gutter) / (HAND_SIZE + 0.4)
    height = int(min(for_cards * share, widest / ASPECT))
    width = int(min(height * (ASPECT if hands == 1 else _SQUAT), widest))
    pitch = int(min(width * 1.25, (area.width() - gutter - width) / (HAND_SIZE - 1)))
    span = (HAND_SIZE - 1) * pitch + width
    left = area.x() + max(gutter, (area.width() - span + gutter * (hands > 1)) // 2)

    def in_line(top: int, tall: int) -> Place:
        bar = round(8 + tall / 9)
        caption = QRect(left + pitch, top + tall - bar + 4, span - 2 * pitch, bar)
        badges = QRect(left - gutter, top, gutter - 2 * RING_PX, tall)
        return Place(QRect(left, top, width, tall), pitch, badges, caption)

    places, bottom = [], area.bottom() + 1
    holds = in_line(bottom + RING_PX + _GAP_PX, strip)
    for number in range(hands if stacked else 1):
        is_main = number == shape.main
        tall = height if is_main else min(height, (for_cards - height) // (hands - 1))
        places.append(in_line(bottom - tall, tall))
        bottom -= tall + _GAP_PX + tag * is_main
    if not stacked:
        room = QRect(area.x(), area.y(), area.width(), bottom - area.y())
        if hands <= _NAMED and span + gutter > 0.8 * area.width():
            room.setLeft(left - gutter)
            room.setRight(left + span - 1)
        places += _grid(room, hands - 1, has_badges=shape.has_badges)
    return Seating(glass, result, places, tag, holds)


def _grid(room: QRect, hands: int, *, has_badges: bool) -> list[Place]:
    """As many columns as make the cards largest. The outer ones meet the room's edges."""
    is_named = hands < _NAMED
    gap = max(4, room.width() // (36 if is_named and not has_badges else 100))
    bar = max(12, room.height() // 17) * is_named

    def card_size(columns: int) -> tuple[int, int]:
        pitch = int(((room.width() + gap) / columns - gap) / (HAND_SIZE + 1.1 * has_badges))
        return pitch, min(room.height() // ceil(hands / columns) - bar - 3, round(pitch * 1.7))

    full_rows = [n for n in range(2, hands) if hands % n == 0] or range(2, hands)
    columns = max(full_rows, key=lambda n: min(card_size(n)[0] / 0.8, card_size(n)[1]))
    pitch, height = card_size(columns)
    gutter, span = round(1.1 * pitch) * has_badges, HAND_SIZE * pitch - 1
    across, up = (
        (room.width() - gutter - span) / (columns - 1),
        room.height() // ceil(hands / columns),
    )
    places = []
    for number in range(hands):
        left = room.x() + round(number % columns * across) + gutter
        top = room.bottom() - height - bar - number // columns * up
        badges = QRect(left - gutter, top, gutter - 3, height + bar)
        caption = QRect(left, top + height, span, bar)
        places.append(Place(QRect(left, top, pitch - 1, height), pitch, badges, caption))
    return places
