"""The kinds of a deal's holds, quickly and without the solver: each shape of hold is named once."""

from functools import lru_cache

from trainer.rules.cards import HOLDS, Hand, Hold, held_cards, rank_of, suit_of
from trainer.rules.paytable import Paytable
from trainer.strategy.hold_kind import HoldKind
from trainer.strategy.holds import has_quick_quads, lowest_paying_pair, name_hold, royals_in_reach

_SHAPE_BITS = 48


class KindNamer:
    """A hold's *shape* is a count of each rank, and whether its natural cards share a suit."""

    def __init__(self, game: Paytable) -> None:
        self.game, deck = game, game.deck
        self._royals = game.special_royals
        self._known: dict[int, HoldKind] = {}
        self._codes = [
            (2 << 3 * rank_of(card), 0 if deck.is_wild(card) else 1 << suit_of(card))
            for card in range(deck.size)
        ]

    def kind(self, deal: Hand, hold: Hold) -> HoldKind:
        """The same as `name_hold(...).kind`."""
        bag = suits = 0
        for card in held_cards(deal, hold):
            rank, suit = self._codes[card]
            bag, suits = bag + rank, suits | suit
        shape = bag + (suits & suits - 1 == 0)
        if royals := self._royals:
            shape |= royals_in_reach(deal, hold, royals) << _SHAPE_BITS
        if shape not in self._known:
            self._known[shape] = name_hold(deal, hold, self.game).kind
        return self._known[shape]

    def kinds(self, deal: Hand) -> list[HoldKind]:
        """The kind of each of the 32 holds."""
        if self._royals:
            return [self.kind(deal, hold) for hold in HOLDS]
        bags, suits = [0], [0]
        for card in deal:
            rank, suit = self._codes[card]
            bags += [held + rank for held in bags]
            suits += [held | suit for held in suits]
        known = self._known.get
        return [
            known(bag + (held & held - 1 == 0)) or self.kind(deal, hold)
            for hold, bag, held in zip(HOLDS, bags, suits, strict=True)
        ]


_namers: dict[object, KindNamer] = {}


@lru_cache(maxsize=128)
def kind_namer(game: Paytable) -> KindNamer:
    """One namer serves all the games whose holds have the same names."""
    naming = game.deck, lowest_paying_pair(game), has_quick_quads(game), game.special_royals
    return _namers.setdefault(naming, KindNamer(game))
