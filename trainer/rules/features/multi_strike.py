"""Multi-Strike: a paying hand, or a free ride, climbs to a level that pays more."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Self

from trainer.errors import InputError
from trainer.rules.features import entries
from trainer.rules.features.base import (
    Display,
    Feature,
    FieldType,
    P,
    Pays,
    Position,
    Shown,
    State,
    StateField,
)

_MAX_LEVELS = 10


@dataclass(frozen=True)
class MultiStrike(Feature):
    """A state is the level, from 1, and 1 for a free ride. A new game's is empty."""

    key, name, carries = "multi_strike", "Multi-Strike", True
    state_fields = (
        StateField(
            "strike", FieldType.STAGE, "Level", "strike levels", "The Multi-Strike level [1]."
        ),
        StateField(
            "free_ride", FieldType.YES_OR_NO, "Free ride", "free ride", "A free ride is showing."
        ),
    )
    captions: ClassVar = {
        "levels": ("Levels", "What each level multiplies its pays by."),
        "free_rides": ("Free rides", "The chance of a free ride on each level but the last."),
    }
    summary = "You pay for every level at once. A win takes you up one, where the pays are larger."
    stage_name = "level"
    stage_help = "With a free ride showing, play the last level’s chart."

    #: What each level multiplies its pays by.
    levels: tuple[int, ...]
    #: The chance of a free ride on each level but the last.
    free_rides: tuple[Fraction, ...]

    @classmethod
    def read(cls, table: Mapping[str, Any]) -> Self:
        entries.table(cls.key, table, "levels", "free_rides")
        levels, rides = (
            entries.listed(f"{cls.key}.{key}", table[key]) for key in ("levels", "free_rides")
        )
        if not 1 <= len(levels) <= _MAX_LEVELS:
            raise InputError(f"{cls.key}.levels has 1 to {_MAX_LEVELS} levels, not {len(levels)}.")
        if len(rides) != len(levels) - 1:
            raise InputError(
                f"{cls.key}.free_rides needs a chance for each of the levels but the last: "
                f"{len(levels) - 1}, not {len(rides)}."
            )
        top = entries.MAX_MULTIPLIER
        return cls(
            tuple(entries.whole(f"Each of {cls.key}.levels", level, 1, top) for level in levels),
            tuple(entries.chance(f"Each of {cls.key}.free_rides", ride) for ride in rides),
        )

    def written(self, game: Pays) -> dict[str, Any]:
        return {"levels": list(self.levels), "free_rides": list(self.free_rides)}

    def after_edit(self, table: dict[str, Any], key: str) -> dict[str, Any]:
        """A level that is added has no free ride."""
        count = len(table["levels"])
        rides = [*table["free_rides"], *[0] * count][: count - 1]
        return table | {"free_rides": rides} if key == "levels" else table

    @property
    def hand_counts(self) -> Sequence[int]:
        return (1,)

    def state(self, coins: int, hands: int, shown: Shown) -> State:
        level, free_ride = shown.get("strike", 1), shown.get("free_ride", False)
        top = len(self.levels)
        if not 1 <= level <= top:
            raise InputError(f"This game's strike levels run from 1 to {top}, not {level}.")
        if free_ride and level == top:
            raise InputError(f"Level {top} is the last, so it has no free ride.")
        return _state(level, free_ride)

    def shown(self, spot: Position) -> Shown:
        return {"strike": self.level(spot), "free_ride": _rides(spot)}

    def level(self, spot: Position) -> int:
        return spot.state[0] if spot.state else 1

    def hands(self, spot: Position) -> int:
        return 1

    def wager(self, coins: int) -> int:
        return coins * len(self.levels)

    def cost(self, spot: Position) -> int:
        return self.wager(spot.coins) if self.level(spot) == 1 else 0

    def lucks(self, spot: Position) -> dict[State, Fraction]:
        level = self.level(spot)
        ride = (*self.free_rides, Fraction(0))[level - 1]
        both = {_state(level, False): 1 - ride, _state(level, True): ride}
        return {state: chance for state, chance in both.items() if chance}

    def multipliers(self, spot: Position, hands: int) -> tuple[int, ...]:
        return (self.levels[self.level(spot) - 1],)

    def carry(self, spot: Position, outcomes: Sequence[int]) -> State:
        level, climbs = self.level(spot), _rides(spot) or spot.game.pay(outcomes[0], spot.coins)
        return _state(level + 1, False) if climbs and level < len(self.levels) else ()

    def stage(self, spot: Position) -> int:
        """A free ride is played as the last level is, since a win earns no further level."""
        return len(self.levels) if _rides(spot) else self.level(spot)

    def stages(self, spot: P) -> dict[int, P]:
        levels = range(1, len(self.levels) + 1)
        return {level: spot.in_state(_state(level, False)) for level in levels}

    def describe(self, spot: Position) -> str:
        return f"level {self.level(spot)}" + (", free ride" if _rides(spot) else "")

    def summarize(self, spot: Position) -> str:
        return self.describe(spot).capitalize()

    def display(self, spot: Position) -> Display:
        banner = "Free ride" if _rides(spot) else ""
        return Display(levels=self.levels, level=self.level(spot) - 1, banner=banner)


def _state(level: int, free_ride: bool) -> State:
    return (level, int(free_ride)) if level > 1 or free_ride else ()


def _rides(spot: Position) -> bool:
    return bool(spot.state and spot.state[1])
