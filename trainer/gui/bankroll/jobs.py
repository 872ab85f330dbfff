"""The Bankroll page's work off the window's thread."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from trainer.errors import InputError
from trainer.solver.risk.kept import known_figures
from trainer.solver.risk.plan import Plan, TripLength
from trainer.solver.risk.report import Report, report
from trainer.storage.history import History
from trainer.storage.level import LevelSource, player_levels
from trainer.storage.machines import RankedMachine, load_machines


def assess(plan: Plan, source: LevelSource | Fraction, history: History) -> tuple[Report, str]:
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
        value, bring = known_figures(machine.plan(length, risk)) or (None, None)
        ranking.append(RankedMachine(machine, value, level, bring))
    return ranking, notice
