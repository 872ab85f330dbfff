"""Those releases stored a kind of hold as its English words. These are the ids for those words."""

import re
from contextlib import suppress

from trainer.rules.classify import Category
from trainer.rules.lines import Royal
from trainer.strategy.hold_kind import Height, HoldForm, HoldKind

_NUMBERS = {"a": 1, "an": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_RANKS = "deuce three four five six seven eight nine ten jack queen king ace joker"
_HEIGHTS = {"": Height.ANY, "high ": Height.HIGH, "low ": Height.LOW}
_KICKERS = ("", " with a kicker", " with two kickers", " with three kickers")
_DRAWS = {
    "a royal": HoldForm.ROYAL_DRAW,
    "a straight flush": HoldForm.STRAIGHT_FLUSH_DRAW,
    "a flush": HoldForm.FLUSH_DRAW,
    "a straight": HoldForm.STRAIGHT_DRAW,
    "an outside straight": HoldForm.OUTSIDE_STRAIGHT_DRAW,
    "an inside straight": HoldForm.INSIDE_STRAIGHT_DRAW,
}
_MADE = {
    "royal flush": Category.ROYAL_FLUSH,
    "wild royal flush": Category.WILD_ROYAL_FLUSH,
    "five of a kind": Category.FIVE_OF_A_KIND,
    "straight flush": Category.STRAIGHT_FLUSH,
    "full house": Category.FULL_HOUSE,
    "flush": Category.FLUSH,
    "straight": Category.STRAIGHT,
}
#: The kinds whose words may be followed by a number of kickers.
_SETS = {
    **{f"{words}pair": HoldKind(HoldForm.OF_A_KIND, 2, high) for words, high in _HEIGHTS.items()},
    "two pair": HoldKind(HoldForm.TWO_PAIR),
    "three of a kind": HoldKind(HoldForm.OF_A_KIND, 3),
    "four of a kind": HoldKind(HoldForm.OF_A_KIND, 4),
}
#: Every kind, before any words about wild cards and royals.
_KINDS = {
    "discard everything": HoldKind(HoldForm.NOTHING),
    "alone": HoldKind(HoldForm.WILDS_ALONE),
    "unmatched cards": HoldKind(HoldForm.UNMATCHED),
    "2 suited cards": HoldKind(HoldForm.FLUSH_DRAW, 2),
    "pair with a card that can add up": HoldKind(HoldForm.ADDS_UP, 2, kickers=1),
    "pair with two cards that add up": HoldKind(HoldForm.ADDS_UP, 2, kickers=2),
    "three of a kind with a card that can add up": HoldKind(HoldForm.ADDS_UP, 3, kickers=1),
    "quick quads": HoldKind(HoldForm.ADDS_UP, 3, kickers=2),
    "all five cards": HoldKind(HoldForm.ALL_FIVE),
    **{
        f"all five cards, for {words}": HoldKind(HoldForm.ALL_FIVE, category=category)
        for words, category in (
            ("three of a kind", Category.THREE_OF_A_KIND),
            ("four of a kind", Category.FOUR_OF_A_KIND),
            ("two pair", Category.TWO_PAIR),
        )
    },
    **{words: HoldKind(HoldForm.MADE, category=made) for words, made in _MADE.items()},
    **{f"one {words}card": HoldKind(HoldForm.ONE_CARD, 0, h) for words, h in _HEIGHTS.items()},
    **{f"{n} unsuited high cards": HoldKind(HoldForm.HIGH_CARDS, n) for n in (2, 3, 4)},
    **{f"{n} to {goal}": HoldKind(form, n) for goal, form in _DRAWS.items() for n in (2, 3, 4)},
    **{
        words + kickers: kind._replace(kickers=count)
        for words, kind in _SETS.items()
        for count, kickers in enumerate(_KICKERS)
    },
}
_ROYAL = re.compile(r" in (clubs|diamonds|hearts|spades)$|, (?:both |all )?in position(.*)")
_WILDS = re.compile(
    rf"(?: using | and |^)({'|'.join(_NUMBERS)}) (?:wild )?({_RANKS.replace(' ', '|')})(?:e?s)?\b"
)
_DRILL_TOPIC = re.compile(r"leak\|(.*?)(?<!,) for (.*)(\|.*)")


def kind_id(words: str) -> str:
    """Raises KeyError for words that those releases never stored."""
    royal = None
    if found := _ROYAL.search(words):
        ordered = Royal.REVERSIBLE if found[2] else Royal.SEQUENTIAL
        royal, words = Royal[found[1].upper()] if found[1] else ordered, words[: found.start()]
    wilds: list[int] = []
    for count, rank in _WILDS.findall(words):
        wilds += [_RANKS.split().index(rank)] * _NUMBERS[count]
    natural = _WILDS.sub("", words).strip().removeprefix("and ")
    return _KINDS[natural]._replace(wilds=tuple(wilds), royal=royal).id


def upgraded_topic(topic: str) -> str:
    """A drilled hand's topic with ids for its two kinds of hold. Any other topic is unchanged."""
    if found := _DRILL_TOPIC.fullmatch(topic):
        with suppress(KeyError):
            return f"leak|{kind_id(found[1])} for {kind_id(found[2])}{found[3]}"
    return topic
