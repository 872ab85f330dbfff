from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import click

from trainer.amounts import read_amount
from trainer.app.trips import TripAims, trip_level
from trainer.bankroll.plan import DEFAULT_BIG_WIN, PlayerLevel, TripLength, TripPlan
from trainer.bankroll.report import Report, TripForecast, chance_text, report
from trainer.bankroll.trip import LOSS, MAX_DEALS, MAX_PLAY, PERCENTILES, Trip
from trainer.cli.options import (
    bet_of,
    coin_of,
    coins_option,
    game_option,
    json_option,
    meter_options,
    print_json,
    print_table,
    print_text,
    showing_options,
)
from trainer.errors import InputError, quoted
from trainer.files import home_dir
from trainer.lab.expression import read_percent
from trainer.lab.notation import decimal_text
from trainer.rules.features import STATE_FIELDS
from trainer.rules.features.base import MULTIPLIERS
from trainer.rules.machine import DEFAULT_PACE, Machine
from trainer.rules.meters import read_meters
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot, read_state
from trainer.storage.history import HistoryError
from trainer.storage.history.reader import open_history
from trainer.storage.settings import settings_file


@click.command("risk")
@game_option
@coins_option
@click.option("--bankroll", metavar="BETS", help="In bets, or as '$200' [what the trip needs].")
@click.option("--hands", metavar="N", help=f"A trip's deals, up to {MAX_DEALS:,} [unlimited].")
@click.option("--hours", metavar="N", help="A trip's length at --pace, in place of --hands.")
@click.option("--cashback", default="0", metavar="PERCENT", help="Of the money bet [0].")
@click.option(
    "--multi",
    "--play",
    type=click.IntRange(1, MAX_PLAY),
    help="Hands at once [1, or the most in Ultimate X].",
)
@showing_options
@meter_options
@click.option(
    "--rise", default="0", metavar="PERCENT", help="Of your bets, to the first meter [0]."
)
@click.option("--pace", default=str(DEFAULT_PACE), metavar="N", help="Deals an hour [600].")
@click.option("--risk", default="5", metavar="PERCENT", help="Find the bankroll for this risk [5].")
@click.option(
    "--level",
    default="measured",
    metavar="LEVEL",
    help="The percent that you give up, in place of your measured level.",
)
@click.option(
    "--big-win",
    default=str(DEFAULT_BIG_WIN),
    metavar="AMOUNT",
    help=f"Count the wins of this much money or more [{DEFAULT_BIG_WIN}].",
)
@click.option("--seed", type=click.IntRange(min=0), default=0, help="For a simulated trip [0].")
@json_option
def command(
    game: Paytable,
    coins: int | None,
    bankroll: str | None,
    hands: str | None,
    hours: str | None,
    multi: int | None,
    meter: tuple[str, ...],
    denomination: str | None,
    seed: int,
    as_json: bool,
    **typed: str,
) -> None:
    """Show what to bring on a trip, the risk of going broke, and the cost of an hour."""
    settings = settings_file(home_dir()).read()
    shown = read_state({name: typed[name] for name in STATE_FIELDS})
    spot = Spot.of(game, bet_of(game, coins), multi, shown)
    if spot != spot.opening and not (MULTIPLIERS.name in shown and spot.feature.carries):
        raise InputError(
            f"{quoted(game.name)} carries none of that into a trip, which starts with a new game: "
            f"leave out {' and '.join(STATE_FIELDS[name].option for name in shown)}."
        )
    symbol = settings.currency
    pace, length = read_amount(typed["pace"], "--pace").value, _length(hands, hours)
    coin, rise = coin_of(denomination), read_percent(typed["rise"], "--rise")
    meters = read_meters(meter, spot, coin)
    if rise and not meters:
        raise InputError("--rise is for a meter: give one with --meter.")
    if bankroll is None and length is None:
        raise InputError("Give --bankroll, or a trip's length with --hands or --hours.")
    plan = TripPlan(
        spot,
        coin,
        None,
        length.deals(pace) if length else None,
        spot.feature.hands(spot) or multi or 1,
        read_percent(typed["cashback"], "--cashback"),
        pace,
        read_percent(typed["risk"], "--risk"),
        read_amount(typed["big_win"], "--big-win", symbol).value,
        symbol,
        (*(first._replace(rise=rise) for first in meters[:1]), *meters[1:]),
    )
    if bankroll is not None:
        amount, is_money = read_amount(bankroll, "--bankroll", symbol)
        plan = replace(plan, bankroll=amount / plan.bet if is_money else amount)
    answer = report(plan, _level(typed["level"], plan, settings.ready_loss), seed)
    if as_json:
        print_json(_as_json(answer))
    else:
        _print(answer)


def _length(hands: str | None, hours: str | None) -> TripLength | None:
    if hours is None:
        return None if hands is None else TripLength(read_amount(hands, "--hands").value)
    if hands is not None:
        raise InputError("Give --hands or --hours, not both.")
    return TripLength(read_amount(hours, "--hours").value, in_hours=True)


