"""One row of text, cut into the names of lines and their amounts."""

import re
from dataclasses import dataclass, field

from trainer.rules.importer.amounts import Amount, amounts_from, only_amounts, skip_gap
from trainer.rules.importer.reading import SourceRow
from trainer.rules.importer.wording import MAX_LENGTH, Wording, read_wording

_MAX_ROW_LENGTH = 2500
_MAX_ENTRIES = 40
#: Where a name can end.
_WORD_END = re.compile(r"[^\W\d_](?![^\W\d_]|'s)|\d(?![\w']|\.\d)|[)+]", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"(?P<before>\w*)(?P<gap>\W*)(?<!\d)(?P<number>\d+)$")
_JOINING = re.compile(r"with|w|or|and|any|an?|to|thru|through|plus|of|kicker|four|five")


@dataclass(slots=True)
class PayEntry:
    """A line of the glass, and the numbers given for it."""

    row: SourceRow
    wording: Wording
    amounts: list[Amount] = field(default_factory=list)
    #: Numbers that stand before the name: its pays, or its place in a numbered list.
    leading: list[Amount] = field(default_factory=list)
    #: Cells of the row that are neither the name nor numbers.
    asides: list[str] = field(default_factory=list)


def entries_in(row: SourceRow) -> list[PayEntry]:
    """Every line in a row, as a glass may have two side by side. Empty if any of it is unclear."""
    if len(row.text) > _MAX_ROW_LENGTH:
        return []
    if entries := _whole(row, row.text):
        return entries
    cells = row.text.split("\t")
    kept = [cell for cell in cells if only_amounts(cell) or _whole(row, cell)]
    entries = _whole(row, "\t".join(kept)) if len(kept) < len(cells) else []
    if len(entries) > 1:
        return []  # Among lines that stand side by side, other words are likely to be one too.
    if entries:
        entries[0].asides = [cell for cell in cells if cell not in kept]
    return entries


def leading_name(text: str) -> Wording | None:
    """The line whose name the text starts with, whatever follows."""
    return next((wording for wording, _ in _names_at(text, 0)), None)


def unread_part(text: str) -> str:
    """What is left of a row after all the lines and pays at its start."""
    start = 0
    while start < _MAX_ROW_LENGTH and (names := _names_at(text, start)):
        amounts = amounts_from(text, names[0][1])
        ends = [skip_gap(text, end) for end in (names[0][1], *(amount.end for amount in amounts))]
        start = next((end for end in reversed(ends[-6:]) if _names_at(text, end)), ends[-1])
    return text[start:]


def _whole(row: SourceRow, text: str) -> list[PayEntry]:
    leading, readings = amounts_from(text), []
    for count in range(min(len(leading), 12) + 1):
        start = leading[count - 1].end if count else 0
        if entries := _cut(row, text, skip_gap(text, start), set(), _MAX_ENTRIES):
            entries[0].leading = leading[:count]
            readings.append(entries)
            # "5 - Two Pair" is one line after its pay, and not five twos and then a pair.
            if len(entries) == 1 or any(entry.amounts for entry in entries):
                break
    return min(readings, key=len, default=[])


def _cut(row: SourceRow, text: str, start: int, dead_ends: set[int], room: int) -> list[PayEntry]:
    """Longest name first, then as many amounts as leave a rest that can also be read."""
    if start in dead_ends or not room:
        return []
    for wording, end in _names_at(text, start):
        amounts = amounts_from(text, end)
        # Only the last few numbers can belong to the next name, as in "4 2,3,4 with A-4".
        for count in range(len(amounts), max(len(amounts) - 6, -1), -1):
            rest = skip_gap(text, amounts[count - 1].end if count else end)
            entry = PayEntry(row, wording, amounts[:count])
            if rest == len(text):
                return [entry]
            if others := _cut(row, text, rest, dead_ends, room - 1):
                # In "Flush 25 2 Pair 5", the 2 is no pay.
                ends_in_two = count > 1 and amounts[count - 1].digits == "2"
                if not (ends_in_two and others[0].wording.is_bare_pair):
                    return [entry, *others]
    dead_ends.add(start)
    return []


def _names_at(text: str, start: int) -> list[tuple[Wording, int]]:
    found = []
    for word in _WORD_END.finditer(text, start):
        if word.end() - start > MAX_LENGTH:
            break
        name = text[start : word.end()]
        if _can_end(name, text[word.end() :]) and (wording := read_wording(name)):
            found.append((wording, word.end()))
    return found[::-1]


def _can_end(name: str, rest: str) -> bool:
    """Whether a name can stop here, without taking a pay or leaving a part of itself behind."""
    if name.count("(") > name.count(")") or re.match(r"\d\t", name):
        return False
    if re.search(r"(?i)\bto$", name):  # "Four of a Kind 4 to 1"
        return False
    if re.search(r"(?i)(royal|straight)$", name) and rest[:6].lower() == " flush":
        return False
    if re.search(r"\(\d+\)$", name):  # "Four of a Kind (4)"
        return bool(re.search(r"\d", rest))
    if re.match(r"[45] (two|three|four|five)[ -](pair|of)", name + rest[:6], re.IGNORECASE):
        return False
    if re.search(r"(?i)\b(full|with|w|any|without)$", name) and re.match(
        r"(?i)\W*(pay\b|[2-9]\b)", rest
    ):
        return name.lower() == "full" and "pay" not in rest[:6].lower()
    last = _LAST_NUMBER.search(name.lower())
    return not last or _is_rank(last, name, rest)


def _is_rank(last: re.Match[str], name: str, rest: str) -> bool:
    """Whether the number that ends a name is a rank, as in "Four 2-4", and not the first pay."""
    if re.match(r",\d00\b" if last["gap"].endswith(" ") else r",000\b", rest):
        return False
    if re.fullmatch(r" ?: ?1\W*", rest):  # "Four 2-4 - 8:1"
        return False
    if re.fullmatch(r"([2-9])\1{3}( ?- ?([2-9])\3{3})?", name):  # "2222-4444"
        return bool(only_amounts(rest)) and not name.startswith("4444")
    if not re.search(r"[a-z]", name, re.IGNORECASE):
        ranks = r"[45][ /](2\W{1,2}3\W{1,2}4|3\W{1,2}4\W{1,2}5|\d-\d+)"
        if not re.fullmatch(rf"{ranks}(\W+2\W+3\W+4|\W+2-4)?", name):
            return False
    rank, gap = int(last["number"]), last["gap"]
    following = re.match(r"(\W+)(\d+)\b", rest)
    if following and int(following[2]) == rank + 1:
        return False
    if re.search(r"(?i)\ba(ces?)?[,/\s]+8$|(^four|^five|^[45]|with) [a\d]-\d+$", name):
        return True
    if _JOINING.fullmatch(last["before"]) or gap.strip() in ("+", "&") or gap.endswith(", &"):
        return "\t" not in gap
    if gap.strip(" ") == "-" and re.fullmatch(r"\d+s?|a|aces?", last["before"]):
        is_list = last["before"] == str(rank - 1)
        is_pay = last["before"] == "aces" or bool(following and following[1] == gap)
        return is_list or not is_pay
    if gap == "," and rest.startswith("\t") and re.fullmatch(r"\d+|[jqka]", last["before"]):
        return True
    run = rf"\b{rank - 2}\W*s?\W+{rank - 1}\W*s?\W+{rank}$|\b(a?234|345)$"
    return bool(re.search(run, name, re.IGNORECASE))
