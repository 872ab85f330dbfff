import click

from trainer import api, figures
from trainer.cli.options import coins_option, json_option, print_json, print_table
from trainer.errors import InputError, quoted
from trainer.rules.library import library
from trainer.rules.search import search_games
from trainer.storage.paytables import user_games


@click.command("games")
@click.argument("search", nargs=-1)
@coins_option
@json_option
def command(search: tuple[str, ...], coins: int | None, as_json: bool) -> None:
    """List the library's games and yours, or those that fit SEARCH, with their returns."""
    own, problems = user_games()
    for problem in problems:
        click.echo(f"vptrainer: {problem}", err=True)
    query = " ".join(search)
    games = search_games(query, [*library(), *own])
    if not games and not as_json:
        raise InputError(f"No game fits {quoted(query)}.")
    returns = [(game, api.optimal_return(game, coins)) for game in games]
    if as_json:
        print_json([{"id": game.id, "name": game.name, "return": value} for game, value in returns])
    else:
        rows = [(game.id, game.name, figures.percent(value, 4)) for game, value in returns]
        print_table(("Id", "Name", "Return"), rows, "llr")
