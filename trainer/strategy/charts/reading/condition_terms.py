"""The terms that narrow a phrase, by the cards that it holds. See `grammar`."""

import re

from trainer.rules.cards import ACE, DEUCE, ranks_in
from trainer.rules.lines import Royal
from trainer.strategy.charts.forms import DRAWS, Form, Kept, straights
from trainer.strategy.charts.reading.card_terms import CardTerms
from trainer.strategy.charts.reading.line_so_far import require
from trainer.strategy.charts.reading.phrase import (
    ALL_RANKS,
    ANY_COUNT,
    AT_LEAST_ONE,
    SUITED,
    Kicker,
    counts_of,
    listed_in,
    number,
    rank_named,
    ranks_of,
    span,
)
from trainer.strategy.charts.rules import OPEN_ENDED, SURPLUS_ZERO, Limit, Penalty, Trait

_SURPLUSES = {"more_highs": 1, "as_many_highs": 0, "nearly_as_many_highs": -1}
_ORDERS = {"position": Royal.SEQUENTIAL, "position either_way": Royal.REVERSIBLE}
_TOP_SCORE = 5


class ConditionTerms(CardTerms):
    def high_count(self, amount: str) -> None:
        """ "3 high" counts high cards, unless wild cards could make it a draw's top rank."""
        counts = counts_of(amount)
        most = 2 if self.deck.wild_count else max(self.phrase.sizes, default=4)
        require(counts and ranks_in(counts)[0 if counts & OPEN_ENDED else -1] <= most)
        self.narrowed(*DRAWS)
        self.limit(Trait.HIGH, counts)

    def top(self, ranks: str) -> None:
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

    def ranks_from(self, rank: str) -> None:
        """As in "two suited cards, jack or higher"."""
        require(self.phrase.naturals and not self.phrase.listed and self.joint_word != "with")
        self.narrowed(Form.ANY_SUITS)
        self.within(rank, "A")

    def bound(self, compare: str, rank: str, no: str = "") -> None:
        edge = rank_named(rank)
        named = span(edge, ACE) if ">" in compare else span(DEUCE, edge)
        named &= ~(0 if "=" in compare else 1 << edge)
        require(named)
        if self.is_about_discards or self.in_brackets:
            self.add_clause(Penalty.RANK, no and "no", ranks=named)
        elif not no:
            self.narrowed(Form.KIND)
            require(self.phrase.sizes == (2,))
            self.limit(Trait.WITHIN, named)
        else:
            self.limit(Trait.WITHIN, ALL_RANKS & ~named)

    def wilds_dealt(self, wild: str, no: str = "", n: str = "") -> None:
        require(self.is_wild(wild))
        if wild == "joker" and self.deck.wild is not None:
            self.limit(Trait.JOKERS, 1 if no else 0b110)
        else:
            self.narrowed().wilds &= 1 if no else 1 << number(n) if n else AT_LEAST_ONE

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

    def has_and_lacks(self, one_rank: str, ranks: str) -> None:
        """As in "2-card royal, ace, no 10"."""
        require(not self.phrase.listed)
        self.narrowed(Form.TO_ROYAL)
        self._has(one_rank)
        self.lacks(ranks)

    def excepting(self, ranks: str, n: str = "") -> None:
        if self.phrase.form is Form.FULL_HOUSE:
            require(not n or number(n) == 3)
            self.limit(Trait.TRIPLE, ALL_RANKS & ~ranks_of(ranks))
        elif self.phrase.form in (Form.KIND, Form.SINGLE):
            require(not self.phrase.paying)
            self.limit(Trait.WITHIN, ALL_RANKS & ~ranks_of(ranks))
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

    def excepting_cards_and_ace_low(self, cards: str) -> None:
        self.excepting_cards(cards)
        self.not_ace_low()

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
        require(phrase.suited in (None, SUITED[suits]) and phrase.form is not Form.SINGLE)
        phrase.suited = SUITED[suits]

    def side(self, side: str) -> None:
        if self.phrase.form is Form.ANY_SUITS and Limit(Trait.GAPS, 1) in self.phrase.limits:
            self.phrase.form = Form.TO_STRAIGHT  # "Four in a row, open-ended"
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
        require(self.phrase.form in (*DRAWS, None))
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
