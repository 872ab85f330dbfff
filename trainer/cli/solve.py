import click

from trainer import api, figures
from trainer.cli.options import (
    coins_option,
    game_option,
    json_option,
    print_json,
    print_table,
    print_text,
)
from trainer.rules.paytable import Paytable
from trainer.strategy.holds import name_hold


@click.command("solve")
@click.argument("hand", nargs=-1, required=True)
@game_option
@coins_option
@json_option
def command(hand: tuple[str, ...], game: Paytable, coins: int, as_json: bool) -> None:
    """Value all 32 holds of HAND, best first."""
    solution = api.solve(hand, game, coins)
    holds = solution.holds
    titles = [name_hold(solution.deal, hold.mask, game).title for hold in holds]
    best = holds[0].ev
    if as_json:
        described = [
            {
                "mask": hold.mask,
                "cards": hold.cards,
                "name": title,
                "ev": hold.ev,
                "exact": str(hold.ev),
                "best": hold.ev == best,
                "draws": hold.draws,
                "outcomes": hold.outcomes,
            }
            for hold, title in zip(holds, titles, strict=True)
        ]
        print_json({"hand": solution.hand, "dealt": solution.dealt, "holds": described})
        return
    print_text(f"{game.name}, {figures.counted(coins, 'coin')}")
    print_text(f"{' '.join(solution.hand)}: dealt {solution.dealt}\n")
    rows = [
        (
            " ".join(c if hold.mask >> i & 1 else "--" for i, c in enumerate(solution.hand)),
            title,
            f"{float(hold.ev):.4f}",
            "best" if hold.ev == best else figures.bets(best - hold.ev, 4),
        )
        for hold, title in zip(holds, titles, strict=True)
    ]
    print_table(("Hold", "Name", "EV (bets)", "Loss"), rows, "llrr")
