import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from trainer.cli.options import json_option, print_json, print_text, read_output, spot_options
from trainer.errors import InputError, quoted
from trainer.files import write_atomically
from trainer.rules.cards import Hand
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.charts import saved_chart
from trainer.strategy.charts.chart_set import read_starts
from trainer.strategy.charts.print_format import PrintFormat, print_format_for
from trainer.strategy.charts.rules import ChartLevel
from trainer.text import decoded

if TYPE_CHECKING:
    from trainer.strategy.charts.report import ChartReport
    from trainer.strategy.charts.sheet import ChartSheet


@click.command("chart")
@spot_options
@click.option(
    "--level",
    type=click.Choice([level.value for level in ChartLevel], case_sensitive=False),
    help="Few plain lines; the best that looks only at held cards; or with penalty cards [simple].",
)
@click.option("--lines", type=int, metavar="N", help="At most this many lines.")
@click.option(
    "--bands", metavar="LIST", help="In Ultimate X, the sums at which charts start: 20,35."
)
@click.option("--kept", is_flag=True, help="Use the chart kept on the Strategy page.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    callback=read_output,
    help="Save the chart as .pdf, .png, .html, .txt or .json.",
)
@click.option(
    "--card",
    type=click.Choice([carrier.value for carrier in PrintFormat], case_sensitive=False),
    help="What -o draws: a full page or a folding card as .pdf, or a picture as .png.",
)
@click.option("--shorthand", is_flag=True, help="Write RF3 and SF4i in place of words.")
@click.option(
    "--play",
    type=click.File("rb"),
    metavar="FILE|-",
    help="For each hand, one to a line, print the chart's mask and line number.",
)
@json_option
def command(
    spot: Spot,
    level: str | None,
    lines: int | None,
    bands: str | None,
    kept: bool,
    output: Path | None,
    card: str | None,
    shorthand: bool,
    play: BinaryIO | None,
    as_json: bool,
) -> None:
    """Make a strategy chart, with its exact return."""
    if kept and (level or lines is not None or bands is not None):
        raise InputError("--kept uses your own chart, so it takes no --level, --lines or --bands.")
    if output == Path("-"):
        output = None
    if card and not output:
        raise InputError("--card needs a file to draw in: add -o FILE.")
    carrier = print_format_for(output, PrintFormat(card) if card else None) if output else None
    if output and not output.parent.is_dir():
        raise InputError(f"There is no folder {quoted(str(output.parent))} to save the chart in.")
    starts = None if bands is None else read_starts(bands, spot)
    hands = _read_hands(play, spot.game) if play else []
    from trainer.strategy.charts import sheet_files
    from trainer.strategy.charts.sheet import sheet_of

    report, title = _kept(spot) if kept else _search(spot, level, lines, starts)
    given = click.get_current_context().params
    one = any(given[option] for option in ("multipliers", "strike", "free_ride"))
    sheet = sheet_of(report, title, shorthand=shorthand, only=report.current if one else None)
    if output and carrier:
        _draw(sheet, carrier, output)
    elif output:
        write_atomically(output, sheet_files.as_file(report, sheet, output.suffix))
    if play:
        plays = filter(None, map(report.current.chart.play, hands))
        click.echo("".join(f"{found.hold} {found.line + 1}\n" for found in plays), nl=False)
    elif as_json:
        print_json(sheet_files.as_data(report))
    elif output:
        print_text(f"{sheet.about}\nSaved as {output}")
    else:
        print_text(sheet_files.as_text(sheet).rstrip())


def _read_hands(source: BinaryIO, game: Paytable) -> list[Hand]:
    content = decoded(source.read())
    if content is None:
        raise InputError("--play takes text, with one hand to a line.")
    hands = []
    for number, text in enumerate(content.splitlines(), start=1):
        try:
            hands += [parse_hand(text, game.deck)] if text.strip() else []
        except InputError as error:
            raise InputError(f"Line {number}: {error}") from error
    return hands


def _search(
    spot: Spot, level: str | None, lines: int | None, starts: tuple[int, ...] | None
) -> tuple["ChartReport", str]:
    from trainer.strategy.charts.limits import default_lines
    from trainer.strategy.charts.presets import PRESETS, report_of

    watched, chosen = sys.stderr.isatty(), ChartLevel(level or ChartLevel.SIMPLE)
    length = next(each for each in PRESETS if each.level is chosen and not each.extra_lines)
    if lines is not None:
        length = length._replace(extra_lines=lines - default_lines(spot.game, chosen))

    def show(done: float) -> None:
        if watched:
            click.echo(f"\r{f'Searching… {done:.0%}' if done < 1 else '':16}\r", err=True, nl=False)

    gc.disable()  # Collections would walk all of numba's objects many times and free next to none.
    try:
        return report_of(spot, length, starts, progress=show), chosen.title()
    finally:
        gc.freeze()
        gc.enable()


def _kept(spot: Spot) -> tuple["ChartReport", str]:
    from trainer.strategy.charts.presets import SIMPLE, preset_named, report_of

    kept = saved_chart(spot)
    if kept is None:
        raise InputError(f"You have kept no chart for {quoted(spot.game.name)}.")
    report = report_of(spot, preset_named(kept.title) or SIMPLE, known=kept.charts)
    if notice := kept.change_notice(spot.game):
        click.echo(f"Warning: {notice}", err=True)
    return report, kept.title


def _draw(sheet: "ChartSheet", carrier: PrintFormat, path: Path) -> None:
    from trainer.gui.preflight import problem

    if reason := problem("offscreen"):
        raise InputError(f"A {path.suffix[1:].upper()} cannot be drawn here; HTML can. {reason}")
    from trainer.gui.printing.paper import save_card

    save_card(sheet, carrier, path)
