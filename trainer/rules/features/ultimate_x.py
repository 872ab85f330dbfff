"""Ultimate X: each hand's result earns a multiplier for that hand's next deal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Self

from trainer.errors import InputError, quoted
from trainer.rules.features import entries
from trainer.rules.features.base import (
    MULTIPLIERS,
    Display,
    Feature,
    P,
    Pays,
    Position,
    Shown,
    State,
)
from trainer.rules.lines import Line, parse_line

_BET, _MAX_HANDS, _MAX_AWARD = 10, 10, 20


@dataclass(frozen=True)
class UltimateX(Feature):
    """A state is each hand's multiplier. The stage is their sum."""

    key, name, carries = "ultimate_x", "Ultimate X", True
    state_fields = (MULTIPLIERS,)
    captions: ClassVar = {
        "hands": ("Hands offered", "The numbers of hands that the machine offers, from 1 to 10.")
    }
    summary = "At the full bet, a win earns the multiplier under NEXT for that hand’s next deal."
    stage_name, stages_share_charts = "sum", True
    stage_help = "The sum is that of the multipliers showing. A hand with none counts 1."

    #: For each number of hands, rising, the lines that earn a multiplier.
    tables: tuple[tuple[int, frozenset[tuple[Line, int]]], ...]

    @classmethod
    def read(cls, table: Mapping[str, Any]) -> Self:
        tables: dict[int, frozenset[tuple[Line, int]]] = {}
        for key, awards in entries.table(cls.key, table).items():
            hands = entries.whole(f"The number of hands in {cls.key}", key, 1, _MAX_HANDS)
            entry, found = f"{cls.key}.{hands}", dict[Line, int]()
            for name, award in entries.table(entry, awards).items():
                try:
                    line = parse_line(name)
                except InputError as error:
                    raise InputError(f"In {entry}, {error}") from None
                if line in found:
                    raise InputError(f"In {entry}, {quoted(name)} is listed twice.")
                found[line] = entries.whole(f"In {entry}, {quoted(name)}", award, 1, _MAX_AWARD)
            if hands in tables:
                raise InputError(f"{entry} is listed twice.")
            tables[hands] = frozenset(found.items())
        return cls(tuple(sorted(tables.items())))

    def written(self, game: Pays) -> dict[str, Any]:
        tables = ((hands, dict(table)) for hands, table in self.tables)
        return {
            str(hands): {line.name: awards[line] for line in game.lines if line in awards}
            for hands, awards in tables
        }

    def check(self, game: Pays) -> None:
        for hands, table in self.tables:
            if strays := sorted(line.name for line, _ in table if line not in game.lines):
                raise InputError(
                    f"In {self.key}.{hands}, {quoted(strays[0])} is not a line of this paytable."
                )

    @property
    def bet(self) -> int:
        return _BET

    @property
    def hand_counts(self) -> Sequence[int]:
        return [hands for hands, _ in self.tables]

    @property
    def usual_hands(self) -> int:
        return self.tables[-1][0]

    def awards(self, spot: Position) -> tuple[int, ...]:
        """The multiplier that each line, and then a losing hand, earns at ten coins."""
        table = dict(dict(self.tables)[self.hands(spot)])
        return (*(table.get(line, 1) for line in spot.game.lines), 1)

    def state(self, coins: int, hands: int, shown: Shown) -> State:
        given: State = shown.get(MULTIPLIERS.name, ())
        awards = frozenset({1, *dict(dict(self.tables)[hands]).values()})
        top = max(awards)
        if len(given) == 1 < hands:
            if not hands <= given[0] <= hands * top:
                raise InputError(
                    f"The multipliers of {hands} hands add up to {hands} to {hands * top} in this "
                    f"game, not {given[0]}. A hand with none counts as 1."
                )
            any_size = frozenset(range(1, top + 1))
            return _spread(given[0], hands, awards) or _spread(given[0], hands, any_size)
        if len(given) > hands:
            raise InputError(
                f"Give one multiplier for each hand, or their sum: that is {len(given)} for "
                f"{hands}-hand play."
            )
        if wrong := [multiplier for multiplier in given if not 1 <= multiplier <= top]:
            raise InputError(f"This game's multipliers run from 1 to {top}, not {wrong[0]}.")
        return given + (1,) * (hands - len(given))

    def shown(self, spot: Position) -> Shown:
        return {MULTIPLIERS.name: self._each(spot)}

    def _each(self, spot: Position) -> tuple[int, ...]:
        return self.multipliers(spot, self.hands(spot))

    def hands(self, spot: Position) -> int:
        return len(spot.state) or self.usual_hands

    def kept_under(self, spot: Position) -> str:
        return f"{self.hands(spot)} hands"

    def multipliers(self, spot: Position, hands: int) -> tuple[int, ...]:
        return spot.state or (1,) * hands

    def carry(self, spot: Position, outcomes: Sequence[int]) -> State:
        awards = self.awards(spot)
        return tuple(awards[outcome] if spot.coins == _BET else 1 for outcome in outcomes)

    def stage(self, spot: Position) -> int:
        return sum(self._each(spot)) if spot.coins == _BET else 0

    def stages(self, spot: P) -> dict[int, P]:
        if spot.coins != _BET:
            return super().stages(spot)
        hands = self.hands(spot)
        sums = range(hands, hands * max(self.awards(spot)) + 1)
        return {n: spot.in_state(self.state(_BET, hands, {MULTIPLIERS.name: (n,)})) for n in sums}

    def describe(self, spot: Position) -> str:
        hands, total = self.hands(spot), sum(self._each(spot))
        if hands == 1:
            return "no multiplier" if total == 1 else f"a multiplier of {total}"
        return f"{hands} hands, " + (
            "no multipliers" if total == hands else f"multipliers adding up to {total}"
        )

    def summarize(self, spot: Position) -> str:
        total = sum(self._each(spot))
        return f"Sum {total}" if self.hands(spot) > 1 else f"{total}×"

    def display(self, spot: Position) -> Display:
        return Display(multipliers=self._each(spot), awards=self.awards(spot)[:-1])


@lru_cache(maxsize=4096)
def _spread(total: int, hands: int, awards: frozenset[int]) -> State:
    """Multipliers with this sum, as even as they can be. Empty if there are none."""
    if hands == 1:
        return (total,) if total in awards else ()
    if hands <= total <= hands * max(awards):
        for first in sorted(awards, key=lambda award: (abs(award * hands - total), award)):
            if rest := _spread(total - first, hands - 1, awards):
                return (first, *rest)
    return ()
