"""What is being solved."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from trainer.errors import InputError, quoted
from trainer.figures import counted, either
from trainer.rules.cards import Deck
from trainer.rules.features.base import PLAIN, Feature, Showing, State
from trainer.rules.paytable import MAX_NAME_LENGTH, Paytable

_OPTION_WORDS = {"multipliers": "multipliers", "strike": "strike levels", "free_ride": "free ride"}


class Spot(NamedTuple):
    """A game at one bet, in one state. With no state, it is as the game opens."""

    game: Paytable
    coins: int
    state: State = ()

    @classmethod
    def of(
        cls,
        game: Paytable,
        coins: int | None = None,
        hands: int | None = None,
        showing: Showing = Showing(),  # noqa: B008 - it cannot change.
    ) -> "Spot":
        """From what a player gives. Raises InputError if the game has no such thing."""
        feature = game.feature
        coins = game.bets[-1] if coins is None else coins
        game.column(coins)
        coins = int(coins)
        for option, value, unset in zip(Showing._fields, showing, Showing(), strict=True):
            if value != unset and option not in feature.options:
                raise InputError(f"{quoted(game.name)} has no {_OPTION_WORDS[option]}.")
        if hands is None:
            listed = len(showing.multipliers)
            hands = listed if listed > 1 and listed in feature.hand_counts else feature.usual_hands
        if hands not in feature.hand_counts:
            raise InputError(
                f"{quoted(game.name)} is played {either(feature.hand_counts, 'hand')} at once, "
                f"not {hands}."
            )
        return cls(game, coins, feature.state(coins, hands, showing))

    @property
    def deck(self) -> Deck:
        return self.game.deck

    @property
    def feature(self) -> Feature:
        return self.game.feature

    @property
    def opening(self) -> "Spot":
        """The same game, bet and hands, with nothing carried and no luck."""
        return Spot.of(self.game, self.coins, self.feature.hands(self))

    @property
    def plain(self) -> "Spot":
        """The same pays with no feature: the game of ordinary strategy."""
        game = self.game
        if game.feature == PLAIN:
            return self
        bare = replace(
            game, name=f"Plain {game.name}"[:MAX_NAME_LENGTH], id="", note="", feature=PLAIN
        )
        return Spot(bare, game.columns[game.column(self.coins)])

    @property
    def wager(self) -> int:
        """The coins, on one hand, that every value and return is a share of."""
        return self.feature.wager(self.coins)

    @property
    def multiplier(self) -> Fraction:
        """The mean of what the hands' wins are multiplied by."""
        each = self.feature.multipliers(self, self.feature.hands(self) or 1)
        return Fraction(sum(each), len(each))

    @property
    def title(self) -> str:
        """The game, the bet and the state: "Multi-Strike Jacks 9/6, 5 coins, level 2"."""
        parts = (self.game.name, counted(self.coins, "coin"), self.feature.describe(self))
        return ", ".join(filter(None, parts))


def read_multipliers(given: str | int | Sequence[int]) -> tuple[int, ...]:
    """From `12,1,3`, `12x 1x 3x`, a list, or one number."""
    text = (
        ",".join(map(str, given))
        if isinstance(given, Iterable) and not isinstance(given, str)
        else str(given)
    )
    numbers = re.findall(r"[^\s,;+]+", re.sub(r"(?<=\d)[xX×]", " ", text))
    if not all(re.fullmatch(r"[0-9]{1,6}", number) for number in numbers):
        raise InputError(
            f"Multipliers are whole numbers, such as 12,1,3, or their sum; not {quoted(text)}."
        )
    return tuple(map(int, numbers))
