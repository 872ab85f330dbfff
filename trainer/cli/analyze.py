import click

from trainer import api, figures
from trainer.cli.options import (
    coins_option,
    game_option,
    json_option,
    print_json,
    print_table,
    print_text,
    reading_warnings,
)
from trainer.rules.pay_export import grouped_pay
from trainer.rules.paytable import Paytable


@click.command("analyze")
@game_option
@coins_option
@json_option
def command(game: Paytable, coins: int, as_json: bool) -> None:
    """Show a game's exact return, variance and frequencies."""
    analysis = api.analyze(game, coins)
    if as_json:
        lines = [
            {"line": share.line, "pay": share.pay, "probability": share.probability}
            for share in analysis.lines
        ]
        print_json(
            {
                "return": analysis.optimal_return,
                "exact": str(analysis.optimal_return),
                "variance": analysis.variance,
                "lines": lines,
                "warnings": [*reading_warnings(), *analysis.warnings],
            }
        )
        return
    print_text(f"{game.name}, {figures.counted(coins, 'coin')}")
    print_text(
        f"Return {figures.percent(analysis.optimal_return, 4)}, "
        f"variance {float(analysis.variance):,.4f}\n"
    )
    rows = [
        (
            share.line,
            grouped_pay(share.pay),
            figures.one_in(share.probability),
            figures.percent(share.pay * share.probability, 4),
        )
        for share in analysis.lines
    ]
    print_table(("Line", "Per coin", "Frequency", "Return"), rows, "lrrr")
    for warning in analysis.warnings:
        print_text(f"Warning: {warning}")
