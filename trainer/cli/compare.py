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
        "first_return": comparison.first_return,
        "second_return": comparison.second_return,
        "differences": differences,
    }


def _print(comparison: Comparison, first: Spot, second: Spot) -> None:
    def shown(pay: Fraction | None) -> str:
        return "-" if pay is None else grouped_pay(pay)

    staged, noun = bool(second.feature.stage(second)), second.feature.stage_name
    rows = [(line.name, shown(a), shown(b)) for line, a, b in paired_pays(first, second)]
    returns = (comparison.first_return, comparison.second_return)
    rows.append(("Return", figures.percent(returns[0], 4), figures.percent(returns[1], 4)))
    print_table(("Per coin", first.game.name, second.game.name), rows, "lrr")
    print_text(
        f"\n{comparison.differing_deals:,} of {comparison.all_deals:,} deals are played "
        f"differently{f', on average over the {noun}s' * staged}.\n"
        f"The strategy for {first.game.name}{f' at {comparison.state}' * bool(comparison.state)} "
        f"returns {figures.percent(comparison.crossed_return, 4)} on {second.game.name}.\n"
    )
    differences = [
        (
            *[difference.band.title] * staged,
            difference.first_kind,
            difference.second_kind,
            f"{difference.deals:,}",
            figures.percent(difference.loss, 5),
            hand_text(difference.example),
            hand_text(held_cards(difference.example, difference.second_hold)) or "nothing",
        )
        for difference in comparison.differences
    ]
    if differences:
        headings = ("First holds", "Second holds", "Deals", "Cost", "Example", "Second keeps")
        print_table(("When",) * staged + headings, differences, "l" * staged + "llrrll")
