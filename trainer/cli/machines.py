import click

from trainer import figures
from trainer.app.machines import meters_text, stake_text
from trainer.app.ranking import machines_by_return
from trainer.cli.options import json_option, print_json, print_table
from trainer.files import home_dir
from trainer.storage.settings import settings_file


@click.command("machines")
@json_option
def command(as_json: bool) -> None:
    """List your saved machines, best return first, with their meters and cash back counted."""
    ranking = machines_by_return()
    if as_json:
        print_json(
            [
                {
                    "name": ranked.machine.name,
                    "game": ranked.machine.game.id,
                    "return": ranked.total_return,
                    "per_hour": (ranked.hourly_micros or 0) / figures.MICROS_PER_UNIT,
                    "game_name": ranked.machine.game.name,
                    "denomination": ranked.machine.coin,
                    "coins": ranked.machine.coins,
                    "hands": ranked.machine.hands,
                    "pace": ranked.machine.pace,
                    "cashback": ranked.machine.cashback,
                    "meters": {meter.line.name: meter.amount for meter in ranked.machine.meters},
                }
                for ranked in ranking
            ]
        )
    elif ranking:
        symbol = settings_file(home_dir()).read().currency
        rows = [
            (
                ranked.machine.name,
                ranked.machine.game.name,
                stake_text(ranked.machine, symbol),
                meters_text(ranked.machine, symbol),
                figures.percent(ranked.total_return or 0),
                figures.money(ranked.hourly_micros or 0, symbol, signed=True),
            )
            for ranked in ranking
        ]
        print_table(("Machine", "Game", "Bet", "Meters", "Return", "An hour"), rows, "llllrr")
    else:
        click.echo("You have no saved machines. Add them in the window, under Machines.")
