"""What a machine's meters are worth."""

import re
from fractions import Fraction
from typing import NamedTuple

from trainer import figures
from trainer.amounts import read_amount
from trainer.app.chart_meter import meter_card
from trainer.app.charts import price_charts
from trainer.app.machines import coin_text, read_share, threshold_text
from trainer.bankroll.trip import RISE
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


def read_meter(
    machine: Machine, line: Line, amount: str, reset: str, rise: str, symbol: str
) -> Meter:
    """From what was typed: money, or else `9,500 coins`. Raises InputError."""

    def money(text: str) -> Fraction:
        number, counts_coins = re.subn(r"(?i)coins?\s*$", "", text)
        value = read_amount(number, symbol=symbol).value * (machine.coin if counts_coins else 1)
        jackpot_of(machine.glass, value, machine.coin)  # Raises if no meter could show it.
        return value

    reset_amount = money(reset) if reset.strip() else None
    return Meter(line, money(amount), reset_amount, RISE(read_share(rise)))


def glass_amount(machine: Machine, line: Line) -> Fraction:
    """The money that a line pays without its meter."""
    return machine.game.pay(machine.game.lines.index(line), machine.coins) * machine.coin


def meter_questions(machine: Machine, symbol: str) -> dict[Line, str]:
    """One for each meter that shows less than its line pays on the glass, or than its reset."""
    questions = {}
    for meter in machine.meters:
        least, floor = glass_amount(machine, meter.line), "the glass pays"
        if meter.reset and meter.reset > least:
            least, floor = meter.reset, "it resets to"
        if meter.amount < least:
            shown, usual = (
                figures.money(amount * figures.MICROS_PER_UNIT, symbol)
                for amount in (meter.amount, least)
            )
            questions[meter.line] = (
                f"The {meter.line.title} meter, {shown}, is less than the {usual} that {floor}. "
                "Check the amount and the denomination."
            )
    return questions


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
    money = threshold_text(curve.break_even * machine.coin, symbol)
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
    """What to say beside a machine's meters."""
    if idle := machine.idle_meters:
        bet = f"{idle.coins} × {coin_text(idle.denomination_cents, symbol)}"
        return f"Its meters are paid only on a bet of {bet}."
    if machine.meters:
        return "Trip has the plan for playing until it hits."
    return "Type what a progressive meter shows, in money or as “9,500 coins”."
