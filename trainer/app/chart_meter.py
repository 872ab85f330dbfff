"""One card for a machine whose meter moves: the player's chart, and a few changes to it."""

from fractions import Fraction
from math import ceil

from trainer.app.charts import PlayerChart, player_chart, price_charts
from trainer.cache import DiskCache
from trainer.paytables.file_format import spot_digest
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter, jackpot_of, paid_coins, with_jackpots
from trainer.rules.paytable import MAX_PAY_PER_COIN
from trainer.rules.spot import Spot
from trainer.strategy.charts.changes import MeterCard, MeterChanges
from trainer.strategy.charts.presets import charts_key

USUAL_METER_CHANGES = 5
#: The card serves up to this many times the break-even, today's amount or the reset.
_PAST_BREAK_EVEN, _PAST_TODAY, _PAST_RESET = Fraction(7, 5), Fraction(5, 4), 2

_CHANGES: DiskCache[MeterChanges] = DiskCache("trainer.strategy.charts.meter_search")
#: Each is in a tuple, because None is an answer.
_BREAK_EVENS: DiskCache[tuple[int | None]] = DiskCache("trainer.bankroll.progressive")


def largest_meter(machine: Machine) -> Meter:
    """The one that a machine's card is made for."""
    return max(machine.meters, key=lambda meter: meter.amount)


def meter_card(
    machine: Machine,
    meter: Meter,
    most: int = USUAL_METER_CHANGES,
    chart: PlayerChart | None = None,
) -> MeterCard:
    """For one of the machine's meters, with the others as they stand."""
    chart, glass = chart or player_chart(machine.glass), machine.glass
    line, coin = glass.game.lines.index(meter.line), machine.coin
    reset = (
        jackpot_of(glass, meter.reset, coin) if meter.reset else glass.game.pay(line, glass.coins)
    )
    today = jackpot_of(glass, meter.amount, coin)
    low = int(min(reset, today))
    spot = with_jackpots(machine.spot, {line: Fraction(low)})
    even = _break_even(spot, line, machine.cashback)
    wanted = max(_PAST_BREAK_EVEN * (even or 0), _PAST_TODAY * today, Fraction(_PAST_RESET * low))
    high = min(int(float(f"{ceil(wanted):.2g}")), MAX_PAY_PER_COIN * paid_coins(spot))
    question = f"{spot_digest(spot)} {line} {high} {coin} {most} {charts_key(chart.charts)}"
    report = price_charts(chart.charts._replace(marks=()), spot)
    if (found := _CHANGES.get(question)) is None:
        from trainer.strategy.charts.meter_search import MeterRange, meter_changes

        found = meter_changes(report.charts, MeterRange(spot, line, low, high, coin), most)
        _CHANGES.put(question, found)
    return MeterCard(report, chart.title, meter.line.name, coin, low, high, even, *found, line)


def _break_even(spot: Spot, line: int, cashback: Fraction) -> int | None:
    question = f"{spot_digest(spot)} {line} {cashback}"
    if (found := _BREAK_EVENS.get(question)) is None:
        from trainer.bankroll.progressive import break_even

        found = (break_even(spot, line, cashback),)
        _BREAK_EVENS.put(question, found)
    return found[0]
