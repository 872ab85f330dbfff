"""What other places may ask of Play."""

from typing import Protocol

from trainer.rules.cards import Hand
from trainer.rules.spot import Spot


class PlayLink(Protocol):
    def deal_hand(self, cards: Hand, spot: Spot | None = None) -> None: ...
