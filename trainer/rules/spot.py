"""What is being solved."""

from typing import NamedTuple, TypeAlias

from trainer.rules.cards import Deck
from trainer.rules.paytable import Paytable

#: What a game shows besides its cards when the player holds. Empty for a plain game.
State: TypeAlias = tuple[int, ...]


class Spot(NamedTuple):
    """A game at one bet, in one state."""

    game: Paytable
    coins: int
    state: State = ()

    @property
    def deck(self) -> Deck:
        return self.game.deck
