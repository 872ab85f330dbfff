"""A chart and its rules. Order and the suits' names matter only to royals that pay for them."""

import hashlib
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from trainer.rules.cards import (
    ROYAL,
    TEN,
    Deck,
    Hand,
    Hold,
    Rank,
    discards,
    held_cards,
    make_card,
    rank_mask,
    ranks_in,
)
from trainer.rules.lines import Royal
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.charts.forms import (
    Form,
    Held,
    Kept,
    forms_of,
    gaps,
    held_of,
    insides,
    is_ace_low,
    main_ranks,
    reach,
    straights,
)
from trainer.strategy.holds import ROYALS, pips, royals_in_reach

MAX_LINES = 150
#: The search puts at most this many patterns on a line. A player's own line may have more.
MAX_PATTERNS = 3
#: Added to "high cards less gaps" and "high cards less insides", so that neither is negative.
SURPLUS_ZERO = 4


class ChartLevel(StrEnum):
    SIMPLE = "simple"
    BASIC = "basic"
    EXPERT = "expert"


class Trait(StrEnum):
    GAPS = "gaps"
    STRAIGHTS = "straights"
    HIGH = "high cards"
    SURPLUS = "high cards less gaps"
    SCORE = "high cards less insides"
    TOP = "highest card"
    ACE_LOW = "ace low"
    #: The rank that a full house has three of.
    TRIPLE = "triple"
    WITHIN = "within"
    HAS = "has"
    HAS_ANY = "has any"
    LACKS = "lacks"
    KICKER = "kicker"
    JOKERS = "jokers"
    #: For Quick Quads: the odd card is half the rank; of three cards, two add up to the third.
    HALF = "half"
    SUM = "sum"


class Limit(NamedTuple):
    """A condition on the cards held. `values` is a mask of the ranks or counts allowed."""

    trait: Trait
    values: int

    def admits(self, measured: Any) -> Any:
        """Whether a trait's measure passes; for an array of measures, an array."""
        if self.trait is Trait.HAS:
            return measured & self.values == self.values
        if self.trait is Trait.HAS_ANY:
            return measured & self.values != 0
        return measured & (self.values if self.trait is Trait.LACKS else ~self.values) == 0


def measure(trait: Trait, held: Held, form: Form, high: Rank | None) -> int:
    """A trait of a hold as a mask: of its ranks, or with the one bit of a count."""
    mask = main_ranks(held, form)
    match trait:
        case Trait.WITHIN | Trait.HAS | Trait.HAS_ANY | Trait.LACKS:
            return mask
        case Trait.TOP:
            return 1 << mask.bit_length() >> 1
        case Trait.ACE_LOW:
            return 1 << is_ace_low(mask)
        case Trait.TRIPLE:
            return 1 << held.ranks[0] if held.ranks else 0
        case Trait.KICKER:
            return 1 << held.ranks[-1] if held.ranks else 0
        case Trait.JOKERS:
            return 1 << held.jokers
        case Trait.HALF:
            return 1 << (pips(held.ranks[0]) == 2 * pips(held.ranks[-1]))
        case Trait.SUM:
            *less, most = sorted(map(pips, held.ranks))
            return 1 << (sum(less) == most <= pips(TEN))
        case Trait.STRAIGHTS:
            return 1 << len(straights(mask))
        case Trait.GAPS:
            return 1 << gaps(mask) if mask else 0
    highs = 0 if high is None else (mask >> high).bit_count()
    if trait is Trait.HIGH:
        return 1 << highs
    missing = gaps(mask) if trait is Trait.SURPLUS else insides(mask)
    return 1 << max(0, highs - missing + SURPLUS_ZERO)


class Penalty(StrEnum):
    FLUSH = "flush"
    STRAIGHT = "straight"
    STRAIGHT_FLUSH = "straight flush"
    PAIR = "pair"
    #: These three are for a single natural card.
    NEAR = "near"
    ABOVE = "above"
    BELOW = "below"
    RANK = "rank"


