"""A row's terms, put together as phrases.

Each term of `grammar.toml` has a method on `Line`, which takes the term's slots and adds what it
says to the line so far. A method refuses a term that makes no sense where it stands, and the next
longest term is then tried. A row is read only if every word of it belongs to some term.

`Line` inherits most of its methods, a file to a subject: `hold_terms`, `card_terms`,
`condition_terms` and `discard_terms`. What they all share is in `line_so_far`.
"""

import re
from copy import copy
from itertools import count

from trainer.rules.cards import HAND_SIZE, Deck
from trainer.strategy.charts.reading.discard_terms import DiscardTerms
from trainer.strategy.charts.reading.hold_terms import made_hand_named
from trainer.strategy.charts.reading.line_so_far import require
from trainer.strategy.charts.reading.phrase import (
    UnclearError,
    number,
)
from trainer.strategy.charts.reading.vocabulary import terms_at, words_of

#: No line of a chart is longer, and none takes more tries to read.
MAX_ROW_LENGTH, _MAX_TRIES = 1000, 400


class Line(DiscardTerms):
    """The terms about choosing between holds, and the punctuation."""

    def choose(self, choice: str, n: str = "", if_several: str = "") -> None:
        phrase = self.narrowed(after_discards=True)
        phrase.choice, phrase.chosen = choice, number(n) if n else None

    def first_named(self) -> None:
        self.takes_first = True

    def cards_held(self, n: str = "5") -> None:
        self.narrowed(after_discards=True).held = number(n)

    def count_held(self, n: str, goal: str = "") -> None:
        require(self.phrase.form)
        self.cards_held(n)

    def cards_drawn(self, n: str) -> None:
        require(self.phrase.form)
        self.cards_held(str(HAND_SIZE - number(n)))

    def breaking(self, broken: str) -> None:
        self.narrowed()
        hands = re.split(r"(?: (?:,|or|/|made))+ ", broken)
        self.broken += tuple(map(made_hand_named, hands))

    def joint(self, word: str) -> None:
        if word in (";", "›"):
            require(not self.depth)
            self.takes_first |= word == "›"
            self.end_phrase()
            self.is_made = False
        elif word == "hold":
            # After a hold, "keep the pair" says what to do with it, and names no second hold.
            if self.phrase.form and self.joint_word != "or":
                self.joint_word = ":"
        elif word not in (",", ":") or not self.joint_word:
            self.repeats_if = word == "if"
            if not (word == "if" and self.joint_word == "or"):
                self.joint_word = word

    def open(self) -> None:
        self.depth += 1

    def bracket(self) -> None:
        self.depth, self.in_brackets = self.depth + 1, True

    def close(self) -> None:
        require(self.depth)
        self.depth, self.joint_word = self.depth - 1, ""
        self.in_brackets = self.is_about_discards = self.is_negated = False

    def filler(self, two: str = "", one: str = "") -> None:
        pass


def parsed(text: str, deck: Deck) -> Line:
    """What a row says. Raises UnclearError if some word of it cannot be placed."""
    require(len(text) <= MAX_ROW_LENGTH)
    words, tries = words_of(text), count()

    def finished(line: Line, start: int) -> Line | None:
        if start == len(words):
            return line if line.finish() else None
        for term in terms_at(words, start):
            require(next(tries) < _MAX_TRIES)
            longer = copy(line)
            longer.phrase = copy(line.phrase)
            try:
                getattr(longer, term.name)(**term.slots)
            except UnclearError:
                continue
            if whole := finished(longer, term.end):
                return whole
        return None

    line = finished(Line(deck), 0)
    if line is None:
        raise UnclearError
    return line
