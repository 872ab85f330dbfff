"""What a player does with machines: the one being played, and those that they have saved."""

import math
import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from fractions import Fraction

from trainer import figures
from trainer.amounts import read_amount
from trainer.app.games import find_game, game_with_id
from trainer.errors import InputError
from trainer.lab.expression import read_percent
from trainer.paytables.library import DEFAULT_GAME
from trainer.paytables.names import search_games
from trainer.rules.machine import DEFAULT_PACE, Machine
from trainer.rules.meters import Meter
from trainer.rules.paytable import Paytable
from trainer.storage.machines import change_machines, load_current, saved_machines
from trainer.storage.settings import Settings

MAX_MACHINES = 500
#: An amount for a meter to reach is given without its cents from here up.
_WHOLE_MONEY_FROM = 100


def last_machine(settings: Settings) -> tuple[Machine, str]:
    """The machine that was being played, and what went wrong in finding it, if anything."""
    try:
        machine = load_current() or _from_settings(settings, find_game(settings.game))
    except InputError as error:
        machine = _from_settings(settings, find_game(DEFAULT_GAME))
        return machine, f"Your last game could not be opened. {error}"
    # Only a saved machine has pays of its own. Any other follows edits to its game's file.
    if not machine.id and (game := game_with_id(machine.game.id)):
        machine = machine.with_game(game) if game != machine.game else replace(machine, game=game)
    return machine, ""


def machine_for(game: Paytable, playing: Machine, settings: Settings) -> Machine:
    """An unsaved machine with this game, at the stake being played and with no meters.

    A saved machine's pace and cash back are its own, so they do not come along.
    """
    machine = replace(playing, meters=(), name="", id="").with_game(game)
    if playing.id:
        return replace(machine, pace=settings.pace_per_hour or DEFAULT_PACE, cashback=Fraction(0))
    return machine


def save_machine(machine: Machine) -> Machine:
    """Add a machine, or replace the one with its id. Returns it as saved, with a name and an id.

    Raises InputError if it cannot be kept.
    """
    saved = replace(machine, name=machine.title, id=machine.id or secrets.token_hex(6))

    def with_it(machines: list[Machine]) -> Iterable[Machine]:
        by_id = {each.id: each for each in machines}
        if saved.id not in by_id and len(machines) >= MAX_MACHINES:
            raise InputError(f"The list holds at most {MAX_MACHINES} machines. Remove one first.")
        return (by_id | {saved.id: saved}).values()

    change_machines(with_it)
    return saved


def remove_machine(machine_id: str) -> None:
    change_machines(lambda machines: (each for each in machines if each.id != machine_id))


def machines_out_of_step(game: Paytable) -> list[Machine]:
    """The saved machines that are on this game, but have other pays or another name for it."""
    return [
        machine
        for machine in saved_machines()
        if machine.game.id == game.id and (machine.game, machine.game.name) != (game, game.name)
    ]


def update_machines(game: Paytable) -> list[Machine]:
    """Give a game's pays to each saved machine that is on it. Returns those machines."""
    updated = {m.id: m.with_game(game) for m in saved_machines() if m.game.id == game.id}
    change_machines(lambda machines: (updated.get(each.id, each) for each in machines))
    return list(updated.values())


def search_machines(query: str, machines: Sequence[Machine]) -> list[Machine]:
    """Those with every word of the query in their name, and those whose game fits it."""
    words = query.casefold().split()
    return [
        machine
        for machine in machines
        if all(word in machine.name.casefold() for word in words)
        or search_games(query, [machine.game])
    ]


def read_share(percent: str) -> Fraction:
    """From a percentage as it is typed: `0.5`, `0,5%`, `1/3`. Nothing at all is 0."""
    return read_percent(percent.replace(",", ".").strip() or "0", "Not a percentage")


def with_pace_and_cashback(machine: Machine, pace: str, cashback: str) -> Machine:
    """From what was typed. Raises InputError."""
    deals = read_amount(pace, "Deals an hour").value
    whole_deals = int(deals) if deals.denominator == 1 else 0
    return replace(machine, pace=whole_deals, cashback=read_share(cashback))


def stake_text(machine: Machine, symbol: str) -> str:
    """`5 × 25¢, 3 hands, 0.5% back`."""
    parts = (
        f"{machine.coins} × {coin_text(machine.denomination_cents, symbol)}",
        figures.counted(machine.hands, "hand") if machine.hands > 1 else "",
        f"{float(100 * machine.cashback):g}% back" if machine.cashback else "",
    )
    return ", ".join(filter(None, parts))


def coin_text(cents: int, symbol: str) -> str:
    return figures.cost(cents * figures.MICROS_PER_CENT, symbol).removesuffix(".00")


def threshold_text(amount: figures.Number, symbol: str) -> str:
    """Money for a meter to reach. It is rounded up, so that it is never reached too soon."""
    if amount >= _WHOLE_MONEY_FROM:
        return f"{symbol}{math.ceil(amount):,}"
    return figures.money(amount * figures.MICROS_PER_UNIT, symbol)


def meters_text(machine: Machine, symbol: str, today: date | None = None) -> str:
    """`Royal Flush $1,687.43`. Given today's date, it adds when each was seen."""
    return "; ".join(
        f"{meter.line.title} {figures.money(meter.amount * figures.MICROS_PER_UNIT, symbol)}"
        + (f", {seen_text(meter, today)}" if today else "")
        for meter in machine.meters
    )


def seen_text(meter: Meter, today: date) -> str:
    if meter.seen is None:
        return "date unknown"
    days = max(0, (today - meter.seen.astimezone().date()).days)
    return {0: "seen today", 1: "seen yesterday"}.get(days, f"seen {days:,} days ago")


def summary_sentence(machine: Machine, optimal_return: Fraction, symbol: str) -> str:
    """What a machine returns, and what an hour on it costs."""
    total = optimal_return + machine.cashback
    hourly = machine.hourly_micros(total - 1)
    counted = [
        *(["its meter" if len(machine.meters) == 1 else "its meters"] if machine.meters else []),
        *(["cash back"] if machine.cashback else []),
    ]
    extras = f" with {' and '.join(counted)}" if counted else ""
    money = figures.cost(abs(hourly), symbol)
    hour = f"wins {money} an hour before tax and tips" if hourly > 0 else f"costs {money} an hour"
    until = ", until a meter is hit" if machine.meters else ""
    returns = f"{machine.game.name} returns {figures.percent(total)}{extras}"
    return f"{returns}, so perfect play {hour}{until}."


def _from_settings(settings: Settings, game: Paytable) -> Machine:
    """Releases before 1.2 kept what was being played among the settings."""
    coins = settings.coins if settings.coins in game.bets else game.bets[-1]
    feature, pace = game.feature, settings.pace_per_hour or DEFAULT_PACE
    hands = settings.hands if settings.hands in feature.hand_counts else feature.usual_hands
    machine = Machine(game, settings.denomination_cents, coins, hands, pace=pace)
    with suppress(InputError):
        machine = replace(machine, cashback=read_share(settings.bankroll.get("cashback", "")))
    return machine
