"""What a machine's meters are worth."""

from fractions import Fraction
from typing import NamedTuple

from trainer import figures
from trainer.app.chart_meter import meter_card
from trainer.app.charts import price_charts
from trainer.app.machines import coin_text
from trainer.progress import report_progress
from trainer.rules.lines import Line
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter, MeterCurve, jackpot_of
from trainer.strategy.charts.changes import MeterCard


class MeterAdvice(NamedTuple):
    card: MeterCard
    #: How many of its changes apply at today's amount, and the return that they add there.
    changes_now: int
    gain_now: Fraction


def glass_amount(machine: Machine, line: Line) -> Fraction:
    """The money that a line pays without its meter."""
    return machine.game.pay(machine.game.lines.index(line), machine.coins) * machine.coin


def meter_questions(machine: Machine, symbol: str) -> dict[Line, str]:
    """One for each meter that shows less than its line pays on the glass."""

    def money(amount: Fraction) -> str:
        return figures.money(amount * figures.MICROS_PER_UNIT, symbol)

    return {
        meter.line: f"The {meter.line.title} meter, {money(meter.amount)}, is less than the "
        f"{money(glass)} that the glass pays. Check the amount and the denomination."
        for meter in machine.meters
        if meter.amount < (glass := glass_amount(machine, meter.line))
    }


def meter_curves(machine: Machine, lines: tuple[Line, ...]) -> dict[Line, MeterCurve]:
    """For a meter on each of these lines, with the machine's other meters as they stand."""
    from trainer.bankroll.progressive import meter_curve

    curves = {}
    for done, line in enumerate(lines):
        report_progress(done / len(lines))
        at = machine.game.lines.index(line)
        glass_pay = machine.game.pay(at, machine.coins)
        curves[line] = meter_curve(machine.spot, at, glass_pay, machine.cashback)
    return curves


def break_even_sentence(machine: Machine, curve: MeterCurve, symbol: str) -> str:
    if curve.break_even is None:
        return "No meter on this line alone reaches 100%."
    if curve.break_even == 0:
        return "The other lines alone return 100%."
    money = figures.money(curve.break_even * machine.coin * figures.MICROS_PER_UNIT, symbol)
    return f"Breaks even at {money} ({curve.break_even:,} coins)."


def meter_advice(machine: Machine, meter: Meter) -> MeterAdvice:
    card, today = meter_card(machine, meter), jackpot_of(machine.glass, meter.amount, machine.coin)
    unchanged, changed = (
        price_charts(charts, machine.spot).loss for charts in (card.versions[0], card.at(today))
    )
    changes_now = sum(change.from_jackpot <= today for change in card.changes)
    return MeterAdvice(card, changes_now, unchanged - changed)


def advice_sentence(machine: Machine, advice: MeterAdvice, symbol: str) -> str:
    card, changes_now, gain_now = advice
    if not card.changes:
        return f"Keep to your {card.title} chart: this meter calls for no change."
    if not changes_now:
        return f"Keep to your {card.title} chart until the meter is higher."
    saving = figures.cost(machine.hourly_micros(gain_now), symbol)
    changes = figures.counted(changes_now, "change")
    return f"At this amount, make {changes} to your {card.title} chart, to gain {saving} an hour."


def meters_hint(machine: Machine, symbol: str) -> str:
    """What a machine with no meter in force should say of that."""
    if idle := machine.idle_meters:
        bet = f"{idle.coins} × {coin_text(idle.denomination_cents, symbol)}"
        return f"Its meters are paid only on a bet of {bet}."
    return "" if machine.meters else "Type what a progressive meter shows, to see how to play it."
