"""One row, cut into the names of lines and their amounts. No part of it is dropped."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from trainer.paytables.importer.aliases import has_word, other_words
from trainer.paytables.importer.amounts import (
    Amount,
    amounts_from,
    is_blank,
    last_run,
    only_amounts,
)
from trainer.paytables.importer.names import LineName, names_in
from trainer.paytables.importer.reading import Answers, EntryKey, Role, SourceRow
from trainer.rules.lines import Group, Line
from trainer.rules.paytable import per_coin

_CELLS = re.compile(r"(\([^()]*\))|\t")
#: Brackets, and the marks that part a row as cells do.
_PARTING = re.compile(
    rf"{_CELLS.pattern}|;|(?<!\d ): |(?<=\D)(?<!\d ):|=| - (?!\d+[ -]+\d)|[.,] (?=[^\W\d])|[,.]\W*$"
)
_MERGED = " It has merged cells: give each line and each bet a cell of its own."
#: Fewer lines than this make no table, and more words than this make a sentence.
FEWEST_LINES, LONGEST_LABEL = 5, 6


@dataclass(slots=True, eq=False)
class PayEntry:
    """A row, or one line's share of a row, and all that is made of it."""

    row: SourceRow
    name: LineName | None = None
    amounts: list[Amount] = field(default_factory=list)
    #: The parts that are neither the name nor amounts.
    remarks: list[str] = field(default_factory=list)
    #: Words against the name that may change its rule, as in "Dealt Royal".
    doubt: str = ""
    is_prose: bool = False
    key: EntryKey = ("", 0)
    role: Role | None = None
    question: str = ""
    #: Ready answers to the question, each under the words that offer it.
    choices: dict[str, Answers] = field(default_factory=dict)
    #: What to check about it, each in words that follow the row's.
    cautions: list[str] = field(default_factory=list)
    #: The coins paid at each bet.
    pays: tuple[Fraction, ...] = ()

    @property
    def line(self) -> Line:
        assert self.name
        return self.name.line

    @property
    def is_pair(self) -> bool:
        return self.name is not None and self.line.kind is Group.PAIR_OR_BETTER

    @property
    def is_paid(self) -> bool:
        return any(amount.may_be_pay for amount in self.amounts)

    @property
    def is_bare(self) -> bool:
        return bool(self.amounts) and not self.name and not self.remarks

    @property
    def is_picked(self) -> bool:
        """Whether the player said which line it is."""
        return self.name is not None and not self.name.end

    @property
    def is_short_royal(self) -> bool:
        """A royal of 250 per coin is usually from the one-coin column, which hides the bonus."""
        return self.pays == per_coin(250) and self.line.name == "royal flush"

    @property
    def warning(self) -> str:
        return " ".join(f"{self.row} {caution}" for caution in self.cautions)

    def ask(self, problem: str) -> None:
        cause = _MERGED if self.row.has_merged_cells else ""
        self.question = self.question or f"{self.row} {problem}{cause}"

    def warn(self, problem: str) -> None:
        self.cautions.append(problem)


def word_count(text: str) -> int:
    return len(re.findall(r"[^\W\d_]{2,}", text))


def width_of(entries: Sequence[PayEntry]) -> int:
    """How many numbers most of them have."""
    counts = Counter(len(entry.amounts) for entry in entries if entry.amounts)
    return max(counts, key=counts.__getitem__, default=0)


def entries_in(row: SourceRow) -> list[PayEntry]:
    """An entry for each line in the row, or one with no name."""
    if row.role is Role.TITLE:
        return [PayEntry(row)]
    text, names = row.text, names_in(row.text)
    brackets = [cell.span() for cell in _CELLS.finditer(text)]
    heads = [n for n in names if not any(a < n.start < b for a, b in brackets)] or list(names)
    if not heads:
        return [_add_text(PayEntry(row), text)]
    lead = text[: heads[0].start]
    run = last_run(lead) if heads[1:] and not last_run(text[heads[-1].end :]) else []
    if run and is_blank(lead[run[-1].end :]):  # Each pay comes before its name.
        cuts = [name.end for name in heads[:-1]]
    else:
        heads = _with_own_pays(text, heads)
        cuts = [name.start for name in heads[1:]]
    ends = zip(heads, [0, *cuts], [*cuts, len(text)], strict=True)
    entries = [_entry(row, name, start, end) for name, start, end in ends]
    for entry in entries:
        entry.is_prose = entries[0].is_prose
    return entries


