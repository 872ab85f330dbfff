"""What is being solved."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from trainer.errors import InputError, InputTypeError, quoted
from trainer.figures import counted, either
from trainer.rules.cards import Deck, Hand
from trainer.rules.features import STATE_FIELDS
from trainer.rules.features.base import (
    MULTIPLIERS,
    PLAIN,
    Feature,
    FieldType,
    Shown,
    State,
)
from trainer.rules.paytable import MAX_NAME_LENGTH, Paytable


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
        shown: Shown | None = None,
    ) -> "Spot":
        """From what a player gives. Raises InputError if the game has no such thing."""
        feature = game.feature
        coins = game.bets[-1] if coins is None else coins
        game.column(coins)
        coins = int(coins)
        shown = read_state(shown or {})
        for field in map(STATE_FIELDS.__getitem__, shown):
            if field not in feature.state_fields:
                raise InputError(f"{quoted(game.name)} has no {field.noun}.")
        if hands is None:
            listed = len(shown.get(MULTIPLIERS.name, ()))
            hands = listed if listed > 1 and listed in feature.hand_counts else feature.usual_hands
        if hands not in feature.hand_counts:
            raise InputError(
                f"{quoted(game.name)} is played {either(feature.hand_counts, 'hand')} at once, "
                f"not {hands}."
            )
        return cls(game, coins, feature.state(coins, hands, shown))

    def in_state(self, state: State) -> "Spot":
        return Spot(self.game, self.coins, state)

    def after_deal(self, deal: Hand) -> "Spot":
        """The same, once these cards have had their effect on the state."""
        state = self.game.feature.after_deal(self, deal)
        return self if state == self.state else self.in_state(state)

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
        """What the player can expect an average hand's win to be multiplied by."""
        return self.feature.expected_multiplier(self)

    @property
    def title(self) -> str:
        """The game, the bet and the state: "Multi-Strike Jacks 9/6, 5 coins, level 2"."""
        parts = (self.game.name, counted(self.coins, "coin"), self.feature.describe(self))
        return ", ".join(filter(None, parts))


def read_state(given: Shown) -> dict[str, Any]:
    """The fields that are set, from what was typed or passed. Raises InputError for a bad one."""
    shown: dict[str, Any] = {}
    for name, value in given.items():
        if name not in STATE_FIELDS:
            raise InputTypeError(f"{name} is not something that a machine shows.")
        if value is None:
            continue
        if STATE_FIELDS[name].type is FieldType.STAGE:
            shown[name] = whole_number(name, value)
        elif STATE_FIELDS[name].type is FieldType.NUMBERS:
            if numbers := read_multipliers(value):
                shown[name] = numbers
        elif value:
            shown[name] = True
    return shown


def whole_number(name: str, value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputTypeError(f"{name} is a whole number, not {value!r}.")
    return int(value)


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
