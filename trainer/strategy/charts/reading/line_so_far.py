"""A line while it is being read: its phrases, and where a term may stand among them."""

from copy import copy
from dataclasses import dataclass, field

from trainer.rules.cards import DEUCE, Deck, ranks_in
from trainer.strategy.charts.forms import DRAWS, Form
from trainer.strategy.charts.reading.phrase import (
    ANY_COUNT,
    DRAW_TO,
    Phrase,
    UnclearError,
    counts_of,
)
from trainer.strategy.charts.rules import OPEN_ENDED, Clause, Limit, Penalty, Trait

_MOST_DISCARDS = 4


def require(condition: object) -> None:
    if not condition:
        raise UnclearError


@dataclass
class LineSoFar:
    deck: Deck
    phrases: tuple[Phrase, ...] = ()
    #: The phrase being read, which is not yet among `phrases`.
    phrase: Phrase = field(default_factory=Phrase)
    #: Whether "pat" or the like came since the last semicolon; whether the first match wins.
    is_made: bool = False
    takes_first: bool = False
    #: The form and size of each made hand that the line says to break up.
    broken: tuple[tuple[Form, int], ...] = ()
    #: The comma, "or", "with" or the like that came just before, and whether "if" came with it.
    joint_word: str = ""
    repeats_if: bool = False
    #: How many brackets are open, and whether a square one is, in which "no 9" is about discards.
    depth: int = 0
    in_brackets: bool = False
    #: Whether "if you discard" or "unless" has been read, and whether it was "unless".
    is_about_discards: bool = False
    is_negated: bool = False

    def is_wild(self, noun: str) -> bool:
        """Some charts for a game with a joker call it the deuce."""
        if noun == "deuce":
            return self.deck.wild == DEUCE or (self.deck.wild is None and self.deck.jokers > 0)
        return bool(self.deck.jokers if noun == "joker" else self.deck.wild_count)

    def begin(self, form: Form | None) -> Phrase:
        """The phrase for a term that names a hold: a new one, unless none is named yet."""
        earlier = self.phrase
        if earlier.form is Form.NOTHING and form is Form.NOTHING:
            self.joint_word = ""  # "Garbage, discard everything" says one thing twice.
            return earlier
        if earlier.form:
            both_made = not {earlier.form, form} & {*DRAWS, Form.SINGLE, None}
            require(self.joint_word in (",", "or", "/") or (self.joint_word == "and" and both_made))
            require(not (self.depth or self.is_about_discards))
            require(Form.NOTHING not in (earlier.form, form) or self.joint_word == "or")
            require(not (earlier.clauses and form in (Form.KIND, Form.TWO_PAIR)))
            self.end_phrase()
        else:
            require(not self.is_about_discards and self.joint_word not in ("with", "if"))
        self.phrase.form, self.phrase.is_made, self.joint_word = form, self.is_made, ""
        return self.phrase

    def named_group(self, size: int, ranks: int) -> Phrase:
        """A single card or cards of one rank.

        "High pair (JJ-AA)" narrows a group, and "low pair: keep the pair" adds nothing to it.
        """
        form, earlier = Form.KIND if size > 1 else Form.SINGLE, self.phrase
        require(self.deck.wild is None or ranks != 1 << self.deck.wild)
        same = self.narrows(form) and (size == 1 or earlier.sizes == (size,))
        is_aside = self.depth or self.joint_word == ":"
        if same and is_aside and not ranks:
            return copy(self.narrowed())
        narrows = same and ranks and not earlier.ranks and (is_aside or earlier.height or size > 1)
        phrase = self.narrowed() if narrows else self.begin(form)
        phrase.sizes, phrase.ranks = (size,) if size > 1 else (), ranks
        return phrase

    def narrows(self, *forms: Form) -> bool:
        """Whether the next term can say more about a phrase of one of these forms."""
        return self.phrase.form in forms and self.joint_word not in ("or", "/")

    def narrowed(self, *forms: Form, after_discards: bool = False) -> Phrase:
        """The phrase for a term that says more about it. Any forms given are all that it suits."""
        require(not forms or self.phrase.form in forms)
        require(self.joint_word not in ("or", "/") or not self.phrase.form)
        require(after_discards or not self.is_about_discards)
        self.joint_word = ""
        return self.phrase

    def limit(self, trait: Trait, values: int) -> None:
        self.narrowed().limits += (Limit(trait, values),)

    def add_clause(self, penalty: Penalty, amount: str = "", ranks: int = 0) -> None:
        """With no amount it asks for at least one such discard."""
        phrase, is_or = self.phrase, self.joint_word in ("or", "/")
        require(phrase.form and (phrase.clauses or not is_or))
        require(phrase.form not in (*DRAW_TO, Form.FULL_HOUSE))  # These have no discards.
        counts = ANY_COUNT - 1 if amount in ("", "any") else counts_of(amount)
        require(counts)
        least, *_, most = ranks_in(counts) * 2
        require((counts >> least).bit_count() == most - least + 1 and least <= _MOST_DISCARDS)
        added = [Clause(penalty, True, least, ranks)] if least else []
        if not counts & OPEN_ENDED and most < _MOST_DISCARDS:
            added.append(Clause(penalty, False, most + 1, ranks))
        require(added)
        if self.is_negated:
            require(len(added) == 1)
            added, is_or = [added[0]._replace(present=not added[0].present)], not is_or
        elif is_or and not (amount or self.repeats_if or phrase.clauses[-1].present):
            added, is_or = [added[0]._replace(present=False)], False  # "No fp or sp" is neither.
        if phrase.clauses:
            require(len(phrase.clauses) == 1 or is_or == phrase.either)
            require(len(added) == 1 or not is_or)
            phrase.either = is_or
        phrase.clauses += tuple(added)
        self.joint_word, self.repeats_if = "", False

    def end_phrase(self) -> None:
        phrase = self.phrase
        if not phrase.form and phrase.choice and phrase.chosen:  # "Lowest two" is of high cards.
            phrase.form, phrase.naturals, phrase.height = Form.ANY_SUITS, phrase.chosen, "high"
        elif not phrase.form and phrase.held:
            phrase.form = Form.NOTHING
        require(phrase.form and not (self.is_about_discards and not phrase.clauses))
        self.phrases += (phrase,)
        self.phrase, self.joint_word = Phrase(), ""
        self.is_about_discards = self.is_negated = False

    def finish(self) -> bool:
        """End the last phrase. False if the line stops short."""
        if self.depth or self.joint_word not in ("", ",", ":"):
            return False
        try:
            if self.phrase != Phrase() or not self.phrases:
                self.end_phrase()
        except UnclearError:
            return False
        return True