class Sight(NamedTuple):
    """What a clause looks at, as masks of natural ranks: for one hold, or arrays for many."""

    held: Any
    #: The ranks that could join the held cards in a straight.
    reach: Any
    thrown: Any
    #: The discards of the held cards' suit; none unless the hold is suited.
    thrown_in_suit: Any


class Clause(NamedTuple):
    """A condition on the discards: that a penalty card is among them, or that none is."""

    penalty: Penalty
    present: bool = True
    #: How many such cards, of different ranks, it takes.
    cards: int = 1
    #: For Penalty.RANK, the mask of ranks meant; for NEAR, how many ranks away a card may be.
    ranks: int = 0

    def holds(self, sight: Sight) -> Any:
        match self.penalty:
            case Penalty.FLUSH:
                found = sight.thrown_in_suit
            case Penalty.STRAIGHT:
                found = sight.thrown & sight.reach
            case Penalty.STRAIGHT_FLUSH:
                found = sight.thrown_in_suit & sight.reach
            case Penalty.PAIR:
                found = sight.thrown & sight.held
            case Penalty.RANK:
                found = sight.thrown & self.ranks
            case Penalty.NEAR:
                steps = range(1, self.ranks + 1)
                found = sight.thrown & sum(sight.held << n | sight.held >> n for n in steps)
            case Penalty.ABOVE:
                found = sight.thrown & -2 * sight.held
            case Penalty.BELOW:
                found = sight.thrown & sight.held - 1
        for _ in range(self.cards - 1):
            found = found & found - 1
        return (found != 0) == self.present


class Example(NamedTuple):
    deal: Hand
    hold: Hold


@dataclass(frozen=True, slots=True)
class Pattern:
    """One phrase of a chart."""

    form: Form
    #: The cards held, wild ones included.
    size: int
    kept: Kept = Kept.ALL
    limits: tuple[Limit, ...] = ()
    #: If any are listed, the held ranks are exactly one of these masks.
    only: tuple[int, ...] = ()
    clauses: tuple[Clause, ...] = ()
    #: Whether one clause is enough.
    either: bool = False
    #: When it matches two ways, whether to take the lowest ranks rather than the highest.
    lowest: bool = False
    #: A royal by suit or order that the hold must still be able to make.
    royal: Royal | None = None
    #: Masks of held ranks that it does not match.
    excluded: tuple[int, ...] = ()
    #: When it matches holds of different ranks, take the one worth most, in place of `lowest`.
    better: bool = False
    #: Whether a deal that gets this far can match two ways, so that the text must say which.
    two_ways: bool = field(default=False, compare=False)
    example: Example | None = field(default=None, compare=False)

    def fits(self, held: Held, high: Rank | None) -> bool:
        """Whether the cards held match, whatever is discarded."""
        return (
            held.size == self.size
            and held.kept is self.kept
            and self.form in forms_of(held)
            and (self.royal is None or bool(held.royals >> ROYALS.index(self.royal) & 1))
            and (not self.only or main_ranks(held, self.form) in self.only)
            and (not self.excluded or main_ranks(held, self.form) not in self.excluded)
            and all(each.admits(measure(each.trait, held, self.form, high)) for each in self.limits)
        )

    def permits(self, sight: Sight) -> Any:
        """Whether the discards match."""
        met = not (self.either and self.clauses)
        for clause in self.clauses:
            met = met | clause.holds(sight) if self.either else met & clause.holds(sight)
        return met

    def preference(self, held: Held) -> tuple[int, ...]:
        """Of two holds that fit, the one with the smaller of these is taken."""
        return (
            *(rank if self.lowest else -rank for rank in held.ranks),
            not held.suited,
            -held.royals,
        )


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


def sight_of(hand: Hand, hold: Hold, deck: Deck) -> Sight:
    held = [card for card in held_cards(hand, hold) if not deck.is_wild(card)]
    thrown = [card for card in discards(hand, hold) if not deck.is_wild(card)]
    suits = {card & 3 for card in held}
    mask = rank_mask(card >> 2 for card in held)
    return Sight(
        mask,
        reach(mask),
        rank_mask(card >> 2 for card in thrown),
        rank_mask(card >> 2 for card in thrown if suits == {card & 3}),
    )
