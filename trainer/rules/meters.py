"""Progressive meters: pays that stand in for those on the glass."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from trainer.amounts import read_amount
from trainer.errors import InputError, quoted
from trainer.rules.features.base import FEATURE_COLUMN
from trainer.rules.lines import Line, parse_line
from trainer.rules.paytable import MAX_PAY_PER_COIN, PARTS_PER_COIN, pay_text
from trainer.rules.spot import Spot


class Meter(NamedTuple):
    """A progressive meter. It pays once, and then its line pays the glass, or its reset."""

    line: Line
    #: The money that it shows.
    amount: Fraction
    #: The money that it starts again from, if the player knows.
    reset: Fraction | None = None
    #: The share of the player's own bets that feeds it.
    rise: Fraction = Fraction(0)
    #: When the player read the amount.
    seen: datetime | None = None


class MeterCurve(NamedTuple):
    """One meter, with the others as they stand. A jackpot is the coins paid on the whole bet."""

    #: The least whole jackpot that returns 100%; None if none is enough.
    break_even: int | None
    #: Jackpots, rising, each with the return at it, cash back included.
    points: tuple[tuple[Fraction, Fraction], ...]


def paid_coins(spot: Spot) -> int:
    """The bet at the top of the column that this one is paid from."""
    return spot.game.columns[spot.game.column(spot.coins)]


def jackpot_of(spot: Spot, meter: Fraction, coin: Fraction) -> Fraction:
    """A meter's money as coins. Raises InputError if no machine could show it."""
    if not 0 < meter <= MAX_PAY_PER_COIN * paid_coins(spot) * coin:
        raise InputError(f"A meter is above 0, and at most {MAX_PAY_PER_COIN:,} times the bet.")
    return Fraction(round(meter / coin * PARTS_PER_COIN), PARTS_PER_COIN)


def metered(spot: Spot, meters: Iterable[Meter], coin: Fraction) -> Spot:
    """The same game, under the same id and name, with the meters as its pays."""
    game, jackpots = spot.game, {}
    for meter in meters:
        if meter.line not in game.lines:
            raise InputError(f"{quoted(meter.line.name)} is not a line of {quoted(game.name)}.")
        jackpots[game.lines.index(meter.line)] = jackpot_of(spot, meter.amount, coin)
    return with_jackpots(spot, jackpots) if jackpots else spot


def read_meters(texts: Iterable[str], glass: Spot, coin: Fraction) -> tuple[Meter, ...]:
    """From `LINE=AMOUNT` for each, in coins or in money with a sign. Raises InputError."""
    meters = tuple(_read_meter(text, glass, coin) for text in texts)
    if len({meter.line for meter in meters}) < len(meters):
        raise InputError("--meter: a line is given twice, and can have only one meter.")
    return meters


def _read_meter(text: str, glass: Spot, coin: Fraction) -> Meter:
    name, is_pair, typed = text.rpartition("=")
    if not is_pair:
        raise InputError(f'--meter is LINE=AMOUNT, as in "royal flush=9500"; not {quoted(text)}.')
    line, amount = _line_named(name.strip(), glass), read_amount(typed, "--meter")
    meter = Meter(line, amount.value if amount.is_money else amount.value * coin)
    usual = glass.game.pay(glass.game.lines.index(line), glass.coins)
    if (coins := jackpot_of(glass, meter.amount, coin)) < usual:
        raise InputError(
            f"--meter: {quoted(typed.strip())} is {pay_text(coins)} coins, which is below the "
            f"glass, where {line.title} pays {pay_text(usual)}. Money needs its sign, as in "
            "'$1,200', and the right --denomination."
        )
    return meter


def _line_named(name: str, spot: Spot) -> Line:
    """By its name in a paytable file, or by the start of only one line's name."""
    lines = spot.game.lines
    with suppress(InputError):
        if (line := parse_line(name)) in lines:
            return lines[lines.index(line)]
    begun = [line for line in lines if name and line.name.casefold().startswith(name.casefold())]
    if len(begun) != 1:
        listed = ", ".join(line.name for line in begun or lines)
        raise InputError(
            f"--meter: {quoted(name)} is not one line of this game. Choose from {listed}."
        )
    return begun[0]


def with_jackpots(spot: Spot, jackpots: Mapping[int, Fraction]) -> Spot:
    """The same, with some lines paying these many coins on this bet."""
    game, paid = spot.game, paid_coins(spot)
    bets = {paid, game.feature.bet} if paid == FEATURE_COLUMN else {paid}
    pays = tuple(
        tuple(
            jackpots.get(line, pay) if bet in bets else pay
            for bet, pay in zip(game.columns, row, strict=True)
        )
        for line, row in enumerate(game.pays)
    )
    return spot._replace(game=replace(game, pays=pays))
