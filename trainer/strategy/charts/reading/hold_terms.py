"""The terms that name a hold by its hand: "full house", "4 to a flush". See `grammar`."""

import re

from trainer.rules.cards import ACE, HAND_SIZE, ranks_in
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.reading.line_so_far import LineSoFar, require
from trainer.strategy.charts.reading.phrase import (
    AT_LEAST_ONE,
    DRAW_TO,
    SUITED,
    counts_of,
    number,
    rank_named,
    ranks_of,
    span,
)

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
