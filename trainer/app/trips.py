"""The Bankroll page's work off the window's thread."""

import time
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from trainer.bankroll.cached import cached_figures, known_figures
from trainer.bankroll.plan import TripLength, TripPlan
from trainer.bankroll.report import Report, report
from trainer.bankroll.trip import Estimate
from trainer.errors import InputError
from trainer.storage.history import History
from trainer.storage.level import LevelSource, player_levels
from trainer.storage.machines import RankedMachine, load_machines, trip_plan

_MOMENT_S = 0.3


def assess(plan: TripPlan, source: LevelSource | Fraction, history: History) -> tuple[Report, str]:
    """A trip that is refused still leaves the other answers, along with the reason."""
    [level] = player_levels(history.database, source, [plan.spot])
    try:
        return report(plan, level), ""
    except InputError as error:
        return report(replace(plan, deals=None), level), str(error)


def read_ranking(
    length: TripLength, risk: Fraction, source: LevelSource | Fraction, history: History
) -> tuple[Sequence[RankedMachine], str]:
    """The player's machines with whatever is already known of them, and any notice. No solving."""
    machines, _, notice = load_machines()
    levels = player_levels(history.database, source, [machine.spot for machine in machines])
    ranking = []
    for machine, level in zip(machines, levels, strict=True):
        value, bring = known_figures(trip_plan(machine, length, risk))
        ranking.append(RankedMachine(machine, value, level, bring))
    return ranking, notice


def work_out(wanted: Sequence[tuple[TripPlan, bool]]) -> list[tuple[Fraction, Estimate | None]]:
    """For as many as a moment allows: the return and, where it is asked for, the bankroll."""
    from trainer.solver.game import optimal_return

    found, deadline_s = [], time.monotonic() + _MOMENT_S
    for plan, with_bankroll in wanted:
        found.append(cached_figures(plan) if with_bankroll else (optimal_return(plan.spot), None))
        if time.monotonic() > deadline_s:
            break
    return found
