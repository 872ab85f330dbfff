"""A player's changes to a chart. A line stays in its section, and a last resort stays last."""

from dataclasses import replace
from typing import NamedTuple

from trainer.errors import InputError
from trainer.rules.paytable import Paytable
from trainer.strategy.charts.rules import MAX_LINES, Chart, ChartLine


def can_remove(chart: Chart, line: int) -> bool:
    return 0 <= line < len(chart.lines) and not chart.lines[line].is_last_resort


def can_move(chart: Chart, line: int, step: int) -> bool:
    return (
        can_remove(chart, line)
        and can_remove(chart, line + step)
        and chart.lines[line].wilds == chart.lines[line + step].wilds
    )


def removed(chart: Chart, line: int) -> Chart:
    """The chart as it was, if the line may not go."""
    if not can_remove(chart, line):
        return chart
    return replace(chart, lines=chart.lines[:line] + chart.lines[line + 1 :])


def moved(chart: Chart, line: int, step: int) -> Chart:
    """The chart as it was, if the line may not move that far."""
    if not can_move(chart, line, step):
        return chart
    lines = list(chart.lines)
    lines.insert(line + step, lines.pop(line))
    return replace(chart, lines=tuple(lines))


def added(chart: Chart, place: int, line: ChartLine) -> Chart:
    """With a new line at this place, or at the nearest one that its section allows."""
    if len(chart.lines) >= MAX_LINES:
        raise InputError(f"A chart has at most {MAX_LINES} lines.")
    if line.is_last_resort and line in chart.lines:
        raise InputError("The chart already ends with that line.")
    first = sum(each.wilds < line.wilds for each in chart.lines)
    last = first + sum(each.wilds == line.wilds and not each.is_last_resort for each in chart.lines)
    place = min(max(place, first), last)
    return replace(chart, lines=(*chart.lines[:place], line, *chart.lines[place:]))


def replaced(chart: Chart, place: int, line: ChartLine) -> Chart:
    """With a line retyped. A last resort stays, below the new line."""
    return chart if chart.lines[place] == line else added(removed(chart, place), place, line)


class Placement(NamedTuple):
    """A line put just above another, or just below it. If the chart has the line, it moves."""

    line: ChartLine
    neighbor: ChartLine
    below: bool = False


def placed(chart: Chart, placement: Placement) -> Chart:
    lines = list(chart.lines)
    if placement.line in lines:
        lines.remove(placement.line)
    lines.insert(lines.index(placement.neighbor) + placement.below, placement.line)
    return replace(chart, lines=tuple(lines))


def fitted_to(chart: Chart, game: Paytable) -> Chart:
    """For a game with the same wild cards: less any phrase about a royal that it does not pay."""
    royals = game.special_royals
    lines = (
        replace(line, patterns=tuple(p for p in line.patterns if p.royal in (None, *royals)))
        for line in chart.lines
    )
    return replace(chart, lines=tuple(line for line in lines if line.patterns), royals=royals)
