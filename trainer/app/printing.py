"""What is printed: charts and pages of text, in words but not yet laid out."""

import math
import re
from typing import NamedTuple

from trainer import figures
from trainer.app.chart_editing.costs import an_hour, pace_text
from trainer.app.chart_meter import largest_meter, meter_card
from trainer.app.charts import PlayerChart, open_charts, player_chart
from trainer.rules.machine import Machine
from trainer.strategy.charts.presets import SIMPLE, preset_named
from trainer.strategy.charts.sheet import ChartSheet, changes_part, chart_name, pays_text, sheet_of

_LONGEST_FILE_NAME = 80
#: A meter's amount is printed without its cents from here up.
_WHOLE_MONEY_FROM = 100
_CHANGES_ADD_UP = "Make every change whose amount the meter has reached, in order."


class TextSection(NamedTuple):
    heading: str
    paragraphs: list[str]


class TextPage(NamedTuple):
    """Text that starts a page, and runs on to as many as it needs."""

    title: str
    about: str
    sections: list[TextSection]


class Printout(NamedTuple):
    """One document. Each of its parts starts a page."""

    title: str
    parts: tuple[ChartSheet | TextPage, ...]

    @property
    def file_name(self) -> str:
        """Most games' names have a slash, which a file's name cannot."""
        return "-".join(re.findall(r"\w+", self.title[:_LONGEST_FILE_NAME])).lower() or "chart"

    @property
    def only_chart(self) -> ChartSheet | None:
        """The chart, if that is all there is. Only then can it be a picture or a web page."""
        first, *others = self.parts
        return first if isinstance(first, ChartSheet) and not others else None


def printout_of(sheet: ChartSheet) -> Printout:
    return Printout(f"{sheet.name} chart", (sheet,))


def chart_card(
    chart: PlayerChart, machine: Machine, currency: str, shorthand: bool = False
) -> Printout:
    return printout_of(_sheet(chart, machine, currency, shorthand))


def machine_card(machine: Machine, currency: str, shorthand: bool = False) -> Printout:
    return printout_of(machine_sheet(machine, currency, shorthand))


def machine_sheet(machine: Machine, currency: str, shorthand: bool = False) -> ChartSheet:
    """The player's chart for a machine. With a meter, it lists what to change as that rises."""
    return _sheet(player_chart(machine.glass), machine, currency, shorthand)


def _sheet(chart: PlayerChart, machine: Machine, currency: str, shorthand: bool) -> ChartSheet:
    if machine.meters:
        return _meter_sheet(chart, machine, currency, shorthand)
    report = open_charts(machine.glass, preset_named(chart.title) or SIMPLE, known=chart.charts)
    return sheet_of(report, chart.title, shorthand=shorthand)


def _meter_sheet(
    chart: PlayerChart, machine: Machine, currency: str, shorthand: bool
) -> ChartSheet:
    """A card that serves at any amount of the largest meter. Others count as they stand."""

    def money(coins: figures.Number) -> str:
        """Rounded up, so that it is never reached too soon."""
        amount = coins * machine.coin
        if amount >= _WHOLE_MONEY_FROM:
            return f"{currency}{math.ceil(amount):,}"
        return figures.money(amount * figures.MICROS_PER_UNIT, currency)

    meter = largest_meter(machine)
    card = meter_card(machine, meter, chart=chart)
    sheet = sheet_of(card.report, card.title, shorthand=shorthand)
    coin = figures.cost(machine.coin * figures.MICROS_PER_UNIT, currency)
    even = f"No amount on the {card.line_name} meter breaks even."
    if card.break_even is not None:
        amount = money(card.break_even)
        back = f" and {figures.percent(machine.cashback)} cash back" if machine.cashback else ""
        even = f"With perfect play{back}, the {card.line_name} breaks even at {amount}."
    worst = figures.percent(card.worst_loss)
    facts = (
        f"{chart_name(card.title)}, for {coin} coins. {even} From {money(card.low)} to "
        f"{money(card.high)} this card gives up at most {worst} of your bets"
    )
    in_money = f"{an_hour(card.worst_loss, machine, currency)}, {pace_text(machine, currency)}."
    if card.changes:
        unchanged = an_hour(card.worst_loss_unchanged, machine, currency)
        in_money += f" Without its changes, up to {unchanged}."
    others = [
        f"Made with the {other.line.name} meter at {money(other.amount / machine.coin)}."
        for other in machine.meters
        if other != meter
    ]
    pays, brief_pays = pays_text(machine.glass, [each.line for each in machine.meters])
    changes = []
    for change in card.changes:
        start = change.from_jackpot
        when = f"From {money(start)}" if start > card.low else "At any amount"
        changes.append((f"{when}: {change.text}", change.example))
    return sheet._replace(
        about=f"{facts}: {in_money}",
        pays=pays,
        brief=f"{facts}. {brief_pays}",
        key=[_CHANGES_ADD_UP, *others, *sheet.key],
        changes=changes_part("Changes by the meter", changes),
    )
