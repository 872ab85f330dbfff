"""What a line's place among the others of its section shows about its meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace

from trainer.rules.cards import ACE, TEN
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.reading.entry import EXCEPTION, Entry
from trainer.strategy.charts.reading.grammar import parsed
from trainer.strategy.charts.reading.phrase import DRAW_TO, Phrase, span

_RANKS_WITH_COMMAS = re.compile(r"(?!.*(\w).*\1)(?:10|[TJQKA])(?:, ?(?:10|[TJQKA])){2,3}")
_CARDS_IN_BRACKETS = re.compile(r"\([\dTJQKA -]+\)$")
_EXAMPLE_OR_ONLY = "Are the cards in brackets an example, or the only ones meant?"
_JACK_TO_ACE = span(TEN + 1, ACE)


def settle_by_order(entries: list[Entry], *, is_own: bool) -> list[int]:
    """Changes the entries. Returns the numbers of the rows now read as outside draws."""
    outside_rows = []
    for section in _sections_of(entries):
        _ask_about_broken_hands(section)
        _ask_about_examples(section)
        _join_ranks(section)
        _narrow_made_hands(section)
        if not is_own:
            outside_rows += _mark_outside_draws(section)
    return sorted(set(outside_rows))


def _sections_of(entries: list[Entry]) -> Iterator[list[Entry]]:
    """The lines under each heading."""
    section: list[Entry] = []
    for entry in entries:
        if entry.heading or entry.band is not None:
            yield section
            section = []
        if entry.line:
            section.append(entry)
    yield section


def _ask_about_broken_hands(section: list[Entry]) -> None:
    """ "Three aces (break a full house)" is an exception if it stands below the full house."""
    above: list[Phrase] = []
    for entry in section:
        assert entry.line
        line = entry.line
        if any(_may_keep(phrase, *hand) for phrase in above for hand in line.broken):
            entry.line, entry.question = None, EXCEPTION
        above += line.phrases


def _may_keep(phrase: Phrase, form: Form, size: int) -> bool:
    is_named = phrase.form is form and phrase.sizes in ((), (size,)) and not phrase.limits
    return is_named or phrase.paying or (phrase.or_better and not phrase.ranks)


def _ask_about_examples(section: list[Entry]) -> None:
    """The cards in "4 to a straight (5-6-7-8)" may be an example, if no line has the rest."""
    lines = [(entry, entry.line.phrases) for entry in section if entry.line]
    general = [phrase for _, phrases in lines for phrase in phrases if not phrase.listed]
    for entry, (phrase, *others) in lines:
        is_one_draw = len(phrase.listed) == 1 and phrase.form in DRAW_TO.values() and not others
        if entry.is_answered or not (is_one_draw and _CARDS_IN_BRACKETS.search(entry.text)):
            continue
        has_rest = any(
            (x.form, x.sizes) == (phrase.form, phrase.sizes) and x.side in ("", phrase.side)
            for x in general
        )
        if not has_rest and phrase.sizes != (2,) and phrase.listed[0].ranks != _JACK_TO_ACE:
            entry.line, entry.question = None, _EXAMPLE_OR_ONLY


def _join_ranks(section: list[Entry]) -> None:
    """ "A, K, Q, J" is one hold if it stands above holds of several high cards, and else four."""
    for place, entry in enumerate(section):
        if entry.line and _RANKS_WITH_COMMAS.fullmatch(entry.text):
            below = (x for each in section[place + 1 :] if each.line for x in each.line.phrases)
            if any(_is_of_high_cards(phrase) for phrase in below):
                entry.line = parsed(re.sub(", ?", "-", entry.text), entry.line.deck)


def _is_of_high_cards(phrase: Phrase) -> bool:
    is_high = phrase.height or any(item.ranks & ~_JACK_TO_ACE == 0 for item in phrase.listed)
    return phrase.form is Form.ANY_SUITS and bool(is_high) and not phrase.clauses


def _narrow_made_hands(section: list[Entry]) -> None:
    """ "Any pat hand" leaves out a lesser hand that has its own line further down."""
    phrases = [phrase for entry in section if entry.line for phrase in entry.line.phrases]
    for place, phrase in enumerate(phrases):
        if not phrase.is_any_made_hand:
            continue
        below = [each for each in phrases[place + 1 :] if not each.ranks]
        if any(each.form is Form.KIND and each.sizes == (3,) for each in below):
            phrase.form, phrase.sizes = Form.STRAIGHT, (5,)
        elif any(each.form is Form.TWO_PAIR for each in below):
            phrase.form, phrase.sizes = Form.KIND, (3,)
        else:
            continue
        phrase.paying, phrase.or_better = False, True


def _mark_outside_draws(section: list[Entry]) -> list[int]:
    """Some charts say "4-card straight" for an outside draw, and mark only the inside ones.

    That shows when they rank a draw above the same draw marked "inside", and never say "outside".
    Returns the numbers of the rows that are now read as outside draws.
    """
    draws = [
        (entry.row.number, phrase)
        for entry in section
        if entry.line
        for phrase in entry.line.phrases
        if phrase.form in (Form.TO_STRAIGHT, Form.TO_STRAIGHT_FLUSH)
    ]
    marked = []
    for kind in {(phrase.form, phrase.sizes) for _, phrase in draws}:
        alike = [(row, phrase) for row, phrase in draws if (phrase.form, phrase.sizes) == kind]
        inside = [(row, phrase) for row, phrase in alike if "inside" in phrase.side]
        unmarked = [(row, phrase) for row, phrase in alike if not phrase.speaks_of_shape]
        is_shown = any(
            row < later and phrase == replace(other, side="")
            for row, phrase in unmarked
            for later, other in inside
        )
        if is_shown and not any(phrase.side == "outside" for _, phrase in alike):
            for row, phrase in unmarked:
                if row < inside[-1][0]:
                    phrase.side = "outside"
                    marked.append(row)
    return marked
