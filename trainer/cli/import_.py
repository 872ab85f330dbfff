import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import click

from trainer import figures
from trainer.app.games import add_game
from trainer.cli.options import (
    bet_of,
    coins_option,
    json_option,
    print_json,
    print_table,
    print_text,
)
from trainer.paytables.export import feature_rows
from trainer.paytables.file_format import to_toml
from trainer.paytables.importer.read import read, read_file
from trainer.paytables.importer.source import read_limited
from trainer.rules.paytable import pay_text
from trainer.rules.spot import Spot


@click.command("import")
@click.argument("source", metavar="FILE|-")
@click.option("--name", help="Save it under this name, and not its title.")
@click.option("--dry-run", is_flag=True, help="Show the reading and its return, and save nothing.")
@coins_option
@json_option
def command(source: str, name: str | None, dry_run: bool, coins: int | None, as_json: bool) -> None:
    """Save a paytable from text, CSV, Markdown, xlsx, TOML or a list of pays."""
    reading = read(read_limited(sys.stdin.buffer)) if source == "-" else read_file(Path(source))
    game = reading.game if name is None else replace(reading.game, name=name)

    from trainer.solver.appraisal import appraise  # Bad input need not wait for the solver.

    coins = bet_of(game, coins)
    appraisal = appraise(Spot(game, coins))
    value, warnings = appraisal.analysis.optimal_return, (*reading.warnings, *appraisal.warnings)
    game = game if dry_run else add_game(game)
    by_line = list(zip(game.lines, game.pays, strict=True))
    if as_json:
        file = tomllib.loads(to_toml(game))
        print_json(
            {
                "id": game.id or None,
                "name": game.name,
                "return": value,
                "wild_cards": game.deck.describe(),
                "pays": {line.name: pays for line, pays in by_line},
                **{key: file[key] for key in ("bets", game.feature.key) if key in file},
                "warnings": warnings,
                "notes": reading.notes,
            }
        )
        return
    print_text(f"{game.name}, {game.deck.describe()}\n")
    headings = ("Line", *(figures.counted(bet, "coin") for bet in game.columns))
    print_table(
        headings,
        [(line.name, *map(pay_text, pays)) for line, pays in by_line],
        "l" + "r" * len(game.columns),
    )
    for text in feature_rows(game):
        print_text(text)
    print_text(f"\nReturn {figures.percent(value, 4)} at {figures.counted(coins, 'coin')}")
    for note in reading.notes:
        print_text(note)
    for warning in warnings:
        print_text(f"Warning: {warning}")
    print_text("Not saved." if dry_run else f"Saved. Play it with: vptrainer -g {game.id}")
