"""The words over the columns: which bet each is for, and which hold no pays at all."""

import re
from collections.abc import Sequence

from trainer.rules.importer.aliases import other_words, pattern
from trainer.rules.importer.names import names_in
from trainer.rules.importer.reading import IGNORED
from trainer.rules.paytable import LARGEST_BET, MAX_BETS, MAX_COINS

_NUMBER_WORDS = ("one|first", "two|second", "three|third", "four|fourth", "five|fifth", "six|sixth")
_MEANING = r"\b(<statistic>)|\b(per (?:1 )?<bet>)|(\d+|\bmax)|\b(<pay>|coins\b|credits\b)"


def is_heading(text: str, bare: bool = True) -> bool:
    """Whether a row names columns. With `bare`, "1 2 3 4 5" does."""
    if names_in(text):
        return False
    text = _plain(text[:600])
    numbers = [int(digits[:9]) for digits in re.findall(r"\d+", text)]
    if not re.search(r"[^\W\d_]", text):
        return bare and are_bets(numbers)
    is_telling = pattern(r"(?<![a-z])(?:<statistic>|<pay>|<bet>|hands?\b)").search(text)
    # "Bonus Pays 5" could be a line, but not "Poker Hand | Pays".
    allowance = 1 if "\t" in text and not numbers else 0
    unknown = other_words(text, "statistic", "pay", "bet", "heading")
    is_known = is_telling and len(unknown) <= allowance
    return bool(is_known) and (are_bets(numbers) or all(1 <= n <= MAX_BETS for n in numbers))


def are_bets(numbers: Sequence[object]) -> bool:
    """Whether numbers rise or fall as the bets over a glass do."""
    rising = [bet for bet in range(1, LARGEST_BET + 1) if bet in numbers]
    return rising[:1] in ([1], [MAX_COINS]) and list(numbers) in (rising, rising[::-1])


def bets_over(rows: Sequence[str], width: int) -> list[int | None]:
    """For each column of numbers: its bet, `IGNORED` for a statistic, or None if it is not told."""
    texts = list(map(_plain, rows))
    for text in ["\t".join(texts), *reversed(texts)]:
        by_word = [word[0] for word in pattern(_MEANING).finditer(text)]
        for parts in (filter(pattern(_MEANING).search, text.split("\t")), by_word):
            bets = list(map(_bet, parts))
            # The first heading may be over the names: "Winning combinations", "Coins".
            for fitted in (bets, [bet for bet in bets if bet is not None], bets[1:]):
                if len(fitted) == width and set(fitted) != {IGNORED}:
                    return list(fitted)
    return [None] * width


def _bet(heading: str) -> int | None:
    statistic, each, bets, _ = zip(*pattern(_MEANING).findall(heading), strict=True)
    coins = [MAX_COINS if bet == "max" else int(bet[:9]) for bet in bets if bet]
    return IGNORED if any(statistic) else max(coins, default=0) or (1 if any(each) else None)


def _plain(text: str) -> str:
    text = re.sub(r"(?<=\d)(\.0+)?(e\+0+)?\b", "", text.lower().replace("_", " "))
    for number, words in enumerate(_NUMBER_WORDS, start=1):
        text = re.sub(rf"\b({words})\b", str(number), text)
    text = re.sub(r"\b1 ?(-|to) ?[45]\b(?![ -]+\d)", "1", text)
    text = re.sub(r"(\d+) (?:coins? )?\(?max\w*|max\w* [^\d\t]{0,8}(\d+)", r"\1\2 coins", text)
    return re.sub(r"\b(for|to) 1\b(?! coin)", "per coin", text)
