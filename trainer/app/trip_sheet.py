"""One document to take on a trip: the machines, what to check and bring, and their cards."""

from collections.abc import Sequence

from trainer import figures
from trainer.app.machines import stake_text, summary_sentence
from trainer.app.meters import break_even_sentence, meter_curves
from trainer.app.printing import Printout, TextPage, TextSection, machine_sheet
from trainer.app.trips import TripAims, trip_advice, trip_levels
from trainer.paytables.export import grouped_pay
from trainer.paytables.library import library
from trainer.progress import report_progress
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable
from trainer.solver.returns import cached_return
from trainer.storage.history import History

MAX_ON_A_SHEET = 20


def trip_sheet(
    machines: Sequence[Machine],
    aims: TripAims,
    history: History,
    ready_loss: float,
    symbol: str,
    shorthand: bool = False,
) -> Printout:
    """The machines in the order given. Those that are played alike share one card."""
    sections, cards = [], []
    levels = trip_levels(list(machines), aims, history, ready_loss)
    for number, (machine, level) in enumerate(zip(machines, levels, strict=True), 1):
        report_progress((number - 1) / len(machines))
        paragraphs = [
            f"Bet {stake_text(machine, symbol)}, at {machine.pace:,} deals an hour. "
            + summary_sentence(machine, cached_return(machine.spot), symbol),
            *_glass_checks(machine),
            *_meter_checks(machine, symbol),
            trip_advice(machine, aims, level, symbol),
        ]
        sections.append(TextSection(f"{number}. {machine.title}", paragraphs))
        if (card := machine_sheet(machine, symbol, shorthand)) not in cards:
            cards.append(card)
    about = "Check the glass before you play: one pay that differs makes it another game."
    return Printout("Trip sheet", (TextPage("Trip sheet", about, sections), *cards))


def _glass_checks(machine: Machine) -> list[str]:
    """The pays in which such machines usually differ come first, and then the rest."""
    game, varying = machine.game, _lines_that_vary(machine.game)
    awards = game.feature.display(machine.glass).awards
    first, rest = [], []
    for at, line in enumerate(game.lines):
        pay = f"{line.title} {grouped_pay(game.pay(at, machine.coins))}"
        pay += f" (earns {awards[at]}×)" if awards else ""
        if at in varying:
            first.append(pay)
        else:
            rest.append(pay)
    start = f"Check the glass at {figures.counted(machine.coins, 'coin')}"
    if not (first and rest):
        return [f"{start}: {', '.join(first or rest)}."]
    return [f"{start}: {', '.join(first)}.", f"Its other pays: {', '.join(rest)}."]


def _lines_that_vary(game: Paytable) -> set[int]:
    """The lines that some library game with the same rules pays differently."""
    alike = (other for other in library() if (other.deck, other.lines) == (game.deck, game.lines))
    return {
        at
        for other in alike
        if other.columns == game.columns and other.family == (game.family or other.family)
        for at, pays in enumerate(game.pays)
        if pays[-1] != other.pays[at][-1]
    }


def _meter_checks(machine: Machine, symbol: str) -> list[str]:
    curves = meter_curves(machine, tuple(meter.line for meter in machine.meters))
    checks = []
    for meter in machine.meters:
        amount = figures.money(meter.amount * figures.MICROS_PER_UNIT, symbol)
        seen = f" on {meter.seen.astimezone():%Y-%m-%d}" if meter.seen else ""
        even = break_even_sentence(machine, curves[meter.line], symbol)
        checks.append(f"The {meter.line.title} meter showed {amount}{seen}. {even}")
    return checks
