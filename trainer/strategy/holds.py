"""Holds in a player's words. A name depends on the cards held, and on the royals in their reach."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from trainer.rules.cards import (
    ACE,
    DEUCE,
    HAND_SIZE,
    JOKER,
    RANK_LABELS,
    RANK_PLURALS,
    RANK_WORDS,
    RANKS,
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

ROYALS = tuple(Royal)
NUMBERS = ("no", "one", "two", "three", "four", "five")
_KICKERS = ("", " with a kicker", " with two kickers", " with three kickers")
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
    #: The sort of hold that it is, for grouping: "high pair". Histories store it, so
    #: rewording one takes a migration.
    kind: str


def name_hold(hand: Hand, hold: Hold, game: Paytable) -> HoldName:
    title, kind = _name(held_cards(hand, hold), game)
    if reached := royals_in_reach(hand, hold, game.special_royals):
        words = royal_words(ROYALS[ranks_in(reached)[0]], hold.bit_count())
        title, kind = title + words, kind + words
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


def royal_words(royal: Royal, size: int) -> str:
    """What follows the name of a hold of `size` cards that can make this royal."""
    if not royal.is_ordered:
        return f" in {royal.name.lower()}"
    either = " either way" if royal is Royal.REVERSIBLE else ""
    return f", {({1: '', 2: 'both '}).get(size, 'all ')}in position{either}"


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


def _name(cards: Hand, game: Paytable) -> tuple[str, str]:
    naturals = [card for card in cards if not game.deck.is_wild(card)]
    wilds = _wilds([card for card in cards if game.deck.is_wild(card)])
    if not naturals:
        if not wilds:
            return _same("discard everything")
        return f"lone {wilds.partition(' ')[2]}" if len(cards) == 1 else wilds, f"{wilds} alone"
    ranks = sorted(map(rank_of, naturals), reverse=True)
    lowest = lowest_paying_pair(game)
    suited = len(set(map(suit_of, naturals))) == 1
    if has_quick_quads(game) and (rank := quick_rank(ranks)) is not None:
        return _adding_up(ranks, rank)
    if len(cards) == HAND_SIZE:
        best = classify(cards, game.deck).categories[:1]
        if best and best[0] in _NEEDS_ALL_FIVE and len(naturals) > 1:
            return _same(best[0].value)
        if len(set(ranks)) == len(ranks) > 1:
            return _same(f"all five cards, for {best[0].value}" if best else "all five cards")
    if len(set(ranks)) < len(ranks):
        title, kind = _of_a_kind(ranks, len(cards) - len(naturals), lowest)
    elif len(naturals) == 1:
        single = rank_word(ranks[0])
        kind = f"one {_height(ranks[0], lowest)}card"
        if wilds:
            return f"{wilds} and {an(single)}", f"{wilds} and {kind}"
        return f"lone {single}", kind
    else:
        title, kind = _draw(ranks, len(cards), suited, lowest)
    if wilds:
        return f"{title}, using {wilds}", f"{kind} using {wilds}"
    return title, kind


def _of_a_kind(ranks: Sequence[Rank], wilds: int, lowest: Rank | None) -> tuple[str, str]:
    (rank, count), *others = Counter(ranks).most_common()
    size = count + wilds
    if others and others[0][1] == 2:
        title, kind = (
            f"two pair, {rank_plural(rank)} and {rank_plural(others.pop(0)[0])}",
            "two pair",
        )
    elif size == 2:
        title, kind = f"pair of {rank_plural(rank)}", f"{_height(rank, lowest)}pair"
    else:
        title, kind = f"{NUMBERS[size]} {rank_plural(rank)}", f"{NUMBERS[size]} of a kind"
    if others:
        listed = "-".join(RANK_LABELS[kicker] for kicker, _ in others)
        title += f" with {listed if others[1:] else an(rank_word(others[0][0]))}"
    return title, kind + _KICKERS[len(others)]


def _adding_up(ranks: Sequence[Rank], rank: Rank) -> tuple[str, str]:
    others, three = [other for other in ranks if other != rank], ranks.count(rank) == 3
    title = f"{'three' if three else 'pair of'} {rank_plural(rank)} with"
    kind = "three of a kind with" if three else "pair with"
    if len(others) == 1:
        return (
            f"{title} {an(rank_word(others[0]))} that can add up",
            f"{kind} a card that can add up",
        )
    title += " " + "-".join(RANK_LABELS[other] for other in others)
    if three:
        return f"quick quads: {title}", "quick quads"
    return f"{title}, which add up", f"{kind} two cards that add up"


def _draw(ranks: Sequence[Rank], size: int, suited: bool, lowest: Rank | None) -> tuple[str, str]:
    """Two or more natural cards of different ranks, with `size` cards held in all."""
    mask = rank_mask(ranks)
    runs = [run for run in STRAIGHTS if run & mask == mask]
    listed = "-".join(RANK_LABELS[rank] for rank in ranks)
    royal = mask & ROYAL == mask
    if suited and size == 2:
        return f"suited {listed}", "2 to a royal" if royal else "2 suited cards"
    if suited:
        goal = "royal" if royal else "straight flush" if runs else "flush"
        return _same(f"{size} to a {goal}")
    if runs and size == 4:
        side = "a" if len(ranks) < size else "an outside" if len(runs) > 1 else "an inside"
        return _same(f"4 to {side} straight")
    if lowest is not None and ranks[-1] >= lowest:
        return f"unsuited {listed}", f"{len(ranks)} unsuited high cards"
    if runs and size == 3:
        return _same("3 to a straight")
    return f"unsuited {listed}", "unmatched cards"


def _wilds(cards: Sequence[Card]) -> str:
    counts = Counter(min(card, JOKER) >> 2 for card in cards)
    parts = []
    for rank, count in sorted(counts.items()):
        one, many = (RANK_WORDS[rank], RANK_PLURALS[rank]) if rank in RANKS else ("joker", "jokers")
        wild = "wild " if DEUCE < rank < len(RANKS) else ""
        parts.append(an(wild + one) if count == 1 else f"{NUMBERS[count]} {wild}{many}")
    return " and ".join(parts)


def _height(rank: Rank, lowest: Rank | None) -> str:
    return "" if lowest is None else "high " if rank >= lowest else "low "


def rank_word(rank: Rank) -> str:
    return RANK_WORDS[rank] if rank > TEN else RANK_LABELS[rank]


def rank_plural(rank: Rank) -> str:
    return RANK_PLURALS[rank] if rank > TEN else f"{RANK_LABELS[rank]}s"


def an(noun: str) -> str:
    return f"an {noun}" if noun[0] in "a8" else f"a {noun}"


def _same(name: str) -> tuple[str, str]:
    return name, name
