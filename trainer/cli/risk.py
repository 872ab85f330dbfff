from contextlib import closing
from fractions import Fraction

import click

from trainer import figures
from trainer.cli.options import (
    bet_of,
    coins_option,
    game_option,
    json_option,
    print_json,
    print_table,
    print_text,
)
from trainer.errors import InputError
from trainer.files import home_dir
from trainer.lab.expression import read_number, read_percent
from trainer.lab.notation import decimal_text
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver.risk.report import DEFAULT_PACE, Plan, Report, chance_text, report
from trainer.solver.risk.trip import MAX_DEALS, MAX_PLAY, PERCENTILES, Terms, Trip
from trainer.storage.history.database import Database
from trainer.storage.level import measured_level
from trainer.storage.settings import SettingsFile


@click.command("risk")
@game_option
@coins_option
@click.option("--bankroll", required=True, metavar="BETS", help="In bets, or as money: '$200'.")
@click.option(
    "--hands",
    metavar="N",
    help=f"A trip's length, up to {MAX_DEALS:,}; with --play, its deals [unlimited].",
)
@click.option("--cashback", default="0", metavar="PERCENT", help="Of the money bet [0].")
@click.option("--play", type=click.IntRange(1, MAX_PLAY), default=1, help="Hands at once [1].")
@click.option("--denomination", default="0.25", metavar="AMOUNT", help="A coin's value [0.25].")
@click.option("--pace", default=str(DEFAULT_PACE), metavar="N", help="Deals an hour [600].")
@click.option("--risk", default="5", metavar="PERCENT", help="Find the bankroll for this risk [5].")
@click.option("--seed", type=click.IntRange(min=0), default=0, help="For a simulated trip [0].")
@json_option
def command(
    game: Paytable,
    coins: int | None,
    bankroll: str,
    hands: str | None,
    cashback: str,
    play: int,
    denomination: str,
    pace: str,
    risk: str,
    seed: int,
    as_json: bool,
) -> None:
    """Show the risk of going broke, on a trip or for ever, and the cost of an hour."""
    coin = read_number(denomination, "--denomination")
    if coin <= 0:
        raise InputError("--denomination must be above 0.")
    coins = bet_of(game, coins)
    bets = read_number(bankroll, "--bankroll")
    if any(sign in bankroll for sign in "$€£"):
        bets /= coin * coins
    deals = None if hands is None else read_number(hands, "--hands")
    if deals is not None and deals.denominator != 1:
        raise InputError("--hands must be a whole number.")
    plan = Plan(
        Spot(game, coins),
        coin * figures.MICROS_PER_UNIT,
        Terms(bets, read_percent(cashback, "--cashback"), play),
        None if deals is None else int(deals),
        read_number(pace, "--pace"),
        read_percent(risk, "--risk"),
        SettingsFile(home_dir()).load().currency,
    )
    with closing(Database(home_dir())) as database:
        level = measured_level(database, plan.spot)
    answer = report(plan, level, seed)
    if as_json:
        print_json(_as_json(answer))
    else:
        _print(answer)


def _as_json(answer: Report) -> dict[str, object]:
    plan, trip, forever = answer.plan, answer.trip, answer.forever
    bet = float(plan.bet_micros / figures.MICROS_PER_UNIT)
    margins, at_level = trip.margins if trip else None, answer.hourly_cost_at_level
    shown: dict[str, object] = {
        "ruin": trip.ruin if trip else forever.ruin,
        "sd": answer.sd,
        "return": answer.total_return,
        "bet": bet,
        "simulated": margins is not None,
        "margin": margins.ruin if margins else 0,
    }
    if trip:
        shown |= {"ahead": trip.ahead, "mean": trip.mean, "percentiles": trip.spread}
        shown |= {"ahead_margin": margins.ahead if margins else 0, "trips": trip.band_trips}
    shown["unlimited"] = {
        "ruin": forever.ruin,
        "ruin_at_most": forever.ruin_at_most,
        "risk": plan.risk,
        "bankroll": answer.bankroll_needed,
    }
    shown["cost_per_hour"] = {
        "perfect": answer.hourly_cost * bet,
        "measured": None if at_level is None else at_level * bet,
    }
    return shown


def _print(answer: Report) -> None:
    plan, bankroll = answer.plan, answer.plan.terms.bankroll
    print_text(f"{plan.spot.game.name}, {plan.money(Fraction(1))} a hand")
    print_text(f"Bankroll: {plan.money(bankroll)} ({decimal_text(bankroll, 2)} bets)")
    print_text(f"Standard deviation: {answer.sd:,.2f} bets a hand")
    if answer.trip:
        _print_trip(answer, answer.trip)
    print_text(f"\nUnlimited play\nRisk of ruin: {chance_text(answer.forever.ruin)}")
    print_text(answer.forever_text())
    print_text(f"\nAn hour, at {decimal_text(plan.pace)} deals")
    print_text(f"Perfect play: {answer.hourly_text(answer.hourly_cost)}")
    cost = answer.hourly_cost_at_level
    measured = "not known" if cost is None else answer.hourly_text(cost)
    print_text(f"Your level: {measured}. {answer.level_text()}")


def _print_trip(answer: Report, trip: Trip) -> None:
    plan, margins = answer.plan, trip.margins
    print_text(f"\nA trip of {plan.length()}\n{answer.method()}")
    print_text(
        f"Chance of going broke: {chance_text(trip.ruin, margins.ruin if margins else None)}"
    )
    print_text(
        f"Chance of ending ahead: {chance_text(trip.ahead, margins.ahead if margins else None)}"
    )
    margin = f" ± {plan.money(margins.mean)}" if margins else ""
    print_text(f"Average result: {plan.money(trip.mean, signed=True)}{margin}")
    headings = ("Percentile", *(f"{percentile}th" for percentile in PERCENTILES))
    results = ("Result", *(plan.money(result, signed=True) for result in trip.bands[-1]))
    print_table(headings, [results], "l" + "r" * len(PERCENTILES))
