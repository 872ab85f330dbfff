"""A player's answers, as arrays: what each one lost, and what it gave a chance to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from trainer.practice.drills.topic import LATE
from trainer.practice.level.answers import Answer, latest_places
from trainer.practice.level.baseline import Baseline
from trainer.practice.level.deals import Deals, Flags, Floats, solve_deals
from trainer.practice.level.slips import slip_holds
from trainer.practice.level.tendencies import Chances, Tendencies
from trainer.practice.record import HandOrigin
from trainer.solver.jit import Ints

#: The evidence goes back no further than this many misses.
MOST_MISSES = 400
#: After a break this long, a player may well play differently.
_BREAK = timedelta(hours=6)


@dataclass(frozen=True, eq=False)
class Evidence:
    """Each array has a row for each answer, oldest first."""

    answers: list[Answer]
    deals: Deals
    chances: Chances
    chosen: Ints
    #: What the baseline's hold loses, in bets.
    baseline_losses: Floats
    #: `[answer, slip]`: the chance that this slip would make the hold that was chosen.
    slip_matches: Floats

    @cached_property
    def losses(self) -> Floats:
        return self.deals.loss_of(self.chosen)

    @cached_property
    def misses(self) -> Ints:
        """The answers that were worse than the baseline's."""
        return np.flatnonzero(self.losses > self.baseline_losses)

    @cached_property
    def is_drilled(self) -> Flags:
        return np.array([each.origin is HandOrigin.DRILLED for each in self.answers], dtype=bool)

    @cached_property
    def is_examined(self) -> Flags:
        return np.array([each.origin is HandOrigin.EXAMINED for each in self.answers], dtype=bool)

    @cached_property
    def fresh_starts(self) -> Ints:
        """The answers that follow a break, or begin a drill, an exam or a spell of play."""
        starts = [
            place
            for place, (last, answer) in enumerate(pairwise(self.answers), start=1)
            if answer.origin is not last.origin
            or answer.time - last.time > _BREAK
            or (answer.origin is HandOrigin.EXAMINED and answer.topic != last.topic)
        ]
        return np.array(starts, dtype=np.int64)

    def followed_by(self, later: "Evidence") -> "Evidence":
        return Evidence(
            self.answers + later.answers,
            Deals(*_joined(self.deals, later.deals)),
            Chances(*_joined(self.chances, later.chances)),
            np.concatenate([self.chosen, later.chosen]),
            np.concatenate([self.baseline_losses, later.baseline_losses]),
            np.concatenate([self.slip_matches, later.slip_matches]),
        )

    def take(self, rows: Ints) -> "Evidence":
        return Evidence(
            [self.answers[row] for row in rows.tolist()],
            self.deals.take(rows),
            self.chances.take(rows),
            self.chosen[rows],
            self.baseline_losses[rows],
            self.slip_matches[rows],
        )

    def latest(self) -> "Evidence":
        """The answers that still count."""
        rows = np.array(latest_places(self.answers), dtype=np.int64)
        misses = np.intersect1d(self.misses, rows)
        if len(misses) > MOST_MISSES:
            rows = rows[rows > misses[-MOST_MISSES - 1]]
        return self if len(rows) == len(self.answers) else self.take(rows)


class EvidenceReader:
    """Turns answers into evidence. It solves only those that it was not given last time."""

    def __init__(self, tendencies: Tendencies, baseline: Baseline) -> None:
        self.tendencies, self.baseline = tendencies, baseline
        self._last = evidence_of([], tendencies, baseline)

    def read(self, answers: Sequence[Answer]) -> Evidence:
        """`answers` are oldest first. Those that do not count are left out."""
        covered = set(filter(self.baseline.covers, {answer.spot for answer in answers}))
        # A hold that was cut off by a drill's clock is no evidence of anything.
        answers = [a for a in answers if a.spot in covered and not a.topic.endswith(LATE)]
        last = self._last
        rows = {answer: row for row, answer in enumerate(last.answers)}
        new = [answer for answer in dict.fromkeys(answers) if answer not in rows]
        rows |= {answer: row for row, answer in enumerate(new, start=len(last.answers))}
        known = last.followed_by(evidence_of(new, self.tendencies, self.baseline))
        self._last = last = known.take(np.array([rows[each] for each in answers], dtype=np.int64))
        return last.latest()


def evidence_of(answers: Sequence[Answer], tendencies: Tendencies, baseline: Baseline) -> Evidence:
    dealt = [(answer.spot, answer.deal) for answer in answers]
    deals = solve_deals(dealt, tendencies.spot.game, tendencies.kind_numbers)
    chosen = np.array([answer.chosen for answer in answers], dtype=np.int64)
    holds = (baseline.hold(spot, deal) for spot, deal in dealt)
    baseline_losses = [0 if hold is None else deals.losses[n, hold] for n, hold in enumerate(holds)]
    slips = slip_holds(deals)
    return Evidence(
        list(answers),
        deals,
        tendencies.chances(deals, slips),
        chosen,
        np.array(baseline_losses, dtype=np.float64),
        slips[:, np.arange(len(chosen)), chosen].T,
    )


def _joined(first: Iterable[Any], second: Iterable[Any]) -> list[Any]:
    return [np.concatenate(pair) for pair in zip(first, second, strict=True)]
