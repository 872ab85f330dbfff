import gc
import sys
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from trainer.cli.options import (
    bet_of,
    coins_option,
    game_option,
    json_option,
    print_json,
    print_text,
)
from trainer.errors import InputError, quoted
from trainer.files import write_atomically
from trainer.rules.cards import Hand
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.charts import kept_chart
from trainer.strategy.charts.rules import Level
from trainer.text import decoded

if TYPE_CHECKING:
    from trainer.strategy.charts.played import PlayedChart

_SUFFIXES = (".pdf", ".html", ".htm", ".txt", ".json", "")


@click.command("chart")
@game_option
@coins_option
@click.option(
    "--level",
    type=click.Choice([level.value for level in Level], case_sensitive=False),
    help="Few plain lines; the best that looks only at held cards; or with penalty cards [simple].",
)
@click.option("--lines", type=int, metavar="N", help="At most this many lines.")
@click.option("--kept", is_flag=True, help="Use the chart kept on the Strategy page.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the chart as .pdf, .html, .txt or .json.",
)
@click.option(
    "--play",
    type=click.File("rb"),
    metavar="FILE|-",
    help="For each hand, one to a line, print the chart's mask and line number.",
)
@json_option
def command(
    game: Paytable,
    coins: int | None,
    level: str | None,
    lines: int | None,
    kept: bool,
    output: Path | None,
    play: BinaryIO | None,
    as_json: bool,
) -> None:
    """Make a strategy chart, with its exact return."""
    if kept and (level or lines is not None):
        raise InputError("--kept uses your own chart, so it takes no --level or --lines.")
    if output == Path("-"):
        output = None
    if output and output.suffix.lower() not in _SUFFIXES:
        raise InputError(f"{quoted(output.name)} should end in .pdf, .html, .txt or .json.")
    if output and not output.parent.is_dir():
        raise InputError(f"There is no folder {quoted(str(output.parent))} to save the chart in.")
    hands = _read_hands(play, game) if play else []
    from trainer.strategy.charts import sheet

    spot = Spot.of(game, bet_of(game, coins))
    played, title = _kept(spot) if kept else _search(spot, level, lines)
    if output:
        _save(played, title, output)
    if play:
        plays = filter(None, map(played.chart.play, hands))
        click.echo("".join(f"{found.hold} {found.line + 1}\n" for found in plays), nl=False)
    elif as_json:
        print_json(sheet.as_data(played))
    elif output:
        print_text(f"{sheet.summary(played, title)[0]}\nSaved as {output}")
    else:
        print_text(sheet.as_text(played, title).rstrip())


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


def _search(spot: Spot, level: str | None, lines: int | None) -> tuple["PlayedChart", str]:
    from trainer.strategy.charts.search import make_chart

    watched, chosen = sys.stderr.isatty(), Level(level or Level.SIMPLE)

    def show(done: float) -> None:
        if watched:
            click.echo(f"\r{f'Searching… {done:.0%}' if done < 1 else '':16}\r", err=True, nl=False)

    gc.disable()  # Collections would walk all of numba's objects many times and free next to none.
    try:
        return make_chart(spot, chosen, lines, show), chosen.title()
    finally:
        gc.freeze()
        gc.enable()


def _kept(spot: Spot) -> tuple["PlayedChart", str]:
    from trainer.strategy.charts.played import play_chart

    kept = kept_chart(spot.game)
    if kept is None:
        raise InputError(f"You have kept no chart for {quoted(spot.game.name)}.")
    played = play_chart(kept.chart, spot)
    if notice := kept.change_notice(spot.game):
        click.echo(f"Warning: {notice}", err=True)
    return played, kept.title


def _save(played: "PlayedChart", title: str, path: Path) -> None:
    from trainer.strategy.charts import sheet

    if path.suffix.lower() != ".pdf":
        write_atomically(path, sheet.as_file(played, title, path.suffix))
        return
    from trainer.gui.preflight import problem

    if reason := problem("offscreen"):
        raise InputError(f"A PDF cannot be drawn here; HTML can. {reason}")
    from trainer.gui.strategy.paper import save_pdf

    save_pdf(played, title, path)
