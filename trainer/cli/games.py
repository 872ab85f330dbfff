import sys

import click

from trainer import figures
from trainer.app.games import library_games
from trainer.cli.options import json_option, print_json, print_table
from trainer.errors import InputError, quoted
from trainer.paytables.names import search_games
from trainer.rules.spot import Spot
from trainer.solver.returns import cached_return, known_return
from trainer.storage.paytables import user_games


@click.command("games")
@click.argument("search", nargs=-1)
@click.option("--coins", type=int, help="List the games that take this bet [each one's largest].")
@json_option
def command(search: tuple[str, ...], coins: int | None, as_json: bool) -> None:
    """List the library's games and yours, or those that fit SEARCH, with their returns."""
    own, problems = user_games()
    for problem in problems:
        click.echo(f"vptrainer: {problem}", err=True)
    query = " ".join(search)
    games = search_games(query, [*library_games(), *own])
    if not games and not as_json:
        raise InputError(f"No game fits {quoted(query)}.")
    spots = [Spot.of(game, coins) for game in games if coins is None or coins in game.bets]
    if games and not spots:
        raise InputError(f"--coins: no game here takes a bet of {coins}.")
    returns = [known_return(spot) for spot in spots]
    unknown = [at for at, value in enumerate(returns) if value is None]
    if unknown:
        label = f"Solving {figures.counted(len(unknown), 'game')}, this once"
        # One game is no wait. Where it is not a terminal, just the label is printed.
        with click.progressbar(
            unknown, label=label, file=sys.stderr, hidden=not unknown[1:]
        ) as bar:
            for at in bar:
                returns[at] = cached_return(spots[at])
    found = [(spot.game, value or 0) for spot, value in zip(spots, returns, strict=True)]
    if as_json:
        print_json([{"id": game.id, "name": game.name, "return": value} for game, value in found])
    else:
        rows = [(game.id, game.name, figures.percent(value, 4)) for game, value in found]
        print_table(("Id", "Name", "Return"), rows, "llr")
