"""What the evidence says that a player gives up, as many equally likely draws."""

from datetime import timedelta
from functools import cached_property

import numpy as np

from trainer.practice.level import rates
from trainer.practice.level.causes import find_causes
from trainer.practice.level.changes import Histories, Outcomes, find_changes
from trainer.practice.level.deals import Floats
from trainer.practice.level.evidence import Evidence
from trainer.practice.level.pricing import draw_costs, pick
from trainer.practice.level.result import Estimate
from trainer.practice.level.tendencies import Tendencies

_DRAWS = 1000
#: The share of the draws that lie below the 90% range. Their long tail is above it.
_BELOW = 0.025
#: The lower this is, the more a player with some habits is taken to have others.
_EVENNESS = 1.5
#: A player whose misses cost this share of the bet is twice as likely to have lapses and slips that
#: have not shown. One who loses far more is up to this many times as likely.
_CARELESS_LOSS, _MOST_CARELESS = 0.003, 6.0
#: No tendency is quite the player's: the spread of the log of each cause's price, and of the whole.
_CAUSE_ERROR, _WHOLE_ERROR = 0.15, 0.1
#: Random deals speak for the whole game, so this many of them halve the square of that spread.
_ENOUGH_RANDOM = 2000
#: The chance that what a drill mended comes back in play, where nothing says what to look for.
_RELAPSE = 0.25
#: The range is never narrower than this, on either side, as a share of the bet.
_SLACK = 0.00003
#: Slips that cost this many bets in all can well go unseen, in any number of hands. Divided by the
#: hands of the last month of play, it is the least that the top of the range can be.
_UNSEEN_SLIPS, _RECENT = 0.8, timedelta(days=30)
#: Whether the player follows their baseline is judged on this many of the deals where it is wrong.
_BASELINE_CHANCES = 30


