"""The options that commands share, and how their answers are printed."""

import json
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import wraps
from inspect import signature
from pathlib import Path

import click

from trainer.amounts import read_amount
from trainer.app.games import open_game
from trainer.bankroll.trip import COIN
from trainer.errors import InputError
from trainer.paytables.library import DEFAULT_GAME
from trainer.rules.features import STATE_FIELDS
from trainer.rules.features.base import FieldType
from trainer.rules.machine import Machine
from trainer.rules.meters import metered, read_meters
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot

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
    "--coins", type=int, help="One of the game's bets [its largest, which is 5 in most games]."
)
multi_option = click.option(
    "--multi", type=int, help="Hands at once [1, or the most in Ultimate X]."
)
#: Gives the command `as_json`.
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts.")


def read_output(_context: click.Context, _option: click.Parameter, name: str | None) -> Path | None:
    """The callback for any `-o FILE`."""
    if name is not None and not name.strip():
        raise InputError("-o needs the name of a file.")
    return None if name is None else Path(name)


def bet_of(game: Paytable, coins: int | None) -> int:
    """What `--coins` means in this game."""
    try:
        return Spot.of(game, coins).coins
    except InputError as error:
        raise InputError(f"--coins: {error}") from None


def meter_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `meter` and `denomination`, as they were typed."""
    meter = click.option(
        "--meter",
        multiple=True,
        metavar="LINE=AMOUNT",
        help="What a line pays now: coins, or money with its sign. It can be repeated.",
    )
    coin = click.option("--denomination", metavar="AMOUNT", help="A coin's value [0.25].")
    return meter(coin(command))


def coin_of(denomination: str | None) -> Fraction:
    """What `--denomination` means, in money."""
    return COIN(read_amount(denomination or "0.25", "--denomination").value)


def spot_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `spot`, from the game, bet, state and meters.

    It is also given `multi`, and the `machine` that the options describe, if it takes them.
    """

    @wraps(command)
    def with_spot(
        game: Paytable,
        coins: int | None,
        multi: int | None,
        meter: Sequence[str],
        denomination: str | None,
        **others: object,
    ) -> None:
        shown, coin = {name: others.pop(name) for name in STATE_FIELDS}, coin_of(denomination)
        glass = Spot.of(game, bet_of(game, coins), multi, shown)
        meters, takes = read_meters(meter, glass, coin), signature(command).parameters
        if "multi" in takes:
            others["multi"] = multi
        if "machine" in takes:
            hands = glass.feature.hands(glass) or multi or 1
            others["machine"] = Machine(game, denomination_cents(coin), glass.coins, hands, meters)
        command(spot=metered(glass, meters, coin), **others)

    return game_option(coins_option(state_options(meter_options(with_spot))))


def denomination_cents(coin: Fraction) -> int:
    if (cents := coin * 100).denominator != 1:
        raise InputError("--denomination: a machine's coins are worth a whole number of cents.")
    return int(cents)


def state_options(command: Callable[..., None]) -> Callable[..., None]:
    return multi_option(showing_options(command))


def showing_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command an argument for each of `STATE_FIELDS`."""
    for field in reversed(STATE_FIELDS.values()):
        if field.type is FieldType.YES_OR_NO:
            option = click.option(field.option, is_flag=True, help=field.help)
        else:
            kind = int if field.type is FieldType.STAGE else str
            option = click.option(
                field.option, type=kind, metavar=field.type.value, help=field.help
            )
        command = option(command)
    return command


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
