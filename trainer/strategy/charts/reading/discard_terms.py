"""The terms that put conditions on a hold's discards. See `grammar`."""

from trainer.strategy.charts.reading.condition_terms import ConditionTerms
from trainer.strategy.charts.reading.line_so_far import require
from trainer.strategy.charts.reading.phrase import (
    number,
    ranks_of,
)
from trainer.strategy.charts.rules import Penalty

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


class DiscardTerms(ConditionTerms):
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

    def neither_rank_nor_penalty(self, ranks: str, penalty: str) -> None:
        self.discarded_ranks(ranks, "no")
        self.penalty(penalty, "no")

    def near_penalty(self, n: str, amount: str = "") -> None:
        self.add_clause(Penalty.NEAR, amount, ranks=number(n))

    def any_penalty(self, no: str = "") -> None:
        self.add_clause(Penalty.FLUSH, no and "no")
        self.joint_word = "or"
        self.add_clause(Penalty.STRAIGHT)
