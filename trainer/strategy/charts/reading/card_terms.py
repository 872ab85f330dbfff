"""The terms that name a hold by its cards: "QJ suited", "two high cards". See `grammar`."""

from trainer.rules.cards import ranks_in
from trainer.strategy.charts.forms import DRAWS, Form
from trainer.strategy.charts.reading.hold_terms import HoldTerms
from trainer.strategy.charts.reading.line_so_far import require
from trainer.strategy.charts.reading.phrase import (
    AT_LEAST_ONE,
    SUITED,
    Listed,
    counts_of,
    listed_in,
    rank_named,
    ranks_of,
    span,
)
from trainer.strategy.charts.rules import Penalty, Trait


class CardTerms(HoldTerms):
    def cards_counted(
        self,
        amount: str = "",
        choice: str = "",
        consecutive: str = "",
        suits: str = "",
        high: str = "",
    ) -> None:
        counts = counts_of(amount) if amount else AT_LEAST_ONE
        if high and not suits and self.narrows(*DRAWS):
            require(amount or self.joint_word == "with")
            self.limit(Trait.HIGH, counts)
            return
        # "With no gaps or one high card" names no second hold.
        require(not (high and not suits and self.phrase.form in DRAWS and self.phrase.limits))
        if self.narrows(*DRAWS) or (self.narrows(Form.SINGLE) and not amount):
            phrase = self.narrowed()
        else:
            is_one = counts == 1 << 1 or (amount in ("", "any") and not (suits or consecutive))
            # "Flush, 4 cards" does not name a second hold.
            require(suits or high or consecutive or (is_one and amount) or not self.phrase.form)
            phrase = self.begin(Form.SINGLE if is_one else Form.ANY_SUITS)
        if high and phrase.form is Form.ANY_SUITS and counts in (0b110, 0b1100, 0b1110):
            # "One or two high cards" counts no wild ones.
            phrase.sizes, phrase.beside_wilds = tuple(reversed(ranks_in(counts))), True
        elif amount not in ("", "any"):
            require(counts.bit_count() == 1 and counts > 1)
            phrase.naturals = ranks_in(counts)[0]
        phrase.suited = SUITED.get(suits, phrase.suited)
        phrase.choice = choice or phrase.choice
        phrase.height = high or phrase.height
        if consecutive:
            self.limit(Trait.GAPS, 1)

    def card_in_range(self, one_rank: str, rank: str) -> None:
        """ "The joker and 5-9" is one natural card, and not two."""
        require(self.phrase.beside_wilds and not self.phrase.form)
        require(rank_named(rank) - rank_named(one_rank) > 1)
        self.named_group(1, span(rank_named(one_rank), rank_named(rank)))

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
        require(shared or "or" in ranks or "/" in ranks)
        held = listed_in(shared or one_rank)[0].ranks
        others = ranks_in(ranks_of(ranks) & ~held)
        self._list(tuple(Listed(held | 1 << rank) for rank in others), suits)

    def draw_with_one_of(self, one_rank: str, ranks: str) -> None:
        """As in "2 to a royal: 10 and J or Q". Elsewhere "K with a 9 or 10" may name discards."""
        require(self.narrows(*DRAWS) and not self.is_about_discards and self.joint_word != "with")
        self.cards_with_one_of(ranks, one_rank=one_rank)

    def card_with_high_card(self, one_rank: str, suits: str = "", one: str = "") -> None:
        require(one_rank in "TKA")
        phrase = self.begin(Form.ANY_SUITS)
        phrase.naturals, phrase.suited = 2, SUITED.get(suits)
        self.limit(Trait.HAS, ranks_of(one_rank))
        if one_rank == "T":
            self.limit(Trait.HIGH, AT_LEAST_ONE)
        else:
            phrase.height = "high"

    def runs(
        self,
        item: str = "",
        last_run: str = "",
        cluster: str = "",
        last_cluster: str = "",
        suits: str = "",
    ) -> None:
        """ "567 through 9TJ" is those two and each run between them."""
        low, high = sorted(
            (*listed_in(item or cluster), *listed_in(last_run or last_cluster)),
            key=lambda end: end.ranks,
        )
        steps = high.ranks.bit_length() - low.ranks.bit_length()
        require(low.ranks << steps == high.ranks)
        suited = low.suited if high.suited is None else high.suited
        self._list(tuple(Listed(low.ranks << step, suited) for step in range(steps + 1)), suits)

    def lone_card(self, ranks: str) -> None:
        self.named_group(1, ranks_of(ranks))

    def _list(self, items: tuple[Listed, ...], suits: str) -> None:
        narrows = self.narrows(*DRAWS) and not self.phrase.listed
        phrase = self.narrowed() if narrows else self.begin(Form.ANY_SUITS)
        phrase.listed, phrase.suited = items, SUITED.get(suits, phrase.suited)
        require(items)
