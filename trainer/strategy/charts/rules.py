"""A chart, its lines, and how it plays a hand. The parts of a line are written in `patterns`.

Order and the suits' names matter only to royals that pay for them.
"""

import hashlib
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, TypeAlias

from trainer.rules.cards import (
    ROYAL,
    Deck,
    Hand,
    Hold,
    Rank,
    held_cards,
    make_card,
    ranks_in,
)
from trainer.rules.lines import Royal
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.charts.forms import (
    Form,
    Held,
    forms_of,
    held_of,
)
from trainer.strategy.charts.patterns import (
    OPEN_ENDED,
    SURPLUS_ZERO,
    Clause,
    Example,
    Limit,
    Pattern,
    Penalty,
    Sight,
    Trait,
    measure,
    sight_of,
)
from trainer.strategy.holds import royals_in_reach

__all__ = [
    "MAX_LINES",
    "MAX_PATTERNS",
    "OPEN_ENDED",
    "SURPLUS_ZERO",
    "Chart",
    "ChartLevel",
    "ChartLine",
    "Clause",
    "Example",
    "Limit",
    "Pattern",
    "Penalty",
    "Play",
    "Sight",
    "Trait",
    "crowding",
    "last_resort",
    "measure",
    "sight_of",
]

MAX_LINES = 150
#: The search puts at most this many patterns on a line. A player's own line may have more.
MAX_PATTERNS = 3


class ChartLevel(StrEnum):
    SIMPLE = "simple"
    BASIC = "basic"
    EXPERT = "expert"


@dataclass(frozen=True, slots=True)
class ChartLine:
    #: The section: how many wild cards were dealt.
    wilds: int
    patterns: tuple[Pattern, ...]
    #: Whether a deal that gets this far can match two patterns with different holds.
    competing: bool = field(default=False, compare=False)
    #: When patterns compete, take the hold worth most. Otherwise the first pattern wins.
    better: bool = False

    @property
    def takes_first(self) -> bool:
        """Whether the order of its patterns decides some deal."""
        return self.competing and not self.better

    @property
    def needs_values(self) -> bool:
        """Whether its play can depend on what the game pays."""
        return self.better or any(pattern.better for pattern in self.patterns)

    @property
    def is_last_resort(self) -> bool:
        """Whether every deal of the section matches."""
        return self == last_resort(self.wilds)

    @property
    def key(self) -> str:
        """The same for the same rule, in any chart and at any place."""
        rules = sorted(
            f"{p.form} {p.size} {p.kept} {[(str(trait), values) for trait, values in p.limits]} "
            f"{p.only} {[(str(penalty), *rest) for penalty, *rest in p.clauses]} "
            f"{p.either} {p.lowest}{f' {p.royal.value}' if p.royal else ''}"
            f"{f' except {p.excluded}' if p.excluded else ''}"
            for p in self.patterns
        )
        return hashlib.sha256(f"{self.wilds} {rules}".encode()).hexdigest()[:16]


def last_resort(wilds: int) -> ChartLine:
    """Discard everything that is not wild."""
    return ChartLine(wilds, (Pattern(Form.NOTHING, wilds),))


class Play(NamedTuple):
    hold: Hold
    #: The index of the line through all sections, and of the pattern in it.
    line: int
    pattern: int


#: A pattern that fits a hold: its line, its place in the line, and the hold.
_Fit: TypeAlias = tuple[int, int, Held, Pattern]


