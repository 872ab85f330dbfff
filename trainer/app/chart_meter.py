"""One card for a machine whose meter moves: the player's chart, and a few changes to it."""

from fractions import Fraction
from math import ceil

from trainer.app.charts import PlayerChart, player_chart, price_charts
from trainer.cache import DiskCache
from trainer.paytables.file_format import spot_digest
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter, jackpot_of, paid_coins, with_jackpots
from trainer.rules.paytable import MAX_PAY_PER_COIN
from trainer.strategy.charts.changes import MeterCard
from trainer.strategy.charts.presets import charts_key

USUAL_METER_CHANGES = 5
#: The card serves up to this many times the break-even, today's amount or the reset.
_PAST_BREAK_EVEN, _PAST_TODAY, _PAST_RESET = Fraction(7, 5), Fraction(5, 4), 2

_CACHE: DiskCache[MeterCard] = DiskCache(__name__)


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
    question = (
        f"{spot_digest(spot)} {line} {today} {coin} {machine.cashback} {most} "
        f"{charts_key(chart.charts)}"
    )
    if (card := _CACHE.get(question)) is None:
        from trainer.bankroll.progressive import break_even
        from trainer.strategy.charts.meter_search import MeterRange, meter_changes

        even = break_even(spot, line, machine.cashback)
        wanted = max(
            _PAST_BREAK_EVEN * (even or 0), _PAST_TODAY * today, Fraction(_PAST_RESET * low)
        )
        high = min(int(float(f"{ceil(wanted):.2g}")), MAX_PAY_PER_COIN * paid_coins(spot))
        report = price_charts(chart.charts._replace(marks=()), spot)
        found = meter_changes(report.charts, MeterRange(spot, line, low, high, coin), most)
        card = MeterCard(report, "", meter.line.name, coin, low, high, even, *found, line)
        _CACHE.put(question, card)
    return card._replace(report=card.report.named_for(spot), title=chart.title)
