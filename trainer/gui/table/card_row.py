"""The five large cards. They always show the true state: turning them over is only a picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.table.buttons import TableButton
from trainer.gui.table.seating import RING_PX
from trainer.gui.widgets.card_art import paint_card
from trainer.gui.widgets.painting import CENTRE, paint_box, paint_narrowed
from trainer.rules.cards import HAND_SIZE, Card, Deck, card_words

_STAGGER = 0.3


@dataclass(frozen=True, slots=True)
class Face:
    """What one place on the table shows."""

    card: Card | None = None
    deck: Deck = Deck()  # noqa: RUF009  (a Deck is frozen)
    held: bool = False
    can_hold: bool = False
    #: This card is in the best hold.
    best: bool = False
    #: What went wrong in this place, once it has been drawn to.
    mistake: str = ""

    @property
    def tag(self) -> str:
        if self.mistake:
            return f"✕ {self.mistake.upper()}"
        if self.best:
            return "★ HELD" if self.held else "★ BEST"
        return "HELD" if self.held else ""


class CardButton(TableButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__()
        self.setParent(parent)
        self.setCheckable(True)
        self.setProperty("passes_enter", True)
        self.face, self.tag_px, self.takes_space = Face(), 0, False
        #: From 0 (face down) to 1 (face up).
        self.turned = 1.0
        self.setAccessibleName("Face-down card")

    def show_face(self, face: Face) -> None:
        if face != self.face:
            self.face, self.takes_space = face, face.can_hold
            self.setChecked(face.held)
            wild = face.card is not None and face.deck.is_wild(face.card)
            states = {"wild": wild, "held": face.held, "in the best hold": face.best}
            name = "Face-down card" if face.card is None else card_words(face.card).capitalize()
            said = [name, *(state for state, on in states.items() if on), face.mistake]
            self.setAccessibleName(", ".join(filter(None, said)))
            shapes = Qt.CursorShape
            self.setCursor(shapes.PointingHandCursor if face.can_hold else shapes.ArrowCursor)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        face, tag = self.face, self.tag_px
        box = QRectF(self.rect()).adjusted(RING_PX, tag + RING_PX, -RING_PX, -RING_PX)
        with QPainter(self) as painter:
            self._paint_tag(painter, QRectF(0, 0, self.width(), tag - 1))
            if self.hasFocus() or face.held:
                ring = theme.colour("info" if self.hasFocus() else "gold")
                around = box.adjusted(-RING_PX, -RING_PX, RING_PX, RING_PX)
                paint_box(painter, around, box.width() * 0.07 + 3, None, ring, 3)
            if self.turned < 1:
                painter.translate(box.center().x(), 0)
                painter.scale(max(abs(2 * self.turned - 1), 0.02), 1)
                painter.translate(-box.center().x(), 0)
            paint_card(painter, box, face.card if self.turned >= 0.5 else None, face.deck)

    def _paint_tag(self, painter: QPainter, box: QRectF) -> None:
        """Over the card, where it can hide no rank or suit. What is amiss gets a plate."""
        face, size = self.face, box.height() * 0.9
        ink = theme.colour("good" if face.best else "text" if theme.look.is_casino else "accent")
        if face.mistake or (face.best and not face.held):
            paint_box(
                painter, box, box.height() / 4, theme.colour("bad" if face.mistake else "good")
            )
            box, size, ink = box.adjusted(3, 0, -3, 0), size * 0.8, theme.colour("panel")
        paint_narrowed(painter, box, face.tag, ink, size, CENTRE)


class CardRow(QVariantAnimation):
    """The cards, and their turning over. Whoever owns them says where they go."""

    def __init__(self, parent: QWidget, toggle: Callable[[int], object]) -> None:
        super().__init__(parent)
        self.cards = [CardButton(parent) for _ in range(HAND_SIZE)]
        for place, card in enumerate(self.cards):
            card.clicked.connect(lambda _checked, place=place: toggle(place))
        self._turning: list[CardButton] = []
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.valueChanged.connect(self._turn)

    def show_faces(self, faces: Sequence[Face]) -> None:
        for card, face in zip(self.cards, faces, strict=True):
            card.show_face(face)

    def turn_over(self, places: Sequence[int], each_ms: int) -> None:
        """Turn these cards face up, one after another. Any earlier turning ends at once."""
        self.stop()
        self._turn(1.0)
        self._turning = [self.cards[place] for place in places] if each_ms else []
        if self._turning:
            self.setDuration(round(each_ms * self._span()))
            self.start()
            self._turn(0.0)

    def _span(self) -> float:
        return 1 + _STAGGER * (len(self._turning) - 1)

    def _turn(self, progress: float) -> None:
        for order, card in enumerate(self._turning):
            turned = min(max(progress * self._span() - order * _STAGGER, 0.0), 1.0)
            card.turned = 1.0 if progress >= 1 else turned
            card.update()
