"""Which entries are the lines of the paytable."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from trainer.errors import InputError
from trainer.rules.classify import Category
from trainer.rules.importer.aliases import has_word
from trainer.rules.importer.amounts import amounts_from, last_run
from trainer.rules.importer.entries import FEWEST_LINES, PayEntry, Role, entries_in, width_of
from trainer.rules.importer.headings import is_heading
from trainer.rules.importer.names import LineName
from trainer.rules.importer.reading import Answers, SourceRow
from trainer.rules.importer.rows import MAX_ROWS, TOO_LONG
from trainer.rules.importer.titles import is_game_title, is_setting
from trainer.rules.importer.upright import upright
from trainer.rules.library import library
from trainer.rules.lines import Group, Line, parse_line


def entries_of(rows: Sequence[SourceRow]) -> list[PayEntry]:
    """Every part of every row, the settings first."""
    is_records = sum(row.text[:5].lower() == "name:" for row in rows) >= FEWEST_LINES
    settings = [row for row in rows if is_setting(row.text) and not is_records]
    rest = [row for row in rows if row not in settings]
    by_row = list(map(entries_in, rest and upright(rest)))
    is_wide = any(sum(entry.is_paid for entry in row) > 1 and not row[0].is_prose for row in by_row)
    entries = [entry for row in by_row for entry in row]
    if len(entries) > MAX_ROWS:
        raise InputError(TOO_LONG)
    if is_wide or len(by_row) == 1:
        entries = [part for entry in entries for part in _split_unknown(entry)]
    return [PayEntry(row, role=Role.TITLE) for row in settings] + entries


def _split_unknown(entry: PayEntry) -> list[PayEntry]:
    """Where lines stand side by side, other words with amounts after them are a line too."""
    text, cuts = entry.row.text, [0]
    labels = re.compile(r"(?<=\d)[\t ,;]+(?=[^\W\d_]{3}[^()]*\d)")
    for label in labels.finditer(text, entry.name.end if entry.name else 0):
        run = last_run(text[: label.start()])
        if run and amounts_from(text, run[0].start)[-1].end == label.start():
            cuts.append(label.end())
    ends = zip(cuts, [*cuts[1:], None], strict=True)
    rows = [entry.row._replace(text=text[start:end].strip("\t ,;")) for start, end in ends]
    return [found for row in rows for found in entries_in(row)] if cuts[1:] else [entry]


def tables_in(entries: Sequence[PayEntry], answers: Answers) -> list[list[PayEntry]]:
    """The entries that are surely pay lines. A table ends where its lines come round again."""
    _apply(answers, entries)
    named = [e for e in entries if e.name and e.is_paid and not (e.role or e.row.is_hidden)]
    # Words against every name are the table's habit, and no condition on one line.
    doubts = Counter(entry.doubt.lower() for entry in named if entry.doubt)
    for entry in named if doubts.total() > max(len(named) * 0.7, FEWEST_LINES) else ():
        is_habit = doubts[entry.doubt.lower()] > 2 or (entry.name and not entry.name.start)
        entry.doubt = "" if is_habit and not has_word("condition", entry.doubt) else entry.doubt
    named = [e for e in named if e.key in answers.lines or not (e.doubt or _is_no_line(e, named))]
    # Pays in sentences are taken where there is no other table, or where they complete it.
    sure = [entry for entry in named if not entry.is_prose]
    games = [set(game.lines) for game in library()]
    is_whole = [{entry.line for entry in some} in games for some in (sure, named)]
    sure = named if len(sure) < FEWEST_LINES or is_whole == [False, True] else sure
    tables: list[list[PayEntry]] = [[]]
    for at, entry in enumerate(sure):
        table, lines = tables[-1], {other.line for other in tables[-1]}
        again = [other.line in lines for other in sure[at : at + FEWEST_LINES]]
        if len(lines) >= FEWEST_LINES and again[0] and sum(again) >= 3:
            # The next table may open, after a gap, with lines that this one lacks.
            places = [entries.index(other) for other in (*table, entry)]
            gaps = [n for n, (a, b) in enumerate(pairwise(places), start=1) if b - a > 1]
            cut = gaps[-1] if gaps and gaps[-1] > len(table) - 4 else len(table)
            tables[-1:] = table[:cut], table[cut:]
        tables[-1].append(entry)
    return tables


def _apply(answers: Answers, entries: Sequence[PayEntry]) -> None:
    """Give each entry its key, and the line that the player chose for it."""
    seen: Counter[str] = Counter()
    for entry in entries:
        entry.key = (entry.row.text, seen[entry.row.text])
        seen[entry.row.text] += 1
        if line := answers.lines.get(entry.key):
            entry.name, entry.remarks, entry.doubt, entry.is_prose = LineName(line), [], "", False
            entry.row, entry.role, entry.question = entry.row._replace(is_hidden=False), None, ""
        elif entry.key in answers.lines:
            entry.role, entry.question = Role.IGNORED, ""


def _is_no_line(entry: PayEntry, named: Sequence[PayEntry]) -> bool:
    """Beside a row that pays for that line, "Jacks or Better 9/6" is a title. "Pair 0" loses."""
    assert entry.name
    text, kind, others = entry.row.text, entry.line.kind, [e for e in named if e is not entry]
    is_odd = len(entry.amounts) != width_of(named)
    if entry.is_pair and entry.name.is_vague and not entry.amounts[0].value:
        return True
    if kind in (Group.PAIR_OR_BETTER, Category.TWO_PAIR):
        if not any(other.line.kind is kind for other in others):
            return False
        is_over_royal = entry is named[0] and "royal" in others[0].line.name
        if is_over_royal and entry.amounts[1:] and is_heading(text[entry.name.end :]):
            return True
        is_odd = is_odd or _shape(entry) not in map(_shape, others)
    return is_odd and is_game_title(text)


def _shape(entry: PayEntry) -> tuple[str, bool]:
    """The marks round a row's name and numbers, and whether anything is before the name."""
    return re.sub(r"[\w\s,.]", "", entry.row.text), bool(entry.name and entry.name.start)


def lines_of(table: list[PayEntry]) -> list[PayEntry]:
    """One entry for each line. A repeat in other words is a remark, and any other a question."""
    names = Counter(entry.line.name for entry in table)
    plain = [e for e in table if e.line.name == "royal flush" and e.name and e.name.is_vague]
    has_fives = any(name.startswith("five") for name in names)
    # Beside a natural royal, a plain "Royal Flush" is the wild one. Five deuces need a joker.
    if has_fives and (len(plain), names["royal flush"], names["wild royal flush"]) == (1, 2, 0):
        plain[0].name = LineName(parse_line("wild royal flush"))
    for entry in table:
        if entry.line.name == "five deuces" and names["four deuces"]:
            entry.name = LineName(parse_line("five wilds"))

    def misfit(entry: PayEntry) -> tuple[bool, bool]:
        is_jackpot = entry.line.name == "royal flush" and has_word("max_bet", entry.row.text)
        return is_jackpot, entry.is_prose or bool(entry.remarks)

    kept: dict[Line, PayEntry] = {}
    for entry in sorted(table, key=misfit):
        first = kept.setdefault(entry.line, entry)
        first.role = Role.LINE
        if first is not entry and misfit(first) == misfit(entry):
            earlier = f"{first.row.noun.lower()} {first.row.number}"
            entry.ask(f'repeats "{entry.line.name}" from {earlier}. Keep one of them.')
    return [entry for entry in table if entry.role is Role.LINE]
