"""What is printed: charts and pages of text, in words but not yet laid out."""

import re
from typing import NamedTuple

from trainer.app.charts import open_charts
from trainer.rules.machine import Machine
from trainer.storage.charts import saved_chart
from trainer.strategy.charts.presets import SIMPLE, length_named
from trainer.strategy.charts.report import ChartReport
from trainer.strategy.charts.sheet import ChartSheet, sheet_of

_LONGEST_FILE_NAME = 80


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


def chart_printout(report: ChartReport, title: str, shorthand: bool = False) -> Printout:
    return printout_of(sheet_of(report, title, shorthand=shorthand))


def machine_sheet(machine: Machine, currency: str, shorthand: bool = False) -> ChartSheet:
    """The player's chart for a machine, or else its Easy one."""
    spot = machine.glass
    kept = saved_chart(spot)
    if kept and kept.applies_to(spot.game):
        report = open_charts(spot, length_named(kept.title) or SIMPLE, None, kept.charts)
        return sheet_of(report, kept.title, shorthand=shorthand)
    return sheet_of(open_charts(spot, SIMPLE, None), SIMPLE.name, shorthand=shorthand)


def machine_card(machine: Machine, currency: str, shorthand: bool = False) -> Printout:
    return printout_of(machine_sheet(machine, currency, shorthand))
