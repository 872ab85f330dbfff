"""Which rows are pay lines, which numbers belong to them, and what the other rows are."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from trainer.errors import InputError, quoted
from trainer.rules.classify import Category
from trainer.rules.importer.amounts import Amount, only_amounts
from trainer.rules.importer.entries import PayEntry, entries_in
from trainer.rules.importer.headings import is_heading
from trainer.rules.importer.margins import read_margin, take_furniture, unknown_row
from trainer.rules.importer.reading import Remarks, SourceRow
from trainer.rules.importer.table import Item, Layout
from trainer.rules.importer.wording import read_wording
from trainer.rules.lines import Group

#: The lines that games are called after.
_NAME_GAMES = (Group.PAIR_OR_BETTER, Category.TWO_PAIR)
_RANKS_FIRST = re.compile(r"(?i)\d?\w[a-z']*s\b|\w-(\w|10)\s|\d,\s?\d,\s?\d\s")


def lay_out(rows: Sequence[SourceRow], remarks: Remarks) -> Layout | None:
    """None if fewer than two rows name a line. No row is left out without a remark."""
    items = _under_quads([_item(row) for row in _unwrapped(rows)])
    _demote_titles(items)
    _demote_footnote(items)
    layout = Layout([entry for item in items for entry in item.entries])
    if len(layout.entries) < 2:
        return None
    _take_leading(layout.entries)
    named = [at for at, item in enumerate(items) if item.entries]
    before, body, after = items[: named[0]], items[named[0] : named[-1] + 1], items[named[-1] + 1 :]
    if not layout.width and not any(item.is_bare for item in body):
        _pair_blocks(layout, before, body, after)
    elif not layout.width and _numbers_come_first(before, body, after):
        for numbers, item in pairwise([before.pop(), *body]):
            if item.entries:
                item.entries[0].amounts = numbers.numbers
        body = [item for item in body if not item.is_bare]
    else:
        if not layout.width:
            _gather_above(before)
        joined = _gather_numbers([*body, *after])
        last = max(at for at, item in enumerate(joined) if item.entries)
        body, after = joined[: last + 1], joined[last + 1 :]
    for item in body:
        if not item.entries and not take_furniture(item, layout):
            raise unknown_row(item.row)
    read_margin(layout, before[::-1], layout.above, body[0].row, remarks)
    read_margin(layout, after, layout.below, body[-1].row, remarks)
    for row in layout.above:
        if any(heading.number < row.number and "\t" in heading.text for heading in layout.headings):
            remarks.warnings.append(f"{row} is under the headings but is not a pay line.")
    layout.above.reverse()
    layout.headings.sort(key=lambda row: row.number)
    return layout


def _unwrapped(rows: Sequence[SourceRow]) -> list[SourceRow]:
    """A narrow column breaks a long name at its "with"."""
    joined: list[SourceRow] = []
    for row in rows:
        last = joined[-1].text if joined else ""
        is_broken = re.search(r"(?i)\b(with|w/)( ?any)?$", last) or re.match(
            r"(?i)with |w/", row.text
        )
        if is_broken and read_wording(last):
            whole = joined[-1]._replace(text=f"{last} {row.text}")
            if len(entries_in(whole)) == 1:
                joined[-1] = whole
                continue
        joined.append(row)
    return joined


def _under_quads(items: list[Item]) -> list[Item]:
    """Under "Four of a Kind" with no pay, "Aces 80" is four aces."""
    for at, item in enumerate(items):
        named = [(entry.wording.line.kind, entry.amounts) for entry in item.entries]
        if named != [(Category.FOUR_OF_A_KIND, [])]:
            continue
        quads = []
        for below in items[at + 1 :]:
            found = entries_in(below.row._replace(text=f"Four {below.row.text}"))
            is_quads = [entry.wording.line.kind for entry in found] == [Group.FOUR]
            if not (is_quads and _RANKS_FIRST.match(below.row.text)):
                break
            quads.append(Item(below.row, found, [], is_bare=False))
        if len(quads) > 1:
            return [*items[:at], *quads, *items[at + 1 + len(quads) :]]
    return items


def _item(row: SourceRow) -> Item:
    numbers = only_amounts(row.text)
    entries = entries_in(row)
    if numbers and entries and (len(entries) > 1 or entries[0].leading):
        entries = []
    if re.match(r"(?i)(one )?pair\s0(\s|$)", row.text):
        entries = []  # "Pair 0" is the row for losing hands.
    return Item(row, entries, [] if entries else numbers, bool(numbers) and not entries)


def _demote_titles(items: list[Item]) -> None:
    """Above a table that has that line, "Jacks or Better" is the name of the game."""
    for at, item in enumerate(items):
        if not item.entries:
            continue
        first = item.entries[0]
        numbers = [amount for amount in first.leading + first.amounts if not amount.is_statistic]
        later = [entry for other in items[at + 1 :] for entry in other.entries]
        is_repeated = any(
            entry.wording.line == first.wording.line
            or (entry.wording.is_bare_pair and entry.wording.line.kind is first.wording.line.kind)
            for entry in later
        )
        is_title = (
            not numbers
            or (first.leading and later and not later[0].leading and not later[-1].leading)
            or re.search(r"(?i)\(5 coins\)$", item.row.text)
            or (len(numbers) < 5 and re.search(r"\d ?[-/] ?\d", item.row.text))
            or (at + 1 < len(items) and is_heading(items[at + 1].row.text, bare=False))
            or (len(numbers) > 1 and "royal" in later[0].wording.line.name if later else False)
        )
        if not (first.wording.line.kind in _NAME_GAMES and is_title and is_repeated):
            return
        del item.entries[0]
        if item.entries:
            return


def _demote_footnote(items: list[Item]) -> None:
    """Under a table with that line, "Royal pays 4,000 with max bet" or "9/6 Jacks" is a remark."""
    named = [item for item in items if item.entries]
    lines = [entry.wording.line for item in named[:-1] for entry in item.entries]
    for last in named[-1:]:
        is_remark = re.search(r"(?i)pays.*(max|five|5 coin)", last.row.text)
        is_caption = (
            last is items[-1]
            and last.entries[0].wording.line.kind in _NAME_GAMES
            and re.fullmatch(r"(\d+[-/]\d+ )?\D+", last.row.text)
        )
        if (is_remark or is_caption) and all(entry.wording.line in lines for entry in last.entries):
            last.entries = []


def _take_leading(entries: Sequence[PayEntry]) -> None:
    """Numbers before the names are the pays, unless they only count the rows."""
    firsts = [entry.leading[0].value for entry in entries if entry.leading]
    is_count = len(firsts) > 2 and {b - a for a, b in pairwise(firsts)} in ({1}, {-1})
    if not is_count and 0 < len(firsts) < len(entries) / 2:
        raise unknown_row(next(entry.row for entry in entries if entry.leading))
    for entry in entries:
        entry.amounts = entry.leading[is_count:] + entry.amounts


def _numbers_come_first(before: list[Item], body: list[Item], after: list[Item]) -> bool:
    if not before or (after and after[0].is_bare) or is_heading(before[-1].row.text, bare=False):
        return False
    return all(item.is_bare == (at % 2 == 0) for at, item in enumerate([before[-1], *body]))


def _gather_numbers(items: Sequence[Item]) -> list[Item]:
    """Give each row of bare numbers to the name above it."""
    kept: list[Item] = []
    is_open = False
    for item in items:
        if item.is_bare and is_open:
            owner = kept[-1]
            (owner.entries[-1].amounts if owner.entries else owner.numbers).extend(item.numbers)
        else:
            kept.append(item)
            is_open = not item.is_bare and not (item.entries and item.entries[-1].amounts)
    return kept


def _gather_above(before: list[Item]) -> None:
    """Words and then numbers just above the first line are one row, unless they are headings."""
    label = max((at for at, item in enumerate(before) if not item.is_bare), default=len(before))
    numbers = " ".join(item.row.text for item in before[label + 1 :])
    if numbers and not is_heading(numbers):
        before[label:] = _gather_numbers(before[label:])


def _pair_blocks(layout: Layout, before: list[Item], body: list[Item], after: list[Item]) -> None:
    """All the names, then all the amounts, or the other way round. Takes the rows that it uses."""
    entries = layout.entries
    side = after if any(item.is_bare for item in after) else before
    for item in body:
        if not item.entries and not is_heading(item.row.text):
            raise unknown_row(item.row)
    bare = [item for item in side if item.is_bare]
    if len(bare) == len(entries) + 1 and len(bare[0].numbers) > 1 and is_heading(bare[0].row.text):
        del bare[0]
    if not bare:
        raise InputError(f"{entries[0].row} has no pay, and nor has any other line.")
    numbers = [amount for item in bare for amount in item.numbers]
    width, spare = divmod(len(numbers), len(entries))
    if len(bare) == len(entries):
        shares = [item.numbers for item in bare]
    elif spare or width > 6:
        near = [item.row for item in (*before[-1:], *after[:1]) if not item.is_bare]
        raise InputError(
            f"There are {len(entries)} lines, from {quoted(entries[0].row.text)} to "
            f"{quoted(entries[-1].row.text)}, but {len(numbers)} amounts, so they cannot be paired."
            + "".join(f" {row} is not a pay line." for row in near)
        )
    else:
        count = len(entries)
        by_line = [numbers[at * width : (at + 1) * width] for at in range(count)]
        by_bet = [numbers[at::count] for at in range(count)]
        shares = max(by_line, by_bet, key=_evenness)
    for entry, share in zip(entries, shares, strict=True):
        entry.amounts = share
    used = set(map(id, bare))
    side[:] = [item for item in side if id(item) not in used]


def _evenness(shares: Sequence[Sequence[Amount]]) -> int:
    """How many lines have their first and last amounts in the commonest proportion."""
    ratios = Counter(share[-1].value / share[0].value for share in shares if share[0].value)
    return max(ratios.values(), default=0)
