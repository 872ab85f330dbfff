"""What the `chart` command gives for a chart: its card, its JSON and its plays."""

from typing import NamedTuple

from trainer.app.chart_meter import largest_meter, meter_card
from trainer.app.chart_sources import FoundChart
from trainer.app.charts import PlayerChart
from trainer.app.printing import chart_card, with_choices
from trainer.figures import counted, percent
from trainer.rules.cards import card_text
from trainer.rules.machine import Machine
from trainer.strategy.charts.changes import Change
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.sheet import ChartSheet, changes_part, sheet_of
from trainer.strategy.charts.sheet_files import as_data


class ChartAnswer(NamedTuple):
    sheet: ChartSheet
    data: dict[str, object]
    charts: ChartSet


def chart_answer(found: FoundChart, shorthand: bool, one_state: bool) -> ChartAnswer:
    """With `one_state`, the card has only the chart for the report's own state."""
    report, changed = found.report, found.changes
    only = report.current if one_state else None
    sheet, data = sheet_of(report, found.title, shorthand=shorthand, only=only), as_data(report)
    if changed:
        data["start_return"] = float(changed.start_return)
        data["changes"] = list(map(_change_data, changed.changes))
        data["choices"] = list(map(_change_data, changed.choices))
        listed = [(each.text, each.example) for each in (*changed.choices, *changed.changes)]
        sheet = sheet._replace(
            changes=changes_part("Changes made, in the order to learn them", listed)
        )
    else:
        sheet = with_choices(sheet, report.charts, report.spot)
    if changed and changed.changes:
        gains = ", ".join(percent(change.gain, 4) for change in changed.changes)
        sheet = sheet._replace(
            about=f"{sheet.about} It returned {percent(changed.start_return, 4)} before its "
            f"{counted(len(changed.changes), 'change')}, which added {gains}."
        )
    return ChartAnswer(sheet, data, report.charts)


def meter_answer(
    found: FoundChart, machine: Machine, currency: str, shorthand: bool
) -> ChartAnswer:
    """The card for a moving meter. Its plays are those for the amount that the meter shows."""
    chart, meter = PlayerChart(found.report.charts, found.title, False), largest_meter(machine)
    card = meter_card(machine, meter, chart=chart)
    sheet = chart_card(chart, machine, currency, shorthand).only_chart
    assert sheet
    data = as_data(card.report)
    data["meter"] = {
        "line": card.line_name,
        "low": card.low,
        "high": card.high,
        "break_even": card.break_even,
        "worst_loss": float(card.worst_loss),
        "worst_loss_unchanged": float(card.worst_loss_unchanged),
        "changes": [_change_data(each) | {"from": each.from_jackpot} for each in card.changes],
    }
    return ChartAnswer(sheet, data, card.at(meter.amount / machine.coin))


def _change_data(change: Change) -> dict[str, object]:
    return {
        "text": change.text,
        "gain": float(change.gain),
        "example": [card_text(card) for card in change.example.deal],
        "mask": change.example.hold,
        "old_mask": change.old_hold,
        "frequency": change.frequency,
        "charts": list(change.bands),
    }
