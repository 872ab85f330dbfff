"""Which entries are the lines of the paytable."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from trainer.errors import InputError
from trainer.paytables.importer.aliases import has_word, other_words, pattern
from trainer.paytables.importer.amounts import amounts_from
from trainer.paytables.importer.captions import is_setting
from trainer.paytables.importer.entries import FEWEST_LINES, PayEntry, entries_in
from trainer.paytables.importer.names import LineName
from trainer.paytables.importer.reading import Answers, Role, SourceRow
from trainer.paytables.importer.rows import MAX_ROWS, TOO_LONG
from trainer.paytables.importer.upright import upright
from trainer.paytables.library import library
from trainer.rules.lines import Line, parse_line


def entries_of(rows: Sequence[SourceRow]) -> list[PayEntry]:
    """Every part of every row: the settings first, and the hidden rows last."""
    if printed := pattern("<printed_title>").fullmatch(rows[0].text):
        labelled = f"Name: {printed[1]}", f"Wild cards: {printed[2]}"
        rows = [*(rows[0]._replace(text=text) for text in labelled), *rows[1:]]
    is_records = sum(row.text[:5].lower() == "name:" for row in rows) >= FEWEST_LINES
    settings = [row for row in rows if is_setting(row.text) and not (is_records or row.role)]
    rest = [row for row in rows if not row.role and row not in settings]
    first = [row._replace(role=Role.TITLE) for row in settings]
    ordered = (*first, *(rest and upright(rest)), *(row for row in rows if row.role))
    by_row = list(map(entries_in, ordered))
    entries = [entry for row in by_row for entry in row]
    if len(entries) > MAX_ROWS:
        raise InputError(TOO_LONG)
    is_wide = any(sum(entry.is_paid for entry in row) > 1 for row in by_row)
    return [part for entry in entries for part in _split_unknown(entry)] if is_wide else entries


def _split_unknown(entry: PayEntry) -> list[PayEntry]:
    """Where lines stand side by side, a few other words with amounts after them are a line too."""
    run = amounts_from(entry.row.text, entry.name.end) if entry.name else []
    cut = run and pattern("<next_label>").match(entry.row.text, run[-1].end)
    if not cut or entry.row.role or not other_words(entry.row.text[cut.end() :], "about_bets"):
        return [entry]
    texts = entry.row.text[: cut.start()], entry.row.text[cut.end() :]
    return [part for text in texts for part in entries_in(entry.row._replace(text=text))]


def tables_in(entries: Sequence[PayEntry], answers: Answers) -> list[list[PayEntry]]:
    """The entries that are surely pay lines. A table ends where its lines come round again."""
    _apply_answers(answers, entries)
    named = [e for e in entries if e.name and e.is_paid and not e.role]
    named = [entry for entry in named if not pattern("<pair_loses>").match(entry.row.text)]
    # Words against every name are just how this table is worded, and change no line's rule.
    doubts = Counter(entry.doubt.lower() for entry in named if entry.doubt)
    for entry in named if doubts.total() > max(len(named) * 0.7, FEWEST_LINES) else ():
        is_wording = doubts[entry.doubt.lower()] > 2 or (entry.name and not entry.name.start)
        entry.doubt = "" if is_wording and not has_word("condition", entry.doubt) else entry.doubt
    counts = Counter(entry.line for entry in named)
    named = [e for e in named if not e.doubt or (counts[e.line] == 1 and _opens_sentence(e))]
    # Pays in sentences are taken where there is no other table, or where they complete it.
    sure = [entry for entry in named if not entry.is_prose]
    games = [set(game.lines) for game in library()]
    is_whole = [{entry.line for entry in some} in games for some in (sure, named)]
    sure = named if len(sure) < FEWEST_LINES or is_whole == [False, True] else sure
    tables: list[list[PayEntry]] = [[]]
    for at, entry in enumerate(sure):
        table, lines = tables[-1], {other.line for other in tables[-1]}
        again = [other.line in lines for other in sure[at : at + 2 * FEWEST_LINES]]
        if len(lines) >= FEWEST_LINES and again[0] and sum(again) >= 3:
            # The next table may open, after a gap, with lines that this one lacks.
            places = [entries.index(other) for other in (*table, entry)]
            gaps = [n for n, (a, b) in enumerate(pairwise(places), start=1) if b - a > 1]
            cut = gaps[-1] if gaps and gaps[-1] > len(table) - 4 else len(table)
            tables[-1:] = table[:cut], table[cut:]
        tables[-1].append(entry)
    return tables


def _opens_sentence(entry: PayEntry) -> bool:
    """Whether the words before its name only lead up to it: "In this bar a flush pays 6"."""
    assert entry.name
    after = entry.row.text[entry.name.end :]
    has_verb = pattern(" <linking>").match(after) and amounts_from(after)
    may_be_rule = has_word("condition", entry.doubt) or (entry.is_pair and entry.name.is_vague)
    return bool(has_verb) and not may_be_rule


def _apply_answers(answers: Answers, entries: Sequence[PayEntry]) -> None:
    """Give each entry its key, and the line that the player chose for it."""
    seen: Counter[str] = Counter()
    for entry in entries:
        entry.key = (entry.row.text, seen[entry.row.text])
        seen[entry.row.text] += 1
        if line := answers.lines.get(entry.key):
            entry.name, entry.remarks, entry.doubt, entry.is_prose = LineName(line), [], "", False
            entry.question = ""
        elif entry.key in answers.lines:
            entry.role, entry.question = Role.IGNORED, ""
        else:
            entry.role = entry.row.role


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

    in_row = Counter(entry.row.number for entry in table)

    def misfit(entry: PayEntry) -> tuple[bool, bool]:
        """Signs that an entry is a remark on a line. The entry with the fewest is the line."""
        is_jackpot = entry.line.name == "royal flush" and has_word("max_bet", entry.row.text)
        return is_jackpot, entry.is_prose or bool(entry.remarks)

    kept: dict[Line, PayEntry] = {}
    for entry in sorted(table, key=lambda entry: (misfit(entry), in_row[entry.row.number])):
        first = kept.setdefault(entry.line, entry)
        first.role = Role.LINE
        # A sentence may say some of the table's pays again.
        is_echo = in_row[entry.row.number] > in_row[first.row.number]
        is_echo = is_echo and entry.amounts[0].value in (amount.value for amount in first.amounts)
        if first is not entry and misfit(first) == misfit(entry) and not is_echo:
            earlier = f"{first.row.noun.lower()} {first.row.number}"
            entry.ask(f'repeats "{entry.line.name}" from {earlier}. Keep one of them.')
    return [entry for entry in table if entry.role is Role.LINE]
