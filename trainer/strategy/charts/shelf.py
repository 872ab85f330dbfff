"""The charts that a player is offered, each searched for once in a run."""

import threading
from typing import NamedTuple

from trainer.rules.spot import Spot
from trainer.strategy.charts.rules import Chart, Level
from trainer.strategy.charts.search import Progress, default_lines, make_chart

_MAX_KEPT = 200


class Length(NamedTuple):
    """A stop on the way from short to exact."""

    name: str
    level: Level
    #: Lines more or fewer than the level's usual limit.
    extra_lines: int = 0


SIMPLE = Length("Simple", Level.SIMPLE)
BASIC = Length("Basic", Level.BASIC)
EXPERT = Length("Expert", Level.EXPERT)
LENGTHS = (
    Length("Short", Level.SIMPLE, -3),
    SIMPLE,
    Length("Fuller", Level.SIMPLE, 4),
    BASIC,
    EXPERT,
)

_charts: dict[tuple[Spot, Length], Chart] = {}
_lock = threading.Lock()


def chart_of(spot: Spot, length: Length, progress: Progress = lambda _done: None) -> Chart:
    if (chart := _charts.get((spot, length))) is None:
        limit = default_lines(spot.game, length.level) + length.extra_lines
        chart = make_chart(spot, length.level, limit, progress).chart
        with _lock:
            if len(_charts) >= _MAX_KEPT:
                del _charts[next(iter(_charts))]
            _charts[spot, length] = chart
    return chart
