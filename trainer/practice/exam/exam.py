"""An exam being taken."""

from collections import defaultdict
from datetime import datetime

import numpy as np

from trainer.errors import InputError
from trainer.practice.exam.belief import Belief
from trainer.practice.exam.habits import possible_habits
from trainer.practice.exam.pool import Floats, sample_pool
from trainer.practice.exam.result import ExamResult, ExamState, Weakness
from trainer.practice.leaks import Choice
from trainer.practice.questions import Question
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return
from trainer.strategy.charts.chart_set import ChartSet

#: After the first hands, one in every few checks the belief: it is drawn where the loss is
#: thought to lie, as long as this much of it lies in choices that have seldom been asked.
_FIRST_CHECK, _CHECK_EVERY, _WORTH_CHECKING = 40, 4, 0.0004
#: No habit is quite the player's. The interval allows for that: a factor, and a share of the bet.
_MODEL_ERROR, _SLACK = 0.19, 0.0002
#: What stray slips can cost, as a share of the bet, and yet most likely not show in an exam.
_UNSEEN_SLIPS = 0.0006
#: A habit that costs less than this share of the bet is not worth a player's time.
_TRIFLE = 0.00002
LEAKS_SHOWN = 3


class Exam:
    """Making one takes about a second. After that, all but `result` take milliseconds."""

    def __init__(self, spot: Spot, sheet: ExamState, charts: ChartSet | None = None) -> None:
        """Answers to deals that are not this sheet's, as after an upgrade, are left out.

        What following `charts` costs is in the loss, but is no habit.
        """
        self.spot, self.sheet, self._charts = spot, sheet._replace(answers=()), charts
        self._rng = np.random.default_rng(abs(sheet.seed))
        self._pool = sample_pool(spot, sheet.seed)
        if not self._pool.losses.any():
            raise InputError("Every hold is worth the same in this game, so it needs no exam.")
        self._return = float(optimal_return(spot))
        self._belief = Belief(self._pool, possible_habits(self._pool), self._rng)
        self._next: int | None = None
        for deal, cards, hold in sheet.answers:
            if 0 <= deal < len(self._pool.cards) and self._cards(deal) == cards:
                self._next = deal
                self.answer(hold)

    @property
    def answered(self) -> int:
        return len(self.sheet.answers)

    @property
    def is_over(self) -> bool:
        return self.answered >= self.sheet.hands

    def question(self) -> Question:
        """The same until it is answered."""
        deal = self._deal()
        return Question(self._pool.spots[deal], self._cards(deal))

    def answer(self, hold: Hold) -> None:
        deal, self._next = self._deal(), None
        self._belief.observe(deal, hold)
        answers = *self.sheet.answers, (deal, self._cards(deal), hold)
        self.sheet = self.sheet._replace(answers=answers)

    def result(self, time: datetime) -> ExamResult:
        losses, by_deal = self._belief.sample()
        # Nobody loses more than the game returns.
        spread = losses * self._rng.lognormal(0, _MODEL_ERROR, len(losses))
        low, high = np.quantile(spread, [0.05, 0.95])
        figures = np.clip([np.median(losses), low - _SLACK, high + _UNSEEN_SLIPS], 0, self._return)
        loss, low, high = figures.tolist()
        own, charted = self._weaknesses(by_deal)
        own.sort(key=lambda weakness: -weakness.loss)
        leaks = tuple(weakness for weakness in own[:LEAKS_SHOWN] if weakness.loss > _TRIFLE)
        by_chart = min(loss, sum(weakness.loss for weakness in charted))
        return ExamResult(time, self.answered, self._return, loss, low, high, leaks, by_chart)

    def _cards(self, deal: int) -> Hand:
        return tuple(self._pool.cards[deal].tolist())

    def _deal(self) -> int:
        if self._next is None:
            self._next = self._choose()
        return self._next

    def _choose(self) -> int:
        asked = list(self._belief.answers)
        if len(asked) >= _FIRST_CHECK and not len(asked) % _CHECK_EVERY:
            choices = self._pool.choices(self._pool.rivals)
            times = (choices[:, None] == choices[asked]).sum(axis=1)
            unchecked = self._belief.expected() / (1 + times / 2)
            unchecked[asked] = 0
            if unchecked.sum() > _WORTH_CHECKING:
                return int(self._rng.choice(len(unchecked), p=unchecked / unchecked.sum()))
        worths = self._belief.worths()
        worths[asked] = -1
        return int(worths.argmax())

    def _is_charted(self, deal: int, hold: Hold) -> bool:
        """Whether the hold is as good as the chart's."""
        if self._charts is None:
            return False
        losses, chart = self._pool.losses[deal], self._charts.at(self._pool.spots[deal])
        return bool(losses[hold] <= losses[chart.hold(self._cards(deal))])

    def _weaknesses(self, by_deal: Floats) -> tuple[list[Weakness], list[Weakness]]:
        """The player's own, and their chart's.

        The loss on each deal goes to the misses with the same best kind that it could repeat.
        """
        pool = self._pool
        best, best_kinds = pool.losses.argmin(axis=1), pool.best_kinds
        misses = defaultdict(list)
        for deal, hold in self._belief.answers.items():
            if pool.losses[deal, hold]:
                kinds = pool.kinds[deal, hold], best_kinds[deal]
                misses[kinds, self._is_charted(deal, hold)].append((deal, hold))
        claims = np.zeros((len(misses), len(best)))
        for claim, (((chosen, right), _), hands) in zip(claims, misses.items(), strict=True):
            tempts = ((pool.kinds == chosen) & (pool.losses > 0)).any(axis=1)
            claim[tempts & (best_kinds == right)] = len(hands)
        losses = claims @ (by_deal / np.maximum(1, claims.sum(axis=0)))
        weaknesses = list[Weakness](), list[Weakness]()
        for ((kinds, is_charted), hands), loss in zip(misses.items(), losses.tolist(), strict=True):
            deal, hold = max(hands, key=lambda hand: float(pool.losses[hand]))
            choice = Choice(*(pool.kind_names[kind] for kind in kinds))
            example = self._cards(deal), hold, int(best[deal]), pool.spots[deal].state
            weaknesses[is_charted].append(Weakness(choice, loss, len(hands), *example))
        return weaknesses
