"""A deal and a choice, and the way from any page to the dialogs about them."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.gui.context import AppContext
from trainer.gui.keys import Action
from trainer.practice.record import HandRecord
from trainer.practice.table import Round
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot


class Decision(NamedTuple):
    deal: Hand
    spot: Spot
    chosen: Hold | None

    @classmethod
    def of(cls, hand: Round | HandRecord) -> "Decision":
        return cls(hand.deal, hand.stake.spot, hand.chosen)

    @property
    def caption(self) -> str:
        return f"{self.spot.game.name}, {figures.counted(self.spot.coins, 'coin')}"


def look_into(decision: Decision, action: Action, context: AppContext, parent: QWidget) -> None:
    """Open Why or all 32 holds, if the action is one of those. Either gives the answer away."""
    from trainer.gui.why.dialog import WhyDialog
    from trainer.gui.why.holds_dialog import HoldsDialog

    if dialog := {Action.WHY: WhyDialog, Action.ALL_HOLDS: HoldsDialog}.get(action):
        context.answer_shown.emit(decision.deal)
        dialog(context, parent, decision).open()
