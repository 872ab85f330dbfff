"""A drill's own score. It is kept apart from the session's figures."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from trainer.practice.record import HandRecord


@dataclass(frozen=True, slots=True)
class Score:
    """Over the hands that have been graded, less any mis-clicks."""

    #: For each hand in turn, whether it was missed.
    missed: tuple[bool, ...] = ()
    mistakes: tuple[HandRecord, ...] = ()
    cost_micros: Fraction = Fraction(0)
    taken_ms: int = 0

    def plus(self, records: Iterable[HandRecord]) -> "Score":
        graded = [(r, r.verdict.is_mistake) for r in records if r.verdict and not r.misclick]
        mistakes = tuple(record for record, missed in graded if missed)
        return Score(
            self.missed + tuple(missed for _, missed in graded),
            self.mistakes + mistakes,
            sum(map(cost_micros, mistakes), self.cost_micros),
            self.taken_ms + sum(record.taken_ms for record, _ in graded),
        )

    @property
    def hands(self) -> int:
        return len(self.missed)

    @property
    def right(self) -> int:
        return self.hands - len(self.mistakes)


def cost_micros(record: HandRecord) -> Fraction:
    return record.verdict.loss_bets * record.stake.wager_micros if record.verdict else Fraction()
