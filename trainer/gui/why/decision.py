"""A deal and a choice."""

from typing import NamedTuple

from trainer.figures import MICROS_PER_CENT
from trainer.practice.record import HandRecord
from trainer.practice.round import Round
from trainer.rules.cards import Hand, Hold
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot


class Decision(NamedTuple):
    deal: Hand
    spot: Spot
    chosen: Hold | None
    #: What the deal bet, if it was played.
    wager_micros: int | None = None

    @classmethod
    def of(cls, hand: Round | HandRecord) -> "Decision":
        return cls(hand.deal, hand.stake.visible.spot, hand.chosen, hand.stake.wager_micros)

    def bet_micros(self, machine: Machine) -> int:
        """A hand that was only looked up is priced at the machine's denomination and hands."""
        hands = self.spot.feature.hands(self.spot) or machine.hands
        coins = self.spot.wager * hands
        return self.wager_micros or coins * machine.denomination_cents * MICROS_PER_CENT
