"""`vptrainer compare`: one game's perfect strategy, played on another."""

from fractions import Fraction

import click

from trainer import figures
from trainer.cli.options import (
    bet_of,
    coins_option,
    json_option,
    print_json,
    print_table,
    print_text,
    read_game,
    reading_warnings,
)
from trainer.paytables.export import grouped_pay
from trainer.rules.cards import card_text, hand_text, held_cards
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.compare import Comparison, compare, paired_pays


@click.command("compare")
@click.argument("first", metavar="GAME", callback=read_game)
@click.argument("second", metavar="GAME", callback=read_game)
@coins_option
@json_option
def command(first: Paytable, second: Paytable, coins: int | None, as_json: bool) -> None:
    """Show what the first game's perfect strategy returns on the second, and where they differ."""
    played = Spot.of(second, bet_of(second, coins))
    spots = Spot.of(first, coins if coins in first.bets else None), played
    comparison = compare(*spots)
    if as_json:
        print_json(_answer(comparison, spots[1]) | {"warnings": reading_warnings()})
    else:
        _print(comparison, *spots)


def _answer(comparison: Comparison, second: Spot) -> dict[str, object]:
    differences = [
        {
            "first": difference.first_kind,
            "second": difference.second_kind,
            "tie": difference.is_tie,
            "state": difference.band.title,
            "deals": difference.deals,
            "loss": difference.loss,
            "example": list(map(card_text, difference.example)),
            "first_mask": difference.first_hold,
            "second_mask": difference.second_hold,
            "example_loss": difference.example_loss_bets,
        }
        for difference in comparison.differences
    ]
    return {
        "differing_deals": comparison.differing_deals,
        "return": comparison.crossed_return,
        "exact": None if second.feature.stage(second) else str(comparison.crossed_return),
        "loss": comparison.second_return - comparison.crossed_return,
        "first_return": comparison.first_return,
        "second_return": comparison.second_return,
        "differences": differences,
    }


def _print(comparison: Comparison, first: Spot, second: Spot) -> None:
    def shown(pay: Fraction | None) -> str:
        return "-" if pay is None else grouped_pay(pay)

    rows = [(line.name, shown(a), shown(b)) for line, a, b in paired_pays(first, second)]
    returns = (comparison.first_return, comparison.second_return)
    rows.append(("Return", figures.percent(returns[0], 4), figures.percent(returns[1], 4)))
    print_table(("Per coin", first.game.name, second.game.name), rows, "lrr")
    has_stages = bool(second.feature.stage(second))
    average = f", on average over the {second.feature.stage_name}s" if has_stages else ""
    state = f" at {comparison.state}" if comparison.state else ""
    print_text(
        f"\n{comparison.differing_deals:,} of {comparison.all_deals:,} deals are played "
        f"differently{average}.\n"
        f"The strategy for {first.game.name}{state} "
        f"returns {figures.percent(comparison.crossed_return, 4)} on {second.game.name}.\n"
    )
    if comparison.differences:
        _print_differences(comparison, has_stages)


def _print_differences(comparison: Comparison, has_stages: bool) -> None:
    rows = [
        (
            difference.band.title,
            difference.first_kind + (" *" if difference.is_tie else ""),
            difference.second_kind,
            f"{difference.deals:,}",
            figures.percent(difference.loss, 5),
            hand_text(difference.example),
            hand_text(held_cards(difference.example, difference.second_hold)) or "nothing",
        )
        for difference in comparison.differences
    ]
    total = figures.percent(comparison.second_return - comparison.crossed_return, 5)
    rows.append(("", "In all", "", "", total, "", ""))
    headings = ("When", "First holds", "Second holds", "Deals", "Cost", "Example", "Second keeps")
    shown = slice(0 if has_stages else 1, None)
    print_table(headings[shown], [row[shown] for row in rows], "lllrrll"[shown])
    if any(difference.is_tie for difference in comparison.differences):
        print_text(
            "\n* In the first game this ties with a hold that is best in both, "
            "so the deal is not counted as played differently."
        )
