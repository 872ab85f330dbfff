"""The phrases that the search may use, and how wordy each one is.

Wordiness is in points: a bare pattern is about 10, and each thing to remember adds a few.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.rules.cards import ACE, DEUCE, HAND_SIZE, JACK, KING, RANKS, TEN, Rank, rank_mask
from trainer.rules.lines import Group
from trainer.rules.paytable import Paytable
from trainer.strategy.charts.forms import DRAWS, SUITED_DRAWS, Form, Held, Kept, main_ranks
from trainer.strategy.charts.holds_index import Family
from trainer.strategy.charts.rules import (
    OPEN_ENDED,
    SURPLUS_ZERO,
    Clause,
    Limit,
    Penalty,
    Trait,
    measure,
)
from trainer.strategy.holds import has_quick_quads

#: A set is not offered unless this share of its holds is the best hold of some deal.
_USEFUL_SHARE = 0.5
_COMMON = ((Form.TO_FLUSH, 2), (Form.TO_STRAIGHT, 2), (Form.TO_STRAIGHT, 3))
_Priced = tuple[Limit, int]


def _span(low: int, high: int) -> int:
    return (2 << high) - (1 << low)


@cache
def clauses_of(single: bool) -> tuple[tuple[Clause, int], ...]:
    """The clauses for a single natural card, or for any other hold, with their wordiness.

    Each is followed by its opposite. A clause's place is its bit among the search's facts.
    """
    found = [
        (Clause(Penalty.FLUSH), 4),
        (Clause(Penalty.STRAIGHT), 5),
        (Clause(Penalty.STRAIGHT_FLUSH), 7),
        (Clause(Penalty.FLUSH, cards=2), 7),
        (Clause(Penalty.STRAIGHT, cards=2), 8),
        *((Clause(Penalty.RANK, ranks=1 << rank), 6) for rank in RANKS),
    ]
    if single:
        found += [
            (Clause(Penalty.STRAIGHT, cards=3), 8),
            (Clause(Penalty.ABOVE), 5),
            (Clause(Penalty.BELOW), 5),
            *((Clause(Penalty.NEAR, ranks=ranks), 5 + ranks) for ranks in (1, 2, 3)),
            *((Clause(Penalty.NEAR, cards=2, ranks=ranks), 9) for ranks in (2, 3)),
            *((Clause(Penalty.RANK, ranks=_span(rank, ACE)), 7) for rank in range(6, KING)),
        ]
    else:
        found += [
            (Clause(Penalty.PAIR), 7),
            *((Clause(Penalty.RANK, ranks=_span(rank, ACE)), 7) for rank in range(4, ACE)),
            *((Clause(Penalty.RANK, ranks=_span(DEUCE, rank)), 8) for rank in range(1, 5)),
        ]
    return tuple(
        (clause._replace(present=present), words)
        for clause, words in found
        for present in (True, False)
    )


def clauses_for(family: Family) -> int:
    """The mask of the clauses that make sense for a family."""
    _, form, size, *_ = family
    if form is Form.NOTHING or size == HAND_SIZE:
        return 0
    allowed = set(Penalty) if form in (*SUITED_DRAWS, Form.SINGLE) else {Penalty.RANK, Penalty.PAIR}
    if form in DRAWS:
        allowed.add(Penalty.STRAIGHT)
    clauses = clauses_of(form is Form.SINGLE)
    return sum(1 << bit for bit, (clause, _) in enumerate(clauses) if clause.penalty in allowed)


def family_words(family: Family) -> int:
    _, form, _, kept, royal = family
    vague = form in (Form.TO_FLUSH, Form.TO_STRAIGHT, Form.UNSUITED, Form.FLUSH, Form.STRAIGHT)
    return 9 + vague + (0 if kept is Kept.ALL else 3) + (2 if royal else 0)


class Phrase(NamedTuple):
    limits: tuple[Limit, ...]
    #: For an item of a list, its ranks; otherwise 0.
    item: int
    words: int
    #: Which of the family's holds it matches.
    members: NDArray[np.bool_]


def phrases(
    family: Family,
    helds: Sequence[Held],
    useful: NDArray[np.bool_],
    game: Paytable,
    high: Rank | None,
) -> list[Phrase]:
    """The named sets of a family, each under its shortest name, and then the items for lists."""
    _, form, size, *_ = family
    naturals = len(helds[0].ranks)
    # Nearly every deal has these forms, so each useless one would slow the whole search.
    common = form in (Form.SINGLE, Form.UNSUITED) or (form, naturals) in _COMMON
    firsts, seconds = _limits(form, naturals, game, high)
    if len({held.jokers for held in helds}) > 1 and form is not Form.NOTHING:
        jokers = [(Limit(Trait.JOKERS, 1), 4), (Limit(Trait.JOKERS, 6), 4)]
        firsts += jokers
    measures = {
        trait: np.array([measure(trait, held, form, high) for held in helds])
        for trait in {limit.trait for limit, _ in firsts + seconds}
    }
    sets = {limit: _bits(limit.admits(measures[limit.trait])) for limit, _ in firsts + seconds}
    good, everything = _bits(useful), (1 << len(helds)) - 1
    firsts, seconds = (
        [
            (limit, words)
            for limit, words in priced
            if sets[limit] & good and sets[limit] != everything
        ]
        for priced in (firsts, seconds)
    )
    needed = 1 if common else _USEFUL_SHARE
    named: dict[int, tuple[int, tuple[Limit, ...]]] = {}

    def offer(members: int, words: int, *limits: Limit) -> None:
        share = (members & good).bit_count() / max(members.bit_count(), 1)
        if share >= needed and (members not in named or words < named[members][0]):
            named[members] = words, limits

    offer(everything, 0)
    if not common:  # Earlier lines may take the holds of it that are useless.
        named[everything] = 0, ()
    for limit, words in firsts + seconds:
        offer(sets[limit], words, limit)
    for place, (first, words) in enumerate(firsts):
        for second, more in firsts[place + 1 :] + seconds:
            if first.trait is not second.trait:
                offer(sets[first] & sets[second], words + more + 1, first, second)
    found = [
        Phrase(limits, 0, words, _flags(members, len(helds)))
        for members, (words, limits) in named.items()
    ]
    broad = form is Form.TO_FLUSH and naturals > 3
    if form in (Form.SINGLE, Form.KIND) or (form in DRAWS and not broad):
        masks = np.array([main_ranks(held, form) for held in helds])
        words = 2 if form not in DRAWS or naturals == 2 else 3
        if size < 5 or form is not Form.KIND or len(set(masks[useful])) < len(set(masks)):
            items = sorted(set(masks[useful].tolist()), reverse=True)
            found += [Phrase((), mask, words, masks == mask) for mask in items]
    return found


def _limits(
    form: Form, naturals: int, game: Paytable, high: Rank | None
) -> tuple[list[_Priced], list[_Priced]]:
    """Limits that may be paired with any other, and limits that may be paired only with those."""
    ranges = _ranges(game, high)
    if form in (Form.SINGLE, Form.KIND, Form.QUICK_QUADS, Form.ADDED):
        return [], [(Limit(Trait.WITHIN, mask), words) for mask, words in ranges.items()]
    if form is Form.CAN_ADD:
        kickers = [(Limit(Trait.KICKER, 1 << rank), 4) for rank in RANKS]
        within = [(Limit(Trait.WITHIN, mask), words) for mask, words in ranges.items()]
        return [(Limit(Trait.HALF, 1), 3), *kickers], within
    if form is Form.KICKER:
        short = {mask: words for mask, words in ranges.items() if words <= 3}
        return (
            [(Limit(Trait.KICKER, mask), words) for mask, words in short.items()],
            [(Limit(Trait.WITHIN, mask), words) for mask, words in short.items()],
        )
    if form is Form.NOTHING:
        return [], []
    cards = [
        (Limit(trait, 1 << rank), 3 if rank == ACE else 4)
        for rank in range(TEN, ACE + 1)
        for trait in (Trait.HAS, Trait.LACKS)
    ]
    if form not in DRAWS:
        return cards[-2:], []
    firsts = cards[-2:]
    if naturals == 3 and has_quick_quads(game):
        firsts.append((Limit(Trait.SUM, 2), 3))
    if high is not None:
        firsts += _counts(Trait.HIGH, range(naturals + 1), 3)
    seconds = [*cards[:-2], (Limit(Trait.HAS, 1 << ACE | 1 << TEN), 6)]
    if form in (Form.TO_FLUSH, Form.UNSUITED) and naturals > 2:
        return firsts, seconds + [(Limit(Trait.TOP, _span(rank, ACE)), 4) for rank in (TEN, JACK)]
    if form in (Form.TO_STRAIGHT, Form.TO_STRAIGHT_FLUSH):
        if naturals == 4:
            firsts += [(Limit(Trait.STRAIGHTS, mask), 1) for mask in (2, 2 * OPEN_ENDED - 4)]
        else:
            firsts += _counts(Trait.STRAIGHTS, range(1, 7 - naturals), 5)
            firsts += _counts(Trait.GAPS, range(6 - naturals), 3)
        if high is not None and naturals == 3:
            surpluses = range(SURPLUS_ZERO - 1, SURPLUS_ZERO + 2)
            firsts += [(Limit(Trait.SURPLUS, 2 * OPEN_ENDED - (1 << n)), 5) for n in surpluses]
    elif naturals == 2 and form is not Form.TO_ROYAL:
        firsts += [(Limit(Trait.GAPS, _span(0, most)), 4) for most in range(3)]
    for low, top in combinations(RANKS, 2):
        if (low, top) != (DEUCE, ACE) and top - low >= naturals:
            open_ended = low == DEUCE or top == ACE
            seconds.append((Limit(Trait.WITHIN, _span(low, top)), 4 if open_ended else 5))
    seconds += [(Limit(Trait.TOP, 1 << rank), 3) for rank in range(JACK, ACE + 1)]
    seconds += [(Limit(Trait.TOP, 3 << rank), 4) for rank in range(JACK, ACE)]
    return firsts, seconds


def _counts(trait: Trait, counts: range, words: int) -> list[_Priced]:
    """At least, at most and exactly each count."""
    masks = [(2 * OPEN_ENDED - (1 << n), words) for n in counts[1:] if trait is not Trait.GAPS]
    masks += [(1 << counts[0], words)]
    masks += [(_span(0, n), words + (trait is not Trait.GAPS)) for n in counts[1:-1]]
    masks += [(1 << n, words + 1) for n in counts[1:]]
    return [(Limit(trait, mask), price) for mask, price in masks]


def _ranges(game: Paytable, high: Rank | None) -> dict[int, int]:
    """Runs of ranks, and the sets that the paytable itself names."""
    ranges = {_span(low, top): 4 for low, top in combinations(RANKS, 2)}
    ranges |= {_span(DEUCE, top) | 1 << ACE: 5 for top in range(TEN)}
    ranges |= {1 << rank: 3 for rank in RANKS}
    named = [
        mask
        for line in game.lines
        if line.kind in (Group.FOUR, Group.FIVE, Group.QUICK_QUADS)
        for mask in (line.ranks, line.kickers)
    ]
    ranges |= dict.fromkeys(named, 3)
    ranges |= {first | second: 3 for first, second in combinations(named, 2) if first & second == 0}
    if high is not None:
        ranges[_span(high, ACE)] = 1
    ranges.pop(rank_mask(RANKS), None)
    return ranges


def _bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _flags(bits: int, count: int) -> NDArray[np.bool_]:
    packed = np.frombuffer(bits.to_bytes((count + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.bool_)
