"""`vptrainer log`: the hands played. It only reads, so it works while the window is open."""

import io
import sys
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from trainer import figures
from trainer.app.export import export_log
from trainer.cli.options import json_option, print_text, read_output
from trainer.errors import InputError
from trainer.files import home_dir
from trainer.storage import export
from trainer.storage.history.reader import read_history

_LINE = "{:>7}  {:<16}  {:<14}  {:<14}  {:<14}  {:>8}  {:<9}  {}"


@click.command()
@click.option("--mistakes", is_flag=True, help="Only the mistakes in Play, made without help.")
@click.option(
    "--uncounted",
    is_flag=True,
    help="Every mistake: in exams, drills, and entered, hinted or mis-clicked hands too.",
)
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV for a spreadsheet.")
@json_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    callback=read_output,
    help="Write to this file: JSON if its name ends in .json, or else CSV.",
)
def command(
    mistakes: bool, uncounted: bool, as_csv: bool, as_json: bool, output: Path | None
) -> None:
    """List the hands played, oldest first."""
    if as_csv and as_json:
        raise InputError("Choose one of --csv and --json.")
    if output == Path("-"):
        output, as_csv = None, not as_json
    with read_history(home_dir()) as (database, warning):
        if warning:
            click.echo(f"vptrainer: {warning}", err=True)
        selection = export.Selection(mistakes=mistakes, uncounted=uncounted)
        if output:
            count = export_log(database, selection, output, as_json if as_json or as_csv else None)
            print_text(f"Wrote {figures.counted(count, 'hand')} to {output}.")
        elif as_json:
            export.write_json(database, selection, sys.stdout)
        elif as_csv:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            export.write_csv(database, selection, sys.stdout)
        else:
            noun = "mistake" if mistakes or uncounted else "hand"
            _print_hands(export.log_entries(database, selection), noun)


def _print_hands(entries: Iterable[dict[str, Any]], noun: str) -> None:
    """The columns have fixed widths, so that a long log need not be held in memory."""
    count = 0
    for count, entry in enumerate(entries, start=1):
        if count == 1:
            headings = ("Session", "Time", "Hand", "Chosen", "Best", "Loss", "Kind", "Game")
            print_text(_LINE.format(*headings))
        is_graded = entry["best"] is not None
        line = _LINE.format(
            entry["session"],
            f"{datetime.fromisoformat(entry['time']).astimezone():%Y-%m-%d %H:%M}",
            " ".join(entry["hand"]),
            entry["chosen_cards"] or "none",
            (entry["best_cards"] or "none") if is_graded else "not graded yet",
            figures.bets(entry["loss"], 4) if entry["loss"] else "0" if is_graded else "",
            "mis-click" if entry["misclick"] else entry["kind"],
            " ".join(entry["game_name"].split()),
        )
        print_text(line)
    print_text(f"{figures.counted(count, noun)}." if count else f"No {noun}s yet.")
