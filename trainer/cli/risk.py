from contextlib import closing
from dataclasses import replace
from fractions import Fraction

import click

from trainer.bankroll.plan import DEFAULT_BIG_WIN, TripLength, TripPlan
from trainer.bankroll.report import Report, TripForecast, chance_text, report
from trainer.bankroll.trip import LOSS, MAX_DEALS, MAX_PLAY, PERCENTILES, Trip
from trainer.cli.options import (
    bet_of,
    coins_option,
    game_option,
    json_option,
    print_json,
    print_table,
    print_text,
    showing_options,
)
from trainer.errors import InputError, quoted
from trainer.files import home_dir
from trainer.lab.expression import read_number, read_percent
from trainer.lab.notation import decimal_text
from trainer.rules.features import STATE_FIELDS
from trainer.rules.features.base import MULTIPLIERS
from trainer.rules.machine import DEFAULT_PACE
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot, read_state
from trainer.storage.history.database import Database
from trainer.storage.level import LevelSource, player_levels
from trainer.storage.settings import SettingsFile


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
@click.option("--denomination", default="0.25", metavar="AMOUNT", help="A coin's value [0.25].")
@click.option("--pace", default=str(DEFAULT_PACE), metavar="N", help="Deals an hour [600].")
@click.option("--risk", default="5", metavar="PERCENT", help="Find the bankroll for this risk [5].")
@click.option(
    "--level",
    default=LevelSource.MEASURED.value,
    metavar="LEVEL",
    help="Your own: measured, exam, or the percent that you give up [measured].",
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
    seed: int,
    as_json: bool,
    **typed: str,
) -> None:
    """Show what to bring on a trip, the risk of going broke, and the cost of an hour."""
    shown = read_state({name: typed[name] for name in STATE_FIELDS})
    spot = Spot.of(game, bet_of(game, coins), multi, shown)
    if spot != spot.opening and not (MULTIPLIERS.name in shown and spot.feature.carries):
        raise InputError(
            f"{quoted(game.name)} carries none of that into a trip, which starts with a new game: "
            f"leave out {' and '.join(STATE_FIELDS[name].option for name in shown)}."
        )
    pace, length = read_number(typed["pace"], "--pace"), _length(hands, hours)
    if bankroll is None and length is None:
        raise InputError("Give --bankroll, or a trip's length with --hands or --hours.")
    plan = TripPlan(
        spot,
        read_number(typed["denomination"], "--denomination"),
        None,
        length.deals(pace) if length else None,
        spot.feature.hands(spot) or multi or 1,
        read_percent(typed["cashback"], "--cashback"),
        pace,
        read_percent(typed["risk"], "--risk"),
        read_number(typed["big_win"], "--big-win"),
        SettingsFile(home_dir()).load().currency,
    )
    if bankroll is not None:
        unit = plan.bet if any(sign in bankroll for sign in "$€£") else 1
        plan = replace(plan, bankroll=read_number(bankroll, "--bankroll") / unit)
    with closing(Database(home_dir())) as database:
        [level] = player_levels(database, _source(typed["level"]), [spot])
    answer = report(plan, level, seed)
    if as_json:
        print_json(_as_json(answer))
    else:
        _print(answer)


def _length(hands: str | None, hours: str | None) -> TripLength | None:
    if hours is None:
        return None if hands is None else TripLength(read_number(hands, "--hands"))
    if hands is not None:
        raise InputError("Give --hands or --hours, not both.")
    return TripLength(read_number(hours, "--hours"), in_hours=True)


def _source(text: str) -> LevelSource | Fraction:
    if text.lower() in tuple(LevelSource):
        return LevelSource(text.lower())
    return LOSS(read_percent(text, "--level is measured, exam or a percent"))


def _as_json(answer: Report) -> dict[str, object]:
    plan, forever, own, bet = answer.plan, answer.forever, answer.own, float(answer.plan.bet)
    shown: dict[str, object] = {
        "ruin": forever.ruin,
        "sd": answer.sd,
        "return": answer.total_return,
        "bet": bet,
        "simulated": bool(forever.margin),
        "margin": forever.ruin_margin or 0,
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
        "ruin_at_most": forever.ruin_at_most,
        "risk": plan.risk,
        "bankroll": forever.bankroll_for(plan.risk),
    }
    shown["cost_per_hour"] = {
        "perfect": answer.perfect.hourly_cost * bet,
        "measured": own.hourly_cost * bet if own else None,
    }
    return shown


def _trip_json(outlook: TripForecast) -> dict[str, object]:
    if (trip := outlook.trip) is None:
        return {}
    margins, bring = trip.margins, outlook.bring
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
    plan, own, forever = answer.plan, answer.own, answer.forever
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
    print_text(f"\nUnlimited play\nRisk of ruin: {chance_text(forever.ruin, forever.ruin_margin)}")
    print_text(answer.forever_text())
    print_text(f"\nAn hour, at {decimal_text(plan.pace)} {plan.deal_noun}s")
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
