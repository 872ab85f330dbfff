"""A kind of hold, such as a high pair or three to a royal: what mistakes are grouped by."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from trainer.rules.cards import DEUCE, RANK_PLURALS, RANK_WORDS, RANKS, Rank
from trainer.rules.classify import Category
from trainer.rules.lines import Royal

NUMBERS = ("no", "one", "two", "three", "four", "five")
_KICKERS = ("", " with a kicker", " with two kickers", " with three kickers")


class HoldForm(StrEnum):
    """The values are part of stored ids, so they never change."""

    NOTHING = "nothing"
    WILDS_ALONE = "wilds"
    ONE_CARD = "single"
    #: Cards of one rank, from a pair up.
    OF_A_KIND = "set"
    TWO_PAIR = "two-pair"
    #: A pair or three of a kind, with cards that count toward quick quads.
    ADDS_UP = "adds-up"
    #: A hand that takes all five cards, such as a flush.
    MADE = "made"
    #: Five cards of different ranks that make no such hand.
    ALL_FIVE = "all-five"
    ROYAL_DRAW = "royal-draw"
    STRAIGHT_FLUSH_DRAW = "straight-flush-draw"
    FLUSH_DRAW = "flush-draw"
    STRAIGHT_DRAW = "straight-draw"
    OUTSIDE_STRAIGHT_DRAW = "outside-draw"
    INSIDE_STRAIGHT_DRAW = "inside-draw"
    HIGH_CARDS = "high-cards"
    UNMATCHED = "unmatched"


class Height(StrEnum):
    """Whether a pair of this rank pays. The values are part of stored ids."""

    #: No pair pays in this game, or the rank makes no difference to this kind.
    ANY = ""
    HIGH = "high"
    LOW = "low"


#: What each draw is drawing to.
DRAW_GOALS = {
    HoldForm.ROYAL_DRAW: "a royal",
    HoldForm.STRAIGHT_FLUSH_DRAW: "a straight flush",
    HoldForm.FLUSH_DRAW: "a flush",
    HoldForm.STRAIGHT_DRAW: "a straight",
    HoldForm.OUTSIDE_STRAIGHT_DRAW: "an outside straight",
    HoldForm.INSIDE_STRAIGHT_DRAW: "an inside straight",
}


class HoldKind(NamedTuple):
    """Store its `id`, show its `text`, and decide by its fields. Sort kinds by their ids."""

    form: HoldForm
    #: The cards in the draw or of the one rank, wild ones included; or the number of high cards.
    size: int = 0
    height: Height = Height.ANY
    #: Other cards that are held beside a pair, two pair, or three or four of a kind.
    kickers: int = 0
    #: The rank of each wild card held, rising. A joker's is one past the ace.
    wilds: tuple[Rank, ...] = ()
    #: What five held cards make.
    category: Category | None = None
    #: A royal that pays by its suit or order, which these cards can still make.
    royal: Royal | None = None

    @property
    def id(self) -> str:
        """Such as `set size=2 height=high`. It is stored, and never changes with the wording."""
        parts = {
            "size": self.size,
            "height": self.height.value,
            "kickers": self.kickers,
            "wilds": ",".join(map(str, self.wilds)),
            "category": self.category.name.lower() if self.category else "",
            "royal": self.royal.name.lower() if self.royal else "",
        }
        return " ".join([self.form, *(f"{name}={part}" for name, part in parts.items() if part)])

    @property
    def is_draw(self) -> bool:
        return self.form in DRAW_GOALS

    @property
    def text(self) -> str:
        """In a player's words, in lower case: "high pair with a kicker"."""
        wilds = wilds_text(self.wilds)
        if self.form is HoldForm.WILDS_ALONE:
            return f"{wilds} alone"
        words = self._natural_text()
        if wilds:
            is_single = self.form is HoldForm.ONE_CARD
            words = f"{wilds} and {words}" if is_single else f"{words} using {wilds}"
        if self.royal:
            words += royal_words(self.royal, 1 if self.form is HoldForm.ONE_CARD else self.size)
        return words

    def _natural_text(self) -> str:
        height = f"{self.height} " if self.height else ""
        match self.form:
            case HoldForm.NOTHING:
                return "discard everything"
            case HoldForm.ONE_CARD:
                return f"one {height}card"
            case HoldForm.OF_A_KIND:
                cards = f"{height}pair" if self.size == 2 else f"{NUMBERS[self.size]} of a kind"
                return cards + _KICKERS[self.kickers]
            case HoldForm.TWO_PAIR:
                return "two pair" + _KICKERS[self.kickers]
            case HoldForm.ADDS_UP:
                if self.kickers == 2:
                    return "quick quads" if self.size == 3 else "pair with two cards that add up"
                cards = "three of a kind" if self.size == 3 else "pair"
                return f"{cards} with a card that can add up"
            case HoldForm.MADE if self.category:
                return self.category.value
            case HoldForm.ALL_FIVE:
                return "all five cards" + (f", for {self.category.value}" if self.category else "")
            case HoldForm.FLUSH_DRAW if self.size == 2:
                return "2 suited cards"
            case HoldForm.HIGH_CARDS:
                return f"{self.size} unsuited high cards"
            case HoldForm.UNMATCHED:
                return "unmatched cards"
        return f"{self.size} to {DRAW_GOALS[self.form]}"


@cache
def kind_with_id(kind_id: str) -> HoldKind:
    """The kind whose `id` this is. Raises ValueError for any other text."""
    form, *rest = kind_id.split(" ")
    parts = dict(part.split("=") for part in rest)
    try:
        return HoldKind(
            HoldForm(form),
            int(parts.get("size", 0)),
            Height(parts.get("height", "")),
            int(parts.get("kickers", 0)),
            tuple(map(int, parts["wilds"].split(","))) if "wilds" in parts else (),
            Category[parts["category"].upper()] if "category" in parts else None,
            Royal[parts["royal"].upper()] if "royal" in parts else None,
        )
    except KeyError:
        raise ValueError(f"{kind_id!r} is not the id of a kind of hold") from None


def royal_words(royal: Royal, size: int) -> str:
    """What follows the name of a hold of `size` cards that can make this royal."""
    if not royal.is_ordered:
        return f" in {royal.name.lower()}"
    which = {1: "", 2: "both "}.get(size, "all ")
    return f", {which}in position" + (" either way" if royal is Royal.REVERSIBLE else "")


def wilds_text(ranks: Sequence[Rank]) -> str:
    """Such as "a deuce" or "two wild nines and a joker". Empty for none."""
    parts = []
    for rank, count in sorted(Counter(ranks).items()):
        one, many = (RANK_WORDS[rank], RANK_PLURALS[rank]) if rank in RANKS else ("joker", "jokers")
        wild = "wild " if DEUCE < rank < len(RANKS) else ""
        parts.append(an(wild + one) if count == 1 else f"{NUMBERS[count]} {wild}{many}")
    return " and ".join(parts)


def an(noun: str) -> str:
    return f"an {noun}" if noun[0] in "a8" else f"a {noun}"