def _with_own_pays(text: str, names: Sequence[LineName]) -> list[LineName]:
    """The names that have a pay. The others describe a hand, as "trips and a pair" does."""
    heads = [names[0]]
    for name, end in zip(names[1:], [*(name.start for name in names[2:]), None], strict=False):
        before, after = text[heads[-1].end : name.start], text[name.end : end]
        run, has_pay = last_run(before) or amounts_from(before), bool(amounts_from(after))
        if run:
            has_pay = has_pay or bool(_PARTING.match(after) and last_run(after))
        elif name.line == heads[-1].line or name.is_vague:
            continue
        lead_in = _PARTING.split(before[run[-1].end if run else 0 :])[-1]
        heads += [name] if has_pay and is_blank(lead_in) else []
    return heads


def _entry(row: SourceRow, name: LineName, start: int, end: int) -> PayEntry:
    before, own = row.text[start : name.start].lstrip("\t ,;"), row.text[name.start : name.end]
    after = row.text[name.end : end].rstrip("\t ,;")
    row = row._replace(text=before + own + after)
    name = name._replace(start=len(before), end=len(before + own))
    for again in (other for other in names_in(after)[::-1] if other.line == name.line):
        after = after[: again.start] + after[again.end :]  # A key's label says nothing new.
    lead = _add_text(PayEntry(row), before)
    entry = _add_text(PayEntry(row, name), after.removeprefix("-"))
    lead_in = _PARTING.split(before)[-1]
    if lead.remarks and not is_blank(lead_in) and not only_amounts(lead_in):
        entry.doubt = lead_in.strip()
    entry.is_prose = sum(map(word_count, lead.remarks)) > LONGEST_LABEL - 2
    if lead.remarks and entry.amounts and not only_amounts(before.split("\t")[0]):
        lead.amounts, lead.remarks = [], [before.strip("\t :-")]
    entry.amounts[:0], entry.remarks[:0] = lead.amounts, lead.remarks
    return entry


def _add_text(entry: PayEntry, text: str) -> PayEntry:
    """Sort a text, which follows the entry's name if it has one, into amounts and remarks."""
    run = amounts_from(text) if entry.name and not only_amounts(text) else []
    if run and not _PARTING.search(text[: run[0].start + 1]) and "(" not in text[: run[0].end]:
        end = max(amount.end for amount in run if "(" not in text[: amount.end])
        entry.amounts, text = amounts_from(text[:end]), "\t" + text[end:]
    parts = (_CELLS if only_amounts(text) else _PARTING).split(text)
    for at, part in enumerate(part for part in parts if part is not None):
        if found := only_amounts(part):
            # A cell of five numerals may be an example of the hand.
            is_aside = part.startswith("(") or re.fullmatch(r"(\d\d?[- ,]+){4}\d\d?", part)
            entry.amounts += [amount._replace(aside=part if is_aside else "") for amount in found]
        elif not is_blank(part):
            entry.remarks.append(part.strip())
            if entry.name and not entry.amounts and _changes_rule(part, entry.line, at == 0):
                entry.doubt = entry.doubt or part.strip()
    # With no cell of their own, the amounts are those that open a part, or else the last.
    finders = (amounts_from, last_run) if entry.name else (last_run,)
    for find, (at, part) in product(finders, list(enumerate(entry.remarks))[::-1]):
        if all(a.aside for a in entry.amounts) and part[0] != "(" and (run := find(part)):
            entry.amounts += run
            entry.remarks[at] = f"{part[: run[0].start]} {part[run[-1].end :]}".strip()
    entry.remarks = [part for part in entry.remarks if not is_blank(part)]
    return entry


def _changes_rule(words: str, line: Line, is_against_name: bool) -> bool:
    """Whether words between a name and its pay may change the line's rule."""
    if is_against_name:
        return bool(other_words(words, "bet", "linking", "with")) or not word_count(words)
    is_royal = "royal" in line.name and has_word("royal_condition", words)
    return word_count(words) < LONGEST_LABEL - 2 and (is_royal or has_word("condition", words))