def _level(text: str, plan: TripPlan, ready_loss: float) -> PlayerLevel | None:
    typed = None
    if text.lower() not in ("measured", "exam"):  # The exam's answers are in the one level.
        typed = LOSS(read_percent(text, "--level is measured or a percent"))
    # A level depends on the pays, and not on what a coin is worth.
    meters = tuple(meter._replace(amount=meter.amount / plan.coin) for meter in plan.meters)
    machine = Machine(plan.spot.game, 100, plan.spot.coins, plan.play, meters)
    aims = TripAims(TripLength(Fraction(1)), plan.risk, typed)
    # The trip with perfect play needs no history, so one that cannot be read does not stop it.
    with suppress(HistoryError):
        return trip_level(machine, aims, open_history(home_dir()), ready_loss)[0]
    return None


def _as_json(answer: Report) -> dict[str, object]:
    plan, forever, own, bet = answer.plan, answer.forever, answer.own, float(answer.plan.bet)
    shown: dict[str, object] = {
        "ruin": forever.ruin,
        "sd": answer.sd,
        "return": answer.total_return,
        "bet": bet,
        "simulated": False,
        "margin": 0,
        **_trip_json(answer.perfect),
    }
    if answer.big_wins:
        expected, margin = answer.big_wins
        shown["hands"] = plan.deals
        shown["at_least_one"] = {line.line: line.at_least_one for line in answer.lines}
        shown["big_wins"] = {"amount": plan.big_win, "expected": expected, "margin": margin or 0}
        shown["at_level"] = (
            own and answer.level and {"loss": answer.level.loss_bets, **_trip_json(own)}
        )
    shown["unlimited"] = {
        "ruin": forever.ruin,
        "ruin_at_most": forever.ruin,
        "return": answer.later_return,
        "risk": plan.risk,
        "bankroll": forever.bankroll_for(plan.risk),
    }
    if chase := answer.perfect.chase:
        shown["until_hit"] = {
            "line": plan.spot.game.lines[chase.line].name,
            "hands": chase.deals,
            "hours": chase.deals / plan.pace,
            "cost": chase.cost_on_the_way,
            "profit": chase.profit,
            "bankroll": chase.risk.bankroll_for(plan.risk),
        }
    shown["cost_per_hour"] = {
        "perfect": answer.perfect.hourly_cost * bet,
        "measured": own.hourly_cost * bet if own else None,
    }
    return shown


def _trip_json(forecast: TripForecast) -> dict[str, object]:
    if (trip := forecast.trip) is None:
        return {}
    margins, bring = trip.margins, forecast.bring
    return {
        "ruin": trip.ruin,
        "simulated": margins is not None,
        "margin": margins.ruin if margins else 0,
        "ahead": trip.ahead,
        "mean": trip.mean,
        "percentiles": trip.spread,
        "ahead_margin": margins.ahead if margins else 0,
        "trips": trip.band_trips,
        "trip_bankroll": bring.value if bring else None,
        "trip_bankroll_margin": (bring.margin or 0) if bring else None,
    }


def _print(answer: Report) -> None:
    plan, own = answer.plan, answer.own
    if plan.deals:
        print_text(f"{answer.headline()}.\n{answer.bring_details()} {answer.own_bring_text()}\n")
    print_text(
        f"{plan.spot.game.name}, {plan.money(1)} a {plan.bet_noun}\n{answer.bankroll_text()}"
    )
    print_text(f"Standard deviation: {answer.sd:,.2f} bets a {plan.bet_noun}")
    if answer.perfect.trip:
        print_text(f"\nA trip of {plan.count()}, {plan.time()}\n{answer.method()}")
        _print_trip(plan, answer.perfect.trip)
        print_text("\nIf you play them all, the chance of at least one:")
        for line in answer.rare_lines:
            print_text(f"{line.title}: {chance_text(line.at_least_one, digits=3)}")
        print_text(answer.big_wins_text())
    if own and own.trip:
        print_text("\nThe same trip at your level")
        _print_trip(plan, own.trip)
    if answer.perfect.chase:
        print_text(f"\nUntil it hits\n{answer.chase_text()}")
    print_text(f"\nUnlimited play\nRisk of ruin: {answer.forever_ruin_text()}")
    print_text(answer.forever_text())
    standing = ", until a meter is hit" if plan.jackpots else ""
    print_text(f"\nAn hour, at {decimal_text(plan.pace)} {plan.deal_noun}s{standing}")
    print_text(f"Perfect play: {answer.hourly_text(answer.perfect.hourly_cost)}")
    measured = answer.hourly_text(own.hourly_cost) if own else "not known"
    print_text(f"Your level: {measured}. {answer.level_text()}")


def _print_trip(plan: TripPlan, trip: Trip) -> None:
    ruin, ahead, mean = trip.margins or (None, None, None)
    print_text(f"Chance of going broke: {chance_text(trip.ruin, ruin)}")
    print_text(f"Chance of ending ahead: {chance_text(trip.ahead, ahead)}")
    print_text(f"Average result: {plan.money(trip.mean, signed=True)}{plan.margin(mean)}")
    headings = ("Percentile", *(f"{percentile}th" for percentile in PERCENTILES))
    results = ("Result", *(plan.round_money(result, signed=True) for result in trip.bands[-1]))
    print_table(headings, [results], "l" + "r" * len(PERCENTILES))
