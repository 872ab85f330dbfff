"""A trip's bankroll alone, for ranking many machines, kept in the disk cache."""

from contextlib import suppress
from fractions import Fraction

from trainer.bankroll.plan import TripPlan
from trainer.bankroll.trip import Estimate
from trainer.cache import DiskCache
from trainer.errors import InputError
from trainer.paytables.file_format import spot_digest
from trainer.solver.returns import known_return

_CACHE: DiskCache[tuple[Fraction, Estimate]] = DiskCache(__name__)


def known_figures(plan: TripPlan) -> tuple[Fraction | None, Estimate | None]:
    """At once, and without numba: the return and the bankroll, as far as they are known."""
    return _CACHE.get(_question(plan)) or (known_return(plan.today), None)


def cached_figures(plan: TripPlan) -> tuple[Fraction, Estimate | None]:
    """The return and the bankroll, which is None for a trip or a risk that is past the limits."""
    from trainer.bankroll.model import risk_model
    from trainer.bankroll.ruin import trip_bankroll
    from trainer.solver.game import optimal_return

    value, bring = optimal_return(plan.today), None
    with suppress(InputError):
        model = risk_model(plan.today, plan.jackpots)
        if bring := trip_bankroll(model, plan.terms(), plan.deals or 0, plan.risk):
            _CACHE.put(_question(plan), (value, bring))
    return value, bring


def _question(plan: TripPlan) -> str:
    return f"{spot_digest(plan.today)} {plan.jackpots} {plan.deals} {plan.play} {plan.risk}"
