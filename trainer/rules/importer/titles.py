"""Words about a table: its title, and rows such as `Wild cards: deuces`."""

import re
from collections.abc import Sequence

from trainer.rules.importer.aliases import other_words, pattern
from trainer.rules.importer.headings import is_heading
from trainer.rules.importer.names import names_in
from trainer.rules.library import library
from trainer.rules.pay_export import FEATURE_LABEL
from trainer.rules.paytable import MAX_NAME_LENGTH
from trainer.rules.search import games_mentioned

#: `import` prints the wild cards after the name.
DECK_IN_TITLE = re.compile(r"(.+), (no wild cards|(?:\w+s|(?:\w+s and )?\w+ jokers?) wild)")


def is_setting(text: str) -> bool:
    """Whether a row gives the game's name, its wild cards or its feature."""
    if text.startswith((FEATURE_LABEL, "Name: ")) or DECK_IN_TITLE.fullmatch(text):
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


def is_other_game(text: str, title: str) -> bool:
    """A page may list other games beside the one whose table it has."""
    return text != title and is_game_title(text) and not is_setting(text)


def title_among(rows: Sequence[str]) -> str:
    """The row labelled as the name, or else the last that names a game, or else the first."""
    label = pattern("<name_label>")
    named = [label.sub("", text) for text in rows if label.match(text) or DECK_IN_TITLE.match(text)]
    # A spreadsheet turns "9/6" into a date, which is no name.
    rest = [text for text in rows if other_words(pattern("<date>").sub("", text), "month")]
    rest = [text for text in rest if len(text) <= MAX_NAME_LENGTH and not is_setting(text)]
    return [*named, *filter(mentions_game, rest[::-1]), *(t for t in rest if not names_in(t)), ""][
        0
    ]


def game_name(*names: str) -> str:
    """The first of these that has anything to print."""
    words = ("".join(c if c.isprintable() else " " for c in name).split() for name in names)
    tidy = (" ".join(each).rstrip(":")[:MAX_NAME_LENGTH].strip() for each in words)
    return next(filter(None, tidy), "Imported paytable")
