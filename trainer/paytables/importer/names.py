"""The names of pay lines, found wherever they stand in a text."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from trainer.errors import InputError
from trainer.paytables.importer.aliases import (
    ALIASES,
    GRAMMAR,
    either,
    has_word,
    pattern,
    rewritten,
)
from trainer.paytables.importer.amounts import is_blank
from trainer.rules.cards import ACE, RANK_PLURALS, Rank, ranks_in
from trainer.rules.lines import Line, pair_line, parse_line, parse_ranks, ranks_text

#: In "2 Pair of Jacks", the 2 is the pay of the line before.
_FORMS: list[dict[str, Any]] = [
    {"line": line, "form": f"{either(aliases)}<end>(?! of )(?: (?=or|and)<or_better>)?"}
    for line, aliases in ALIASES["lines"].items()
] + GRAMMAR["forms"]
_WORDS = {word for aliases in ALIASES["words"].values() for word in " ".join(aliases).split()}
_WORDS |= {*"23456789jq", "3s", "4s", "5s", "ks", "house"}
_USUAL_KICKERS = {parse_ranks("A"): "2-4", parse_ranks("2-4"): "A-4"}


class LineName(NamedTuple):
    line: Line
    start: int = 0
    end: int = 0
    #: The wild cards that it mentions, as "Royal with Deuces" and "Joker Royal" do.
    wild: Rank | None = None
    joker: bool = False
    #: It leaves something out: "Pair" has no rank, and "Royal" is not said to be natural.
    is_vague: bool = False
    #: A guess that was made in reading it, for a warning.
    caveat: str = ""


@lru_cache(maxsize=4096)
def names_in(text: str) -> tuple[LineName, ...]:
    """From left to right, the longest name at each place."""
    found: list[LineName] = []
    forms = [form for form in _FORMS if pattern(form.get("sign", "")).search(text)]
    for place in pattern(r"<start>[\w♣♦♥♠]").finditer(text):
        if found and place.start() < found[-1].end:
            continue
        names = [_name_at(text, place.start(), form, place.start() + 200) for form in forms]
        names.append(_identifier_at(text, place.start()))
        name = max(filter(None, names), key=lambda n: (n.end, not n.is_vague), default=None)
        if (
            name
            and found
            and name.line == found[-1].line
            and is_blank(text[found[-1].end : name.start])
        ):
            # It is one name said twice: "Four of a Kind (quads)", or a key and its label.
            first, end = found.pop(), name.end + text.startswith(")", name.end)
            name = (name if first.is_vague else first)._replace(start=first.start, end=end)
        found += [name] if name else []
    return tuple(found)


def _identifier_at(text: str, start: int) -> LineName | None:
    """A name as programs write it, in any case and with any joints: `four_2_4`, `wildroyal`."""
    key = pattern("<identifier>").match(text, start)
    if not key or not (words := _known_words(re.sub("[-_]", "", key[0].lower())))[1:]:
        return None
    name = whole_name(rewritten("identifier", " ".join(words)))
    return name and name._replace(start=start, end=key.end())


@lru_cache(maxsize=4096)
def _known_words(letters: str) -> tuple[str, ...]:
    """The words that were run together to make this; none if it cannot be cut into known ones."""
    for size in range(len(letters), 0, -1):
        word, rest = letters[:size], letters[size:]
        if word in _WORDS and (not rest or _known_words(rest)):
            return word, *_known_words(rest)
    return ()


def whole_name(text: str) -> LineName | None:
    """The line that the text names, if it says nothing else."""
    names = names_in(text := text.strip())
    return names[0] if names and (names[0].start, names[0].end) == (0, len(text)) else None


def _name_at(text: str, start: int, form: dict[str, Any], limit: int) -> LineName | None:
    match = pattern(form["form"]).match(text, start, limit)
    if not match or not (line := _line(form["line"], match.groupdict())):
        return None
    own = match[0] + (")" if match[0].count("(") > match[0].count(")") else "")
    before, rest = text[max(start - 20, 0) : start], text[start + len(own) : match.end() + 60]
    if not text.startswith(own, start) or not _can_stand(own, before, rest):
        # Without what it took from the next cell, or from a bracket, it may still be a name.
        cut = max(own.rfind("\t"), own.rfind("("))
        return _name_at(text, start, form, start + cut) if cut > 0 else None
    wild = pattern(r"\b(?:<ranks>|<deuces>)").search(own) if "royal" in line.name else None
    rank = ranks_in(_rank_mask(wild[0]))[0] if wild else None
    is_vague, caveat = form.get("is_vague", False), form.get("caveat", "")
    return LineName(line, start, start + len(own), rank, has_word("joker", own), is_vague, caveat)


def _can_stand(own: str, before: str, rest: str) -> bool:
    """A name is no run of pays, no part of an ordinary phrase, and ends with any cell it enters."""
    if not re.search(r"[^\W\d]", own):
        return bool(re.match(r"[45][ /(]+(2\W*3\W*4|3\W*4\W*5|\d ?- ?\d)|(\d)\2{3}|10\+", own))
    if pattern("<ordinary>").fullmatch(own):
        return not pattern("<beside_word>").search(f"{before}#{rest}")
    return "\t" not in own or not re.match(r"[ ,]*(?!x ?\d|pays)[^\W\d_]", rest)


def _line(template: str, groups: dict[str, str | None]) -> Line | None:
    masks = {key: _rank_mask(words) for key, words in groups.items() if words}
    kickers, ranks = masks.pop("kickers", 0), sum(masks.values())
    lowest = min(ranks_in(ranks), default=0)
    if (masks and not ranks) or ("upward" in masks and ranks != pair_line(lowest).ranks):
        return None
    # In "four aces with a 2, 3 or 4", the "a" can only be an article.
    kickers &= ~ranks if ranks == 1 << ACE else -1
    named = {"ranks": _ranks_named(ranks), "kickers": kickers and ranks_text(kickers)}
    with suppress(InputError):
        usual = _USUAL_KICKERS.get(ranks)
        return parse_line(template.format(lowest=RANK_PLURALS[lowest], usual=usual, **named))
    return None


def _ranks_named(mask: int) -> str:
    return ranks_text(mask) if mask.bit_count() > 1 else RANK_PLURALS[mask.bit_length() - 1]


def _rank_mask(words: str) -> int:
    """For "2s, 3s or 4s", "kings thru fives" or "JQK". 0 if a rank comes twice: K-K-K-K."""
    mask = 0
    for item in re.findall(r"[a-z\d-]+", rewritten("ranks", words.lower())):
        ends = list(item) if re.fullmatch(r"[2-5ajqk]{3,4}", item) else item.split("-")
        falling = len(ends) == 2 and parse_ranks("-".join(ends[::-1]))
        ranks = (len(ends) == 2 and parse_ranks(item)) or falling or parse_ranks(",".join(ends))
        if not ranks or len(ends) > len(set(ends)) or mask & ranks:
            return 0
        mask |= ranks
    return mask
