"""A player's plan in money, and its answer in the words that the window and the command share."""

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from trainer import figures
from trainer.errors import InputError
from trainer.rules.spot import Spot
from trainer.solver.risk.trip import Terms, Trip

if TYPE_CHECKING:
    from trainer.solver.risk.ruin import Unlimited

DEFAULT_PACE = 600
MAX_PACE = 100_000
MAX_COIN_MICROS = 10**6 * figures.MICROS_PER_UNIT
#: Below this many graded hands, one rare mistake can move the measured level a long way.
RELIABLE_HANDS = 500


@dataclass(frozen=True, slots=True)
class MeasuredLevel:
    """The player's mean EV loss on a hand, and the number of hands that it was measured on."""

    loss_bets: float
    hands: int


@dataclass(frozen=True, slots=True)
class Plan:
    spot: Spot
    coin_micros: Fraction
    terms: Terms
    #: None when play never ends.
    deals: int | None
    #: Deals an hour.
    pace: Fraction
    #: The risk of ruin for which to find a bankroll.
    risk: Fraction
    symbol: str = "$"

    def __post_init__(self) -> None:
        if not 0 < self.coin_micros <= MAX_COIN_MICROS:
            raise InputError("The coin value must be above 0 and at most 1,000,000.")
        if not 0 < self.pace <= MAX_PACE:
            raise InputError(f"The pace must be above 0 and at most {MAX_PACE:,} an hour.")

    @property
    def bet_micros(self) -> Fraction:
        return self.coin_micros * self.spot.coins

    def money(self, bets: Fraction | float, *, signed: bool = False) -> str:
        return figures.money(Fraction(bets) * self.bet_micros, self.symbol, signed=signed)

    def length(self) -> str:
        """`1,600 hands, about 2.7 hours`."""
        deals, play = self.deals or 0, self.terms.play
        count = figures.counted(deals, "hand" if play == 1 else "deal")
        hours = float(deals / self.pace)
        time = f"{hours:,.1f} hours" if hours >= 1 else figures.counted(round(hours * 60), "minute")
        return f"{count}{'' if play == 1 else f' of {play} hands'}, about {time}"


@dataclass(frozen=True, slots=True)
class Report:
    plan: Plan
    level: MeasuredLevel | None
    #: With cash back, under perfect play.
    total_return: Fraction
    sd: float
    trip: Trip | None
    forever: "Unlimited"
    bankroll_needed: int | None
    #: In bets. Negative is a profit.
    hourly_cost: float
    hourly_cost_at_level: float | None

    def method(self) -> str:
        """Whether the trip's figures are exact, and if not, why not."""
        if self.trip is None or not self.trip.band_trips:
            return "Exact, under perfect play."
        trips = f"{self.trip.band_trips:,} trips"
        if self.trip.margins is None:
            return f"The chances are exact. The spread is too wide, so is simulated: {trips}."
        cause = "multi-hand play" if self.plan.terms.play > 1 else "decimal pays"
        return f"Simulated, because of {cause}: {trips} of perfect play, with 95% margins."

    def forever_text(self) -> str:
        plan, paid = self.plan, figures.percent(self.total_return, 3)
        returns = f"returns {paid}{' with cash back' if plan.terms.cashback else ''}"
        if self.bankroll_needed is None:
            kind = "a losing game" if self.total_return < 1 else "only a break-even game"
            return (
                f"This is {kind}: it {returns}. Play it for ever and you are certain to go broke. "
                "No bankroll is enough."
            )
        bets = figures.counted(self.bankroll_needed, "bet")
        text = (
            f"The game {returns}. For a {float(plan.risk) * 100:g}% risk of ever going broke you "
            f"need {plan.money(self.bankroll_needed)} ({bets})."
        )
        if self.forever.ruin_at_most - self.forever.ruin >= 5e-4:
            text += (
                " As you must stop short of your last coins, the risk with your bankroll could be "
                f"up to {chance_text(self.forever.ruin_at_most)}."
            )
        if self.level and self.total_return - self.level.loss_bets <= 1:
            text += " That is for perfect play: at your measured level, no bankroll is enough."
        return text

    def hourly_text(self, cost_bets: float) -> str:
        return f"{self.plan.money(abs(cost_bets))} {'profit' if cost_bets < 0 else 'cost'}"

    def level_text(self) -> str:
        if self.level is None:
            coins = figures.counted(self.plan.spot.coins, "coin")
            return f"Play this game at {coins} to measure your level."
        hands = figures.counted(self.level.hands, "graded hand")
        caution = ", too few to rely on" if self.level.hands < RELIABLE_HANDS else ""
        return f"You give up {figures.percent(self.level.loss_bets)} over {hands}{caution}."


def report(plan: Plan, level: MeasuredLevel | None = None, seed: int = 0) -> Report:
    # Imported here, so that the window can make a plan without waiting for numba.
    from trainer.solver.risk.model import risk_model
    from trainer.solver.risk.ruin import cost_per_hour, trip, unlimited

    model, terms = risk_model(plan.spot), plan.terms
    forever = unlimited(model, terms)
    needed = forever.bankroll_for(plan.risk)
    return Report(
        plan,
        level,
        total_return=model.mean + terms.cashback,
        sd=model.sd(terms.play),
        trip=None if plan.deals is None else trip(model, terms, plan.deals, seed),
        forever=forever,
        bankroll_needed=needed,
        hourly_cost=cost_per_hour(model, terms, plan.pace),
        hourly_cost_at_level=(
            cost_per_hour(model, terms, plan.pace, level.loss_bets) if level else None
        ),
    )


def chance_text(chance: float, margin: float | None = None) -> str:
    """`8.153%`, or `8.2% ± 0.3%`. A small risk is never rounded away to nothing."""
    if margin is not None:
        places = 1 if margin >= 0.001 else 2
        return f"{figures.percent(chance, places)} ± {figures.percent(margin, places)}"
    if chance < 1e-5:
        return "under 0.001%"
    if 1 - 1e-5 < chance < 1:
        return "over 99.999%"
    return "100%" if chance == 1 else figures.percent(chance, 3)
