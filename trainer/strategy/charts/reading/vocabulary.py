"""A row of text as the grammar's words, and the terms that can be found among them.

The vocabulary itself is data, in `resources/charts/words.toml` and `grammar.toml`.
"""

import re
import tomllib
from functools import cache
from typing import Any, NamedTuple

from trainer.files import resource_dir

_RANK = "(?:10|[2-9TJQKA])"
_PLAIN_SIGNS = str.maketrans(
    {
        "≤": "<=",
        "≥": ">=",
        "−": "-",
        "\u2011": "-",
        "\u2010": "-",
        "’": "'",
        "‘": "'",
        "“": '"',
        "”": '"',
    }
)
_WORD = re.compile(r"""[^\W_]+|[<>]=|[^\s.!'"_]""")
_CLUSTER = re.compile(r"((?:10|[2-9tjqka]){2,5})([suo]?)")
_RANK_OR_NUMBER = re.compile(r"#?\d|[2-9TJQKA]+[su]?|.\*\d")
_TEMPLATE_PART = re.compile(r"\{\w+\}|[()|?*]|[^\s(){}|?*]+")


class Term(NamedTuple):
    """A term found in a row: its name, what filled its slots, and where the next one starts."""

    name: str
    slots: dict[str, str]
    end: int


@cache
def data(name: str) -> dict[str, Any]:
    """One of the files in `resources/charts`."""
    return tomllib.loads((resource_dir() / "charts" / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _respellings() -> list[tuple[re.Pattern[str], str]]:
    return [
        (re.compile(written.replace("RANK", _RANK), re.IGNORECASE), meant)
        for written, meant in data("words")["respell"]
    ]


@cache
def _synonyms() -> dict[tuple[str, ...], str]:
    words = data("words")["words"]
    return {tuple(other.split()): word for word, others in words.items() for other in others}


@cache
def _longest_synonyms() -> dict[str, int]:
    """For each first word, how many words the longest synonym that starts with it has."""
    return {words[0]: len(words) for words in sorted(_synonyms(), key=len)}


def words_of(text: str) -> str:
    """The text in the grammar's words, each followed by one space."""
    text = " ".join(text.translate(_PLAIN_SIGNS).split())
    for written, meant in _respellings():
        text = written.sub(meant, text)
    written_words = _with_plain_dashes(_WORD.findall(text.lower()))
    words, place = [], 0
    while place < len(written_words):
        longest = _longest_synonyms().get(written_words[place], 1)
        runs = (tuple(written_words[place : place + count]) for count in range(longest, 1, -1))
        run = next((run for run in runs if run in _synonyms()), (written_words[place],))
        words.append(_synonyms()[run] if run[1:] else _one_word(run[0]))
        place += len(run)
    return re.sub(data("words")["count"], r"#\g<0>", "".join(f"{word} " for word in words))


def _one_word(word: str) -> str:
    cluster = _CLUSTER.fullmatch(word)
    if (word,) in _synonyms() or not cluster:
        return _synonyms().get((word,), word)
    ranks = cluster[1].replace("10", "t").upper()
    if len(set(ranks)) == 1:
        return f"{ranks[0]}*{len(ranks)}"
    return ranks + cluster[2].replace("o", "u")


def _with_plain_dashes(words: list[str]) -> list[str]:
    """Between ranks or numbers any dash is a hyphen. Elsewhere a hyphen means nothing, and a dash
    that had spaces around it (now written ~) is a colon."""
    plain = []
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if word not in ("-", "~"):
            plain.append(word)
        elif all(_RANK_OR_NUMBER.fullmatch(_one_word(side)) for side in (before, after)):
            plain.append("-")
        elif word == "~":
            plain.append(":")
    return plain


def _expression(template: str, *, capture: bool) -> str:
    """The regular expression for a spelling. With `capture`, its slots are named groups."""
    grammar, parts = data("grammar"), []
    named: set[str] = set()
    for part in _TEMPLATE_PART.findall(template):
        if part in "()|?*":
            parts.append("(?:" if part == "(" else part)
        elif part[0] != "{":
            parts.append(f"(?:{re.escape(part)} )")
        else:
            name = part[1:-1]
            if name in grammar["tokens"]:
                inner = f"(?:{grammar['tokens'][name]}) "
            else:
                inner = _expression(grammar["slots"][name], capture=False)
            parts.append(
                f"(?P<{name}>{inner})" if capture and name not in named else f"(?:{inner})"
            )
            named.add(name)
    return "".join(parts)


@cache
def spelling(template: str) -> re.Pattern[str]:
    """A spelling in the grammar's notation, ready to match against `words_of` a text."""
    return re.compile(_expression(template, capture=True))


@cache
def _spellings() -> list[tuple[str, re.Pattern[str]]]:
    terms = data("grammar")["terms"]
    return [(name, spelling(template)) for name in terms for template in terms[name]]


def slots_of(match: re.Match[str]) -> dict[str, str]:
    return {name: words.strip() for name, words in match.groupdict().items() if words}


def terms_at(words: str, start: int) -> list[Term]:
    """Every term that begins there, the longest first."""
    found = []
    for name, pattern in _spellings():
        end = len(words)
        while (match := pattern.match(words, start, end)) and match.end() > start:
            found.append(Term(name, slots_of(match), match.end()))
            end = match.end() - 1
    return sorted(found, key=lambda term: -term.end)


@cache
def known_words() -> frozenset[str]:
    """Every word that a player may write."""
    grammar = data("grammar")
    templates = [
        *grammar["slots"].values(),
        *(t for each in grammar["terms"].values() for t in each),
    ]
    parts = (part for template in templates for part in _TEMPLATE_PART.findall(template))
    return frozenset(filter(str.isalpha, {*parts, *(w for words in _synonyms() for w in words)}))
