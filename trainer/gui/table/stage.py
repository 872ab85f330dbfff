"""The machine's screen: the glass, every hand, and a HOLD button under each card."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from trainer.gui.keys import HOLD_ACTIONS, Action
from trainer.gui.table.buttons import MachineButton
from trainer.gui.table.card_row import CardRow, Face
from trainer.gui.table.glass import Glass
from trainer.gui.table.other_hands import MainCaption, OtherHands
from trainer.gui.table.scene import Scene
from trainer.gui.table.seating import RING_PX, Shape, seat
from trainer.gui.table.verdict_bar import ResultLine
from trainer.gui.table.wins import WinSign
from trainer.gui.workers.runner import Runner
from trainer.rules.cards import HAND_SIZE
from trainer.rules.paytable import Paytable


class Stage(QWidget):
    toggled = Signal(int)

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.setMinimumSize(600, 264)
        self.others = OtherHands(self)
        self.glass, self.result = Glass(runner, self), ResultLine(self)
        self.card_row, self.win_sign = CardRow(self, self.toggled.emit), WinSign(self)
        self.caption = MainCaption(self)
        self.holds = [
            MachineButton("Hold", partial(self.toggled.emit, n)) for n in range(HAND_SIZE)
        ]
        for number, hold in enumerate(self.holds, 1):
            hold.setParent(self)
            hold.setCheckable(True)
            hold.setAccessibleName(f"Hold card {number}")
            hold.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Tab stops at the card itself.
        self._shape = Shape(1, 0, has_badges=False, is_tower=False, lines=0)

    def show_scene(self, scene: Scene, game: Paytable) -> None:
        self.others.show_seats(scene.seats, scene.main, game.deck)
        is_one_of_many = len(scene.seats) > 1 and not scene.is_tower
        self.caption.show_win(scene.seats[scene.main].win if is_one_of_many else "")
        shape = Shape(
            len(scene.seats), scene.main, scene.has_badges, scene.is_tower, len(game.lines)
        )
        if shape != self._shape:
            self._shape = shape
            self._arrange()

    def show_faces(self, faces: Sequence[Face], keys: Mapping[Action, str]) -> None:
        self.card_row.show_faces(faces)
        for hold, face, action in zip(self.holds, faces, HOLD_ACTIONS, strict=True):
            hold.setEnabled(face.can_hold)
            hold.setChecked(face.held)
            hold.set_key(keys[action])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        seating = seat(self.size().expandedTo(self.minimumSize()), self._shape)
        self.glass.setGeometry(seating.glass)
        self.win_sign.setGeometry(seating.glass)
        self.result.setGeometry(seating.result)
        self.caption.setGeometry(seating.places[self._shape.main].caption)
        self.others.places = seating.places
        self.others.setGeometry(self.rect())
        self.others.update()
        for number, (card, hold) in enumerate(zip(self.card_row.cards, self.holds, strict=True)):
            box = seating.places[self._shape.main].card(number)
            card.tag_px = seating.tag_px
            card.setGeometry(box.adjusted(-RING_PX, -card.tag_px - RING_PX, RING_PX, RING_PX))
            hold.setGeometry(seating.holds.card(number))
