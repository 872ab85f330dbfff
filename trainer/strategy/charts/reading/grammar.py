"""A row's terms, put together as phrases.

Each term of `grammar.toml` has a method here, which takes the term's slots and adds what it says
to the line so far. A method refuses a term that makes no sense where it stands, and the next
longest term is then tried. A row is read only if every word of it belongs to some term.
"""

import re
from copy import copy
from itertools import count

from trainer.rules.cards import ACE, DEUCE, HAND_SIZE, RANKS, Deck, rank_mask, ranks_in
from trainer.rules.lines import Royal
from trainer.strategy.charts.forms import DRAWS, Form, Kept, straights
from trainer.strategy.charts.reading.line_so_far import LineSoFar, require
from trainer.strategy.charts.reading.phrase import (
    ANY_COUNT,
    Kicker,
    Listed,
    UnclearError,
    counts_of,
    listed_in,
    number,
    rank_named,
    ranks_of,
    span,
)
from trainer.strategy.charts.reading.vocabulary import terms_at, words_of
from trainer.strategy.charts.rules import SURPLUS_ZERO, Penalty, Trait

#: No line of a chart is longer, and none takes more tries to read.
MAX_ROW_LENGTH, _MAX_TRIES = 1000, 400
_ALL_RANKS = rank_mask(RANKS)
_MADE = {
    "royal": Form.ROYAL,
    "natural_royal": Form.ROYAL,
    "wild_royal": Form.WILD_ROYAL,
    "straight_flush": Form.STRAIGHT_FLUSH,
    "full_house": Form.FULL_HOUSE,
    "flush": Form.FLUSH,
    "straight": Form.STRAIGHT,
}
DRAW_TO = {
    Form.ROYAL: Form.TO_ROYAL,
    Form.WILD_ROYAL: Form.TO_ROYAL,
    Form.STRAIGHT_FLUSH: Form.TO_STRAIGHT_FLUSH,
    Form.FLUSH: Form.TO_FLUSH,
    Form.STRAIGHT: Form.TO_STRAIGHT,
}
_PENALTIES = {
    "flush": Penalty.FLUSH,
    "straight": Penalty.STRAIGHT,
    "straight_flush": Penalty.STRAIGHT_FLUSH,
    "pair": Penalty.PAIR,
    "higher": Penalty.ABOVE,
    "hp": Penalty.ABOVE,
    "lower": Penalty.BELOW,
    "lp": Penalty.BELOW,
}
_SUITED = {"suited": True, "unsuited": False, "any_suits": None}
_SURPLUSES = {"more_highs": 1, "as_many_highs": 0, "nearly_as_many_highs": -1}
_ORDERS = {"position": Royal.SEQUENTIAL, "position either_way": Royal.REVERSIBLE}
_TOP_SCORE = 5
_AT_LEAST_ONE = ANY_COUNT - 1


