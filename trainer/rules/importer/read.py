"""The way in: a file, bytes or text to a `Reading`, or an InputError that names the row."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

from trainer.errors import InputError, quoted
from trainer.rules.cards import DEUCE, Deck
from trainer.rules.classify import Category
from trainer.rules.importer.checks import jackpot_warnings, shape_warnings
from trainer.rules.importer.columns import pays_of
from trainer.rules.importer.entries import PayEntry
from trainer.rules.importer.layout import lay_out
from trainer.rules.importer.likeness import TopPays, library_twin, top_pays
from trainer.rules.importer.lists import read_list
from trainer.rules.importer.margins import unknown_row
from trainer.rules.importer.reading import NoPaytableError, Reading, Remarks, SourceRow
from trainer.rules.importer.rows import text_rows
from trainer.rules.importer.source import MAX_BYTES, TOO_LARGE, decode, read_limited, without_fences
from trainer.rules.importer.table import Layout
from trainer.rules.importer.toml_text import is_toml, read_toml
from trainer.rules.importer.wilds import deck_of
from trainer.rules.importer.workbook import sheets_of
from trainer.rules.library import library
from trainer.rules.lines import Group, Line, group_line, parse_line
from trainer.rules.paytable import MAX_COINS, MAX_NAME_LENGTH, Paytable, per_coin
from trainer.rules.search import games_mentioned, games_named

UNNAMED = "Imported paytable"
#: More numbers than this are a list of pays, and no longer a game's name.
_LONGEST_NAME_RUN = 6
_MAX_BET = re.compile(r"\bmax|\b(5|five) (coin|credit)", re.IGNORECASE)
#: The order of a glass from the straight flush down. What is above goes by its pay.
_GLASS = (Category.STRAIGHT_FLUSH, Group.FOUR, *tuple(Category)[5:], Group.PAIR_OR_BETTER)


def read_file(path: Path) -> Reading:
    return read_bytes(read_limited(path), path.stem)


def read_bytes(data: bytes, name: str = "") -> Reading:
    """The content decides the kind of file. `name` is for a table that has no title."""
    if len(data) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    if is_workbook(data):
        return _read_workbook(data, name)
    return read_text(decode(data), name)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_text(text: str, name: str = "") -> Reading:
    if len(text) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    text = re.sub(r"\r\n?", "\n", text).replace("\0", " ").removeprefix("\ufeff")
    if not is_toml(text):
        return _read_rows(text_rows(without_fences(text)), name)
    game = read_toml(text, _tidy(name) or UNNAMED)
    is_even = all(pays == per_coin(pays[0]) for pays in game.pays)
    return Reading(game, tuple(jackpot_warnings(game)) if is_even else ())


def _read_workbook(data: bytes, name: str) -> Reading:
    found: list[tuple[str, Reading | InputError]] = []
    for title, rows in sheets_of(data):
        try:
            found.append((title, _read_rows(rows, name)))
        except NoPaytableError:
            continue
        except InputError as error:
            found.append((title, error))
    if not found:
        raise NoPaytableError("No sheet of this workbook holds a paytable.")
    title, first = found[0]
    if isinstance(first, InputError):
        raise InputError(f"Sheet {quoted(title)}: {first}") from first
    others = ", ".join(quoted(other) for other, _ in found[1:6])
    warning = f"Only the sheet {quoted(title)} was read. There are also pays on {others}."
    return replace(first, warnings=(*first.warnings, warning)) if others else first


def _read_rows(rows: Sequence[SourceRow], name: str) -> Reading:
    remarks = Remarks()
    if layout := lay_out(rows, remarks):
        game, has_five_coins = _from_layout(layout, name, remarks)
    elif listed := read_list(rows, remarks):
        pays = tuple(map(per_coin, listed.pays.values()))
        title = _tidy(listed.title) or _tidy(name) or UNNAMED
        game, has_five_coins = Paytable(title, listed.deck, tuple(listed.pays), pays), False
    else:
        return _read_name(rows)
    if not has_five_coins:
        remarks.warnings += jackpot_warnings(game)
    remarks.warnings += shape_warnings(game)
    if twin := library_twin(top_pays(game), game.deck):
        remarks.notes.append(f"At five coins it is the library's {twin.name}.")
    return remarks.about(game)


def _read_name(rows: Sequence[SourceRow]) -> Reading:
    """The last resort: one row that names a library game."""
    advice = 'Give a row for each line, such as "Full House 9".'
    if not rows:
        raise NoPaytableError(f"There is nothing here. {advice}")
    row = rows[0]
    if len(rows) == 1 and len(re.findall(r"\d+", row.text)) > _LONGEST_NAME_RUN:
        if len(re.findall(r"[A-Za-z]+", row.text)) > _LONGEST_NAME_RUN:
            raise unknown_row(row)
        raise NoPaytableError(f"{row} has a pay that is negative, missing or unclear.")
    if len(rows) == 1 and len(named := games_named(row.text, library())) == 1:
        note = f"This is the name of the library's {named[0].name}, so its pays were used."
        return Reading(replace(named[0], id="", nicknames=()), notes=(note,))
    raise NoPaytableError(f"{row} is not the start of a paytable. {advice}")


def _from_layout(layout: Layout, name: str, remarks: Remarks) -> tuple[Paytable, bool]:
    entries = layout.entries
    _tell_royals_apart(entries, remarks)
    _join_jackpot_rows(entries)
    _refuse_repeats(entries)
    pays = pays_of(layout, remarks)

    def tops() -> TopPays:
        lines = (entry.wording.line for entry in entries)
        return {line: row[-1] / MAX_COINS for line, row in zip(lines, pays.by_line, strict=True)}

    deck = deck_of(entries, tops(), layout.above + layout.below, remarks)
    title = _title(layout.above)
    for entry, row in zip(entries, pays.by_line, strict=True):
        _settle_pair(entry, deck, title, remarks)
        try:
            Paytable("Check", deck, (entry.wording.line,), (row,))
        except InputError as error:
            raise InputError(f"{entry.row} cannot be used: {error}") from error
    _refuse_repeats(entries)
    by_line: dict[Line, tuple[Fraction, ...]] = dict(zip(tops(), pays.by_line, strict=True))
    lines = _in_order(tops(), deck)
    game = Paytable(
        title or _tidy(name) or UNNAMED, deck, lines, tuple(map(by_line.__getitem__, lines))
    )
    return game, pays.has_five_coins


def _tell_royals_apart(entries: Sequence[PayEntry], remarks: Remarks) -> None:
    """Beside a natural royal, a plain "Royal Flush" is the wild one. Five deuces need a joker."""
    royals = [entry for entry in entries if "royal" in entry.wording.line.name]
    plain = [entry for entry in royals if entry.wording.is_vague]
    has_fives = any(entry.wording.line.name.startswith("five") for entry in entries)
    if (
        has_fives
        and len(plain) == 1
        and [e.wording.line.name for e in royals] == ["royal flush"] * 2
    ):
        plain[0].wording = plain[0].wording._replace(line=parse_line("wild royal flush"))
        remarks.notes.append(f"{plain[0].row} is the wild royal, as another is called natural.")
    lines = [entry.wording.line for entry in entries]
    for entry in entries:
        is_five_deuces = entry.wording.line == group_line(Group.FIVE, 1 << DEUCE)
        if is_five_deuces and group_line(Group.FOUR, 1 << DEUCE) in lines:
            entry.wording = entry.wording._replace(line=parse_line("five wilds"))


def _join_jackpot_rows(entries: list[PayEntry]) -> None:
    """A royal may have a row for a bet of five coins, next to its row for the smaller bets."""
    for first, second in pairwise(entries):
        is_split = first.wording.line == second.wording.line == parse_line("royal flush")
        marked = [entry for entry in (first, second) if _MAX_BET.search(entry.row.text)]
        if is_split and len(marked) == len(first.amounts) == len(second.amounts) == 1:
            first.amounts += second.amounts
            entries.remove(second)
            return


def _refuse_repeats(entries: Sequence[PayEntry]) -> None:
    seen: dict[Line, SourceRow] = {}
    for entry in entries:
        line = entry.wording.line
        if line in seen:
            earlier = f"{seen[line].noun.lower()} {seen[line].number}"
            raise InputError(f'{entry.row} repeats "{line.name}" from {earlier}. Keep one of them.')
        seen[line] = entry.row


def _settle_pair(entry: PayEntry, deck: Deck, title: str, remarks: Remarks) -> None:
    """A row that says only "Pair" takes its rank from the game's name."""
    if not entry.wording.is_bare_pair:
        return
    games = games_mentioned(title, library())
    pairs = {line for game in games for line in game.lines if line.kind is Group.PAIR_OR_BETTER}
    if len(pairs) == 1:
        entry.wording = entry.wording._replace(line=pairs.pop())
    elif deck.wild_count:
        raise InputError(
            f'{entry.row} does not say which pairs pay. Write it as "Kings or Better".'
        )
    else:
        remarks.warnings.append(f'{entry.row} names no rank, and was read as "jacks or better".')


