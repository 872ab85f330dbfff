"""The five large cards. They always show the true state: turning them over is only a picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from trainer.gui import theme
from trainer.gui.widgets.card_art import ASPECT, paint_card
from trainer.gui.widgets.painting import CENTRE, paint_box, paint_key, paint_text
from trainer.rules.cards import HAND_SIZE, Card, Deck, card_words

_STAGGER, _RING = 0.3, 5


@dataclass(frozen=True, slots=True)
class Face:
    """What one place on the table shows."""

    card: Card | None = None
    deck: Deck = Deck()  # noqa: RUF009  (a Deck is frozen)
    held: bool = False
    best: bool = False
    #: The key that holds it, while it can be held.
    key: str = ""


def _tag_height(height: float) -> float:
    return min(max(height * 0.1, 22), 36)


class CardButton(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setProperty("passes_enter", True)
        self.face = Face()
        #: From 0 (face down) to 1 (face up).
        self.turned = 1.0
        self.setAccessibleName("Face-down card")

    def show_face(self, face: Face) -> None:
        if face != self.face:
            self.face = face
            self.setChecked(face.held)
            wild = face.card is not None and face.deck.is_wild(face.card)
            states = {"wild": wild, "held": face.held, "in the best hold": face.best}
            name = "Face-down card" if face.card is None else card_words(face.card).capitalize()
            self.setAccessibleName(", ".join([name, *(s for s, on in states.items() if on)]))
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if face.key else Qt.CursorShape.ArrowCursor
            )
            self.update()

    def nextCheckState(self) -> None:
        """The table decides what is held."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not self.face.key:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        face, tag = self.face, _tag_height(self.height())
        box = QRectF(self.rect()).adjusted(_RING, tag + _RING, -_RING, -tag - _RING)
        pill = QRectF(box.center().x() - tag * 1.9, 0, tag * 3.8, tag - 2)
        with QPainter(self) as painter:
            if face.held:
                paint_box(painter, pill, tag / 2 - 1, theme.colour("gold"))
                paint_text(
                    painter, pill, "HELD", theme.colour("on_gold"), tag * 0.56, CENTRE, bold=True
                )
            elif face.key:
                cap = pill.adjusted(tag * 1.35, 0, -tag * 1.35, 0)
                paint_key(painter, cap, face.key, theme.colour("muted"))
            if face.best:
                pill.moveBottom(self.height())
                good = theme.colour("good")
                paint_box(painter, pill, tag / 2 - 1, theme.colour("panel"), good, 1.5)
                paint_text(painter, pill, "★ BEST", good, tag * 0.52, CENTRE, bold=True)
            if face.held or self.hasFocus():
                ring = theme.colour("info" if self.hasFocus() else "gold")
                around = box.adjusted(-_RING, -_RING, _RING, _RING)
                paint_box(painter, around, box.width() * 0.07 + 3, None, ring, 3)
            if self.turned < 1:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.translate(box.center().x(), 0)
                painter.scale(max(abs(2 * self.turned - 1), 0.02), 1)
                painter.translate(-box.center().x(), 0)
            paint_card(painter, box, face.card if self.turned >= 0.5 else None, face.deck)


class CardRow(QWidget):
    toggled = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(150)
        self.cards = [CardButton(self) for _ in range(HAND_SIZE)]
        for place, card in enumerate(self.cards):
            card.clicked.connect(lambda _checked, place=place: self.toggled.emit(place))
        self._turning: list[CardButton] = []
        self._animation = QVariantAnimation(self)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.valueChanged.connect(self._turn)

    def show_faces(self, faces: Sequence[Face]) -> None:
        for card, face in zip(self.cards, faces, strict=True):
            card.show_face(face)

    def turn_over(self, places: Sequence[int], each_ms: int) -> None:
        """Turn these cards face up, one after another. Any earlier turning ends at once."""
        self._animation.stop()
        self._turn(1.0)
        self._turning = [self.cards[place] for place in places] if each_ms else []
        if self._turning:
            self._animation.setDuration(round(each_ms * self._span()))
            self._animation.start()
            self._turn(0.0)

    def _span(self) -> float:
        return 1 + _STAGGER * (len(self._turning) - 1)

    def _turn(self, progress: float) -> None:
        for order, card in enumerate(self._turning):
            turned = min(max(progress * self._span() - order * _STAGGER, 0.0), 1.0)
            card.turned = 1.0 if progress >= 1 else turned
            card.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        extra = 2 * (_tag_height(self.height()) + _RING)
        width = int(min((self.height() - extra) * ASPECT + 2 * _RING, self.width() / HAND_SIZE - 4))
        height = round((width - 2 * _RING) / ASPECT + extra)
        pitch = min((self.width() - width) / (HAND_SIZE - 1), width * 1.18)
        for place, card in enumerate(self.cards):
            left = (self.width() - width) / 2 + (place - 2) * pitch
            card.setGeometry(round(left), (self.height() - height) // 2, width, height)
