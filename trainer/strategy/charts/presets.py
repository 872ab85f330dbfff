"""The charts that a player is offered, and the reports on charts, kept in the disk cache.

The search, and with it numpy and numba, is loaded only when the cache lacks an answer.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from trainer.cache import DiskCache
from trainer.paytables.file_format import spot_digest
from trainer.progress import report_progress
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.limits import check_searchable, default_lines
from trainer.strategy.charts.report import ChartReport
from trainer.strategy.charts.rules import Chart, ChartLevel

#: Called with the share of the work done. It cancels the work by raising.
OnProgress = Callable[[float], None]


class ChartPreset(NamedTuple):
    """One of the lengths of chart that a player chooses among."""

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
#: Release 1.0.0 saved charts under these names.
_FORMER_NAMES = dict(zip(("Short", "Simple", "Fuller", "Basic"), PRESETS, strict=False))

_CHARTS: DiskCache[Chart] = DiskCache("trainer.strategy.charts.search")
_CHART_SETS: DiskCache[ChartSet] = DiskCache(__name__)
_REPORTS: DiskCache[ChartReport] = DiskCache(__name__)


def preset_named(title: str) -> ChartPreset | None:
    """The preset that a saved chart began as."""
    name = title.partition(",")[0]
    return next((preset for preset in PRESETS if preset.name == name), _FORMER_NAMES.get(name))


def chart_of(spot: Spot, preset: ChartPreset, progress: OnProgress = report_progress) -> Chart:
    """The chart for the spot's state, with the usual bands."""
    from trainer.strategy.charts.bands import bands_of

    check_searchable(spot)
    stage = spot.feature.stage(spot)
    band = next(band for band in bands_of(spot) if stage <= band.high)
    return _searched(band.spot, preset, progress)


def charts_of(
    spot: Spot,
    preset: ChartPreset,
    progress: OnProgress = report_progress,
    starts: tuple[int, ...] | None = None,
) -> ChartSet:
    """One for each band: those from `starts`, or else the usual ones."""
    check_searchable(spot)
    question = _charts_question(spot, preset, starts)
    if (charts := _CHART_SETS.get(question)) is None:
        from trainer.strategy.charts.bands import bands_of

        bands, found = bands_of(spot, starts), list[Chart]()
        for band in bands:
            found.append(
                _searched(band.spot, preset, lambda x: progress((len(found) + x) / len(bands)))
            )
        charts = ChartSet(tuple(found), tuple(band.low for band in bands[1:]))
        _CHART_SETS.put(question, charts)
    return charts


def report_of(
    spot: Spot,
    preset: ChartPreset,
    starts: tuple[int, ...] | None = None,
    known: ChartSet | None = None,
    progress: OnProgress = report_progress,
) -> ChartReport:
    """On the `known` charts, or else the preset's. A feature's are set against the plain game's."""
    if not _is_set_against_plain(spot, known):
        return cached_report(known or charts_of(spot, preset, progress), spot)
    if not known:
        check_searchable(spot)
    plain = charts_of(spot.plain, preset, lambda done: progress(done / 4)).charts[0]
    charts = known or charts_of(spot, preset, lambda done: progress((1 + 3 * done) / 4), starts)
    return cached_report(charts, spot, plain)


def known_report(
    spot: Spot,
    preset: ChartPreset,
    starts: tuple[int, ...] | None = None,
    known: ChartSet | None = None,
) -> ChartReport | None:
    """What `report_of` would return, if it is in the cache."""
    charts, plain = known or _CHART_SETS.get(_charts_question(spot, preset, starts)), None
    if _is_set_against_plain(spot, known):
        if (plain_set := _CHART_SETS.get(_charts_question(spot.plain, preset, None))) is None:
            return None
        plain = plain_set.charts[0]
    report = charts and _REPORTS.get(_report_question(charts, spot, plain))
    return report.named_for(spot) if report else None


def cached_report(charts: ChartSet, spot: Spot, plain: Chart | None = None) -> ChartReport:
    """`plain` is the plain game's chart to set them against."""
    question = _report_question(charts, spot, plain)
    if (report := _REPORTS.get(question)) is None:
        from trainer.strategy.charts.pricing import report_on

        report = report_on(charts, spot, plain)
        _REPORTS.put(question, report)
    return report.named_for(spot)


def charts_key(charts: ChartSet) -> str:
    """Text for a cache's question, which is the same for equal charts."""
    marks = [(_key(each.known), each.lines, each.came_from) for each in charts.marks]
    return f"{[_key(chart) for chart in charts.charts]} {charts.starts} {marks}"


def _is_set_against_plain(spot: Spot, known: ChartSet | None) -> bool:
    """Charts with marked changes are set against the chart that the player knew instead."""
    return bool(spot.feature.stage(spot)) and not (known and known.marks)


def _charts_question(spot: Spot, preset: ChartPreset, starts: tuple[int, ...] | None) -> str:
    bands = starts if spot.feature.stage(spot) else None
    return f"charts {spot_digest(spot.opening)} {preset.level} {preset.extra_lines} {bands}"


def _report_question(charts: ChartSet, spot: Spot, plain: Chart | None) -> str:
    return f"report {spot_digest(spot.opening)} {charts_key(charts)} {plain and _key(plain)}"


def _key(chart: Chart) -> str:
    lines = [
        (
            line.wilds,
            line.better,
            [replace(each, two_ways=False, example=None) for each in line.patterns],
        )
        for line in chart.lines
    ]
    return f"{chart.deck} {chart.high} {sorted(royal.value for royal in chart.royals)} {lines}"


def _searched(spot: Spot, preset: ChartPreset, progress: OnProgress) -> Chart:
    limit = default_lines(spot.game, preset.level) + preset.extra_lines
    question = f"{spot_digest(spot)} {preset.level} {limit}"
    if (chart := _CHARTS.get(question)) is None:
        from trainer.strategy.charts.search import make_chart

        chart = make_chart(spot, preset.level, limit, progress).chart
        _CHARTS.put(question, chart)
    return chart
