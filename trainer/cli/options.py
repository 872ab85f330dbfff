"""The options that commands share, and how their answers are printed."""

import json
from collections.abc import Iterable, Sequence

import click

from trainer.rules.library import DEFAULT_GAME
from trainer.rules.paytable import MAX_COINS, Paytable
from trainer.storage.paytables import open_game

_WARNINGS = "trainer.warnings"


def read_game(context: click.Context, _parameter: click.Parameter, text: str) -> Paytable:
    """The callback for any GAME. Doubts about how a file was read go to standard error."""
    reading = open_game(text)
    context.meta.setdefault(_WARNINGS, []).extend(reading.warnings)
    for warning in reading.warnings:
        click.echo(_printable(f"Warning: {warning}"), err=True)
    return reading.game


def reading_warnings() -> list[str]:
    """What `read_game` warned of in this command."""
    return list(click.get_current_context().meta.get(_WARNINGS, []))


#: Gives the command `game`, a Paytable.
game_option = click.option(
    "-g",
    "--game",
    metavar="GAME",
    default=DEFAULT_GAME,
    show_default=True,
    callback=read_game,
    help="An id, a name such as '9/6 JoB', or a paytable file.",
)
coins_option = click.option(
    "--coins", type=click.IntRange(1, MAX_COINS), default=MAX_COINS, help="The coins bet [5]."
)
#: Gives the command `as_json`.
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts.")


def print_json(answer: object) -> None:
    """Fractions are printed as numbers."""
    click.echo(json.dumps(answer, indent=2, default=float))


def print_text(text: str) -> None:
    """Print text that may hold a user's words, less any characters that drive a terminal."""
    click.echo(_printable(text))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> None:
    """`align` has an `l` or an `r` for each column. Cells are never cut, wrapped or styled."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading, side in zip(headings, align, strict=True):
        table.add_column(Text(_printable(heading)), justify="right" if side == "r" else "left")
    for row in rows:
        table.add_row(*(Text(_printable(cell)) for cell in row))
    Console(width=10_000).print(table)


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)
