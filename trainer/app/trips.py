"""What to bring to a machine, at the player's level."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from trainer.bankroll.plan import PlayerLevel, TripLength, TripPlan
from trainer.bankroll.report import Report, report
from trainer.errors import InputError
from trainer.rules.machine import Machine
from trainer.storage.history import History
from trainer.storage.level import LevelSource, player_levels


class TripAims(NamedTuple):
    """What is the same about a trip, whichever machine it is to."""

    length: TripLength
    risk: Fraction
    #: A loss that the player has typed, to use in place of their level.
    typed_loss: Fraction | None = None


def trip_plan(machine: Machine, aims: TripAims) -> TripPlan:
    """With whatever bankroll the trip needs."""
    pace = Fraction(machine.pace)
    deals, hands = aims.length.deals(pace), machine.hands
    return TripPlan(
        machine.spot, machine.coin, None, deals, hands, machine.cashback, pace, aims.risk
    )


def trip_levels(
    machines: list[Machine], aims: TripAims, history: History, ready_loss: float
) -> list[PlayerLevel | None]:
    source = LevelSource.MEASURED if aims.typed_loss is None else aims.typed_loss
    return player_levels(history.database, source, [machine.spot for machine in machines])


def assess(
    machine: Machine, plan: TripPlan, aims: TripAims, history: History, ready_loss: float
) -> tuple[Report, str]:
    """A trip that is refused still leaves the other answers, along with the reason."""
    [level] = trip_levels([machine], aims, history, ready_loss)
    try:
        return report(plan, level), ""
    except InputError as error:
        return report(replace(plan, deals=None), level), str(error)


def trip_advice(machine: Machine, aims: TripAims, level: PlayerLevel | None, symbol: str) -> str:
    """What to bring, in the Trip view's words, or why that cannot be said."""
    try:
        found = report(replace(trip_plan(machine, aims), symbol=symbol), level)
    except InputError as error:
        return str(error)
    return f"{found.headline()}. {found.own_bring_text()}".strip()
