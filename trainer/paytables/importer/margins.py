"""Decides what each row that gave no pay is.

It is understood (a heading, a title, a total), or may hold a pay and is a question, or is passed
over. What is passed over is quoted in a warning if it names a line or has a number.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from trainer.errors import quoted
from trainer.paytables.importer import captions
from trainer.paytables.importer.aliases import has_word, other_words, pattern
from trainer.paytables.importer.amounts import amounts_from, is_blank, last_run, numbers_in
from trainer.paytables.importer.entries import LONGEST_LABEL, PayEntry, width_of, word_count
from trainer.paytables.importer.names import names_in
from trainer.paytables.importer.reading import Role
from trainer.rules.paytable import LARGEST_BET, MAX_COINS

_REWORD = 'Write each pay in English, like "Four Aces 80", or delete what is no pay.'
_UNKNOWN = f"is not a pay line that the trainer knows. {_REWORD}"
_PASSED = {
    Role.REMARK: "was not read as a pay line. Check that it gives no pay.",
    Role.HIDDEN: "is hidden in the workbook, and was left out.",
}


def account_for(entries: Sequence[PayEntry], table: Sequence[PayEntry]) -> str:
    """Give each of the other entries a role or a question, and return the table's title."""
    first, last = entries.index(table[0]), entries.index(table[-1])
    rest = [entry for entry in entries if not (entry.role or entry.question)]
    for entry in rest:
        entry.role = _certain_role(entry, table, is_above=entry in entries[:first])
    inside = [entry for entry in entries[first:last] if entry not in table]
    # Within the table, a few words are a line's name, unless every line has a description.
    is_described = sum(not entry.amounts for entry in inside) >= len(table) / 2
    labels = [e for e in inside if word_count(e.row.text) <= LONGEST_LABEL / 2 and not e.name]
    above, below = _adjoining(entries[first::-1], table), _adjoining(entries[last:], table)
    adjoining = {*above, *inside, *below}
    for entry in (entry for entry in rest if not entry.role):
        # Two signs of a line make a question: a new name, a pay, a place in the table.
        has_pays = _looks_like_pay_row(entry, table)
        row = " ".join(other.row.text for other in rest if other.row.number == entry.row.number)
        signs = _names_new_line(entry, table) + has_pays + (entry in adjoining)
        is_line = signs > 1 and word_count(row) <= LONGEST_LABEL
        is_wide = len(entry.amounts) >= width_of(table) > 2
        if is_line or (entry in labels and not is_described) or (has_pays and is_wide):
            entry.ask(why_unread(entry))
        else:
            entry.role = Role.REMARK
    title = captions.title_among([_as_title(entry) for entry in entries[:first]])
    lines = {entry.line for entry in table if entry.name}
    for before, entry in pairwise((entries[0], *entries)):
        text = entry.row.text
        # Any other game's name is harmless only if it names lines, and the table has them.
        named = {name.line for name in names_in(text)}
        is_known = named and named <= lines and captions.is_only_a_game(text)
        is_title = text == title or captions.is_setting(text) or is_known
        is_under = before.role is Role.HEADING and "\t" in before.row.text and entry in adjoining
        entry.role = Role.REMARK if entry.role is Role.TITLE and not is_title else entry.role
        may_pay = captions.mentions(text) or is_under or (has_word("card", text) and not is_title)
        if entry.role in _PASSED and may_pay:
            entry.warn(_PASSED[entry.role])
    return title


def ask_about_unused(entries: Sequence[PayEntry], lacking: str) -> None:
    """Ask about unused text that may be a pay. `lacking` names the usual lines that have no row."""
    table = [entry for entry in entries if entry.role is Role.LINE]
    for at, entry in enumerate(entries):
        # Only over the table do the numbers of a heading give its bets.
        is_stray = entry.role is Role.HEADING and (entry.cautions or at > entries.index(table[0]))
        if entry.role is Role.LINE and not entry.is_picked:
            for remark in entry.remarks:
                if (lacking and numbers_in(remark)) or _has_other_pay(entry, remark):
                    entry.ask(f"has a number that was not used, in {quoted(remark)}. {_REWORD}")
        elif is_stray or entry.role is Role.LABEL or (entry.role is Role.REMARK and entry.cautions):
            is_new = entry.name and all(entry.line != other.line for other in table)
            if lacking and (is_new or captions.has_numbers(entry.row.text)):
                entry.ask(f"was not understood, and there is no pay for {lacking}. {_REWORD}")
            elif _contradicts(entry, table):
                entry.ask(f"may give a pay that the table does not have. {_REWORD}")


def _contradicts(entry: PayEntry, table: Sequence[PayEntry]) -> bool:
    """Whether a remark has the bonus of a short royal, or names a line and a pay that it lacks."""
    text, names = entry.row.text, names_in(entry.row.text)
    if any(other.is_short_royal for other in table) and numbers_in(text) & {800, 4000}:
        return True
    if not entry.name:
        return False
    numbers = {a.value for a in amounts_from(text, entry.name.end)[:1] if a.may_be_pay}
    if not pattern("<code>").search(text):
        for name in reversed(names):  # The 4 of "4 of a Kind" is no pay.
            text = f"{text[: name.start]} {text[name.end :]}"
        numbers |= _possible_pays(pattern("<title_number>|<bets_named>").sub(" ", text))
    named = [other for other in table if any(other.line == name.line for name in names)]
    # A table of five-coin pays does not show the royal's usual 250 for fewer.
    short = {250} if "royal" in entry.line.name and has_word("bet", text) else set()
    return bool(numbers - _restated(named) - short)


