"""What a machine's meters are worth."""

from fractions import Fraction

from trainer import figures
from trainer.progress import report_progress
from trainer.rules.lines import Line
from trainer.rules.machine import Machine
from trainer.rules.meters import MeterCurve


def glass_amount(machine: Machine, line: Line) -> Fraction:
    """The money that a line pays without its meter."""
    return machine.game.pay(machine.game.lines.index(line), machine.coins) * machine.coin


def meter_questions(machine: Machine, symbol: str) -> list[str]:
    """One for each meter that shows less than its line pays on the glass."""

    def money(amount: Fraction) -> str:
        return figures.money(amount * figures.MICROS_PER_UNIT, symbol)

    return [
        f"The {meter.line.title} meter, {money(meter.amount)}, is less than the "
        f"{money(glass)} that the glass pays. Check the amount and the denomination."
        for meter in machine.meters
        if meter.amount < (glass := glass_amount(machine, meter.line))
    ]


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
