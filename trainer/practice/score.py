"""How a run went: plain sums over its hands. It is no judgment of the player."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from trainer.practice.record import HandRecord


@dataclass(frozen=True, slots=True)
class Score:
    """Over the hands that have a verdict, less any mis-clicks."""

    #: For each hand in turn, whether it was missed.
    missed: tuple[bool, ...] = ()
    mistakes: tuple[HandRecord, ...] = ()
    #: What the mistakes cost, and what the hands bet.
    cost_micros: Fraction = Fraction(0)
    bet_micros: int = 0
    taken_ms: int = 0

    def plus(self, records: Iterable[HandRecord]) -> "Score":
        judged = [(r, r.verdict.is_mistake) for r in records if r.verdict and not r.misclick]
        mistakes = tuple(record for record, missed in judged if missed)
        return Score(
            self.missed + tuple(missed for _, missed in judged),
            self.mistakes + mistakes,
            sum(map(cost_micros, mistakes), self.cost_micros),
            self.bet_micros + sum(record.stake.cost_micros for record, _ in judged),
            self.taken_ms + sum(record.taken_ms for record, _ in judged),
        )

    @property
    def hands(self) -> int:
        return len(self.missed)

    @property
    def right(self) -> int:
        return self.hands - len(self.mistakes)


def cost_micros(record: HandRecord) -> Fraction:
    """What the player's choice gave up against the best hold, on average."""
    return record.verdict.loss_bets * record.stake.wager_micros if record.verdict else Fraction()
