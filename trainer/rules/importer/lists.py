"""A bare list of pays, such as `Deuces Wild 800/200/25/15/9/5/3/2/2/1`.

The lines are those of a library game: of the family named, or else the one that pays most alike.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer.errors import InputError, quoted
from trainer.rules.cards import Deck
from trainer.rules.classify import ALL_RANKS, Category
from trainer.rules.importer.amounts import number, only_amounts
from trainer.rules.importer.columns import unit_of
from trainer.rules.importer.headings import Heading
from trainer.rules.importer.likeness import TopPays, distance, top_pays
from trainer.rules.importer.reading import Remarks, SourceRow
from trainer.rules.library import library
from trainer.rules.lines import Group, Line
from trainer.rules.paytable import Paytable
from trainer.rules.search import games_mentioned

_FEWEST = 7
_NUMBER = r"(?:\d{1,2}[,.]\d00(?!\d)|\d{1,9}(?:\.\d{1,4})?)"
#: Two readings closer than this are too alike to choose between.
_MARGIN = 0.05
#: Beyond this, the pays are not those of any game like it.
_FARTHEST = 2.5


class PayList(NamedTuple):
    title: str
    deck: Deck
    pays: TopPays


def read_list(rows: Sequence[SourceRow], remarks: Remarks) -> PayList | None:
    """None if the rows hold no run of numbers that is long enough."""
    found = _find_run(rows)
    if found is None:
        return None
    row, title, values = found
    unit = unit_of(values, Heading(True), False, remarks)
    values = [value / unit for value in values]
    family = games_mentioned(title, library())
    games = [game for game in family or library() if len(game.lines) == len(values)]
    if not games:
        if not family:
            raise InputError(f"{row} has {len(values)} pays, which fits no game. Name each line.")
        lines = ", ".join(line.name for line in family[0].lines)
        raise InputError(
            f"{row} has {len(values)} pays, but {family[0].family} has {len(family[0].lines)} "
            f"lines: {lines}."
        )
    readings = sorted(
        (
            (distance(pays, game), game, pays)
            for game in games
            for order in _orders(game)
            for pays in (dict(zip(way, values, strict=True)) for way in (order, order[::-1]))
        ),
        key=lambda reading: reading[0],
    )
    gap, game, pays = readings[0]
    if gap > _FARTHEST * (2 if family else 1):
        raise InputError(f"{row} is too unlike any known game to tell its lines. Name each line.")
    for other_gap, other, other_pays in readings:
        is_other_game = (other.deck, set(other.lines)) != (game.deck, set(game.lines))
        if other_gap - gap < (_MARGIN if gap else 1e-9) and other_pays != pays:
            if is_other_game:
                raise InputError(
                    f"{row} could be {game.family} or {other.family}. Put the game's name first."
                )
            remarks.warnings.append(f"{row} could be in more than one order. Check each line.")
    is_one_family = len({other.family for other in games}) == 1
    is_sure = family and (gap == 0 or (is_one_family and gap < _FARTHEST))
    (remarks.notes if is_sure else remarks.warnings).append(
        f"The list names no lines, so it was given those of {game.family}"
        + (f", as {quoted(title)} is no game in the library." if title and not family else ".")
    )
    return PayList(title, game.deck, {line: pays[line] for line in game.lines})


def _find_run(rows: Sequence[SourceRow]) -> tuple[SourceRow, str, list[Fraction]] | None:
    """The row with the list, all the other words, and the numbers."""
    column = [row for row in rows if len(only_amounts(row.text)) == 1]
    if len(column) >= _FEWEST:
        joined = SourceRow(column[0].number, " / ".join(row.text for row in column), column[0].noun)
        rows = [*(row for row in rows if row not in column), joined]
    runs = [(row, run) for row in rows if (run := _run_in(row.text))]
    if not runs:
        return None
    if len(runs) > 1:
        raise InputError(f"{runs[1][0]} is a second list of pays. Keep one, or name the lines.")
    row, run = runs[0]
    before, after = row.text[: run.start()], row.text[run.end() :]
    if len(re.findall(r"[\d.]+", before + " " + after)) > _FEWEST + 1:
        return None  # More numbers than any title has: this is a table with a fault in it.
    if re.search(r"(\d\W*[-/]|^\W*-|\s-)$", before) or re.match(
        r"\w|\s*[-/,]\s*[-/]?\d+(?![.\d]*%)", after
    ):
        raise InputError(f"{row} has a pay that is negative, missing or unclear.")
    words = [other.text if other is not row else f"{before} {after}" for other in rows]
    title = " ".join(" ".join(words).split()).strip(" :=-,;()[]")
    title = title if re.search(r"[^\W\d]", title) else ""
    is_commas = run["mark"] == "," and not re.search(r",0\d\d", run[0])
    items = run[0].split(",") if is_commas else re.findall(_NUMBER, run[0])
    return row, title, [number(re.sub(r"\.(?=\d00$)", "", item)) for item in items]


def _run_in(text: str) -> re.Match[str] | None:
    for mark in (r" ?/ ?", r" ?- ?", r"[,;] ", r"[\t ]", r"[,;:]"):
        item = r"\d{1,9}(?:\.\d{1,4})?" if mark == "[,;:]" else _NUMBER
        pattern = (
            rf"(?<![\d.])(?<!\d[-/,]){item}(?P<mark>{mark}){item}"
            rf"(?:{mark}{item}(?![\d.]*%)){{{_FEWEST - 2},}}(?!\.?\d)"
        )
        if run := re.search(pattern, text[:1000]):
            return run
    return None


def _orders(game: Paytable) -> Iterator[list[Line]]:
    """The orders in which glasses and players list a game's lines, best first."""
    lines, pays = list(game.lines), top_pays(game)
    yield lines
    yield sorted(lines, key=lambda line: -pays[line])
    groups = [line for line in lines if line.kind in (Group.FOUR, Group.FIVE)]
    by_rank = sorted(
        groups,
        key=lambda line: (
            line.kind is Group.FIVE,
            -max(pays[o] for o in groups if (o.kind, o.ranks) == (line.kind, line.ranks)),
            line.kickers == ALL_RANKS,
        ),
    )
    for order in (groups, by_rank):
        shuffled = iter(order)
        arranged = [next(shuffled) if line in groups else line for line in lines]
        yield arranged
        # The straight flush and the wild royal are listed above or below the special lines.
        for moved in lines:
            if moved.kind in (Category.STRAIGHT_FLUSH, Category.WILD_ROYAL_FLUSH):
                rest = [line for line in arranged if line != moved]
                last = next(at for at, line in enumerate(rest) if line.kind is Category.FULL_HOUSE)
                is_wild_game = moved.kind is Category.WILD_ROYAL_FLUSH
                if is_wild_game:
                    yield from ([*rest[:at], moved, *rest[at:]] for at in range(1, last - 1))
                elif groups and not game.deck.wild_count:
                    yield [*rest[:last], moved, *rest[last:]]
