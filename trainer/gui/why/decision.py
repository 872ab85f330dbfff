"""A deal and a choice."""

from typing import NamedTuple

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