class _Holds(LineSoFar):
    """The terms that say what a phrase holds."""

    def keep_wilds(self, wild: str, n: str = "") -> None:
        require(self.is_wild(wild))
        self.begin(Form.NOTHING).wilds &= 1 << number(n) if n else _AT_LEAST_ONE

    def beside_wilds(self, wild: str, n: str = "") -> None:
        require(self.is_wild(wild))
        phrase = self.begin(None)
        phrase.beside_wilds = True
        phrase.wilds &= 1 << number(n) if n else _AT_LEAST_ONE

    def keep_nothing(self, five: str = "") -> None:
        self.begin(Form.NOTHING)

    def made_hand(self, hand: str, five: str = "") -> None:
        if self.phrase.form in DRAW_TO.values() and self.joint_word in (",", "or", "/"):
            # "4 to a flush or straight" may name two draws, or a draw and a made hand.
            require(hand == "full_house")
        self.begin(_MADE[hand]).natural |= hand == "natural_royal"

    def made_hands(self, lowest_hand: str, highest_hand: str) -> None:
        """A run of them, as in "three of a kind to straight flush"."""
        ends = []
        for words in (lowest_hand, highest_hand):
            first, _, noun = words.partition(" ")
            size = number(first) if noun == "of_kind" else 4 if noun else HAND_SIZE
            ends.append((_MADE.get(first, Form.KIND if noun == "of_kind" else Form.TWO_PAIR), size))
        phrase = self.begin(ends[0][0])
        phrase.sizes, phrase.or_better, phrase.up_to = (ends[0][1],), True, ends[1]

    def two_pair(self, two: str = "") -> None:
        self.begin(Form.TWO_PAIR)

    def group(
        self,
        n: str = "2",
        spelled: str = "",
        height: str = "",
        plurals: str = "",
        ranks: str = "",
        one: str = "",
    ) -> None:
        size, named = number(spelled or n), ranks_of(plurals or ranks)
        require(size > 0 and not (named == 1 << DEUCE and self.deck.wild == DEUCE))
        self.named_group(size, named).height = height.replace("paying", "high")

    def high_pair(self) -> None:
        self.group(height="high")

    def low_pair(self) -> None:
        self.group(height="low")

    def repeated(self, repeats: str, plus: str = "") -> None:
        sizes = set(re.findall(r"\*(\d)", repeats))
        require(len(sizes) == 1)
        self.named_group(int(sizes.pop()), ranks_of(repeats)).or_better |= bool(plus)

    def pair_or_better(self, plural: str) -> None:
        self.named_group(2, span(rank_named(plural), ACE))

    def paying_hand(self) -> None:
        self.begin(Form.KIND).paying = True

    def quick_quads(self) -> None:
        self.group("3")
        self.phrase.adding = Form.ADDED

    def draw(
        self, goal: str = "straight", sizes: str = "", side: str = "", suits: str = ""
    ) -> None:
        phrase = self.begin(DRAW_TO[_MADE[goal]])
        phrase.sizes = tuple(reversed(ranks_in(counts_of(sizes)))) if sizes else ()
        phrase.side, phrase.suited = side, _SUITED.get(suits)
        require(all(size > 1 for size in phrase.sizes))

    def short_draw(self, goal: str, n: str) -> None:
        self.draw(goal, n)
        self.phrase.is_short = True

    def unsuited_count(self, n: str) -> None:
        phrase = self.begin(Form.ANY_SUITS)
        phrase.sizes, phrase.suited = (number(n),), False

    def cards_in_all(self, n: str, wild: str) -> None:
        self.unsuited_count(n)

    def cards_counted(
        self,
        amount: str = "",
        choice: str = "",
        consecutive: str = "",
        suits: str = "",
        high: str = "",
    ) -> None:
        counts = counts_of(amount) if amount else _AT_LEAST_ONE
        if high and not suits and self.narrows(*DRAWS):
            require(amount or self.joint_word == "with")
            self.limit(Trait.HIGH, counts)
            return
        if self.narrows(*DRAWS) or (self.narrows(Form.SINGLE) and not amount):
            phrase = self.narrowed()
        else:
            is_one = counts == 1 << 1 or (amount in ("", "any") and not (suits or consecutive))
            # "Flush, 4 cards" does not name a second hold.
            require(suits or high or consecutive or (is_one and amount) or not self.phrase.form)
            phrase = self.begin(Form.SINGLE if is_one else Form.ANY_SUITS)
        if amount not in ("", "any"):
            require(counts.bit_count() == 1 and counts > 1)
            phrase.naturals = ranks_in(counts)[0]
        phrase.suited = _SUITED.get(suits, phrase.suited)
        phrase.choice = choice or phrase.choice
        phrase.height = high or phrase.height
        if consecutive:
            self.limit(Trait.GAPS, 1)

    def cards_listed(self, cards: str, suits: str = "") -> None:
        if self.is_about_discards:
            (item, *others) = listed_in(cards)
            require(not (others or suits) and item.suited is None and not self.is_negated)
            for rank in ranks_in(item.ranks):
                self.add_clause(Penalty.RANK, ranks=1 << rank)
        elif self.joint_word == "with" and not (suits or listed_in(cards)[1:]):
            self.narrowed(*DRAWS, Form.TWO_PAIR)
            self.limit(Trait.HAS, listed_in(cards)[0].ranks)
        else:
            self._list(listed_in(cards), suits)

    def cards_with_commas(self, one_by_one: str, suits: str) -> None:
        self._list(listed_in(one_by_one.replace(",", "-")), suits)

    def cards_with_one_of(
        self, ranks: str, shared: str = "", one_rank: str = "", suits: str = ""
    ) -> None:
        require(shared or "or" in ranks)
        held = listed_in(shared or one_rank)[0].ranks
        others = ranks_in(ranks_of(ranks) & ~held)
        self._list(tuple(Listed(held | 1 << rank) for rank in others), suits)

    def lone_card(self, ranks: str) -> None:
        self.named_group(1, ranks_of(ranks))

    def _list(self, items: tuple[Listed, ...], suits: str) -> None:
        narrows = self.narrows(*DRAWS) and not self.phrase.listed
        phrase = self.narrowed() if narrows else self.begin(Form.ANY_SUITS)
        phrase.listed, phrase.suited = items, _SUITED.get(suits, phrase.suited)
        require(items)


