"""What a chart costs, in words and in money at a machine's pace."""

from trainer import figures
from trainer.app.chart_editing.editor import ChartEditor, OwnChart
from trainer.rules.machine import Machine
from trainer.strategy.charts.presets import ChartPreset
from trainer.strategy.charts.report import ChartReport


def an_hour(share: figures.Number, machine: Machine, currency: str) -> str:
    """A share of each bet at the machine's pace: "29¢ an hour"."""
    return f"{figures.cost(abs(machine.hourly_micros(share)), currency)} an hour"


def pace_text(machine: Machine, currency: str) -> str:
    bet = figures.money(machine.wager_micros, currency)
    return f"at {bet} a deal and {figures.counted(machine.pace, 'deal')} an hour"


def returns_text(report: ChartReport) -> str:
    """With the fewest places that tell the chart from perfect play."""
    returns = report.chart_return, report.optimal_return
    for places in (2, 3, 4):
        own, best = (figures.percent(each, places) for each in returns)
        if own != best:
            return f"{own}, against {best} for perfect play"
    return figures.percent(report.chart_return)


def chart_headline(editor: ChartEditor, machine: Machine, currency: str) -> tuple[str, str]:
    """What the open chart costs, and the figures behind that."""
    if not (report := editor.report):
        return "", ""
    name = "Your edited" if editor.source is OwnChart.EDITS else "Your"
    if isinstance(editor.source, ChartPreset):
        name = f"The {editor.title}"
    is_one, lines = len(report.bands) == 1, figures.counted(report.cost[0], "line")
    subject = f"{name} chart gives up" if is_one else f"{name} charts give up"
    cost = an_hour(report.loss, machine, currency)
    headline = f"{subject} {cost}." if report.loss else f"{subject} nothing: it is perfect play."
    if edit_cost := editor.edit_cost:
        verb = "cost" if edit_cost > 0 else "save"
        headline += f" Your edits {verb} {an_hour(edit_cost, machine, currency)}."
    whole = (
        f"With {lines} it returns"
        if is_one
        else f"{len(report.bands)} charts of up to {lines} return"
    )
    detail = f"{whole} {returns_text(report)}. Costs are {pace_text(machine, currency)}."
    if report.sharing_loss:
        shared = an_hour(report.sharing_loss, machine, currency)
        detail += (
            f" Playing many {report.spot.feature.stage_name}s by one chart costs {shared} of it."
        )
    return headline, detail
