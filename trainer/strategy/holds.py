"""Holds in a player's words. A name depends on the cards held, and on the royals in their reach."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from trainer.rules.cards import (
    ACE,
    HAND_SIZE,
    JOKER,
    RANK_LABELS,
    RANK_PLURALS,
    RANK_WORDS,
    ROYAL,
    STRAIGHTS,
    TEN,
    Card,
    Hand,
    Hold,
    Rank,
    hand_label,
    held_cards,
    rank_mask,
    rank_of,
    ranks_in,
    suit_of,
)
from trainer.rules.classify import Category, classify
from trainer.rules.lines import Group, Royal
from trainer.rules.paytable import Paytable
from trainer.strategy.hold_kind import (
    NUMBERS,
    Height,
    HoldForm,
    HoldKind,
    an,
    royal_words,
    wilds_text,
)

ROYALS = tuple(Royal)
_NEEDS_ALL_FIVE = (
    Category.ROYAL_FLUSH,
    Category.WILD_ROYAL_FLUSH,
    Category.FIVE_OF_A_KIND,
    Category.STRAIGHT_FLUSH,
    Category.FULL_HOUSE,
    Category.FLUSH,
    Category.STRAIGHT,
)


class HoldName(NamedTuple):
    #: This very hold: "Pair of queens".
    title: str
    #: The sort of hold that it is, for grouping: a high pair.
    kind: HoldKind


def name_hold(hand: Hand, hold: Hold, game: Paytable) -> HoldName:
    title, kind = _name(held_cards(hand, hold), game)
    if reached := royals_in_reach(hand, hold, game.special_royals):
        royal = ROYALS[ranks_in(reached)[0]]
        title, kind = title + royal_words(royal, hold.bit_count()), kind._replace(royal=royal)
    return HoldName(title[0].upper() + title[1:], kind)


def titles_apart(hand: Hand, first: Hold, second: Hold, game: Paytable) -> tuple[str, str]:
    """The titles of two holds, with their cards added where the words alone are the same."""
    one, other = (name_hold(hand, hold, game).title for hold in (first, second))
    if one == other and first != second:
        one += f" ({hand_label(held_cards(hand, first))})"
        other += f" ({hand_label(held_cards(hand, second))})"
    return one, other


def lowest_paying_pair(game: Paytable) -> Rank | None:
    paying = (
        ranks_in(line.ranks)[0]
        for line, pays in zip(game.lines, game.pays, strict=True)
        if line.kind is Group.PAIR_OR_BETTER and any(pays)
    )
    return min(paying, default=None)


def royals_in_reach(hand: Sequence[Card], hold: Hold, royals: Collection[Royal]) -> int:
    """Those of these royals that some held cards can still make, as a mask over ROYALS."""
    return sum(1 << ROYALS.index(r) for r in royals if hold and r.is_in_reach(hand, hold))


def has_quick_quads(game: Paytable) -> bool:
    return any(line.kind is Group.QUICK_QUADS for line in game.lines)


def pips(rank: Rank) -> int:
    """What a card counts toward quick quads. A face card counts too much to add up."""
    return 1 if rank == ACE else rank + 2


def quick_rank(ranks: Sequence[Rank]) -> Rank | None:
    """The rank of a pair or three of a kind to which two other cards add up, or one could."""
    for rank in set(ranks):
        others = [pips(other) for other in ranks if other != rank]
        short = pips(rank) - sum(others)
        adds_up = short > 0 if len(others) == 1 else len(others) == 2 and not short
        if adds_up and rank <= TEN and ranks.count(rank) in (2, 3):
            return rank
    return None


def why_unpaid(hand: Hand, game: Paytable) -> str:
    """Why a losing hand that looks like something pays nothing; empty if it looks like nothing."""
    makes, lowest = classify(hand, game.deck), lowest_paying_pair(game)
    if makes.categories:
        return f"{makes.categories[0].value.capitalize()}: does not pay in this game"
    if makes.pair < 0:
        return ""
    reason = (
        "no pair pays in this game" if lowest is None else f"pays from {rank_plural(lowest)} up"
    )
    return f"Pair of {rank_plural(makes.pair)}: {reason}"


def _name(cards: Hand, game: Paytable) -> HoldName:
    naturals = [card for card in cards if not game.deck.is_wild(card)]
    wild_ranks = tuple(sorted(min(card, JOKER) >> 2 for card in cards if game.deck.is_wild(card)))
    wilds = wilds_text(wild_ranks)
    if not naturals:
        if not wilds:
            return _named_by_kind(HoldKind(HoldForm.NOTHING))
        title = f"lone {wilds.partition(' ')[2]}" if len(cards) == 1 else wilds
        return HoldName(title, HoldKind(HoldForm.WILDS_ALONE, wilds=wild_ranks))
    ranks = sorted(map(rank_of, naturals), reverse=True)
    lowest = lowest_paying_pair(game)
    suited = len(set(map(suit_of, naturals))) == 1
    if has_quick_quads(game) and (rank := quick_rank(ranks)) is not None:
        return _adding_up(ranks, rank)
    if len(cards) == HAND_SIZE:
        best = next(iter(classify(cards, game.deck).categories), None)
        if best in _NEEDS_ALL_FIVE and len(naturals) > 1:
            return _named_by_kind(HoldKind(HoldForm.MADE, category=best))
        if len(set(ranks)) == len(ranks) > 1:
            return _named_by_kind(HoldKind(HoldForm.ALL_FIVE, category=best))
    if len(naturals) == 1:
        single = rank_word(ranks[0])
        kind = HoldKind(HoldForm.ONE_CARD, height=_height(ranks[0], lowest), wilds=wild_ranks)
        return HoldName(f"{wilds} and {an(single)}" if wilds else f"lone {single}", kind)
    if len(set(ranks)) < len(ranks):
        title, kind = _of_a_kind(ranks, len(wild_ranks), lowest)
    else:
        title, kind = _draw(ranks, len(cards), suited, lowest)
    return HoldName(f"{title}, using {wilds}" if wilds else title, kind._replace(wilds=wild_ranks))


def _of_a_kind(ranks: Sequence[Rank], wilds: int, lowest: Rank | None) -> HoldName:
    (rank, count), *others = Counter(ranks).most_common()
    size = count + wilds
    if others and others[0][1] == 2:
        title = f"two pair, {rank_plural(rank)} and {rank_plural(others.pop(0)[0])}"
        kind = HoldKind(HoldForm.TWO_PAIR)
    elif size == 2:
        title = f"pair of {rank_plural(rank)}"
        kind = HoldKind(HoldForm.OF_A_KIND, size, _height(rank, lowest))
    else:
        title, kind = f"{NUMBERS[size]} {rank_plural(rank)}", HoldKind(HoldForm.OF_A_KIND, size)
    if others:
        listed = "-".join(RANK_LABELS[kicker] for kicker, _ in others)
        title += f" with {listed if others[1:] else an(rank_word(others[0][0]))}"
    return HoldName(title, kind._replace(kickers=len(others)))


def _adding_up(ranks: Sequence[Rank], rank: Rank) -> HoldName:
    others = [other for other in ranks if other != rank]
    kind = HoldKind(HoldForm.ADDS_UP, ranks.count(rank), kickers=len(others))
    title = f"{'three' if kind.size == 3 else 'pair of'} {rank_plural(rank)} with"
    if len(others) == 1:
        return HoldName(f"{title} {an(rank_word(others[0]))} that can add up", kind)
    title += " " + "-".join(RANK_LABELS[other] for other in others)
    return HoldName(f"quick quads: {title}" if kind.size == 3 else f"{title}, which add up", kind)


def _draw(ranks: Sequence[Rank], size: int, suited: bool, lowest: Rank | None) -> HoldName:
    """Two or more natural cards of different ranks, with `size` cards held in all."""
    mask = rank_mask(ranks)
    runs = [run for run in STRAIGHTS if run & mask == mask]
    listed = "-".join(RANK_LABELS[rank] for rank in ranks)
    if suited:
        if mask & ROYAL == mask:
            kind = HoldKind(HoldForm.ROYAL_DRAW, size)
        elif runs and size > 2:
            kind = HoldKind(HoldForm.STRAIGHT_FLUSH_DRAW, size)
        else:
            kind = HoldKind(HoldForm.FLUSH_DRAW, size)
        return HoldName(f"suited {listed}" if size == 2 else kind.text, kind)
    if runs and size == 4:
        if len(ranks) < size:
            return _named_by_kind(HoldKind(HoldForm.STRAIGHT_DRAW, size))
        form = HoldForm.OUTSIDE_STRAIGHT_DRAW if runs[1:] else HoldForm.INSIDE_STRAIGHT_DRAW
        return _named_by_kind(HoldKind(form, size))
    if lowest is not None and ranks[-1] >= lowest:
        return HoldName(f"unsuited {listed}", HoldKind(HoldForm.HIGH_CARDS, len(ranks)))
    if runs and size == 3:
        return _named_by_kind(HoldKind(HoldForm.STRAIGHT_DRAW, size))
    return HoldName(f"unsuited {listed}", HoldKind(HoldForm.UNMATCHED))


def _height(rank: Rank, lowest: Rank | None) -> Height:
    return Height.ANY if lowest is None else Height.HIGH if rank >= lowest else Height.LOW


def rank_word(rank: Rank) -> str:
    return RANK_WORDS[rank] if rank > TEN else RANK_LABELS[rank]


def rank_plural(rank: Rank) -> str:
    return RANK_PLURALS[rank] if rank > TEN else f"{RANK_LABELS[rank]}s"


def _named_by_kind(kind: HoldKind) -> HoldName:
    return HoldName(kind.text, kind)
