"""The terms that say what a phrase holds. See `grammar`."""

import re

from trainer.rules.cards import ACE, HAND_SIZE, ranks_in
from trainer.strategy.charts.forms import DRAWS, Form
from trainer.strategy.charts.reading.line_so_far import LineSoFar, require
from trainer.strategy.charts.reading.phrase import (
    AT_LEAST_ONE,
    DRAW_TO,
    SUITED,
    Listed,
    counts_of,
    listed_in,
    number,
    rank_named,
    ranks_of,
    span,
)
from trainer.strategy.charts.rules import Penalty, Trait

_MADE = {
    "royal": Form.ROYAL,
    "natural_royal": Form.ROYAL,
    "wild_royal": Form.WILD_ROYAL,
    "straight_flush": Form.STRAIGHT_FLUSH,
    "full_house": Form.FULL_HOUSE,
    "flush": Form.FLUSH,
    "straight": Form.STRAIGHT,
}


def made_hand_named(words: str) -> tuple[Form, int]:
    """The form and size of `flush`, `3 of_kind` or `2 pair`."""
    first, _, noun = words.partition(" ")
    if noun == "of_kind":
        return Form.KIND, number(first)
    return (Form.TWO_PAIR, 4) if noun else (_MADE[first], HAND_SIZE)


class HoldTerms(LineSoFar):
    def keep_wilds(self, wild: str, n: str = "") -> None:
        require(self.is_wild(wild))
        self.begin(Form.NOTHING).wilds &= 1 << number(n) if n else AT_LEAST_ONE

    def beside_wilds(self, wild: str, n: str = "") -> None:
        require(self.is_wild(wild))
        phrase = self.begin(None)
        phrase.beside_wilds = True
        phrase.wilds &= 1 << number(n) if n else AT_LEAST_ONE

    def keep_nothing(self, five: str = "") -> None:
        self.begin(Form.NOTHING)

    def made_hand(self, hand: str, five: str = "") -> None:
        if self.phrase.form in DRAW_TO.values() and self.joint_word in (",", "or", "/"):
            # "4 to a flush, straight" may name two draws, or a draw and a made hand.
            require(hand == "full_house")
        self.begin(_MADE[hand]).natural |= hand == "natural_royal"

    def made_hands(self, lowest_hand: str, highest_hand: str) -> None:
        """A run of them, as in "three of a kind to straight flush"."""
        form, size = made_hand_named(lowest_hand)
        phrase = self.begin(form)
        phrase.sizes, phrase.or_better = (size,), True
        phrase.up_to = made_hand_named(highest_hand)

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
        require(size > 0)
        self.named_group(size, named).height = height.replace("paying", "high")

    def high_pair(self) -> None:
        self.group(height="high")

    def low_pair(self) -> None:
        self.group(height="low")

    def repeated(self, repeats: str, plus: str = "") -> None:
        sizes = set(re.findall(r"\*(\d)", repeats))
        require(len(sizes) == 1)
        size, ranks = sizes.pop(), ranks_of(repeats)
        if self.deck.wild is not None and ranks == 1 << self.deck.wild:
            self.keep_wilds("wild", size)
        else:
            self.named_group(int(size), ranks).or_better |= bool(plus)

    def pair_or_better(self, plural: str) -> None:
        self.named_group(2, span(rank_named(plural), ACE))

    def paying_hand(self, plural: str = "") -> None:
        self.begin(Form.KIND).paying = True

    def any_made_hand(self) -> None:
        self.paying_hand()
        self.phrase.is_any_made_hand = True

    def paying_hand_from(self, lowest_hand: str) -> None:
        self.made_hands(lowest_hand, "royal")

    def quick_quads(self) -> None:
        self.group("3")
        self.phrase.adding = Form.ADDED

    def draw(
        self, goal: str = "straight", sizes: str = "", side: str = "", suits: str = ""
    ) -> None:
        phrase = self.begin(DRAW_TO[_MADE[goal]])
        phrase.sizes = tuple(reversed(ranks_in(counts_of(sizes)))) if sizes else ()
        phrase.side, phrase.suited = side, SUITED.get(suits)
        require(all(size > 1 for size in phrase.sizes))

    def two_draws(self, goal: str, second_goal: str, sizes: str = "") -> None:
        self.draw(goal, sizes)
        self.joint_word = "or"
        self.draw(second_goal, sizes)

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