def _in_order(pays: TopPays, deck: Deck) -> tuple[Line, ...]:
    """Best first, whatever the input's order: between equal pays, the first listed is paid."""
    for game in library():
        if game.deck == deck and set(game.lines) == set(pays):
            return game.lines

    def place(line: Line) -> tuple[int, Fraction, int, int]:
        is_wilds = deck.wild is not None and line.ranks == 1 << deck.wild
        tier = _GLASS.index(line.kind) if line.kind in _GLASS and not is_wilds else -1
        rank = tuple(Category).index(line.kind) if isinstance(line.kind, Category) else 2
        return tier, -pays[line], rank, line.kickers.bit_count() + line.ranks.bit_count() * 13

    return tuple(sorted(pays, key=place))


def _title(above: Sequence[SourceRow]) -> str:
    """The row that is labelled as the name, or else one that names a game, or else the first."""
    labelled = r"(?i)^(name|game|title)\s*[\t:=]\s*"
    texts = [row.text for row in above if len(row.text) <= MAX_NAME_LENGTH]
    texts = [text for text in texts if not re.match(r"(?i)(wild[a-z ]*|jokers?)[\t:=]", text)]
    texts.sort(
        key=lambda text: (not re.match(labelled, text), not games_mentioned(text, library()))
    )
    return _tidy(re.sub(labelled, "", texts[0])) if texts else ""


def _tidy(name: str) -> str:
    words = "".join(c if c.isprintable() else " " for c in name).split()
    return " ".join(words).rstrip(":")[:MAX_NAME_LENGTH].strip()
