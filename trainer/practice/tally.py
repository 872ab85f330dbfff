"""Sums over hands. They are whole numbers, so a hand can be added and taken out again exactly."""

import operator
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from trainer.practice.record import HandOrigin, HandRecord

MS_PER_HOUR = 3_600_000
EXAM_ORIGINS = (HandOrigin.EXAMINED, HandOrigin.SAMPLED)


class Totals(NamedTuple):
    """The history stores these in this order: a new field goes last, and is 0 in old rows."""

    #: Every deal logged, of any kind.
    deals: int = 0
    playing_ms: int = 0
    #: The random deals played with no help. The rest of this group is summed over those.
    graded: int = 0
    graded_ms: int = 0
    mistakes: int = 0
    graded_wager_micros: int = 0
    loss_micros: int = 0
    chart_loss_micros: int = 0
    #: What Coach won back, where a mistake was corrected before the draw.
    saved_micros: int = 0
    #: The deals played for credits. The rest of this group is summed over those.
    wagered: int = 0
    wager_micros: int = 0
    payout_micros: int = 0
    #: Over those of them that the solver has answered for.
    solved_wager_micros: int = 0
    solved_payout_micros: int = 0
    #: What the best holds were worth, and how much less the holds played were.
    best_micros: int = 0
    misplayed_micros: int = 0
    #: The worth of what was carried into those deals, and out of them.
    brought_micros: int = 0
    left_micros: int = 0
    #: The hands of exams, and those of them that were missed.
    examined: int = 0
    exam_mistakes: int = 0

    @classmethod
    def of(cls, record: HandRecord) -> "Totals":
        stake, verdict = record.stake, record.verdict
        sums = {"deals": 1, "playing_ms": record.playing_ms}
        if record.kind in EXAM_ORIGINS and not record.misclick:
            sums.update(examined=1, exam_mistakes=int(bool(verdict and verdict.is_mistake)))
        if not record.kind.is_wagered:
            return cls(**sums)
        wager, payout = stake.cost_micros, record.payout_micros
        sums.update(wagered=1, wager_micros=wager, payout_micros=payout)
        if verdict is None:
            return cls(**sums)
        misplayed = stake.micros(verdict.best_ev - verdict.played_ev)
        sums.update(
            solved_wager_micros=wager,
            solved_payout_micros=payout,
            best_micros=stake.micros(verdict.best_ev),
            misplayed_micros=misplayed,
        )
        brought, left = (stake.micros(worth) if worth else 0 for worth in verdict.carried[:2])
        sums.update(brought_micros=brought, left_micros=left)
        if record.counts_in_skill:
            loss = stake.micros(verdict.loss_bets)
            sums.update(
                graded=1,
                graded_ms=record.playing_ms,
                mistakes=int(verdict.is_mistake),
                graded_wager_micros=wager,
                loss_micros=loss,
                chart_loss_micros=stake.micros(verdict.chart_loss_bets),
                saved_micros=loss - misplayed,
            )
        return cls(**sums)

    @classmethod
    def sum(cls, parts: Iterable["Totals"]) -> "Totals":
        return cls(*map(sum, zip(*parts, strict=True)))

    def __add__(self, other: "Totals") -> "Totals":  # type: ignore[override]
        return Totals(*map(operator.add, self, other))

    def __sub__(self, other: "Totals") -> "Totals":
        return Totals(*map(operator.sub, self, other))

    @property
    def result_micros(self) -> int:
        return self.payout_micros - self.wager_micros

    @property
    def accuracy(self) -> Fraction | None:
        return 1 - Fraction(self.mistakes, self.graded) if self.graded else None

    @property
    def return_given_up(self) -> Fraction | None:
        """The share of the money bet that mistakes cost."""
        wagered = self.graded_wager_micros
        return Fraction(self.loss_micros, wagered) if wagered else None

    @property
    def pace_per_hour(self) -> float | None:
        """Deals an hour, over the unaided random deals if there are any."""
        if self.graded_ms:
            return self.graded * MS_PER_HOUR / self.graded_ms
        return self.deals * MS_PER_HOUR / self.playing_ms if self.playing_ms else None
