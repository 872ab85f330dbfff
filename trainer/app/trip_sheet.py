"""One document to take on a trip: the machines, what to check and bring, and their cards."""

from collections.abc import Sequence

from trainer import figures
from trainer.app.machines import stake_text, summary_sentence
from trainer.app.meters import break_even_sentence, meter_curves
from trainer.app.printing import Printout, TextPage, TextSection, machine_sheet
from trainer.app.trips import TripAims, trip_advice, trip_level
from trainer.paytables.export import grouped_pay
from trainer.progress import report_progress
from trainer.rules.machine import Machine
from trainer.solver.returns import cached_return
from trainer.storage.history.store import HistoryView

MAX_ON_A_SHEET = 20


def trip_sheet(
    machines: Sequence[Machine],
    aims: TripAims,
    history: HistoryView,
    ready_loss: float,
    symbol: str,
    shorthand: bool = False,
) -> Printout:
    """The machines in the order given. Those that are played alike share one card."""
    sections, cards = [], []
    for number, machine in enumerate(machines, 1):
        report_progress((number - 1) / len(machines))
        level, _ = trip_level(machine, aims, history, ready_loss)
        paragraphs = [
            f"Bet {stake_text(machine, symbol)}, at {machine.pace:,} deals an hour. "
            + summary_sentence(machine, cached_return(machine.spot), symbol),
            *trip_advice(machine, aims, level, symbol),
            *_meter_checks(machine, symbol),
            f"Check the glass at {figures.counted(machine.coins, 'coin')}:",
        ]
        sections.append(TextSection(f"{number}. {machine.title}", paragraphs, _glass(machine)))
        if (card := machine_sheet(machine, symbol, shorthand)) not in cards:
            cards.append(card)
    about = "Check the glass before you play: one pay that differs makes it another game."
    return Printout("Trip sheet", (TextPage("Trip sheet", about, sections), *cards))


def _glass(machine: Machine) -> list[tuple[str, str]]:
    """Every line, with any multiplier that it earns, and its pay at this bet."""
    game, awards = machine.game, machine.game.feature.display(machine.glass).awards
    metered = {meter.line for meter in machine.meters}
    return [
        (
            f"{line.title} ({awards[at]}×)" if awards else line.title,
            "meter" if line in metered else grouped_pay(game.pay(at, machine.coins)),
        )
        for at, line in enumerate(game.lines)
    ]


def _meter_checks(machine: Machine, symbol: str) -> list[str]:
    curves = meter_curves(machine, tuple(meter.line for meter in machine.meters))
    checks = []
    for meter in machine.meters:
        amount = figures.money(meter.amount * figures.MICROS_PER_UNIT, symbol)
        seen = f" on {meter.seen.astimezone():%Y-%m-%d}" if meter.seen else ""
        even = break_even_sentence(machine, curves[meter.line], symbol)
        checks.append(f"The {meter.line.title} meter showed {amount}{seen}. {even}")
    return checks
