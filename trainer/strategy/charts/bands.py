"""Which states of a game share a chart, and the state that each chart is made for."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import numpy as np

from trainer.rules.spot import Spot
from trainer.solver.game import occurrences, worth
from trainer.strategy.charts.chart_set import MAX_BANDS
from trainer.strategy.charts.report import Band

#: Another band must save this much of the return.
_LEAST_SAVING = 1e-5


def bands_of(spot: Spot, starts: Sequence[int] | None = None) -> list[Band]:
    """With a new band from each of `starts`; by default, where that loses least."""
    feature, stages = spot.feature, spot.feature.stages(spot)
    low, high = min(stages), max(stages)
    if not low:
        return [Band(0, 0, "", stages[0], 1, 1)]
    shares, weights = np.zeros((2, len(stages)))
    for state, count in occurrences(spot).items():
        stage = feature.stage(state)
        shares[stage - low] += count
        weights[stage - low] += count * state.multiplier / stages[stage].multiplier
    shares /= shares.sum()
    if starts is None and feature.stages_share_charts:
        values = np.array([float(worth(state)) for state in stages.values()])
        starts = [low + cut for cut in _best_cuts(shares, values)]
    bands = []
    for first, stop in pairwise((low, *(list(stages)[1:] if starts is None else starts), high + 1)):
        inside, noun = shares[first - low : stop - low], feature.stage_name.capitalize()
        mean = round(np.average(range(first, stop), weights=inside)) if inside.any() else first
        title = f"{noun} {first}" if stop == first + 1 else f"{noun}s {first} to {stop - 1}"
        weight = float(weights[first - low : stop - low].sum())
        bands.append(Band(first, stop - 1, title, stages[mean], float(inside.sum()), weight))
    return bands


def _best_cuts(shares: np.ndarray, values: np.ndarray) -> tuple[int, ...]:
    """Where to start new bands so as to earn most, given each stage's share and value.

    A hold's value is a straight line in the stage. So a chart that is perfect at a band's mean
    stage earns, on average over the band, the value of that mean stage.
    """
    places = np.arange(len(shares))
    totals, moments = (np.append(0, np.cumsum(shares * x)) for x in (1, places))
    mass = totals - totals[:, None]
    means = (moments - moments[:, None]) / np.where(mass > 0, mass, 1)
    earned = (mass * np.interp(means, places, values)).tolist()

    def score(cuts: tuple[int, ...]) -> float:
        ends = pairwise((0, *cuts, len(shares)))
        return float(sum(earned[first][stop] for first, stop in ends) - _LEAST_SAVING * len(cuts))

    options = (combinations(range(1, len(shares)), count) for count in range(MAX_BANDS))
    return max((cuts for some in options for cuts in some), key=score)