class _Conditions(_Holds):
    """The terms that narrow a phrase."""

    def top(self, ranks: str) -> None:
        # "3 high" more likely counts high cards than names the top rank.
        require(ranks_of(ranks) >= 1 << rank_named("5") or "-" in ranks)
        self.limit(Trait.TOP, ranks_of(ranks))

    def ranks_named(self, ranks: str) -> None:
        phrase, named = self.phrase, ranks_of(ranks)
        if self.is_about_discards:
            self.add_clause(Penalty.RANK, ranks=named)
        elif self.joint_word in ("with", "+"):
            self._has(ranks)
        elif self.narrows(Form.KIND) and (
            phrase.kicker in (Kicker.ANY, Kicker.PAYING) or phrase.adding
        ):
            is_quick_quads = phrase.adding is Form.ADDED
            require(not (phrase.ranks if is_quick_quads else phrase.kickers))
            setattr(self.narrowed(), "ranks" if is_quick_quads else "kickers", named)
        elif self.narrows(Form.KIND, Form.SINGLE) and not phrase.ranks and not phrase.paying:
            self.narrowed().ranks = named
        elif self.narrows(*DRAWS):
            require(re.fullmatch(r"\S+ to \S+", ranks))
            self.limit(Trait.WITHIN, named)
        else:
            # "Aces" alone does not say how many, and "suited 10-J or Q" may be no lone queen.
            require(not re.search("s|deuce", ranks) and phrase.form not in DRAWS)
            self.named_group(1, named)

    def within(self, low: str, rank: str) -> None:
        self.limit(Trait.WITHIN, span(rank_named(low), rank_named(rank)))

    def bound(self, compare: str, rank: str, no: str = "") -> None:
        edge = rank_named(rank)
        named = span(edge, ACE) if ">" in compare else span(DEUCE, edge)
        named &= ~(0 if "=" in compare else 1 << edge)
        require(named)
        if self.is_about_discards or self.in_brackets:
            self.add_clause(Penalty.RANK, no and "no", ranks=named)
        else:
            require(no)
            self.limit(Trait.WITHIN, _ALL_RANKS & ~named)

    def wilds_dealt(self, wild: str, no: str = "", n: str = "") -> None:
        require(self.is_wild(wild))
        if wild == "joker" and self.deck.wild is not None:
            self.limit(Trait.JOKERS, 1 if no else 0b110)
        else:
            self.narrowed().wilds &= 1 if no else 1 << number(n) if n else _AT_LEAST_ONE

    def _has(self, ranks: str) -> None:
        named = ranks_of(ranks)
        if self.phrase.form is Form.KIND:
            self.kicker(ranks)
        else:
            require(named.bit_count() == 1 or "or" in ranks or "to" in ranks)
            self.limit(Trait.HAS if named.bit_count() == 1 else Trait.HAS_ANY, named)

    def lacks(self, ranks: str = "", rank: str = "", low: str = "") -> None:
        named = ranks_of(ranks) | ranks_of(rank) | ranks_of(low)
        if self.is_about_discards or self.in_brackets:
            self.add_clause(Penalty.RANK, "no", ranks=named)
        else:
            self.limit(Trait.LACKS, named)

    def excepting(self, ranks: str, n: str = "") -> None:
        if self.phrase.form is Form.FULL_HOUSE:
            require(not n or number(n) == 3)
            self.limit(Trait.TRIPLE, _ALL_RANKS & ~ranks_of(ranks))
        elif self.phrase.form in (Form.KIND, Form.SINGLE):
            require(not self.phrase.paying)
            self.limit(Trait.WITHIN, _ALL_RANKS & ~ranks_of(ranks))
        else:
            require(
                not re.search("[-/]", ranks)
                and (self.phrase.form not in DRAWS or ranks.count(",") < 2)
            )
            self.limit(Trait.LACKS, ranks_of(ranks))

    def excepting_cards(self, cards: str = "", one_by_one: str = "") -> None:
        require(self.narrows(*DRAWS) and not self.in_brackets)
        items = listed_in(cards or one_by_one.replace(",", "-"))
        self.narrowed().excluded += tuple(item.ranks for item in items)

    def except_missing(self, rank: str) -> None:
        """Leave out the inside draws that only this rank can complete."""
        draws = (run ^ ranks_of(rank) for run in straights(ranks_of(rank)))
        phrase = self.narrowed(Form.TO_STRAIGHT, Form.TO_STRAIGHT_FLUSH)
        phrase.excluded += tuple(draw for draw in draws if len(straights(draw)) == 1)

    def excepting_repeats(self, repeats: str) -> None:
        self.excepting(repeats)

    def three_of(self, plurals: str, n: str = "3") -> None:
        require(number(n) == 3)
        if not self.narrows(Form.FULL_HOUSE):
            self.begin(Form.FULL_HOUSE)
        self.limit(Trait.TRIPLE, ranks_of(plurals))

    def kicker(self, kickers: str = "") -> None:
        phrase = self.narrowed(Form.KIND)
        require(phrase.kicker is Kicker.UNSAID)
        phrase.kicker, phrase.kickers = Kicker.PAYING, ranks_of(kickers)

    def any_kicker(self) -> None:
        self.narrowed(Form.KIND).kicker = Kicker.ANY

    def no_kicker(self) -> None:
        self.narrowed(Form.KIND).kicker = Kicker.NONE

    def adding_up(self, adding: str) -> None:
        self.narrowed(Form.KIND).adding = Form.ADDED if adding == "add_up" else Form.CAN_ADD

    def not_half(self) -> None:
        self.narrowed(Form.KIND)
        self.limit(Trait.HALF, 1)

    def summing(self) -> None:
        self.narrowed(*DRAWS)
        self.limit(Trait.SUM, 2)

    def suits(self, suits: str) -> None:
        phrase = self.narrowed()
        require(phrase.suited in (None, _SUITED[suits]))
        phrase.suited = _SUITED[suits]

    def side(self, side: str) -> None:
        self.narrowed(Form.TO_STRAIGHT, Form.TO_STRAIGHT_FLUSH).side = side

    def side_alone(self, side: str) -> None:
        """ "Open-ended" by itself is a draw to a straight."""
        require(not self.phrase.form or self.joint_word == "or")
        self.draw(side=side)

    def consecutive(self) -> None:
        self.gaps("no")

    def all_high(self) -> None:
        self.narrowed(*DRAWS).height = "high"

    def gaps(self, amount: str = "") -> None:
        require(amount or self.joint_word == "with")
        self.narrowed(*DRAWS)
        self.limit(Trait.GAPS, counts_of(amount or "1"))

    def one_gap(self, gaps: str = "1") -> None:
        self.gaps(gaps)
        self.phrase.marks_gaps = True

    def two_gaps(self) -> None:
        self.one_gap("2")

    def three_gaps(self) -> None:
        self.one_gap("3")

    def insides(self, amount: str) -> None:
        self.narrowed(*DRAWS).insides = counts_of(amount)

    def spread(self, amount: str) -> None:
        self.narrowed(*DRAWS).spread = counts_of(amount)

    def fitting(self, amount: str) -> None:
        self.narrowed(*DRAWS)
        self.limit(Trait.STRAIGHTS, counts_of(amount))

    def surplus(self, surplus: str) -> None:
        self.narrowed(*DRAWS)
        self.limit(Trait.SURPLUS, ANY_COUNT & -(1 << SURPLUS_ZERO + _SURPLUSES[surplus]))

    def score(self, scores: str, compare: str = "") -> None:
        signed = re.findall(r"(minus )?#?(\d)", scores)
        low, *_, high = sorted([-int(size) if minus else int(size) for minus, size in signed] * 2)
        require(low >= -2 and high <= 2)
        if ">" in compare:
            low, high = low + ("=" not in compare), _TOP_SCORE
        elif "<" in compare:
            low, high = -2, high - ("=" not in compare)
        elif high > 0:
            high = _TOP_SCORE  # Only a royal draw scores above +1.
        self.narrowed(*DRAWS)
        self.limit(Trait.SCORE, span(low + SURPLUS_ZERO, high + SURPLUS_ZERO))

    def draw_type(self, amount: str) -> None:
        self.narrowed(Form.TO_STRAIGHT_FLUSH).types = counts_of(amount)

    def ace_low(self, values: int = 2) -> None:
        self.narrowed(*DRAWS)
        self.limit(Trait.ACE_LOW, values)

    def not_ace_low(self) -> None:
        self.ace_low(1)

    def or_better(self) -> None:
        self.narrowed().or_better = True

    def or_lower(self) -> None:
        self.narrowed().or_lower = True

    def royal_kind(self, royal: str) -> None:
        self.narrowed().royal = _ORDERS.get(royal) or Royal[royal.upper()]

    def natural(self) -> None:
        self.narrowed().natural = True

    def wild_royal(self) -> None:
        self.narrowed(Form.ROYAL).form = Form.WILD_ROYAL

    def made(self) -> None:
        self.is_made = True

    def any_shape(self) -> None:
        self.phrase.any_shape = True

    def throw_wilds(self, wild: str = "") -> None:
        self.narrowed().kept = Kept.NONE

    def throw_joker(self) -> None:
        self.narrowed().kept = Kept.NOT_JOKERS


