"""The charts that the `chart` command starts from: a new one, the player's, or one they bring."""

from typing import NamedTuple

from trainer.app import charts
from trainer.app.chart_changes import changed_title, changes_from_charts, changes_from_game
from trainer.errors import InputError, quoted
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.charts.changes import ChartChanges
from trainer.strategy.charts.limits import check_line_limit, default_lines
from trainer.strategy.charts.presets import PRESETS, SIMPLE, preset_named
from trainer.strategy.charts.report import ChartReport
from trainer.strategy.charts.rules import ChartLevel

OWN_TITLE = "Your own"


class FoundChart(NamedTuple):
    report: ChartReport
    title: str
    warnings: tuple[str, ...] = ()
    #: None unless changes were asked for.
    changes: ChartChanges | None = None


def new_chart(
    spot: Spot, level: ChartLevel, lines: int | None, starts: tuple[int, ...] | None
) -> FoundChart:
    preset = next(each for each in PRESETS if each.level is level and not each.extra_lines)
    if lines is not None:
        check_line_limit(lines, spot.deck)
        preset = preset._replace(extra_lines=lines - default_lines(spot.game, level))
    return FoundChart(charts.open_charts(spot, preset, starts), level.title())


def kept_chart(glass: Spot, spot: Spot, changes: int | None) -> FoundChart:
    """The chart that is kept for the game on `glass`, played in `spot`, which may have meters."""
    if (kept := charts.saved_player_chart(glass)) is None:
        nothing = f"You have kept no chart for {quoted(glass.game.name)}."
        raise InputError(charts.saved_chart_notice(glass) or nothing)
    warnings = (kept.notice,) if kept.notice else ()
    if changes is not None:
        return _changed(changes_from_charts(kept.charts, spot, changes), kept.title, warnings)
    report = charts.open_charts(spot, preset_named(kept.title) or SIMPLE, known=kept.charts)
    return FoundChart(report, kept.title, warnings)


def chart_like(game: Paytable, spot: Spot, changes: int | None) -> FoundChart:
    """The player's chart for another game, played in this one."""
    hands = spot.feature.hands(spot)
    known = Spot.of(game, hands=hands if hands in game.feature.hand_counts else None)
    found = changes_from_game(known, spot, changes or 0)
    chart = charts.player_chart(known)
    warnings = (f"{game.name}: {chart.notice}",) if chart.notice else ()
    if changes is not None:
        return _changed(found, chart.title, warnings)
    assumed = (f"The return assumes a new choice. {choice.text}." for choice in found.choices)
    return _changed(found, chart.title, (*warnings, *assumed))._replace(changes=None)


def written_chart(content: bytes, spot: Spot, changes: int | None) -> FoundChart:
    """Raises InputError, naming the row, unless every row that might be a hold is understood."""
    from trainer.strategy.charts.reading import chart_text, read_strictly

    reading = read_strictly(chart_text(content), spot)
    found = changes_from_charts(reading.charts, spot, changes or 0)
    result = _changed(found, OWN_TITLE, reading.warnings)
    return result._replace(changes=None) if changes is None else result


def _changed(found: ChartChanges, title: str, warnings: tuple[str, ...]) -> FoundChart:
    report = charts.price_charts(found.versions[-1], found.spot)
    return FoundChart(report, changed_title(title, len(found.changes)), warnings, found)