@dataclass(frozen=True)
class Chart:
    """Read from the top: the first line that matches is the play."""

    deck: Deck
    #: The lowest rank that counts as a high card; None where no pair pays.
    high: Rank | None
    #: Section by section.
    lines: tuple[ChartLine, ...]
    #: The game's royals by suit or order.
    royals: frozenset[Royal] = frozenset()
    #: Where the better of two holds is judged. Only lines that take the better one need it.
    spot: Spot | None = field(default=None, compare=False, repr=False)

    def played_on(self, spot: Spot) -> "Chart":
        """The same chart, taking the hold that is better in this spot wherever a line says so."""
        if spot == self.spot or not any(line.needs_values for line in self.lines):
            return self
        return replace(self, spot=spot)

    def is_for(self, game: Paytable) -> bool:
        """Whether it tells apart the same deals as this game does."""
        return (self.deck, self.royals) == (game.deck, game.special_royals)

    def hold(self, hand: Hand) -> Hold:
        play = self.play(hand)
        if play is None:
            return sum(1 << place for place, card in enumerate(hand) if self.deck.is_wild(card))
        return play.hold

    def play(self, hand: Hand) -> Play | None:
        """None only for a chart that lacks its last line."""
        lines = self._candidates(hand).items()
        return next((self._choose(hand, line, plays) for line, plays in lines), None)

    def matches(self, hand: Hand) -> list[Play]:
        """What each line that matches would hold, from the top."""
        return [self._choose(hand, line, plays) for line, plays in self._candidates(hand).items()]

    def _choose(self, hand: Hand, line: int, plays: list[Play]) -> Play:
        """The line's play. Between holds that are worth the same, the earlier one is taken."""
        if len(plays) == 1:
            return plays[0]
        from trainer.solver.hand import Solution  # Loading the solver is slow, and seldom needed.

        assert self.spot is not None, f"Line {line + 1} takes the better hold: use played_on"
        solution = Solution(hand, self.spot)
        return max(plays, key=lambda play: solution[play.hold].ev)

    def _candidates(self, hand: Hand) -> dict[int, list[Play]]:
        """For each line that matches, its play, or the several of which it takes the better."""
        suits = [0] * 4
        # Holds that look alike share one entry in `_fits`. A look is a count of each rank held
        # and of each wild card dealt, three bits to a count, and the natural suits held.
        looks = [(sum(1 << 3 * (card >> 2) for card in hand if self.deck.is_wild(card)) << 42, 0)]
        for card in hand:
            rank, suit = 1 << 3 * (card >> 2), 0 if self.deck.is_wild(card) else 1 << (card & 3)
            suits[card & 3] |= bool(suit) << (card >> 2)
            looks += [(ranks + rank, held_suits | suit) for ranks, held_suits in looks]
        found = []
        for hold, (ranks, held_suits) in enumerate(looks):
            royals = royals_in_reach(hand, hold, self.royals)
            look = ranks, held_suits.bit_count() > 1, royals
            if look not in self._fits:
                held = held_of(hand, held_cards(hand, hold), self.deck)
                self._fits[look] = self._fitting(held._replace(royals=royals))
            for line, place, held, pattern in self._fits[look]:
                if not pattern.clauses or pattern.permits(sight_of(hand, hold, self.deck)):
                    cards = sorted(held_cards(hand, hold))
                    crowd = sum(crowding(suits[c & 3]) for c in cards if not self.deck.is_wild(c))
                    choice = held.ranks if pattern.better else ()
                    found.append(
                        (line, place, pattern.preference(held), crowd, cards, choice, hold)
                    )
        plays: dict[int, dict[tuple[int, tuple[Rank, ...]], Play]] = {}
        first_places: dict[int, int] = {}
        for line, place, *_, choice, hold in sorted(found):
            if first_places.setdefault(line, place) == place or self.lines[line].better:
                plays.setdefault(line, {}).setdefault((place, choice), Play(hold, line, place))
        return {line: list(choices.values()) for line, choices in plays.items()}

    def hides_royal(self, pattern: Pattern, wilds: int) -> bool:
        """Whether this pattern is the one that keeps a dealt royal, under a lesser name."""
        return pattern.form is not Form.ROYAL and (wilds, pattern) == self._keeps_royal

    @cached_property
    def _keeps_royal(self) -> tuple[int, Pattern] | None:
        royal = tuple(make_card(rank, 0) for rank in ranks_in(ROYAL))
        for plays in self._candidates(royal).values():
            line = self.lines[plays[0].line]
            is_named = any(pattern.form is Form.ROYAL for pattern in line.patterns)
            return None if line.wilds or is_named else (0, line.patterns[plays[0].pattern])
        return None

    @cached_property
    def _fits(self) -> dict[tuple[int, bool, int], list[_Fit]]:
        return {}

    def _fitting(self, held: Held) -> list[_Fit]:
        forms = forms_of(held)
        return [
            (index, place, held, pattern)
            for index, line in enumerate(self.lines)
            if forms and line.wilds == held.wilds
            for place, pattern in enumerate(line.patterns)
            if pattern.form in forms and pattern.fits(held, self.high)
        ]


def crowding(suit: int) -> int:
    """A sort key for a suit's dealt ranks. Of two like holds, the shorter suit's is taken."""
    return suit.bit_count() << 13 | suit
