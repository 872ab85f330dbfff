"""The Bankroll page's work for the analysis process."""

from dataclasses import replace

from trainer.errors import InputError
from trainer.solver.risk.report import Plan, Report, report
from trainer.storage.history import History
from trainer.storage.level import measured_level


def assess(plan: Plan, history: History) -> tuple[Report, str]:
    """A trip that is refused still leaves the other answers, along with the reason."""
    level = measured_level(history.database, plan.spot)
    try:
        return report(plan, level), ""
    except InputError as error:
        return report(replace(plan, deals=None), level), str(error)
