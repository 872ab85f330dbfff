import gc
import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from trainer.app import chart_sources
from trainer.app.chart_answers import chart_answer, meter_answer
from trainer.app.chart_sources import FoundChart
from trainer.app.charts import keep_chart
from trainer.cli.options import (
    json_option,
    print_json,
    print_text,
    read_game,
    read_output,
    reading_warnings,
    spot_options,
)
from trainer.errors import InputError, quoted
from trainer.files import home_dir, write_atomically
from trainer.progress import run_with_listener
from trainer.rules.cards import Hand
from trainer.rules.features import STATE_FIELDS
from trainer.rules.machine import Machine
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.charts import sheet_files
from trainer.strategy.charts.chart_set import read_starts
from trainer.strategy.charts.print_format import PrintFormat, print_format_for
from trainer.strategy.charts.rules import ChartLevel
from trainer.strategy.charts.sheet import ChartSheet
from trainer.text import decoded

T = TypeVar("T")


def _read_other_game(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    return None if text is None else read_game(context, option, text)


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
@click.option("--kept", is_flag=True, help="Use the chart that you keep for this game.")
@click.option(
    "--from",
    "written",
    type=click.File("rb"),
    metavar="FILE|-",
    help="Use the chart in this file: text, or the JSON that -o writes.",
)
@click.option(
    "--like",
    metavar="GAME",
    callback=_read_other_game,
    help="Use the chart that you keep for that game, or else its Easy one.",
)
@click.option(
    "--changes",
    type=click.IntRange(min=0),
    metavar="N",
    help="Suit that chart to this game, by adding or moving at most N lines.",
)
@click.option(
    "--moving",
    is_flag=True,
    help="With --meter: the game's chart, and the changes to make as the meter rises.",
)
@click.option("--keep", is_flag=True, help="Make the result your chart for this game.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    callback=read_output,
    help="Save the chart as .pdf, .png, .html, .txt or .json.",
)
@click.option(
    "--card",
    type=click.Choice([size.value for size in PrintFormat], case_sensitive=False),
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
    machine: Machine,
    moving: bool,
    keep: bool,
    output: Path | None,
    card: str | None,
    shorthand: bool,
    play: BinaryIO | None,
    as_json: bool,
    **source: Any,
) -> None:
    """Make a strategy chart or read your own, with its exact return."""
    output = None if output == Path("-") else output
    size = _print_format(output, card)
    if play and source["written"] and play.name == source["written"].name:
        raise InputError("--from and --play cannot both read the same input.")
    if moving and not machine.meters:
        raise InputError('--moving needs a meter, such as --meter "royal flush=$1,500".')
    glass = spot._replace(game=machine.game)
    find = _chosen_source(glass, glass if moving else spot, **source)
    hands = _read_hands(play, spot.game) if play else []
    found = _with_progress(find)
    for warning in found.warnings:
        print_warning(warning)
    given = click.get_current_context().params
    one_state = any(given[name] for name in STATE_FIELDS)
    if moving:
        from trainer.storage.settings import settings_file

        currency = settings_file(home_dir()).read().currency
        answer = _with_progress(partial(meter_answer, found, machine, currency, shorthand))
    else:
        answer = chart_answer(found, shorthand, one_state)
    data = answer.data | {"warnings": [*reading_warnings(), *found.warnings]}

    if output and size:
        _draw(answer.sheet, size, output)
    elif output and output.suffix.lower() == ".json":
        write_atomically(output, json.dumps(data, indent=2) + "\n")
    elif output:
        write_atomically(output, sheet_files.as_file(found.report, answer.sheet, output.suffix))
    if keep:
        keep_chart(found.report.charts, found.title, glass)

    if play:
        plays = filter(None, map(answer.charts.at(spot).play, hands))
        click.echo("".join(f"{each.hold} {each.line + 1}\n" for each in plays), nl=False)
    elif as_json:
        print_json(data)
    else:
        sheet = answer.sheet
        print_text(
            f"{sheet.about}\nSaved as {output}" if output else sheet_files.as_text(sheet).rstrip()
        )
        if keep:
            print_text(f"This is now your chart for {spot.game.name}.")
        if machine.meters and not moving:
            print_text("This chart is for one amount. --moving makes a card for every amount.")


def print_warning(warning: str) -> None:
    click.echo(f"Warning: {''.join(c if c.isprintable() else ' ' for c in warning)}", err=True)


def _print_format(output: Path | None, card: str | None) -> PrintFormat | None:
    """What to draw in the file; None for text, or no file."""
    if output is None:
        if card:
            raise InputError("--card needs a file to draw in: add -o FILE.")
        return None
    size = print_format_for(output, PrintFormat(card) if card else None)
    if not output.parent.is_dir():
        raise InputError(f"There is no folder {quoted(str(output.parent))} to save the chart in.")
    return size


def _chosen_source(
    glass: Spot,
    spot: Spot,
    level: str | None,
    lines: int | None,
    bands: str | None,
    kept: bool,
    written: BinaryIO | None,
    like: Paytable | None,
    changes: int | None,
) -> Callable[[], FoundChart]:
    given = [name for name, on in (("--kept", kept), ("--from", written), ("--like", like)) if on]
    if len(given) > 1:
        raise InputError(f"{given[0]} and {given[1]} each name a chart. Give one of them.")
    if given and (level or lines is not None or bands is not None):
        raise InputError(f"{given[0]} names the chart, so it takes no --level, --lines or --bands.")
    if kept:
        return partial(chart_sources.kept_chart, glass, spot, changes)
    if like:
        return partial(chart_sources.chart_like, like, spot, changes)
    if written:
        from trainer.strategy.charts.reading import MAX_BYTES

        return partial(chart_sources.written_chart, written.read(MAX_BYTES + 1), spot, changes)
    if changes is not None:
        raise InputError("--changes needs a chart to change: add --from, --like or --kept.")
    starts = None if bands is None else read_starts(bands, spot)
    return partial(chart_sources.new_chart, spot, ChartLevel(level or "simple"), lines, starts)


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


def _with_progress(work: Callable[[], T]) -> T:
    def show(text: str) -> bool:
        if sys.stderr.isatty():
            click.echo(f"\r{text:16}\r", err=True, nl=False)
        return True

    gc.disable()  # Collections would walk all of numba's objects many times and free next to none.
    try:
        return run_with_listener(work, lambda done: show(f"Searching… {done:.0%}"))
    finally:
        show("")
        gc.freeze()
        gc.enable()


def _draw(sheet: ChartSheet, size: PrintFormat, path: Path) -> None:
    from trainer.gui.preflight import problem

    if reason := problem("offscreen"):
        raise InputError(f"A {path.suffix[1:].upper()} cannot be drawn here; HTML can. {reason}")
    from trainer.gui.printing.paper import save_card

    save_card(sheet, size, path)
