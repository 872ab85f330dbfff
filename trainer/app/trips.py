"""What to bring to a machine, at the player's level."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from trainer.app.level import level_of
from trainer.app.level_words import basis_words, too_few_words
from trainer.bankroll.plan import PlayerLevel, TripLength, TripPlan
from trainer.bankroll.report import Report, report
from trainer.errors import InputError
from trainer.rules.machine import Machine
from trainer.storage.history.store import HistoryView


class TripAims(NamedTuple):
    """What is the same about a trip, whichever machine it is to."""

    length: TripLength
    risk: Fraction
    #: A loss that the player has typed, to use in place of their level.
    typed_loss: Fraction | None = None


class TripAnswer(NamedTuple):
    report: Report
    why_no_level: str
    #: Why the trip was refused, if it was. The report still has its other figures.
    refusal: str = ""


def trip_plan(machine: Machine, aims: TripAims) -> TripPlan:
    """With whatever bankroll the trip needs. The largest meter is played until it hits."""
    pace = Fraction(machine.pace)
    return TripPlan(
        spot=machine.glass,
        coin=machine.coin,
        bankroll=None,
        deals=aims.length.deals(pace),
        play=machine.hands,
        cashback=machine.cashback,
        pace=pace,
        risk=aims.risk,
        meters=tuple(sorted(machine.meters, key=lambda meter: -meter.amount)),
    )


def trip_level(
    machine: Machine, aims: TripAims, history: HistoryView, ready_loss: float
) -> tuple[PlayerLevel | None, str]:
    """The player's level on a machine, or else the words for too little evidence."""
    if aims.typed_loss is not None:
        return PlayerLevel(float(aims.typed_loss), "by your own figure"), ""
    level = level_of(history, machine, ready_loss)
    if level.estimate is None:
        return None, too_few_words(level)
    return PlayerLevel(level.estimate.loss, f"({basis_words(level)})"), ""


def assess(
    machine: Machine, plan: TripPlan, aims: TripAims, history: HistoryView, ready_loss: float
) -> TripAnswer:
    level, why_no_level = trip_level(machine, aims, history, ready_loss)
    try:
        return TripAnswer(report(plan, level), why_no_level)
    except InputError as error:
        return TripAnswer(report(replace(plan, deals=None), level), why_no_level, str(error))


def trip_advice(
    machine: Machine, aims: TripAims, level: PlayerLevel | None, symbol: str
) -> list[str]:
    """What to bring, in the Trip view's words, or why that cannot be said."""
    try:
        found = report(replace(trip_plan(machine, aims), symbol=symbol), level)
    except InputError as error:
        return [str(error)]
    advice = f"{found.headline()}, or {found.plan.time()}. {found.own_bring_text()}".strip()
    return [advice, found.chase_text()] if found.perfect.chase else [advice]
