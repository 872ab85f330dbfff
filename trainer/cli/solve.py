import click

from trainer import figures
from trainer.cli.options import (
    json_option,
    print_json,
    print_table,
    print_text,
    spot_options,
)
from trainer.rules.notation import parse_hand
from trainer.rules.spot import Spot
from trainer.strategy.holds import name_hold


@click.command("solve")
@click.argument("hand", nargs=-1, required=True)
@spot_options
@json_option
def command(hand: tuple[str, ...], spot: Spot, as_json: bool) -> None:
    """Value all 32 holds of HAND, best first."""
    from trainer.solver.hand import Solution

    solution = Solution(parse_hand(" ".join(hand), spot.deck), spot)
    holds = solution.holds
    titles = [name_hold(solution.deal, hold.mask, spot.game).title for hold in holds]
    best = holds[0].ev
    if as_json:
        described = [
            {
                "mask": hold.mask,
                "cards": hold.cards,
                "name": title,
                "ev": hold.ev,
                "exact": str(hold.ev) if solution.is_exact else None,
                "best": hold.ev == best,
                "draws": hold.draws,
                "outcomes": hold.outcomes,
            }
            for hold, title in zip(holds, titles, strict=True)
        ]
        print_json({"hand": solution.hand, "dealt": solution.dealt, "holds": described})
        return
    print_text(spot.title)
    print_text(f"{' '.join(solution.hand)}: dealt {solution.dealt}\n")
    if spot.game.note:
        print_text(f"{spot.game.note}\n")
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
