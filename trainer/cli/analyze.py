import click

from trainer import figures
from trainer.cli.options import (
    json_option,
    print_json,
    print_table,
    print_text,
    reading_warnings,
    spot_options,
)
from trainer.paytables.export import grouped_pay
from trainer.rules.spot import Spot


@click.command("analyze")
@spot_options
@json_option
def command(spot: Spot, multi: int | None, as_json: bool) -> None:
    """Show a game's exact return, variance and frequencies."""
    from trainer.solver.game import analyze

    analysis = analyze(spot, multi or 1)
    if as_json:
        lines = [
            {"line": share.line, "pay": share.pay, "probability": share.probability}
            for share in analysis.lines
        ]
        print_json(
            {
                "return": analysis.optimal_return,
                "exact": str(analysis.optimal_return) if analysis.is_exact else None,
                "variance": analysis.variance,
                "mean_multiplier": analysis.mean_multiplier,
                "ordinary_return": analysis.ordinary_return,
                "lines": lines,
                "note": spot.game.note,
                "warnings": [*reading_warnings(), *analysis.warnings],
            }
        )
        return
    hands = spot.feature.hands(spot) or multi or 1
    at_once = f", {hands} hands" if hands > 1 else ""
    print_text(f"{spot.game.name}, {figures.counted(spot.coins, 'coin')}{at_once}")
    print_text(
        f"Return {figures.percent(analysis.optimal_return, 4)}, "
        f"variance {float(analysis.variance):,.4f}"
    )
    if analysis.ordinary_return is not None:
        print_text(f"Ordinary strategy would return {figures.percent(analysis.ordinary_return, 4)}")
    if analysis.mean_multiplier is not None:
        print_text(f"The mean multiplier is {float(analysis.mean_multiplier):.4f}")
    print_text(f"{spot.game.note}\n" if spot.game.note else "")
    rows = [
        (
            share.line,
            grouped_pay(share.pay),
            figures.one_in(share.probability),
            figures.percent(share.share_of_return, 4),
        )
        for share in analysis.lines
    ]
    print_table(("Line", "Per coin", "Frequency", "Return"), rows, "lrrr")
    for warning in analysis.warnings:
        print_text(f"Warning: {warning}")
