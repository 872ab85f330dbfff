"""A player's changes to a chart. A line stays in its section, and a last resort stays last."""

from dataclasses import replace

from trainer.strategy.charts.rules import Chart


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
