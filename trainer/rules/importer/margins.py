"""The rows that are not pay lines: headings, totals, titles, and those that cannot be read."""

import re
from collections.abc import Sequence
from itertools import pairwise

from trainer.errors import InputError, quoted
from trainer.rules.importer.amounts import Amount, amounts_from, only_amounts, skip_gap
from trainer.rules.importer.entries import leading_name, unread_part
from trainer.rules.importer.headings import is_heading
from trainer.rules.importer.reading import Remarks, SourceRow
from trainer.rules.importer.table import Item, Layout
from trainer.rules.library import library
from trainer.rules.search import games_mentioned, games_named

_TOTAL = re.compile(r"(grand |overall )?(totals?|sum)\b[^a-z]*(return|payback)?[^a-z]*", re.I)
_LOSING = re.compile(
    r"(nothing|none|no (win|pay|hand|pair)\w*|non[- ]?(winn|pay)\w*|(all |any)?(thing )?(others?|"
    r"else)|everything else|los(s|e|er|ers|ing)|zilch|garbage|junk|bust|high card|low pair|"
    r"nada|(one )?pair(?=\s0\b))( hands?)?(?![ a-z]*[a-z])",
    re.IGNORECASE,
)
#: Rows around a table that say something of it, and may well end in a number.
_ABOUT = re.compile(
    r"\W*((total|expected|optimal|theoretical|max\w*|min\w*|house|last|(number|no\.?) of) )?"
    r"(return|payback|rtp|ev|edge|variance|std|standard dev\w*|denom\w*|date\w*|updated|"
    r"source|page|machine|bank|seat|table|sheet|version|game|name|title|casino|location|notes?|"
    r"bet|coins?|credits?|win|paid|play|malfunction|copyright|exported|generated|printed|"
    r"created|report|pay ?table|wilds?|jokers|deck|cards|format|rows|count|id)\b",
    re.IGNORECASE,
)
_LABELLED = re.compile(
    _ABOUT.pattern
    + r"( (no|number|size|value|max|id|cards?|on|at))*([^a-z]*(coins?|credits?)?|:.*)",
    re.IGNORECASE,
)
#: A row's end that is a date, a year, a game's "9/6", or a machine's number.
_NO_PAY = re.compile(
    r"(\d[-/:]\d+(\W+[\d.]+%)?|[a-z,] 20[1-4]\d|(\b(machine|bank|floor|seat|no)|#)\W{0,2}\d+)\W*$",
    re.IGNORECASE,
)
_BET_IN_TITLE = re.compile(r"^\$\d+ |[-,(] ?[15] (coins?|credits?)\)?$", re.IGNORECASE)
_HAND_WORDS = re.compile(r"\b(royal|flush|straight|kind|full house|pairs?|kicker)\b", re.I)
_LONGEST_TITLE = 130


def take_furniture(item: Item, layout: Layout) -> bool:
    """Take in a heading, a total or the row for losing hands."""
    text = item.row.text
    if losing := _LOSING.match(text):
        layout.losing.append((item.row, amounts_from(text, losing.end()) + item.numbers))
    elif is_heading(text, bare=False) and not item.numbers:
        layout.headings.append(item.row)
    else:
        return bool(_TOTAL.fullmatch(text))
    return True


def read_margin(
    layout: Layout, items: Sequence[Item], words: list[SourceRow], edge: SourceRow, remarks: Remarks
) -> None:
    """The rows on one side of the table, nearest first. Any that could be a pay line stops it."""
    numbers = sorted({entry.row.number for entry in layout.entries})
    spacing = min((b - a for a, b in pairwise(numbers)), default=1)
    is_above, is_attached = words is layout.above, True
    for at, item in enumerate(items):
        row = item.row
        is_attached = is_attached and abs(row.number - edge.number) <= spacing
        edge = row
        if take_furniture(item, layout):
            is_attached = is_attached and row not in layout.headings
        elif item.is_bare:
            label = items[at + 1] if is_above and at + 1 < len(items) else None
            if is_above and is_heading(row.text):
                layout.headings.append(row)
                is_stacked = not _trailing(layout.entries[-1].row.text)
                if (
                    is_stacked
                    and label
                    and not label.is_bare
                    and "coin" not in row.text.lower()
                    and not _is_name(label.row.text)
                ):
                    remarks.warnings.append(f"{label.row} was taken for a title over headings.")
            elif is_attached and len(item.numbers) == layout.width and _may_be_pays(item.numbers):
                raise unknown_row(label.row if label and not label.is_bare else row)
            elif _may_be_pays(item.numbers):
                remarks.warnings.append(f"{row} has numbers but no line, and was passed over.")
        elif is_above and is_heading(row.text.partition("\t")[2], bare=row.text.count("\t") > 2):
            layout.headings.append(row._replace(text=row.text.partition("\t")[2]))
            label_text = row.text.partition("\t")[0]
            words.append(row._replace(text=label_text))
            if only_amounts(row.text.partition("\t")[2]) and not games_mentioned(
                label_text, library()
            ):
                remarks.warnings.append(f"{row} was taken for headings, and not for a pay line.")
            is_attached = False
        else:
            _pass_over(item, layout, is_above, is_attached, remarks)
            words.append(row)


