"""What one phrase of a chart says, before it is known which game and section it is for."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from trainer.rules.cards import ACE, DEUCE, RANK_LETTERS, RANKS, Rank, rank_mask, ranks_in
from trainer.rules.lines import Royal
from trainer.strategy.charts.forms import Form, Kept
from trainer.strategy.charts.rules import OPEN_ENDED, Clause, Limit, Trait

#: A mask of counts that allows them all.
ANY_COUNT = 2 * OPEN_ENDED - 1
AT_LEAST_ONE = ANY_COUNT - 1
ALL_RANKS = rank_mask(RANKS)
SUITED = {"suited": True, "unsuited": False, "any_suits": None}
_SHAPES = (Trait.GAPS, Trait.STRAIGHTS, Trait.SURPLUS, Trait.SCORE)
DRAW_TO = {
    Form.ROYAL: Form.TO_ROYAL,
    Form.WILD_ROYAL: Form.TO_ROYAL,
    Form.STRAIGHT_FLUSH: Form.TO_STRAIGHT_FLUSH,
    Form.FLUSH: Form.TO_FLUSH,
    Form.STRAIGHT: Form.TO_STRAIGHT,
}


class UnclearError(Exception):
    """A row cannot be read for certain. With no question, nothing more can be said of why."""

    def __init__(self, question: str = "") -> None:
        super().__init__(question)
        self.question = question


class OtherSectionError(UnclearError):
    """The row speaks of another number of wild cards."""

    def __init__(self) -> None:
        super().__init__("This cannot be held with the wild cards of its section. What is meant?")


class BareDrawError(UnclearError):
    """The row is written like `SF 4`, in a chart where that may mean no gaps."""

    def __init__(self) -> None:
        super().__init__(
            "This chart marks gaps with i and di. Does this draw have no gaps, or any number?"
        )


class Kicker(Enum):
    UNSAID = auto()
    NONE = auto()
    ANY = auto()
    #: One that the paytable pays more for, unless the phrase names its ranks.
    PAYING = auto()


class Listed(NamedTuple):
    """One item of a list of cards, such as `QJs`."""

    ranks: int
    #: None where it does not say.
    suited: bool | None = None


@dataclass(slots=True)
class Phrase:
    """Masks are of ranks or counts, and 0 where nothing was said."""

    #: None until the phrase names what it holds. KIND covers a kicker, and ANY_SUITS any cards.
    form: Form | None = None
    #: The cards held with the wild ones, or without them, whichever the phrase counts.
    sizes: tuple[int, ...] = ()
    naturals: int | None = None
    #: "Hold all five" and "draw two" say how many cards are held in all.
    held: int | None = None
    suited: bool | None = None
    listed: tuple[Listed, ...] = ()
    excluded: tuple[int, ...] = ()
    #: The ranks of a single card or of a group; or "high" or "low" in their place.
    ranks: int = 0
    height: str = ""
    kicker: Kicker = Kicker.UNSAID
    kickers: int = 0
    #: ADDED or CAN_ADD, for Quick Quads.
    adding: Form | None = None
    limits: tuple[Limit, ...] = ()
    #: "inside", "outside" or "double_inside".
    side: str = ""
    insides: int = 0
    spread: int = 0
    types: int = 0
    or_better: bool = False
    #: The form and size of the made hand at which `or_better` stops.
    up_to: tuple[Form, int] = (Form.ROYAL, 5)
    or_lower: bool = False
    #: "Any paying hand", with a form of KIND.
    paying: bool = False
    #: Whether it says only "any pat hand", which may leave out the lesser hands that pay.
    is_any_made_hand: bool = False
    #: Whether "pat", "dealt" or "made" stands before it.
    is_made: bool = False
    natural: bool = False
    royal: Royal | None = None
    kept: Kept = Kept.ALL
    #: The numbers of wild cards dealt that it speaks of.
    wilds: int = ANY_COUNT
    #: Whether it begins "the deuce and", so that it counts only natural cards.
    beside_wilds: bool = False
    clauses: tuple[Clause, ...] = ()
    either: bool = False
    #: "highest", "lowest" or "better", and how many cards that speaks of.
    choice: str = ""
    chosen: int | None = None
    #: Whether it is written like `SF 4`, with `i` or `di`, and with `any`.
    is_short: bool = False
    marks_gaps: bool = False
    any_shape: bool = False

    @property
    def speaks_of_shape(self) -> bool:
        """Whether it says anything of a draw's gaps, if only that any will do."""
        named = self.listed or self.side or self.types or self.insides or self.spread
        return bool(named) or self.any_shape or any(x.trait in _SHAPES for x in self.limits)

    def stretched(self, ranks: int) -> int:
        """These ranks, with those that its "or higher" or "or lower" adds."""
        if not ranks or not (self.or_better or self.or_lower):
            return ranks
        named = ranks_in(ranks)
        return span(named[0], ACE) if self.or_better else span(DEUCE, named[-1])


def number(word: str) -> int:
    return int(word.removeprefix("#"))


def span(low: int, high: int) -> int:
    """The mask of everything from one rank or count to another."""
    return (2 << max(low, high)) - (1 << min(low, high))


def counts_of(amount: str) -> int:
    """The mask of the counts in an amount: `no`, `1 - 2`, `>= 2`, `0 or 2`."""
    words = amount.removeprefix("exactly ").split()
    if words[0] in ("no", "any"):
        return 1 if words[0] == "no" else ANY_COUNT
    mask, previous = 0, None
    for before, word in zip(["", *words], words, strict=False):
        if word[-1].isdigit():
            count = number(word)
            mask |= span(
                previous if previous is not None and before in ("-", "to") else count, count
            )
            previous = count
    below = (mask & -mask) - 1
    if words[0] in (">", "<"):
        return below if words[0] == "<" else ANY_COUNT & ~(below | mask)
    if words[0] == ">=" or words[-1] == "+":
        return ANY_COUNT & ~below
    return mask | below if words[0] == "<=" or words[-1] == "or_fewer" else mask


def rank_named(word: str) -> Rank:
    return DEUCE if word == "deuce" else RANK_LETTERS.index(word[0])


def _is_rank(word: str) -> bool:
    return word == "deuce" or word[0] in RANK_LETTERS


def ranks_of(words: str) -> int:
    """The mask of a choice of ranks, in which a hyphen makes a range: `2 - 4 or A`."""
    mask, previous = 0, DEUCE
    parts = words.split()
    for before, word in zip(["", *parts], parts, strict=False):
        if _is_rank(word):
            rank = rank_named(word)
            if before not in ("-", "to"):
                mask |= 1 << rank
            elif RANK_LETTERS[previous] + RANK_LETTERS[rank] in ("A2", "A3", "A4", "A5"):
                mask |= span(DEUCE, rank)
            else:
                mask |= span(previous, rank)
            previous = rank
    return mask


def listed_in(words: str) -> tuple[Listed, ...]:
    """The items of a list of holds, in which a hyphen or a slash joins ranks: `T / J or QJs`."""
    items: list[str] = []
    parts = words.split()
    for place, word in enumerate(parts):
        if _is_rank(word):
            joined = place and parts[place - 1] in ("-", "/", "and") and not parts[place - 2][1:]
            items.append(items.pop() + word if joined and not word[1:] else word)
    found = []
    for item in items:
        letters = item.rstrip("su")
        if len(set(letters)) < len(letters):
            raise UnclearError
        suited = None if letters == item else item.endswith("s")
        found.append(Listed(rank_mask(map(rank_named, letters)), suited))
    return tuple(found)
