"""Super Times Pay and its kin: a larger bet buys the chance of a multiplier on each deal."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from trainer.errors import InputError
from trainer.rules.cards import Hand
from trainer.rules.classify import Category, classify
from trainer.rules.features import entries
from trainer.rules.features.base import (
    FEATURE_COLUMN,
    MULTIPLIERS,
    Display,
    Feature,
    Pays,
    Position,
    Shown,
    State,
)

_MAX_BET = 100


class _Luck(NamedTuple):
    """A state, in which 0 is for none. The state itself leaves off any zeros at its end."""

    on_deal: int = 0
    #: Hidden until the draw.
    on_draw: int = 0
    #: The whole multiplier, where a dealt royal has set it.
    for_royal: int = 0

    @property
    def state(self) -> State:
        size = 3 if self.for_royal else 2 if self.on_draw else 1 if self.on_deal else 0
        return tuple(self)[:size]

    @property
    def total(self) -> int:
        return self.for_royal or self.on_deal + self.on_draw or 1


@dataclass(frozen=True)
class RandomMultiplier(Feature):
    """A multiplier covers all the deal's hands. It never changes the best hold."""

    key, name = "random_multiplier", "Random multiplier"
    summary = "At the full bet, a deal now and then has all its wins multiplied."
    state_fields = (MULTIPLIERS,)
    captions: ClassVar = {
        "coins": ("Coins", "The bet that turns the multipliers on."),
        "chance": ("Chance", "That a deal has a multiplier: 1/15, 0.07 or 7%."),
        "draw_chance": ("On the draw", "The chance of a multiplier after the hold. Two add up."),
        "dealt_royal": ("Dealt royal", "The multiplier when a royal is dealt with one showing."),
        "weights": ("Weights", "Each multiplier and how often it is the one: 2: 17, 3: 33."),
    }

    coins: int
    #: That a deal has a multiplier.
    chance: Fraction
    #: Each multiplier, rising, and how often it is the one.
    weights: tuple[tuple[int, Fraction], ...]
    #: That the draw has a multiplier, which is added to the deal's.
    draw_chance: Fraction = Fraction(0)
    #: The whole multiplier when a natural royal is dealt with one showing. 0 for no such rule.
    dealt_royal: int = 0

    @classmethod
    def read(cls, table: Mapping[str, Any]) -> Self:
        entries.table(
            cls.key, table, "coins", "chance", "weights", optional=("draw_chance", "dealt_royal")
        )
        entry, weights = f"{cls.key}.weights", dict[int, Fraction]()
        for key, weight in entries.table(entry, table["weights"]).items():
            times = entries.whole(f"A multiplier in {entry}", key, 1, entries.MAX_MULTIPLIER)
            if times in weights:
                raise InputError(f"{entry}.{times} is listed twice.")
            weights[times] = entries.amount(f"{entry}.{times}", weight)
        if not any(weights.values()):
            raise InputError(f"{entry} are all 0, so no multiplier could come up.")
        royal, top = table.get("dealt_royal", 0), entries.MAX_MULTIPLIER
        return cls(
            entries.whole(f"{cls.key}.coins", table["coins"], FEATURE_COLUMN, _MAX_BET),
            entries.chance(f"{cls.key}.chance", table["chance"]),
            tuple(sorted(weights.items())),
            entries.chance(f"{cls.key}.draw_chance", table.get("draw_chance", 0)),
            entries.whole(f"{cls.key}.dealt_royal", royal, 0, top),
        )

    def written(self, game: Pays) -> dict[str, Any]:
        weights = {str(times): weight for times, weight in self.weights}
        optional = {"draw_chance": self.draw_chance, "dealt_royal": self.dealt_royal}
        used = {key: value for key, value in optional.items() if value}
        return {"coins": self.coins, "chance": self.chance, **used, "weights": weights}

    @property
    def bet(self) -> int:
        return self.coins

    def state(self, coins: int, hands: int, shown: Shown) -> State:
        typed: set[int] = set(shown.get(MULTIPLIERS.name, ()))
        given, known = typed - {1}, [times for times, _ in self.weights]
        if len(typed) > 1:
            raise InputError("One multiplier covers all the hands of a deal in this game.")
        if given and coins != self.coins:
            raise InputError(f"This game has multipliers only on a bet of {self.coins} coins.")
        if not given <= set(known):
            listed = ", ".join(map(str, known))
            raise InputError(f"This game's multipliers are {listed}, not {given.pop()}.")
        return tuple(given)

    def shown(self, spot: Position) -> Shown:
        on_deal = _Luck(*spot.state).on_deal
        return {MULTIPLIERS.name: (on_deal,) if on_deal else ()}

    def lucks(self, spot: Position) -> dict[State, Fraction]:
        return {
            _Luck(on_deal, on_draw).state: deal_chance * draw_chance
            for on_deal, deal_chance in self._spins(spot, self.chance).items()
            for on_draw, draw_chance in self._spins(spot, self.draw_chance).items()
        }

    def _spins(self, spot: Position, chance: Fraction) -> dict[int, Fraction]:
        """Each multiplier that can come up, or 0 for none, with its chance."""
        if spot.coins != self.coins:
            return {0: Fraction(1)}
        share = chance / sum(weight for _, weight in self.weights)
        found = {times: share * weight for times, weight in self.weights if times > 1}
        found = {0: 1 - sum(found.values(), Fraction())} | found
        return {times: chance for times, chance in found.items() if chance}

    def after_deal(self, spot: Position, deal: Hand) -> State:
        on_deal = _Luck(*spot.state).on_deal
        if not (on_deal and self.dealt_royal):
            return spot.state
        is_royal = Category.ROYAL_FLUSH in classify(deal, spot.game.deck).categories
        return _Luck(on_deal, for_royal=self.dealt_royal).state if is_royal else spot.state

    def visible(self, spot: Position) -> State:
        return _Luck(*spot.state)._replace(on_draw=0).state

    def multipliers(self, spot: Position, hands: int) -> tuple[int, ...]:
        return (_Luck(*spot.state).total,) * hands

    def expected_multiplier(self, spot: Position) -> Fraction:
        luck, spins = _Luck(*spot.state), self._spins(spot, self.draw_chance)
        totals = (luck._replace(on_draw=times).total * chance for times, chance in spins.items())
        return sum(totals, Fraction())

    def describe(self, spot: Position) -> str:
        luck = _Luck(*self.visible(spot))
        return f"a multiplier of {luck.total}" if luck.on_deal else ""

    def summarize(self, spot: Position) -> str:
        return f"{_Luck(*spot.state).total}×" if spot.state else ""

    def display(self, spot: Position) -> Display:
        luck = _Luck(*spot.state)
        banner = f"{luck.for_royal or luck.on_deal}× pay" if luck.on_deal else ""
        if not luck.on_draw:
            return Display(banner=banner)
        parts = f"{luck.on_deal}× + {luck.on_draw}×" if luck.on_deal else "On the draw"
        return Display(banner=banner, draw_banner=f"{parts}: {luck.total}× pay")
