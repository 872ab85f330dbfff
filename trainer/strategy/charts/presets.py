"""The charts that a player is offered, each searched for once in a run."""

import threading
from typing import NamedTuple

from trainer.rules.spot import Spot
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.report import ChartReport, report_on
from trainer.strategy.charts.rules import Chart, ChartLevel
from trainer.strategy.charts.search import Progress, default_lines, make_chart

_MAX_KEPT = 200


class ChartPreset(NamedTuple):
    """A stop on the way from short to exact."""

    name: str
    level: ChartLevel
    #: Lines more or fewer than the level's usual limit.
    extra_lines: int = 0


SIMPLE = ChartPreset("Easy", ChartLevel.SIMPLE)
BASIC = ChartPreset("Advanced", ChartLevel.BASIC)
EXPERT = ChartPreset("Expert", ChartLevel.EXPERT)
PRESETS = (
    ChartPreset("Starter", ChartLevel.SIMPLE, -3),
    SIMPLE,
    ChartPreset("Medium", ChartLevel.SIMPLE, 4),
    BASIC,
    EXPERT,
)
#: Release 1.0.0 kept charts under these names.
_FORMER_NAMES = dict(zip(("Short", "Simple", "Fuller", "Basic"), PRESETS, strict=False))

_charts: dict[tuple[Spot, ChartPreset], Chart] = {}
_lock = threading.Lock()


def length_named(title: str) -> ChartPreset | None:
    """The length that a kept chart began as."""
    name = title.partition(",")[0]
    return next((length for length in PRESETS if length.name == name), _FORMER_NAMES.get(name))


def chart_of(spot: Spot, length: ChartPreset, progress: Progress = lambda _done: None) -> Chart:
    """The chart for the spot's state, with the usual bands."""
    stage = spot.feature.stage(spot)
    band = next(band for band in bands_of(spot) if stage <= band.high)
    return _found(band.spot, length, progress)


def charts_of(
    spot: Spot,
    length: ChartPreset,
    progress: Progress = lambda _done: None,
    starts: tuple[int, ...] | None = None,
) -> ChartSet:
    """One for each band: those from `starts`, or else the usual ones."""
    bands, found = bands_of(spot, starts), list[Chart]()
    for band in bands:
        found.append(_found(band.spot, length, lambda x: progress((len(found) + x) / len(bands))))
    return ChartSet(tuple(found), tuple(band.low for band in bands[1:]))


def report_of(
    spot: Spot,
    length: ChartPreset,
    starts: tuple[int, ...] | None = None,
    known: ChartSet | None = None,
    progress: Progress = lambda _done: None,
) -> ChartReport:
    """On charts that are `known`, or else found. A feature's are set against the plain game's."""
    if not spot.feature.stage(spot):
        return report_on(known or charts_of(spot, length, progress), spot)
    plain = _found(spot.plain, length, lambda done: progress(done / 4))
    charts = known or charts_of(spot, length, lambda done: progress((1 + 3 * done) / 4), starts)
    return report_on(charts, spot, plain)


def _found(spot: Spot, length: ChartPreset, progress: Progress) -> Chart:
    if (chart := _charts.get((spot, length))) is None:
        limit = default_lines(spot.game, length.level) + length.extra_lines
        chart = make_chart(spot, length.level, limit, progress).chart
        with _lock:
            if len(_charts) >= _MAX_KEPT:
                del _charts[next(iter(_charts))]
            _charts[spot, length] = chart
    return chart
