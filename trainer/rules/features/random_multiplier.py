"""Super Times Pay and Hot Roll: a larger bet buys the chance of a multiplier on each deal."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from trainer.errors import InputError
from trainer.rules.features import entries
from trainer.rules.features.base import FEATURE_COLUMN, Display, Feature, Showing, State

if TYPE_CHECKING:
    from trainer.rules.paytable import Paytable
    from trainer.rules.spot import Spot

_MAX_BET = 100


@dataclass(frozen=True)
class RandomMultiplier(Feature):
    """A state is the multiplier that covers all the deal's hands. With none it is empty."""

    key, name, options = "random_multiplier", "Random multiplier", ("multipliers",)
    summary = "At the full bet, a deal now and then has all its wins multiplied."

    coins: int
    #: That a deal has a multiplier.
    chance: Fraction
    #: Each multiplier, rising, and how often it is the one.
    weights: tuple[tuple[int, Fraction], ...]

    @classmethod
    def read(cls, table: Mapping[str, Any]) -> RandomMultiplier:
        entries.table(cls.key, table, "coins", "chance", "weights")
        entry, weights = f"{cls.key}.weights", dict[int, Fraction]()
        for key, weight in entries.table(entry, table["weights"]).items():
            times = entries.whole(f"A multiplier in {entry}", key, 1, entries.MAX_MULTIPLIER)
            if times in weights:
                raise InputError(f"{entry}.{times} is listed twice.")
            weights[times] = entries.amount(f"{entry}.{times}", weight)
        if not any(weights.values()):
            raise InputError(f"{entry} are all 0, so no multiplier could come up.")
        return cls(
            entries.whole(f"{cls.key}.coins", table["coins"], FEATURE_COLUMN, _MAX_BET),
            entries.chance(f"{cls.key}.chance", table["chance"]),
            tuple(sorted(weights.items())),
        )

    def written(self, game: Paytable) -> dict[str, Any]:
        weights = {str(times): weight for times, weight in self.weights}
        return {"coins": self.coins, "chance": self.chance, "weights": weights}

    @property
    def bet(self) -> int:
        return self.coins

    def state(self, coins: int, hands: int, showing: Showing) -> State:
        given, known = set(showing.multipliers) - {1}, [times for times, _ in self.weights]
        if len(set(showing.multipliers)) > 1:
            raise InputError("One multiplier covers all the hands of a deal in this game.")
        if given and coins != self.coins:
            raise InputError(f"This game has multipliers only on a bet of {self.coins} coins.")
        if not given <= set(known):
            listed = ", ".join(map(str, known))
            raise InputError(f"This game's multipliers are {listed}, not {given.pop()}.")
        return tuple(given)

    def showing(self, spot: Spot) -> Showing:
        return Showing(spot.state)

    def lucks(self, spot: Spot) -> dict[State, Fraction]:
        chance = self.chance * (spot.coins == self.coins)
        share = chance / sum(weight for _, weight in self.weights)
        found: dict[State, Fraction] = {(times,): share * weight for times, weight in self.weights}
        found = {(): 1 - chance + found.pop((1,), 0)} | found
        return {state: chance for state, chance in found.items() if chance}

    def multipliers(self, spot: Spot, hands: int) -> tuple[int, ...]:
        return (spot.state or (1,)) * hands

    def describe(self, spot: Spot) -> str:
        return f"a multiplier of {spot.state[0]}" if spot.state else ""

    def display(self, spot: Spot) -> Display:
        return Display(banner=f"{spot.state[0]}× pay" if spot.state else "")
