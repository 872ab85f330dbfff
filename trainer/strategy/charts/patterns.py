"""One phrase of a chart: a form of hold, limits on its cards, and clauses on its discards."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from trainer.rules.cards import (
    TEN,
    Deck,
    Hand,
    Hold,
    Rank,
    discards,
    held_cards,
    rank_mask,
)
from trainer.rules.lines import Royal
from trainer.strategy.charts.forms import (
    Form,
    Held,
    Kept,
    forms_of,
    gaps,
    insides,
    is_ace_low,
    main_ranks,
    reach,
    straights,
)
from trainer.strategy.holds import ROYALS, pips

#: Added to "high cards less gaps" and "high cards less insides", so that neither is negative.
SURPLUS_ZERO = 4
#: A count's limit with this bit set has no upper end.
OPEN_ENDED = 1 << 9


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
