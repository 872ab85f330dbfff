"""Other layouts, rearranged so that each line has its amounts in its own row."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, product, zip_longest

from trainer.errors import InputError, quoted
from trainer.paytables.importer.aliases import pattern
from trainer.paytables.importer.amounts import is_blank, only_amounts
from trainer.paytables.importer.captions import is_game_title, is_heading
from trainer.paytables.importer.entries import FEWEST_LINES, PayEntry, entries_in, word_count
from trainer.paytables.importer.names import names_in, whole_name
from trainer.paytables.importer.reading import Role, SourceRow
from trainer.rules.lines import Group

_MOST_COLUMNS = 6


def upright(rows: list[SourceRow]) -> list[SourceRow]:
    rows = _with_whole_names(_transposed(_without_game_column(rows)))
    items = [replace(entries_in(row)[-1], row=row) for row in _with_titles(rows)]
    named = [item for item in items if item.name and not item.is_prose]
    if sum(not item.amounts for item in named) < sum(item.is_paid for item in named):
        return _join_amounts(items)
    over, under = dict(pairwise(items[::-1])), dict(pairwise(items))
    is_numbered = named and all(item in over and over[item].is_bare for item in named)
    is_followed = named and named[-1] in under and under[named[-1]].is_bare
    if is_numbered and not is_followed and not is_heading(over[named[0]].row.text, bare=False):
        return _join_amounts(items[::-1])[::-1]
    return _paired_blocks(items) or _join_amounts(items)


def _without_game_column(rows: list[SourceRow]) -> list[SourceRow]:
    """Words that start row after row, as a database exports a game's name, become a title."""
    firsts = Counter(row.text.partition("\t")[0] for row in rows if row.text.count("\t") > 1)
    for title, count in firsts.most_common(1):
        if count >= max(FEWEST_LINES, firsts.total() - 1) and word_count(title):
            cut = [row._replace(text=re.sub("^.*?\t(?=.*\t)", "", row.text)) for row in rows]
            return [rows[0]._replace(text=title), *cut]
    return rows


def _transposed(rows: list[SourceRow]) -> list[SourceRow]:
    """Lines across the top become rows."""
    for at, row in enumerate(rows):
        names, top = names_in(row.text), row.text.split("\t")
        if len(top) == 1 and all(is_blank(row.text[a.end : b.start]) for a, b in pairwise(names)):
            cuts = sorted({0, *(name.start for name in names), len(row.text)})
            top = [row.text[start:end].strip() for start, end in pairwise(cuts)]
        words = [cell for cell in top if whole_name(cell) or not only_amounts(cell)]
        if len(words) < max(FEWEST_LINES, len(top) - 1) or is_heading(row.text):
            continue
        table = []
        for below in rows[at + 1 :]:
            cells = below.text.split("\t" if "\t" in below.text else None)
            if sum(bool(only_amounts(cell)) for cell in cells) < FEWEST_LINES:
                break
            table.append(cells)
        is_foreign = len(table) < len(top) - 2 and not any(names_in(cells[0]) for cells in table)
        if table and (sum(bool(whole_name(cell)) for cell in top) > len(top) / 2 or is_foreign):
            # Where the corner is blank, the rows below have a label that the top row lacks.
            top[:0] = [""] if max(map(len, table)) == len(top) + 1 else []
            for below, cells in zip(rows[at + 1 :], table, strict=False):
                cells[:0] = [""] if len(cells) == len(top) - 1 and not whole_name(top[0]) else []
                if len(cells) != len(top):
                    raise InputError(f"{below} has {len(cells)} cells under {len(top)} headings.")
            columns = enumerate(zip(top, *table, strict=True), start=1)
            turned = [SourceRow(n, "\t".join(filter(None, c)), "Column") for n, c in columns]
            return rows[:at] + turned + _transposed(rows[at + 1 + len(table) :])
    return rows


def _with_whole_names(rows: Sequence[SourceRow]) -> list[SourceRow]:
    """A narrow column breaks a name at its "with". Under "Four of a Kind", "Aces" is four aces."""
    whole: list[SourceRow] = []
    is_under_quads = False
    for row in rows:
        last = whole[-1].text if whole else ""
        both, four = f"{last} {row.text}", f"Four {row.text}"
        is_broken = re.search(r"(?i)\b(with|w/)( ?any)?\n|\nw(ith |/)", f"{last}\n{row.text}")
        kinds = [name.line.kind for name in names_in(four)[:1] if not names_in(row.text)]
        if is_broken and any(name.start < len(last) < name.end - 1 for name in names_in(both)):
            whole[-1] = whole[-1]._replace(text=both)
        elif is_under_quads and kinds == [Group.FOUR] and re.match(r"\D|\d[-,'s]", row.text):
            whole.append(row._replace(text=four))
        else:
            is_under_quads = bool(pattern(r"<any_four>(?::?$|[\t:] ?<plural>)").match(row.text))
            whole.append(row)
    return whole


