"""The headings that divide a chart by the number of wild cards dealt."""

import re
from typing import NamedTuple

from trainer.errors import InputError, quoted
from trainer.rules.cards import DEUCE, HAND_SIZE, Deck
from trainer.strategy.charts.reading.phrase import ANY_COUNT, counts_of
from trainer.strategy.charts.reading.vocabulary import data, slots_of, spelling, words_of

#: As in "Deuces: 2", and in "3 deuces (0.2% of hands)".
_COUNT_LAST = re.compile(r"(?i)^(deuces|jokers|wilds|wild cards) ?[:=] ?(\d):?$")
_SHARE = re.compile(r" ?\([^()]*%[^()]*\)")


class Heading(NamedTuple):
    #: A mask of the numbers of wild cards that it stands for.
    wilds: int
    #: Whether it could also be a line, as "2 deuces" is among the lines for two deuces.
    may_be_line: bool
    #: The line that follows a colon on the same row.
    rest: str


def every_section(deck: Deck) -> int:
    """A mask of the numbers of wild cards that can be dealt."""
    return (2 << min(deck.wild_count, HAND_SIZE)) - 1


def mentions_wilds(text: str) -> bool:
    return any(noun in text.lower() for noun in ("deuce", "joker", "wild", "duck"))


def heading_in(text: str, deck: Deck) -> Heading | None:
    """Raises InputError for a heading that shows that the chart is for other wild cards."""
    if not mentions_wilds(text.partition(":")[0]):
        return None
    title, colon, rest = _COUNT_LAST.sub(r"\2 \1:", _SHARE.sub("", text)).partition(":")
    words = words_of(title.strip("()[] "))
    matches = (spelling(each).fullmatch(words) for each in data("layout")["sections"]["spellings"])
    match = next(filter(None, matches), None)
    if match is None:
        return None
    slots = slots_of(match)
    amount = slots.get("amount") or ("no" if "no " in words else "")
    wilds = counts_of(amount) if amount else ANY_COUNT - 1
    is_bare = words.strip() == f"{amount} {slots['wild']}".strip() and not wilds & 1 and not colon
    if not deck.wild_count and is_bare and slots["wild"] == "deuce":
        return None  # "Four deuces" is a hand where they are not wild.
    is_natural = slots["wild"] == "deuce" and deck.wild not in (DEUCE, None)
    if (
        not deck.wild_count
        or is_natural
        or not wilds & every_section(deck)
        or (slots["wild"] == "joker" and not deck.jokers)
    ):
        raise InputError(
            f"This chart has a section for {quoted(title)}, but the game has {deck.describe()}."
        )
    return Heading(wilds & every_section(deck), is_bare, rest.strip())