class Belief:
    """The same evidence always gives the same figures."""

    def __init__(self, evidence: Evidence, tendencies: Tendencies, baseline_loss: float) -> None:
        self.evidence, self.tendencies = evidence, tendencies
        chances, is_drilled = evidence.chances, evidence.is_drilled
        #: How many chances each tendency had; and outside drills, which say what to look for.
        self.chances = tendencies.count(chances.habits, chances.slips)
        self.undrilled_chances = self.chances - tendencies.count(
            chances.habits[is_drilled], chances.slips[is_drilled]
        )
        self.causes = find_causes(evidence, tendencies, self.chances)
        self._rng = np.random.default_rng(0)
        self._baseline = baseline_loss * self._draw_share_followed()
        #: `[cause, draw]`: what each costs now, and what it cost before any change.
        self.now, self.before = self._draw_causes()
        self._unseen = self._draw_unseen()
        self._error = self._draw_error(_WHOLE_ERROR, _DRAWS)

    @cached_property
    def histories(self) -> Histories:
        evidence, tendencies = self.evidence, self.tendencies
        likeliest = [cause.likeliest for cause in self.causes]
        chances = np.array([tendencies.shown_in(evidence.chances, each) for each in likeliest])
        misses = np.zeros_like(chances)
        for row, cause in zip(misses, self.causes, strict=True):
            row[cause.misses] = 1
        return Histories(np.maximum(chances, misses), misses, tendencies.log_priors[likeliest])

    @cached_property
    def unseen_odds(self) -> Floats:
        """`[tendency, rate]`: the chance that the player has it, though it has not shown."""
        tendencies = self.tendencies
        odds = tendencies.priors * rates.never_shown(self.undrilled_chances)
        looked_for = (tendencies.priors - odds)[: tendencies.habits].sum()
        proneness = (_EVENNESS + len(self.causes)) / (_EVENNESS + looked_for)
        odds[: tendencies.habits, [rates.FIRM, rates.WAVERING]] *= proneness
        carelessness = 1 + (self.costs.sum() / _CARELESS_LOSS) ** 2
        odds[:, [rates.LAPSE, rates.SLIP]] *= min(_MOST_CARELESS, carelessness)
        return odds

    @property
    def baseline_loss(self) -> float:
        return float(np.median(self._baseline))

    @cached_property
    def costs(self) -> Floats:
        """What each cause costs now. With the baseline's, that is no more than the estimate."""
        costs: Floats = np.median(self.now, axis=1)
        room = max(0, self.tendencies.optimal_return - self.baseline_loss)
        return costs * room / costs.sum() if costs.sum() > room else costs

    @cached_property
    def estimate(self) -> Estimate:
        totals = self._baseline + (self.now.sum(axis=0) + self._unseen) * self._error
        low, middle, high = np.quantile(totals, [_BELOW, 0.5, _BELOW + 0.9]).tolist()
        parts = self.baseline_loss + self.costs.sum() + np.median(self._unseen)
        loss = max(middle, float(parts))
        high = max(high, loss + _SLACK, _UNSEEN_SLIPS / max(1, self._recent_hands()))
        # Nobody gives up more than the game returns.
        loss, high = (min(each, self.tendencies.optimal_return) for each in (loss, high))
        return Estimate(loss, max(0, min(low, loss - _SLACK)), high)

    def _recent_hands(self) -> int:
        answers = self.evidence.answers
        since = answers[-1].time - _RECENT
        is_recent = np.array([answer.time >= since for answer in answers])
        return int(np.count_nonzero(is_recent & ~self.evidence.is_drilled))

    def _draw_share_followed(self) -> Floats:
        """All of it, unless the player has clearly done better where the baseline is wrong."""
        evidence = self.evidence
        rows = np.flatnonzero(evidence.baseline_losses)[-_BASELINE_CHANCES:]
        better = np.count_nonzero(evidence.losses[rows] < evidence.baseline_losses[rows])
        if better < max(3, len(rows) / 4):
            return np.ones(_DRAWS)
        return self._rng.beta(len(rows) - better + 0.3, better + 0.3, _DRAWS)

    def _draw_error(self, spread: float, shape: int | tuple[int, ...]) -> Floats:
        random_deals = np.count_nonzero(~(self.evidence.is_drilled | self.evidence.is_examined))
        return self._rng.lognormal(0, spread / np.sqrt(1 + random_deals / _ENOUGH_RANDOM), shape)

    def _draw_unseen(self) -> Floats:
        rng, odds = self._rng, self.unseen_odds
        shape = _EVENNESS + len(self.causes)
        counts = rng.poisson(odds.sum() * rng.gamma(shape, 1 / shape, _DRAWS))
        tendencies, columns = np.divmod(pick(self._rng, odds.ravel(), counts.sum()), odds.shape[1])
        drawn = rates.draw_rates(rng, columns, 0, self.undrilled_chances[tendencies])
        costs = drawn * self.tendencies.costs[tendencies]
        return np.bincount(np.repeat(np.arange(_DRAWS), counts), costs, _DRAWS).astype(np.float64)

    def _draw_causes(self) -> tuple[Floats, Floats]:
        if not self.causes:
            return np.zeros((0, _DRAWS)), np.zeros((0, _DRAWS))
        known = self.evidence, self.tendencies, self.chances, self._rng
        costs = np.array([draw_costs(cause, *known, _DRAWS) for cause in self.causes])
        costs *= self._draw_error(_CAUSE_ERROR, costs.shape)
        outcomes = find_changes(self.histories, self.evidence)
        now, before = self._draw_rates(outcomes)
        if self.evidence.is_drilled.any():
            is_kept = ~self.evidence.is_drilled
            chances, misses, log_priors = self.histories
            undrilled = Histories(chances * is_kept, misses * is_kept, log_priors)
            in_play = self._draw_rates(find_changes(undrilled, self.evidence))[0]
            in_play *= undrilled.misses.max(axis=1, keepdims=True)
            now = np.maximum(now, in_play * (self._rng.random(_DRAWS) < _RELAPSE))
        overall = outcomes.now[:, :1]
        return costs * now / overall, costs * before / overall

    def _draw_rates(self, outcomes: Outcomes) -> tuple[Floats, Floats]:
        picks = np.array([pick(self._rng, chances, _DRAWS) for chances in outcomes.chances])
        now, before = (np.take_along_axis(each, picks, 1) for each in outcomes[1:])
        return now, before
