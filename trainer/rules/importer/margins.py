"""The account of every entry that is not a line of the table.

Each is understood (a heading, a title, a total), or looks like a pay line and is a question, or is
passed over. One that is passed over is quoted in a warning if it names a line or has a number.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from trainer.errors import quoted
from trainer.rules.importer.aliases import has_word, other_words, pattern
from trainer.rules.importer.amounts import amounts_from, is_blank, last_run, only_amounts
from trainer.rules.importer.entries import LONGEST_LABEL, PayEntry, Role, width_of, word_count
from trainer.rules.importer.headings import are_bets, is_heading
from trainer.rules.importer.titles import has_numbers, is_game_title, mentions
from trainer.rules.paytable import LARGEST_BET

UNKNOWN = (
    'is not a pay line that the trainer knows. Reword it, like "Four Aces 80", or take it out.'
)


class TableMargins:
    """Gives each of the other entries a role, and a question or a warning where one is due."""

    def __init__(self, entries: Sequence[PayEntry], table: Sequence[PayEntry]) -> None:
        self._table, self._width = table, width_of(table)
        self._lines = [entry.line for entry in table if entry.name]
        self._has_pair = any(entry.is_pair for entry in table)
        #: The rows over the columns, and those that may hold the game's name, from the top.
        self.headings: list[str] = []
        self.titles: list[str] = []
        first, last = entries.index(table[0]), entries.index(table[-1])
        inside = [entry for entry in entries[first:last] if entry not in table]
        is_described = sum(not entry.amounts for entry in inside) >= len(table) / 2
        for entry in inside:
            is_label = word_count(entry.row.text) <= LONGEST_LABEL / 2 and not entry.name
            self._place(entry, is_attached=True, is_label=is_label and not is_described)
        self._side(entries[first::-1], is_above=True)
        self._side(entries[last:], is_above=False)

    def _side(self, entries: Sequence[PayEntry], is_above: bool) -> None:
        """Outwards from the table. They are attached to it until a blank row or a heading."""
        numbers = sorted({entry.row.number for entry in self._table})
        spacing, is_attached = min((b - a for a, b in pairwise(numbers)), default=1), True
        for edge, entry in pairwise(entries):
            is_near = abs(entry.row.number - edge.row.number) <= spacing
            is_attached &= is_near and edge.role is not Role.HEADING
            if is_above and self._take_bets(entry):
                continue
            self._place(entry, is_attached)
            if is_above and entry.role is Role.HEADING:
                self.headings.insert(0, entry.row.text)
                if "\t" in entry.row.text and edge.role is Role.REMARK and not edge.warning:
                    edge.warn("is under the headings but is not a pay line.")
            elif is_above and entry.role in (Role.TITLE, Role.REMARK):
                self.titles.insert(0, entry.row.text)

    def _take_bets(self, entry: PayEntry) -> bool:
        """Above the table, bare bets are headings, and so are those beside other words."""
        text = entry.row.text
        if entry.role or entry.question or entry.row.is_hidden or is_heading(text, bare=False):
            return False
        label = "" if entry.is_bare else re.split(r"\t|\b\d+\W+\d+\W+\d", text)[0]
        rest, is_game = text[len(label) :], is_game_title(label.strip())
        bets = [int(digits[:9]) for digits in re.findall(r"\d+", rest)]
        has_bets = len(bets) == self._width and are_bets(bets) and (bool(bets[1:]) or not label)
        has_words = is_heading(rest, bare=False) and (is_game or not only_amounts(rest))
        if not (has_bets or has_words) or (entry.name and not is_game):
            return False
        if label and not is_game and (only_amounts(rest) or mentions(label)):
            entry.warn("was taken for headings, and not for a pay line.")
        entry.role = Role.HEADING
        self.headings.insert(0, rest)
        self.titles.insert(0, label.strip() * (is_game or not has_bets))
        return True

    def _place(self, entry: PayEntry, is_attached: bool, is_label: bool = False) -> None:
        text = entry.row.text
        if entry.row.is_hidden and not entry.role and mentions(text):
            entry.role = Role.HIDDEN
            entry.warn("is hidden in the workbook, and was left out.")
        entry.role = entry.role or (None if entry.question else self._role(entry))
        if entry.role or entry.question:
            return
        # It is a question if it has a line that the table lacks, or pays as a line would.
        is_short, is_shaped = word_count(text) <= LONGEST_LABEL, self._is_shaped(entry)
        is_new = bool(entry.name and not entry.is_prose and entry.line not in self._lines)
        is_new = is_new and not (entry.is_pair and self._has_pair)
        signs = is_new + is_shaped + is_attached
        if pattern("<losing>").match(text) and is_shaped:
            entry.ask("pays for a losing hand, which no paytable here can do.")
        elif is_label or (is_short and signs > 1) or (is_shaped and len(entry.amounts) > 2):
            entry.ask(cause(entry))
        else:
            entry.role = Role.REMARK
            if mentions(text):
                entry.warn("was not read as a pay line. Check that it gives no pay.")

    def _is_shaped(self, entry: PayEntry) -> bool:
        text, run = entry.row.text, last_run(entry.row.text)
        pays = [a.value for a in entry.amounts if a.may_be_pay and a.value >= 1]
        is_pay_first = all(amounts_from(other.row.text) for other in (entry, *self._table))
        is_at_edge = is_pay_first or (run and is_blank(text[run[-1].end :]))
        if not (pays and is_at_edge and has_numbers(text)):
            return False
        if entry.name:  # One that repeats a line of the table in other words is a remark on it.
            return bool(entry.doubt)
        is_footnote = has_word("max_bet", text) and pays[0] > LARGEST_BET
        return len(entry.amounts) >= self._width and not is_footnote

    def _role(self, entry: PayEntry) -> Role | None:
        """What an entry is, if that is certain."""
        text, values = entry.row.text, [a.value * a.may_be_pay for a in entry.amounts]
        is_bet = has_word("bet", text) and entry.row.number <= self._table[0].row.number
        if is_heading(text, bare=False) and (not entry.is_bare or are_bets(values) or is_bet):
            return Role.HEADING
        if pattern(r"<total>[^a-z]*(?:<label>[^a-z]*)?").fullmatch(text):
            return Role.TOTAL
        is_losing = pattern(r"(?:<losing>(?: hands?)?|<one_pair>\W+0\b)[^a-z]*").fullmatch(text)
        if is_losing and (len(values) < self._width or not all(values)):
            return Role.LOSING
        # Over rows for the ranks, "Four of a Kind" is a heading.
        group = entry.line.name.removesuffix(" of a kind") if entry.name else ""
        if not (values or entry.remarks) and sum(n.kind.value == group for n in self._lines) > 1:
            return Role.HEADING
        if is_game_title(text) and (self._has_pair or not entry.is_pair):
            return Role.TITLE
        is_label = text[0].isalpha() and not entry.name and not other_words(text, "label", "month")
        is_small = is_label and max(values, default=0) <= LARGEST_BET
        is_plain = (is_label or entry.is_bare) and not has_numbers(text)
        return Role.LABEL if is_small or is_plain else None


def cause(entry: PayEntry) -> str:
    if not entry.name:
        return "has amounts but no line that they belong to." if entry.is_bare else UNKNOWN
    if words := entry.doubt or "".join(entry.remarks[:1]):
        return f"is like {quoted(entry.line.name)}, but {quoted(words, 30)} is not understood."
    return f"has {'only a percentage, and ' * bool(entry.amounts)}no pay for {entry.line.name}."