class Line(_Conditions):
    """The terms about the discards and about choosing, and the punctuation."""

    def if_discard(self) -> None:
        self.is_about_discards, self.is_negated, self.repeats_if = True, False, True

    def unless(self) -> None:
        require(not self.phrase.clauses)
        self.is_about_discards = self.is_negated = True

    def discarded_ranks(self, ranks: str = "2", no: str = "") -> None:
        self.add_clause(Penalty.RANK, no and "no", ranks=ranks_of(ranks))

    def penalty(self, penalty: str, amount: str = "") -> None:
        # HP and LP are pairs, unless a condition has begun.
        require(" " in penalty or amount or self.phrase.clauses or self.joint_word == "if")
        self.add_clause(_PENALTIES[penalty.split()[0]], amount)

    def near_penalty(self, n: str, amount: str = "") -> None:
        self.add_clause(Penalty.NEAR, amount, ranks=number(n))

    def any_penalty(self, no: str = "") -> None:
        self.add_clause(Penalty.FLUSH, no and "no")
        self.joint_word = "or"
        self.add_clause(Penalty.STRAIGHT)

    def choose(self, choice: str, n: str = "", if_several: str = "") -> None:
        phrase = self.narrowed(after_discards=True)
        phrase.choice, phrase.chosen = choice, number(n) if n else None

    def first_named(self) -> None:
        self.takes_first = True

    def cards_held(self, n: str = "5") -> None:
        self.narrowed(after_discards=True).held = number(n)

    def cards_drawn(self, n: str) -> None:
        require(self.phrase.form)
        self.cards_held(str(HAND_SIZE - number(n)))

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