def _has_other_pay(entry: PayEntry, remark: str) -> bool:
    """Whether a remark in a pay's row has a number that does more than say that pay again."""
    if entry.row.text.startswith(remark) and not captions.has_numbers(remark):
        return False  # Its numbers are a title's: "In 9/6 Jacks a flush pays 6".
    if other_words(remark, "about_bets"):
        return bool(_possible_pays(remark))
    return bool(_possible_pays(pattern("<bets_named>").sub(" ", remark)) - _restated([entry]))


def _possible_pays(text: str) -> set[Fraction]:
    """The numbers in a text. Where it describes a hand, those up to 10 are cards."""
    is_about_cards = pattern("<about_cards>").search(text)
    return {number for number in numbers_in(text) if number > 10 or not is_about_cards}


def _restated(lines: Sequence[PayEntry]) -> set[Fraction]:
    """The pays of these lines: as written, at the largest bet, and per coin at five coins."""
    written = {amount.value for entry in lines for amount in entry.amounts}
    top = [pay for entry in lines for pay in entry.pays[-1:]]
    return {*written, *top, *(pay / MAX_COINS for pay in top)}


def _as_title(entry: PayEntry) -> str:
    """The words of an entry that may name the game. Headings may have its name in their corner."""
    corner, rest = captions.parted(entry.row.text)
    if entry.role in (Role.TITLE, Role.REMARK):
        return corner if captions.is_heading(rest, bare=False) else entry.row.text
    return corner if entry.role is Role.HEADING and captions.is_game_title(corner) else ""


def _adjoining(outwards: Sequence[PayEntry], table: Sequence[PayEntry]) -> Iterator[PayEntry]:
    """The entries that adjoin one end of the table, as far as a blank row or a heading."""
    numbers = sorted({entry.row.number for entry in table})
    spacing = min((b - a for a, b in pairwise(numbers)), default=1)
    for edge, entry in pairwise(outwards):
        if abs(entry.row.number - edge.row.number) > spacing or edge.role is Role.HEADING:
            return
        yield entry


def _names_new_line(entry: PayEntry, table: Sequence[PayEntry]) -> bool:
    alike = (e.line == entry.line or (e.is_pair and entry.is_pair) for e in table if e.name)
    return bool(entry.name) and not entry.is_prose and not any(alike)


def _looks_like_pay_row(entry: PayEntry, table: Sequence[PayEntry]) -> bool:
    """Whether it has pays where the table's rows have theirs."""
    text, run = entry.row.text, last_run(entry.row.text)
    pays = [a.value for a in entry.amounts if a.may_be_pay and a.value >= 1]
    is_pay_first = all(amounts_from(other.row.text) for other in (entry, *table))
    is_at_edge = is_pay_first or (run and is_blank(text[run[-1].end :]))
    if not (pays and is_at_edge and captions.has_numbers(text)):
        return False
    if entry.name:  # One that repeats a line of the table in other words is a remark on it.
        return bool(entry.doubt)
    is_footnote = has_word("max_bet", text) and pays[0] > LARGEST_BET
    return len(entry.amounts) >= width_of(table) and not is_footnote


def _certain_role(entry: PayEntry, table: Sequence[PayEntry], is_above: bool) -> Role | None:
    """What an entry is, if that is certain."""
    text, values = entry.row.text, [a.value if a.may_be_pay else 0 for a in entry.amounts]
    if captions.is_heading(text, bare=is_above) and (is_above or not entry.is_bare):
        return Role.HEADING
    corner, rest = captions.parted(text)
    bets, is_game = [int(n[:9]) for n in re.findall(r"\d+", rest)], captions.is_game_title(corner)
    has_bets = is_above and len(bets) == width_of(table) > 1 and captions.are_bets(bets)
    # Bets in money are what the lowest line pays.
    lowest = min(([amount.value for amount in other.amounts] for other in table), key=sum)
    has_bets = has_bets or (is_above and len(values) > 1 and values == lowest)
    if has_bets and (is_game or not entry.name):
        is_known = is_game or not other_words(corner, "bet", "heading", "pay")
        if not is_known and (entry.amounts[1:] or captions.mentions(corner)):
            entry.warn("was taken for headings, and not for a pay line.")
        return Role.HEADING
    is_losing = pattern(r"(?:<losing>(?: hands?)?|<pair_loses>)[^a-z]*").fullmatch(text)
    if is_losing and (len(values) < width_of(table) or not all(values)):
        return Role.LOSING
    # Over rows for the ranks, "Four of a Kind" is a heading.
    group = entry.line.name.removesuffix(" of a kind") if entry.name else ""
    ranked = [other for other in table if other.name and other.line.kind.value == group]
    if ranked[1:] and not (values or entry.remarks):
        return Role.HEADING
    if captions.is_game_title(text) and not (entry.is_pair and _names_new_line(entry, table)):
        return Role.TITLE
    is_total = pattern(r"<total>[^a-z]*(?:<label>[^a-z]*)?").fullmatch(text)
    is_label = text[0].isalpha() and not entry.name and not other_words(text, "label", "month")
    is_plain = (is_label or entry.is_bare) and not captions.has_numbers(text)
    is_small = is_label and max(values, default=0) <= LARGEST_BET
    return Role.LABEL if is_total or is_small or is_plain else None


def why_unread(entry: PayEntry) -> str:
    if not entry.name and pattern("<losing>").match(entry.row.text):
        return "pays for a losing hand, which no paytable here can do."
    if not entry.name:
        return "has amounts but no line that they belong to." if entry.is_bare else _UNKNOWN
    if words := entry.doubt or "".join(entry.remarks[:1]):
        return f"is like {quoted(entry.line.name)}, but {quoted(words, 30)} is not understood."
    percentage = "only a percentage, and " if entry.amounts else ""
    return f"has {percentage}no pay for {entry.line.name}."