def _join_amounts(items: Sequence[PayEntry]) -> list[SourceRow]:
    """A row with no pay takes the numbers under it, and any description that comes between."""
    rows: list[SourceRow] = []
    owner: PayEntry | None = None
    for item, following in zip_longest(items, items[1:]):
        text = item.row.text
        belongs = item.is_bare and not ("\t" in text and is_heading(text, bare=False))
        if owner and owner.name and not belongs:
            is_waiting = owner.row is rows[-1]
            is_words = (item.doubt or not item.name) and following and following.is_bare
            is_again = item.name and item.line == owner.line and not owner.doubt
            belongs = is_blank(text) or (is_waiting and (is_words or is_again or item.is_bare))
        if owner and belongs:
            rows[-1] = rows[-1]._replace(text=f"{rows[-1].text}\t{text}")
        else:
            rows.append(item.row)
            is_whole = item.row.role or (item.amounts and (item.name or item.is_bare))
            owner = None if is_whole else item
    return rows


def _with_titles(rows: list[SourceRow]) -> Iterator[SourceRow]:
    """A game may be named after a line. Its name is a title if the line is found elsewhere too."""
    found = [(row, name) for row in rows for name in names_in(row.text)]
    for row in rows:
        cut, names, is_first = 0, names_in(row.text), bool(found) and row is found[0][0]
        alike = [other for other, name in found if names and name.line.kind is names[0].line.kind]
        if is_first and alike[1:]:
            # The first line may follow it on its row, or the bets, if the royal is under them.
            after = row.text[names[0].end :]
            has_bets = "royal" in found[1][1].line.name and after[2:] and is_heading(after)
            ends = len(row.text), *(n.start for n in names[1:2]), names[0].end if has_bets else 0
            cut = next((end for end in ends if is_game_title(row.text[:end])), 0)
        elif alike[1:] and not whole_name(row.text) and is_game_title(row.text):
            cut = 0 if all(is_game_title(other.text) for other in alike) else len(row.text)
        parts = (row.text[:cut].strip("\t {"), Role.TITLE), (row.text[cut:].strip(), None)
        yield from (row._replace(text=text, role=role) for text, role in parts if text)


def _paired_blocks(items: list[PayEntry]) -> list[SourceRow]:
    """All the names and then all the amounts, or the other way round. Empty if it is not so."""
    runs = [list(run) for _, run in groupby(items, key=lambda item: item.is_bare)]
    sizes = [(sum(bool(i.name) for i in run), sum(not i.amounts for i in run)) for run in runs]
    at = sizes.index(max(sizes))
    beside = [run for run in (*runs[at + 1 : at + 4 : 2], *runs[max(at - 1, 0) : at]) if run[1:]]
    if not beside or sizes[at][1] < FEWEST_LINES or sizes[at][0] * 2 < sum(n for n, _ in sizes):
        return []
    bare, labels = (
        beside[0],
        [item for item in runs[at] if not (item.row.role or is_heading(item.row.text))],
    )
    del bare[: len(bare) == len(labels) + 1 and is_heading(bare[0].row.text)]
    named = [n for n, item in enumerate(labels) if item.name and not item.is_prose]
    first, last = (named[0], named[-1]) if named else (0, len(labels) - 1)
    # Words at either end are titles, unless there are amounts to spare for them.
    for start, end in product(range(first, -1, -1), range(len(labels), last, -1)):
        if shares := _share_out(bare, end - start):
            for label, share in zip(labels[start:end], shares, strict=True):
                label.row = label.row._replace(text="\t".join([label.row.text, *share]))
            rest = [item for item in items if item not in bare]
            top = rest.index(labels[start])
            rest[top:] = sorted(rest[top:], key=lambda item: not is_heading(item.row.text))
            return [item.row for item in rest]
    ends = f"from {quoted(labels[first].row.text)} to {quoted(labels[-1].row.text)}"
    count = sum(len(item.amounts) for item in bare)
    raise InputError(f"There are {len(labels) - first} lines, {ends}, but {count} amounts to pair.")


def _share_out(bare: Sequence[PayEntry], count: int) -> list[list[str]]:
    """Each line's amounts as text, whether they are listed line by line or bet by bet."""
    if len(bare) == count:
        return [[item.row.text] for item in bare]
    numbers = [amount for item in bare for amount in item.amounts]
    width, spare = divmod(len(numbers), count)
    if spare or not 0 < width <= _MOST_COLUMNS:
        return []
    by_line = [numbers[at * width : (at + 1) * width] for at in range(count)]
    by_bet = [numbers[at::count] for at in range(count)]
    # The right way round, most lines have their first and last amounts in one proportion.
    ratios = [Counter(s[-1].value / (s[0].value or 1) for s in way) for way in (by_line, by_bet)]
    shares = by_line if max(ratios[0].values()) >= max(ratios[1].values()) else by_bet
    return [[amount.text for amount in share] for share in shares]
