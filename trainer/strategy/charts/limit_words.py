"""The limits on a hold's cards in a player's words, such as "at most one gap"."""

from trainer.rules.cards import (
    ACE,
    DEUCE,
    RANK_LABELS,
    ranks_in,
)
from trainer.strategy.charts.forms import most_straights
from trainer.strategy.charts.rank_words import a_rank, one_of, ranks_text
from trainer.strategy.charts.rules import (
    OPEN_ENDED,
    SURPLUS_ZERO,
    Limit,
    Trait,
)
from trainer.strategy.hold_kind import NUMBERS, an
from trainer.strategy.holds import rank_word


def score_text(values: int) -> str:
    """A limit on high cards less insides, as `+1`, `−2` or `0 to +1`. None scores below −2."""
    scores = [count - SURPLUS_ZERO for count in ranks_in(values)]
    ends = dict.fromkeys((max(scores[0], -2), min(scores[-1], max(scores[0], 1))))
    return " to ".join(f"{end:+}".replace("-", "−") if end else "0" for end in ends)


def limit_text(limit: Limit, naturals: int) -> str:
    values = ranks_in(limit.values)
    low, high = values[0], values[-1]
    match limit.trait:
        case Trait.GAPS:
            return _count(limit.values, "gap")
        case Trait.HIGH:
            return "all high cards" if low == naturals else _count(limit.values, "high card")
        case Trait.STRAIGHTS if low == most_straights(naturals):
            return f"fitting {NUMBERS[low]} straights"
        case Trait.STRAIGHTS:
            return f"fitting {_count(limit.values, 'straight')}"
        case Trait.SURPLUS:
            return {
                1: "more high cards than gaps",
                0: "at least as many high cards as gaps",
                -1: "at most one more gap than high cards",
            }[low - SURPLUS_ZERO]
        case Trait.SCORE:
            return f"score {score_text(limit.values)}"
        case Trait.ACE_LOW:
            return "ace low" if low else "not ace low"
        case Trait.TRIPLE if len(values) > len(RANK_LABELS) / 2:
            return f"except three {ranks_text((2 << ACE) - 1 & ~limit.values, plural=True)}"
        case Trait.TRIPLE:
            return f"with three {ranks_text(limit.values, plural=True)}"
        case Trait.HAS_ANY:
            return f"with {an(one_of([rank_word(rank) for rank in values]))}"
        case Trait.TOP:
            return f"{ranks_text(limit.values)} high" if low < high else f"{rank_word(low)} high"
        case Trait.HAS:
            return "with " + " and ".join(a_rank(rank) for rank in reversed(values))
        case Trait.LACKS:
            return "no " + " and no ".join(rank_word(rank) for rank in reversed(values))
        case Trait.HALF:
            return "not half its rank"
        case Trait.SUM:
            return "two adding up to the third"
        case Trait.JOKERS:
            return "no joker dealt" if limit.values == 1 else "a joker dealt"
    if high == ACE or low == DEUCE:
        return f"nothing below {a_rank(low)}" if high == ACE else f"nothing above {a_rank(high)}"
    return f"all from {RANK_LABELS[low]} to {RANK_LABELS[high]}"


def _count(values: int, noun: str) -> str:
    counts = [count for count in ranks_in(values) if count < len(NUMBERS)] or [len(NUMBERS) - 1]
    low, high = counts[0], counts[-1]
    if values & OPEN_ENDED:
        return f"{NUMBERS[low]} or more {noun}s"
    many = noun if high == 1 else f"{noun}s"
    if low == high:
        return f"{'exactly ' if low else ''}{NUMBERS[low]} {many}"
    if not low and len(counts) == high + 1:
        return f"at most {NUMBERS[high]} {many}"
    return f"{one_of([NUMBERS[count] if count else 'zero' for count in counts])} {many}"
