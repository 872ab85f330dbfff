"""A bare list of pays, such as `Deuces Wild 800/200/25/15/9/5/3/2/2/1`.

The lines are those of a library game: of the family named, or else the one that pays most alike.
Where two families pay alike it asks, unless just one is common and has exactly those pays.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from trainer.errors import InputError
from trainer.paytables.importer.aliases import pattern
from trainer.paytables.importer.amounts import Amount, number, only_amounts
from trainer.paytables.importer.entries import PayEntry
from trainer.paytables.importer.likeness import distance, plain_games, top_pays
from trainer.paytables.importer.names import LineName, names_in
from trainer.paytables.importer.reading import Remarks, SourceRow
from trainer.paytables.importer.values import unit_of
from trainer.paytables.library import is_variant
from trainer.paytables.names import games_mentioned, words_beyond
from trainer.rules.cards import Deck
from trainer.rules.classify import ALL_RANKS
from trainer.rules.lines import Group, Line, parse_line
from trainer.rules.paytable import Paytable

_FEWEST = 7
_NUMBER = r"(?:\d{1,2}[,.]\d00(?!\d)|\d{1,9}(?:\.\d{1,4})?)"
#: Two readings closer than this are too alike to choose between.
_MARGIN = 0.05
#: Beyond this, the pays are not those of any game like it.
_FARTHEST = 2.5


def read_list(rows: Sequence[SourceRow], out: Remarks) -> tuple[list[PayEntry], Deck | None]:
    """The other words, then each pay; and the deck. Empty if no run of numbers is long enough."""
    column = [row for row in rows if len(only_amounts(row.text)) == 1 and not row.role]
    if len(column) >= _FEWEST:
        joined = column[0]._replace(text=" / ".join(row.text for row in column))
        rows = [*(row for row in rows if row not in column), joined]
    if not (runs := [(row, run) for row in rows if not row.role and (run := _run_in(row.text))]):
        return [], None
    row, run = runs[-1]
    if runs[1:]:
        raise InputError(f"{row} is a second list of pays. Keep one, or name the lines.")
    before, after = row.text[: run.start()], row.text[run.end() :]
    if re.search(
        r"(\d\W*[-/]|^\W*-|\s-)\n|\n(\w|\s*[-/,]\s*[-/]?\d+(?![.\d]*%))", f"{before}\n{after}"
    ):
        raise InputError(f"{row} has a pay that is negative, missing or unclear.")
    rest = row._replace(text=f"{before} {after}".strip(" \t:=-,;[]").replace("( )", "").strip())
    others = [PayEntry(other) for other in (rest, *rows) if other.text and other is not row]
    is_commas = run["mark"] == "," and not re.search(r",0\d\d", run[0])
    items = run[0].split(",") if is_commas else re.findall(_NUMBER, run[0])
    values = [number(re.sub(r"\.(?=\d00$)", "", item)) for item in items]
    title, question = " ".join(other.row.text for other in others), ""
    try:
        deck, order = _lines_for(values, row, title, out)
    except InputError as error:
        deck, order, question = None, [[] for _ in values], f"{row} {error} Name each line."
    for at, (value, lines) in enumerate(zip(values, order, strict=True)):
        pay, amount = SourceRow(at + 1, items[at], "Pay"), Amount(value, str(value))
        named = [PayEntry(pay, LineName(line), [amount]) for line in lines]
        others += named or [PayEntry(pay, None, [amount], question=question)]
    return others, deck


def _lines_for(
    values: list[Fraction], row: SourceRow, title: str, out: Remarks
) -> tuple[Deck, list[list[Line]]]:
    """The deck of the game that the list is most like, and the lines that each pay is for."""
    unit, family, readings = unit_of(values, out), games_mentioned(title, plain_games()), []
    for game in family or plain_games():
        for order in _orders(game, len(values), may_merge=bool(family)):
            pays = {n: pay / unit for lines, pay in zip(order, values, strict=True) for n in lines}
            readings.append((distance(pays, game), game, pays, order))
    # "Triple Triple Double Bonus" mentions games that we have, and is none of them.
    beyond = words_beyond(title, family[0]) if family else title.split()
    is_other_game = any(map(pattern("<game>").fullmatch, beyond))
    pairs = {n.line for n in names_in(title) if "better" in n.line.name and not n.is_vague}
    is_other_pair = pairs - {line for game in family for line in game.lines}
    if is_other_pair or (is_other_game and all(gap for gap, *_ in readings)):
        raise InputError("is for a game that the library lacks, so its lines are unknown.")
    if not readings:
        usual = f", but {family[0].family} has {len(family[0].lines)} lines" if family else ""
        raise InputError(f"has {len(values)} pays{usual or ', which fits no game'}.")
    # As with names, a variant gives way to another table that fits as well.
    if not family and any(not gap and not is_variant(game.id) for gap, game, *_ in readings):
        readings = [reading for reading in readings if not is_variant(reading[1].id)]
    gap, game, pays, order = min(readings, key=lambda reading: reading[0])
    if gap > _FARTHEST * (2 if family else 1):
        raise InputError("is too unlike any known game to tell its lines.")
    for other_gap, other, other_pays, _ in readings:
        if other_gap - gap < (_MARGIN if gap else 1e-9) and other_pays != pays:
            if (other.deck, set(other.lines)) != (game.deck, set(game.lines)):
                raise InputError(f"could be {game.family} or {other.family}.")
            out.warnings.append(f"{row} could be in more than one order. Check each line.")
    is_one_family = len({other.family for _, other, _, _ in readings}) == 1
    is_near = is_one_family and gap < _FARTHEST and not beyond
    is_sure = family and not is_other_game and (is_near or not gap)
    said = out.notes if is_sure else out.warnings
    said.append(f"{row} names no lines, so it was given those of {game.family}.")
    return game.deck, order


def _run_in(text: str) -> re.Match[str] | None:
    for mark in (r" ?/ ?", r" ?- ?", r"[,;] ", r"[\t ]", r"[,;:]"):
        item = r"\d{1,9}(?:\.\d{1,4})?" if mark == "[,;:]" else _NUMBER
        form = (
            rf"(?<![\d.])(?<!\d[-/,]){item}(?P<mark>{mark}){item}"
            rf"(?:{mark}{item}(?![\d.]*%)){{{_FEWEST - 2},}}(?!\.?\d)"
        )
        if run := re.search(form, text[:1000]):
            return run
    return None


def _orders(game: Paytable, length: int, may_merge: bool) -> Iterator[list[list[Line]]]:
    """The lines that each of this many pays may be for. Fours that pay alike may share one."""
    pays = top_pays(game)
    for order in _arrangements(game) if may_merge or length == len(game.lines) else ():
        runs = groupby(order, key=lambda line: pays[line] if line.kind is Group.FOUR else line)
        shares = [list(lines) for _, lines in runs] if length < len(order) else [[o] for o in order]
        if len(shares) == length:
            yield from (shares, shares[::-1])


def _arrangements(game: Paytable) -> Iterator[list[Line]]:
    """The orders in which glasses and players list a game's lines, best first."""
    lines, pays = list(game.lines), top_pays(game)
    yield lines
    yield sorted(lines, key=lambda line: -pays[line])
    groups = [line for line in lines if line.kind in (Group.FOUR, Group.FIVE)]
    best = {(o.kind, o.ranks): pays[o] for o in sorted(groups, key=pays.__getitem__)}
    by_rank = sorted(
        groups, key=lambda o: (o.kind is Group.FIVE, -best[o.kind, o.ranks], o.kickers == ALL_RANKS)
    )
    for shuffled in map(iter, (groups, by_rank)):
        yield (arranged := [next(shuffled) if line in groups else line for line in lines])
        # The wild royal, or else the straight flush, is listed above or below the special lines.
        moved = parse_line("wild royal flush" if game.deck.wild_count else "straight flush")
        rest = [line for line in arranged if line != moved]
        last = rest.index(parse_line("full house"))
        places = range(1, last - 1) if game.deck.wild_count else [last] if groups else []
        yield from ([*rest[:at], moved, *rest[at:]] for at in places)