def _is_name(text: str) -> bool:
    """Whether words over a row of numbers are a heading or the name of a game."""
    return is_heading(text) or bool(games_mentioned(text, library()))


def _pass_over(
    item: Item, layout: Layout, is_above: bool, is_attached: bool, remarks: Remarks
) -> None:
    """A row of words: a title or a remark, unless it has the look of a pay line."""
    row, text = item.row, item.row.text
    start = leading_name(text)
    is_absent = start is not None and start.line not in {e.wording.line for e in layout.entries}
    pays_lead = all(len(entry.leading) >= layout.width for entry in layout.entries)
    numbers = item.numbers or _trailing(text) or (amounts_from(text) if pays_lead else [])
    has_hand, has_digit = bool(_HAND_WORDS.search(text)), bool(re.search(r"\d", text))
    is_shaped = _may_be_pays(numbers) and (len(numbers) >= layout.width or has_hand)
    is_sentence = len(re.findall(r"[A-Za-z]{2,}", text)) > 6 and len(numbers) < 3
    is_sentence = is_sentence or bool(
        start and not is_absent and len(text.split()) > 5 and not is_above
    )
    if is_shaped:
        name = _BET_IN_TITLE.sub("", text) if is_above else text
        is_known = bool(_LABELLED.fullmatch(text[:200]) or games_named(name, library()))
    else:
        is_known = bool(_ABOUT.match(text) or (is_above and games_mentioned(text, library())))
    if is_absent and not is_known and len(text) < _LONGEST_TITLE and (has_digit or is_attached):
        raise unknown_row(row)
    if is_shaped and not is_known and not is_sentence and (is_attached or len(numbers) > 2):
        raise unknown_row(row)
    is_inside = is_attached and not is_sentence and not is_above
    if (not is_known and (is_shaped or has_hand or is_inside)) or (has_hand and not is_above):
        remarks.warnings.append(f"{row} is not a pay line that can be read, and was passed over.")
    else:
        remarks.notes.append(f"{row} is not a pay line.")


def _trailing(text: str) -> list[Amount]:
    """The amounts that a row ends in, unless they are clearly no pays."""
    tail = text[-200:]
    if _NO_PAY.search(tail) and not re.search(r"\d:1$|(\d+[-/]){4}", tail):
        return []
    for start in re.finditer(r"(?<![\w.,'-])[-$€£]*\d", tail):
        found = amounts_from(tail, start.start())
        if found and start.start() and skip_gap(tail, found[-1].end) == len(tail):
            return found
    return []


def _may_be_pays(amounts: Sequence[Amount]) -> bool:
    return any(not amount.is_statistic and abs(amount.value) >= 1 for amount in amounts)


def unknown_row(row: SourceRow) -> InputError:
    if only_amounts(row.text):
        return InputError(f"{row} has amounts but no line that they belong to.")
    if start := leading_name(row.text):
        return InputError(
            f"{row} starts like {quoted(start.line.name)}, but "
            f"{quoted(unread_part(row.text) or 'the rest', 30)} is not understood. "
            "Write the line's name, then its pays as numbers."
        )
    return InputError(
        f"{row} is not a pay line that the trainer knows. Reword it (like "
        '"Full House 9" or "Four Aces with 2-4 400") or take it out.'
    )
