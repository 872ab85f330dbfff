"""A level, from the evidence."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from trainer.practice.level.belief import Belief
from trainer.practice.level.choice import Choice
from trainer.practice.level.habits import find_habits, trend_between
from trainer.practice.level.result import HANDS_FOR_A_LEVEL, Level, Trend
from trainer.rules.spot import Spot

#: A level that has not changed is called steady from this many hands.
_STEADY_HANDS = 300
#: A change of less than this share of the bet is no trend.
_TRIFLE = 0.0005


def measure(
    belief: Belief,
    spot: Spot,
    ready_loss: float,
    muted: Collection[Choice] = (),
    fewest_hands: int = HANDS_FOR_A_LEVEL,
) -> Level:
    """With fewer than `fewest_hands` outside drills, it has habits but no estimate."""
    evidence = belief.evidence
    undrilled, exam_hands = np.flatnonzero(~evidence.is_drilled), int(evidence.is_examined.sum())
    level = Level(
        spot,
        len(evidence.answers),
        ready_loss=ready_loss,
        habits=find_habits(belief, muted),
        ordinary_hands=len(undrilled) - exam_hands,
        exam_hands=exam_hands,
        latest=evidence.answers[undrilled[-1]].time if len(undrilled) else None,
    )
    if len(undrilled) < fewest_hands:
        return level
    estimate, chart_loss = belief.estimate, belief.baseline_loss
    now, before = belief.now.sum(axis=0), belief.before.sum(axis=0)
    trend = trend_between(now + _TRIFLE, before + _TRIFLE)
    has_changed = trend is not Trend.STEADY
    return replace(
        level,
        estimate=estimate,
        chart_loss=chart_loss,
        slip_loss=max(0, estimate.loss - chart_loss - level.habit_loss),
        trend=trend if has_changed or len(undrilled) >= _STEADY_HANDS else Trend.UNKNOWN,
        earlier_loss=max(0, estimate.loss + float(np.median(before - now)))
        if has_changed
        else None,
    )
