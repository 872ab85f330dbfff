"""The words over the columns: which bet each is for, and which hold no pays at all."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from trainer.rules.importer.reading import SourceRow
from trainer.rules.paytable import MAX_COINS


class Heading(NamedTuple):
    is_pay: bool
    #: The coins bet, where the heading says; otherwise 0.
    bet: int = 0
    is_per_coin: bool = False


_STATISTIC = (
    r"prob\w*|combinations|combos|permutations|ways|freq\w*|occur\w*|cycle|chances?|variance|"
    r"contrib\w*|returns?|ev|percent\w*|share|hits|odds|1 in(?: [nx])?|one in"
)
_PAY = r"pay(?:s|outs?|offs?|ments?)?|paid|prizes?|wins?|winnings|awards?|amounts?|multiplier"
_BET = r"coins?|credits?|bets?|units?|wager\w*|max\w*"
_OTHER = (
    r"hands?|lines?|names?|combination|results?|outcomes?|rank\w*|poker|winning|final|types?|of|"
    r"the|per|for|at|with|on|in|to|a|and|played|number|no|total|out|off|values?|cards?|notes?|"
    r"comments?|remarks?|description|examples?|expected|every|table|schedule|st|nd|rd|th|x|c|"
    r"one|two|three|four|five|first|second|third|fourth|fifth|each|index|category|won|usd|col\w*"
)
_NUMBER_WORDS = {
    word: str(number)
    for number, words in enumerate(
        ("one first", "two second", "three third", "four fourth", "five fifth"), start=1
    )
    for word in words.split()
}
_NOTES = re.compile(r"\b(notes?|comments?|remarks?|description|examples?)\b", re.IGNORECASE)


def is_heading(text: str, bare: bool = True) -> bool:
    """Whether a row names columns. With `bare`, "1 2 3 4 5" does."""
    words = re.findall(r"[^\W\d_]+", text[:400].lower())
    numbers = [int(digits[:9]) for digits in re.findall(r"\d+", text[:400])]
    if any(not 1 <= number <= 2 * MAX_COINS for number in numbers):
        return False
    if not words:
        runs = [list(range(1, len(numbers) + 1)), list(range(len(numbers), 0, -1))]
        return bare and bool(numbers) and (numbers in runs or numbers in ([5], [1, 5]))
    known = [word for word in words if re.fullmatch(f"{_STATISTIC}|{_PAY}|{_BET}|{_OTHER}", word)]
    is_telling = re.search(rf"\b({_STATISTIC}|{_PAY}|{_BET}|hands?)(?![a-z])", " ".join(words))
    # "Bonus Pays 5" could be a line, but not "Your Hand | Pays".
    allowance = 1 if "\t" in text and not numbers else 0
    return bool(is_telling) and len(known) >= len(words) - allowance


def has_notes_column(rows: Sequence[SourceRow]) -> bool:
    return any(_NOTES.search(row.text) for row in rows)


def headings_for(rows: Sequence[SourceRow], width: int) -> list[Heading]:
    """One heading for each column of numbers, or none if they cannot be matched up."""
    texts = [_plain(row.text) for row in rows]
    for text in ["\t".join(texts), *reversed(texts)]:
        by_cell = [_merged(found) for cell in text.split("\t") if (found := _scan(cell))]
        for headings in (by_cell, _scan(text)):
            with_bets = [heading for heading in headings if heading.bet or not heading.is_pay]
            # The first heading may be over the names: "Winning combinations", "Coins".
            for fitted in (headings, with_bets, headings[1:]):
                if len(fitted) == width and any(heading.is_pay for heading in fitted):
                    return fitted
    return []


def _plain(text: str) -> str:
    words = re.sub(r"[a-z]+", lambda word: _NUMBER_WORDS.get(word[0], word[0]), text.lower())
    words = re.sub(r"\b1 ?(-|to) ?4\b", "1", words.replace("_", " "))
    return re.sub(r"\b(for|to) 1\b(?! coin)", "per coin", words)


def _scan(text: str) -> list[Heading]:
    found = []
    pattern = rf"\b({_STATISTIC})\b|\b(per (?:{_BET}))|(\d+|\bmax)|\b({_PAY}|coins|credits)\b"
    for statistic, each, bet, _ in re.findall(
        pattern, re.sub(r"5 \(?max|max\w* \D{0,8}5", "5", text)
    ):
        coins = MAX_COINS if bet == "max" else int(bet or 0)
        found.append(Heading(not statistic, coins, bool(each)))
    return found


def _merged(parts: Sequence[Heading]) -> Heading:
    """One cell's heading from its words: "Pays per coin (5 coins)"."""
    return Heading(
        all(part.is_pay for part in parts),
        max(part.bet for part in parts),
        any(part.is_per_coin for part in parts),
    )
