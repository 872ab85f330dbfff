"""What is printed: charts and pages of text, in words but not yet laid out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from trainer import figures
from trainer.app.chart_editing.costs import an_hour, pace_text
from trainer.app.chart_meter import largest_meter, meter_card
from trainer.app.charts import PlayerChart, open_charts, player_chart
from trainer.app.games import library_games
from trainer.app.machines import threshold_text
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot
from trainer.storage.paytables import user_games
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import SIMPLE, preset_named
from trainer.strategy.charts.sheet import (
    ChartSheet,
    SheetPart,
    changes_part,
    chart_name,
    pays_text,
    sheet_of,
)

_LONGEST_FILE_NAME = 80
_CHANGES_ADD_UP = "Make every change whose amount the meter has reached, in order."


class TextSection(NamedTuple):
    heading: str
    paragraphs: list[str]
    #: Names and figures, which follow in columns.
    table: Sequence[tuple[str, str]] = ()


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


def with_choices(sheet: ChartSheet, charts: ChartSet, spot: Spot) -> ChartSheet:
    """Add the plays that a line leaves to the player, where habit would choose wrongly.

    A chart is priced as if the player took the better hold, so its card must say which that is.
    """
    if not any(line.needs_values for chart in charts.charts for line in chart.lines):
        return sheet
    from trainer.strategy.charts.open_choices import changed_choices

    choices = changed_choices(charts, _spot_of_habit(charts, spot), spot)
    title, sections, _ = sheet.changes or SheetPart("Changes of habit", [])
    listed = [line.phrases[0] for _, lines in sections for line in lines]
    listed += [(each.text, each.example) for each in choices]
    return sheet._replace(changes=changes_part(title, listed))


def _spot_of_habit(charts: ChartSet, spot: Spot) -> Spot:
    """The game that the charts came from, or else the best-known one with this deck."""
    came_from = charts.marks[0].came_from if charts.marks else ""
    is_alike, own = charts.charts[0].is_for, user_games()[0]
    named = (game for game in (*own, *library_games()) if game.name == came_from)
    game = next(filter(is_alike, (*named, *library_games())), None)
    return Spot.of(game) if game else spot


def _sheet(chart: PlayerChart, machine: Machine, currency: str, shorthand: bool) -> ChartSheet:
    if machine.meters:
        sheet = _meter_sheet(chart, machine, currency, shorthand)
    else:
        report = open_charts(machine.glass, preset_named(chart.title) or SIMPLE, known=chart.charts)
        sheet = sheet_of(report, chart.title, shorthand=shorthand)
    return with_choices(sheet, chart.charts, machine.glass)


def _meter_sheet(
    chart: PlayerChart, machine: Machine, currency: str, shorthand: bool
) -> ChartSheet:
    """A card that serves at any amount of the largest meter. Others count as they stand."""

    def money(coins: figures.Number) -> str:
        return threshold_text(coins * machine.coin, currency)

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
