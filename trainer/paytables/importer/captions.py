"""Words about a table: its headings, its title, and rows such as `Wild cards: deuces`."""

import re
from collections.abc import Sequence
from itertools import chain

from trainer.paytables.export import FEATURE_LABEL
from trainer.paytables.importer.aliases import other_words, pattern, rewritten
from trainer.paytables.importer.names import names_in, whole_name
from trainer.paytables.importer.reading import IGNORED
from trainer.paytables.library import library
from trainer.paytables.names import games_mentioned, words_beyond
from trainer.rules.paytable import LARGEST_BET, MAX_BETS, MAX_COINS, MAX_NAME_LENGTH

_MEANING = r"\b(<statistic>)|\b(per (?:1 )?<bet>)|(\d+|\bmax)|\b(<pay>|coins\b|credits\b)"


def is_heading(text: str, bare: bool = True) -> bool:
    """Whether a row names columns. With `bare`, "1 2 3 4 5" does."""
    if names_in(text):
        return False
    text = rewritten("heading", text[:600].lower())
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
    texts = [rewritten("heading", text.lower()) for text in rows]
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


def parted(text: str) -> tuple[str, str]:
    """The words in the corner of what may be a row of headings, and the rest of it."""
    corner = re.split(r"\t|\b\d+\W+\d+\W+\d", text)[0]
    return corner.strip(), text[len(corner) :]


def is_setting(text: str) -> bool:
    """Whether a row gives the game's name, its wild cards or its feature."""
    if text.startswith((FEATURE_LABEL, "Name: ")):
        return True
    label = pattern("<wild_label>|(<name_label>)").match(text)
    if not label or text.count("\t") > 1 or is_heading(text):
        return False
    rest = text[label.end() :]
    numbers = rest if label[1] else re.sub(r"\b1?\d\b", "", rest)
    return is_game_title(rest) or not (names_in(rest) or has_numbers(numbers))


def has_numbers(text: str) -> bool:
    """Whether it has a number that is not one of a title's."""
    return bool(re.search(r"\d", pattern("<title_number>").sub("", text)))


def mentions(text: str) -> bool:
    return bool(names_in(text)) or has_numbers(text)


def mentions_game(text: str) -> bool:
    """Whether a game is named in it, and no line that is not a part of that name."""
    games = games_mentioned(text, library()) if len(text) <= MAX_NAME_LENGTH else []
    known = {name.line for game in games for name in names_in(game.name)}
    return bool(games) and all(name.line in known for name in names_in(text))


def is_game_title(text: str) -> bool:
    is_exact = any(game.name.casefold() == text.casefold() for game in library())
    may_be_pay = names_in(text) and re.search(r"\b20\d\d\b(?<![./-]....)(?![./-]\d)", text)
    return is_exact or (not has_numbers(text) and not may_be_pay and mentions_game(text))


def is_only_a_game(text: str) -> bool:
    """Whether it is a game's name and no more, as in a page's list of other games."""
    games = games_mentioned(text, library()) if is_game_title(text) else []
    return any(not words_beyond(text, game) for game in games)


def title_among(rows: Sequence[str]) -> str:
    """The row labelled as the name, or else the last that names a game, or else the first."""
    label = pattern("<name_label>")
    named = [label.sub("", text) for text in rows if label.match(text)]
    # A spreadsheet turns "9/6" into a date, which is no name.
    rest = [text for text in rows if other_words(pattern("<date>").sub("", text), "month")]
    rest = [text for text in rest if len(text) <= MAX_NAME_LENGTH and not is_setting(text)]
    rest = [text for text in rest if not pattern("<code>").search(text)]
    plain = (text for text in rest if not names_in(text) or whole_name(text))
    return next(chain(named, filter(mentions_game, rest[::-1]), plain), "")


def game_name(*names: str) -> str:
    """The first of these that has anything to print."""
    words = ("".join(c if c.isprintable() else " " for c in name).split() for name in names)
    tidy = (" ".join(each).rstrip(":")[:MAX_NAME_LENGTH].strip() for each in words)
    return next(filter(None, tidy), "Imported paytable")
