"""All that is drawn around the main cards: the other hands, their wins and the multipliers."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.table.scene import Seat
from trainer.gui.table.seating import Place
from trainer.gui.widgets.card_art import card_picture
from trainer.gui.widgets.painting import CENTRE, paint_box, paint_kept, paint_narrowed, paint_sign
from trainer.rules.cards import Card, Deck

_WIN_TINT, _BADGE_RED, _BADGE_INK = QColor("#ffe060"), QColor("#cc0808"), QColor("#ffee33")


class OtherHands(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.seats: Sequence[Seat] = (Seat(),)
        self.places: Sequence[Place] = ()
        self._main, self._deck = 0, Deck()

    def show_seats(self, seats: Sequence[Seat], main: int, deck: Deck) -> None:
        """The cards of the `main` seat are left to the card row."""
        if (seats, main, deck) != (self.seats, self._main, self._deck):
            self.seats, self._main, self._deck = seats, main, deck
            said = (f"Hand {n}: {seat}" for n, seat in enumerate(seats, 1) if str(seat))
            self.setAccessibleName("; ".join(said))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pictures: dict[Card | None, QPixmap] = {}
        with QPainter(self) as painter:
            for number, (seat, place) in enumerate(zip(self.seats, self.places, strict=True)):
                if seat.multiplier or seat.earned:
                    _paint_multipliers(painter, QRectF(place.gutter), seat, number == self._main)
                room = place.cards.adjusted(-2, -2, 2, 2).united(place.caption)
                if number != self._main and event.rect().intersects(room):
                    self._paint_hand(painter, place, seat, pictures)

    def _paint_hand(
        self, painter: QPainter, place: Place, seat: Seat, pictures: dict[Card | None, QPixmap]
    ) -> None:
        first, whole, bar = place.first, QRectF(place.cards), QRectF(place.caption)
        gold = theme.colour("gold")
        if seat.win and bar.isEmpty():
            painter.fillRect(whole.adjusted(-1, -1, 1, 1), gold)
        left, top, size, ratio = (
            first.x(),
            first.y(),
            QSizeF(first.size()),
            self.devicePixelRatioF(),
        )
        for number, card in enumerate(seat.cards):
            if card not in pictures:
                pictures[card] = card_picture(size, ratio, card, self._deck)
            painter.drawPixmap(left + number * place.pitch, top, pictures[card])
        if seat.win and bar.isEmpty():
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            painter.fillRect(whole, _WIN_TINT)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
        elif seat.win:
            paint_box(painter, whole.adjusted(-2, -2, 2, 2), 4, None, gold, 2)
            _paint_caption(painter, bar, seat.win)


class MainCaption(QWidget):
    """The main hand's win, which lies over the foot of its cards as the other hands' do."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.win = ""

    def show_win(self, win: str) -> None:
        if win != self.win:
            self.win = win
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.win:
            with QPainter(self) as painter:
                _paint_caption(painter, QRectF(self.rect()), self.win)


def _paint_caption(painter: QPainter, bar: QRectF, win: str) -> None:
    def draw(inner: QPainter, box: QRectF) -> None:
        paint_box(inner, box, 3, theme.colour("gold"))
        words, ink = box.adjusted(3, 0, -3, 0), theme.colour("on_gold")
        paint_narrowed(inner, words, win.upper(), ink, box.height() * 0.8, CENTRE)

    paint_kept(painter, bar, f"win {win}", draw)


def _paint_multipliers(painter: QPainter, gutter: QRectF, seat: Seat, is_main: bool) -> None:
    """Once a hand has earned one, it goes over the one in force, or before it on a low row."""
    box = QRectF(0, 0, gutter.width(), min(gutter.height(), gutter.width() * 1.7))
    box.moveCenter(gutter.center())
    earned, in_force = QRectF(box), QRectF(box)
    if box.height() > box.width() * 0.8:
        earned.setHeight(box.height() / 2 - 1)
        in_force.setTop(box.center().y() + 1)
    else:
        earned.setWidth(box.width() / 2 - 1)
        in_force.setLeft(box.center().x() + 1)
    if not seat.earned:
        in_force = QRectF(0, 0, box.width(), min(box.height(), box.width() * 0.9))
        in_force.moveCenter(box.center())
    if seat.multiplier:
        _paint_badge(painter, in_force, seat.label, seat.multiplier, is_main or not seat.label)
    if seat.earned:
        _paint_badge(painter, earned, "NEXT", seat.earned, False)


def _paint_badge(painter: QPainter, box: QRectF, label: str, figure: str, lit: bool) -> None:
    def draw(inner: QPainter, area: QRectF) -> None:
        fill, edge = (_BADGE_RED, "gold") if lit else (theme.colour("panel"), "edge")
        paint_box(
            inner, area, min(area.height(), area.width()) * 0.16, fill, theme.colour(edge), 1 + lit
        )
        area = area.adjusted(2, 1, -2, -1)
        ink = _BADGE_INK if lit else theme.colour("text")
        if label:
            over = QRectF(
                area.x(), area.y() + area.height() * 0.04, area.width(), area.height() * 0.34
            )
            paint_narrowed(inner, over, label.upper(), ink, max(8, over.height() * 0.75), CENTRE)
            area.setTop(over.bottom())
        paint_sign(inner, area, figure, ink, fill.darker(200) if lit else fill)

    paint_kept(painter, box, f"badge {label} {figure} {lit}", draw)
