"""What every feature is asked. The answers given here are those of a plain game."""

from __future__ import annotations

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from trainer.rules.paytable import Paytable
    from trainer.rules.spot import Spot

#: All that a game shows besides its cards when the player holds. Only its feature reads it.
State: TypeAlias = tuple[int, ...]
#: The bet that turns a feature on is paid from the column of this one.
FEATURE_COLUMN = 5
MAX_HANDS = 100


class Showing(NamedTuple):
    """A state as a player gives it. The fields are named as the options and keywords are."""

    multipliers: tuple[int, ...] = ()
    strike: int | None = None
    free_ride: bool = False


class Display(NamedTuple):
    """What a machine would show. Whatever is empty is not drawn."""

    #: Beside each hand, its own multiplier.
    multipliers: tuple[int, ...] = ()
    #: A row of cards for each level, lowest first, with its multiplier; and the row in play.
    levels: tuple[int, ...] = ()
    level: int = 0
    #: The luck of this deal.
    banner: str = ""
    #: On the glass, the multiplier that each line earns.
    awards: tuple[int, ...] = ()


@dataclass(frozen=True)
class Feature:
    """Amounts are in coins on one hand, except what `settle` pays."""

    #: Its table in a paytable file, and its name for players.
    key: ClassVar[str] = ""
    name: ClassVar[str] = ""
    #: What it does, for a player who has never met it.
    summary: ClassVar[str] = ""
    #: The fields of `Showing` that it takes.
    options: ClassVar[tuple[str, ...]] = ()
    #: Whether one deal leaves anything for the next.
    carries: ClassVar[bool] = False
    #: What players call a stage, and whether neighbouring stages may share a chart.
    stage_name: ClassVar[str] = ""
    stages_share_charts: ClassVar[bool] = False
    #: How a player finds the chart to use.
    stage_help: ClassVar[str] = ""

    @classmethod
    def read(cls, table: Mapping[str, Any]) -> Feature:
        """From its table in a file. Raises InputError, naming the entry that is wrong."""
        return cls()

    def written(self, game: Paytable) -> dict[str, Any]:
        """The table that `read` takes."""
        return {}

    def check(self, game: Paytable) -> None:
        """Raise InputError if it does not fit the game's lines."""

    @property
    def bet(self) -> int | None:
        """The bet that turns it on, if it has one of its own."""
        return None

    @property
    def hand_counts(self) -> Sequence[int]:
        """How many hands a deal may be played as, rising."""
        return range(1, MAX_HANDS + 1)

    @property
    def usual_hands(self) -> int:
        return 1

    def state(self, coins: int, hands: int, showing: Showing) -> State:
        """Raises InputError if the machine cannot show this."""
        return ()

    def showing(self, spot: Spot) -> Showing:
        return Showing()

    def hands(self, spot: Spot) -> int | None:
        """The number of hands, where the state or the rules fix it."""
        return None

    def kept_under(self, spot: Spot) -> str:
        """What a game carries waits, under this name, for the player to come back to it."""
        return f"{spot.coins} coins"

    def wager(self, coins: int) -> int:
        """What every value and return is a share of."""
        return coins

    def cost(self, spot: Spot) -> int:
        """What this deal takes from the credits."""
        return spot.coins

    def lucks(self, spot: Spot) -> dict[State, Fraction]:
        """The states that dealing can turn a carried state into, with their chances."""
        return {spot.state: Fraction(1)}

    def luck(self, spot: Spot, rng: random.Random) -> State:
        """Deal one of `lucks`. Where there is no choice, `rng` is left as it was."""
        states, chances = zip(*self.lucks(spot).items(), strict=True)
        state: State = rng.choices(states, chances)[0] if states[1:] else states[0]
        return state

    def multipliers(self, spot: Spot, hands: int) -> tuple[int, ...]:
        """What each hand's win is multiplied by."""
        return (1,) * hands

    def carry(self, spot: Spot, outcomes: Sequence[int]) -> State:
        """What the next deal starts from, when the hands end on these lines."""
        return ()

    def settle(self, spot: Spot, outcomes: Sequence[int]) -> tuple[Fraction, State]:
        """The coins that all the hands pay, and what is carried."""
        times = dict.fromkeys(outcomes, 0)
        for outcome, multiplier in zip(
            outcomes, self.multipliers(spot, len(outcomes)), strict=True
        ):
            times[outcome] += multiplier
        wins = (spot.game.pay(outcome, spot.coins) * count for outcome, count in times.items())
        return sum(wins, Fraction()), self.carry(spot, outcomes)

    def stage(self, spot: Spot) -> int:
        """The one number that best play depends on; 0 where no state changes a hold."""
        return 0

    def stages(self, spot: Spot) -> dict[int, Spot]:
        """A spot for every stage at this bet and number of hands, rising."""
        return {0: spot.opening}

    def describe(self, spot: Spot) -> str:
        """The state in a player's words, in lower case. Empty if there is nothing to tell."""
        return ""

    def display(self, spot: Spot) -> Display:
        return Display()


PLAIN = Feature()
