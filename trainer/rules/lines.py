"""Pay lines. A line's name is its rule."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache

from trainer.errors import InputError, quoted
from trainer.rules.cards import (
    ACE,
    DEUCE,
    RANK_LABELS,
    RANK_LETTERS,
    RANK_PLURALS,
    RANK_WORDS,
    TEN,
    Card,
    Hold,
    Rank,
    rank_mask,
    ranks_in,
)
from trainer.rules.classify import ALL_RANKS, BACKWARD, FORWARD, Category, Makes, royal_in_reach

#: What a hand that meets no line is called.
NOTHING = "nothing"


class Group(Enum):
    """The lines that name ranks."""

    PAIR_OR_BETTER = "or better"
    FOUR = "four"
    FIVE = "five"
    QUICK_QUADS = "quick quads"


class Royal(Enum):
    """The natural royals that pay by their order or their suit."""

    SEQUENTIAL = "sequential royal flush"
    REVERSIBLE = "reversible royal flush"
    CLUBS = "royal flush in clubs"
    DIAMONDS = "royal flush in diamonds"
    HEARTS = "royal flush in hearts"
    SPADES = "royal flush in spades"

    @cached_property
    def bits(self) -> int:
        """A royal is this one if `Makes.royal` has any of these."""
        return (FORWARD, FORWARD | BACKWARD, 1, 2, 4, 8)[list(Royal).index(self)]

    @property
    def is_ordered(self) -> bool:
        return self.bits >= FORWARD

    def is_in_reach(self, hand: Sequence[Card], hold: Hold) -> bool:
        """Whether some draw to this hold makes it."""
        return any(royal_in_reach(hand, hold, suit) & self.bits for suit in range(4))


#: The ranks that can make quick quads: 2 to 10.
QUICK_RANKS = rank_mask(range(TEN + 1))


@dataclass(frozen=True, slots=True)
class Line:
    """One row of the glass. Lines are equal when their rules are, however they were spelt."""

    name: str = field(compare=False)
    kind: Category | Group | Royal
    #: For a group, the mask of ranks that qualify.
    ranks: int = ALL_RANKS
    #: For four of a kind, the mask of ranks that the fifth card may be.
    kickers: int = ALL_RANKS

    def is_met_by(self, makes: Makes) -> bool:
        if self.kind is Group.PAIR_OR_BETTER:
            return bool(makes.categories or (makes.pair >= 0 and self.ranks >> makes.pair & 1))
        if self.kind is Group.FOUR:
            return any(
                self.ranks >> rank & 1 and self.kickers & fifth for rank, fifth in makes.fours
            )
        if self.kind is Group.FIVE:
            return bool(self.ranks & makes.fives)
        if self.kind is Group.QUICK_QUADS:
            return makes.quick >= 0 and bool(self.ranks >> makes.quick & 1)
        if isinstance(self.kind, Royal):
            return bool(makes.royal & self.kind.bits)
        return self.kind in makes.categories

    @property
    def title(self) -> str:
        """The name as the glass shows it: "Four Aces with 2-4"."""
        small = {"a", "in", "of", "or", "with"}
        words = self.name.split()
        return " ".join(word if word in small else word[0].upper() + word[1:] for word in words)


def pair_line(lowest: Rank) -> Line:
    """`jacks or better`, and likewise for any rank."""
    ranks = ALL_RANKS >> lowest << lowest
    return Line(f"{RANK_PLURALS[lowest]} or better", Group.PAIR_OR_BETTER, ranks)


def group_line(kind: Group, ranks: int, kickers: int = ALL_RANKS) -> Line:
    """A group in some ranks, under its usual name. Only four can have kickers."""
    if not ranks or not kickers:
        raise InputError("Choose at least one rank.")
    if kind is Group.QUICK_QUADS and ranks & ~QUICK_RANKS:
        raise InputError(f"Only 2s to 10s make quick quads, not {ranks_text(ranks)}.")
    if kind is Group.QUICK_QUADS and ranks == QUICK_RANKS:
        return Line(kind.value, kind, ranks)
    listed = ranks_in(ranks)
    name = f"{kind.value} {RANK_PLURALS[listed[0]] if len(listed) == 1 else ranks_text(ranks)}"
    if kickers != ALL_RANKS:
        name += f" with {ranks_text(kickers)}"
    return Line(name, kind, ranks, kickers)


@lru_cache(maxsize=1024)
def parse_line(name: str) -> Line:
    """The line that a name in a paytable file stands for."""
    written = " ".join(name.split())
    text = written.lower()
    for category in (*Category, *Royal):
        if text == category.value:
            return Line(text, category)
    if (match := re.fullmatch(r"(\w+) or better", text)) and match[1] in _RANK_NAMES:
        return pair_line(_RANK_NAMES[match[1]])
    match = re.fullmatch(r"quick quads(?: (.+))?", text)
    if match and (ranks := parse_ranks(match[1] or "2-10")):
        return group_line(Group.QUICK_QUADS, ranks)
    match = re.fullmatch(r"(four|five) (.+?)(?: with (.+))?", text)
    if match and not (match[1] == "five" and match[3]):
        ranks = parse_ranks(match[2])
        kickers = ALL_RANKS if match[3] is None else parse_ranks(match[3])
        if ranks and kickers:
            spelt = re.sub(r"\b[tjqka]\b", lambda letter: letter[0].upper(), text)
            return Line(spelt, Group(match[1]), ranks, kickers)
    raise InputError(
        f"{quoted(written)} is not a pay line. Lines are named like "
        '"full house", "jacks or better" or "four aces with 2-4".'
    )


_RANK_NAMES = {
    name.lower(): rank
    for names in (RANK_LETTERS, RANK_LABELS, RANK_WORDS, RANK_PLURALS)
    for rank, name in enumerate(names)
} | {"two": DEUCE, "twos": DEUCE}


def parse_ranks(text: str) -> int:
    """The mask for `aces`, `10`, `5-K`, `A-4` or `A,8`; 0 if the text is none of those."""
    mask = 0
    for item in text.lower().split(","):
        ends = [_RANK_NAMES.get(end.strip(), -1) for end in re.split("[-–]", item)]
        low, high = ends[0], ends[-1]
        # A range from the ace counts it low. "A-J" is as likely to mean J-A, so it is refused.
        if -1 in ends or len(ends) > 2 or (low > high and (low != ACE or high >= TEN)):
            return 0
        mask |= rank_mask([ACE, *range(high + 1)] if low > high else range(low, high + 1))
    return mask


def ranks_text(mask: int) -> str:
    """The shortest text that `parse_ranks` reads as this mask."""
    ranks = ranks_in(mask)
    low_ace = ACE in ranks and ACE - 1 not in ranks and ranks[:2] == [0, 1]
    runs: list[list[Rank]] = []
    for rank in ranks[:-1] if low_ace else ranks:
        if runs and runs[-1][-1] == rank - 1:
            runs[-1].append(rank)
        else:
            runs.append([rank])
    if low_ace and runs[0][-1] < TEN:
        runs[0].insert(0, ACE)
    elif low_ace:
        runs.insert(0, [ACE])
    elif runs[-1] == [ACE]:
        runs.insert(0, runs.pop())
    return ",".join(
        f"{RANK_LABELS[run[0]]}-{RANK_LABELS[run[-1]]}"
        if len(run) > 2
        else ",".join(RANK_LABELS[rank] for rank in run)
        for run in runs
    )
