"""The answer to a plan, in the words that the window and the command share."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from trainer import figures
from trainer.bankroll.plan import PlayerLevel, TripPlan
from trainer.bankroll.trip import Chase, Estimate, Trip, Unlimited
from trainer.errors import InputError

if TYPE_CHECKING:
    from trainer.bankroll.model import RiskModel

#: A line is rare if it comes less often than this.
_RARE = 1 / 300
#: No line is sure to come, though its chance can round to 1.
_NEARLY_CERTAIN = 1 - 1e-15


class LineChance(NamedTuple):
    line: str
    title: str
    #: On one hand, and at least once in the whole trip.
    per_hand: float
    at_least_one: float


@dataclass(frozen=True, slots=True)
class TripForecast:
    """How a plan goes at one level of play."""

    #: In bets: what to bring. None without a trip, or if the risk is too small to simulate.
    bring: Estimate | None
    trip: Trip | None
    #: In bets. Negative is a profit.
    hourly_cost: float
    #: Playing until the first meter hits. None without a meter.
    chase: Chase | None = None


@dataclass(frozen=True, slots=True)
class Report:
    #: With its bankroll filled in.
    plan: TripPlan
    level: PlayerLevel | None
    #: With cash back, under perfect play: now, and once every meter has been hit.
    total_return: Fraction
    later_return: Fraction
    sd: float
    has_feature: bool
    perfect: TripForecast
    own: TripForecast | None
    forever: Unlimited
    lines: tuple[LineChance, ...]
    big_wins: Estimate | None

    @property
    def rare_lines(self) -> list[LineChance]:
        rare = (line for line in self.lines if 0 < line.per_hand < _RARE)
        return sorted(rare, key=lambda line: line.per_hand)

    def headline(self) -> str:
        """`Bring $220 for a 95% chance of lasting 1,600 hands`."""
        chance = f"{float(100 - 100 * self.plan.risk):.12g}"
        if self.perfect.bring is None:
            return f"A {chance}% chance of lasting is too near certain to simulate"
        article = "an" if chance[0] == "8" or chance.partition(".")[0] in ("11", "18") else "a"
        lasting = f"{article} {chance}% chance of lasting {self.plan.count()}"
        return f"Bring {self.bring_text(self.perfect.bring)} for {lasting}"

    def bring_text(self, bring: Estimate) -> str:
        return self.plan.round_money(int(bring.value), to_whole=math.ceil)

    def bring_details(self) -> str:
        plan, bring = self.plan, self.perfect.bring
        if bring is None:
            return "Aim for a larger risk."
        margin = f" The margin is ± {plan.round_money(bring.margin)}." if bring.margin else ""
        return f"That is for {plan.time()} of perfect play.{margin}"

    def own_bring_text(self) -> str:
        if self.own is None or self.own.bring is None:
            return ""
        return f"At your level, bring {self.bring_text(self.own.bring)}."

    def bankroll_text(self) -> str:
        plan = self.plan
        bankroll = plan.terms().bankroll
        covered = figures.counted(math.floor(bankroll / plan.play), plan.deal_noun)
        cost = f"A {plan.deal_noun} costs {plan.money(plan.play)}"
        return f"{cost}, so {plan.money(bankroll)} covers {covered}."

    def method(self) -> str:
        """Whether the trip's figures are exact, and if not, why not."""
        trip = self.perfect.trip
        if trip is None or not trip.band_trips:
            is_rounded = any(each.now % self.plan.spot.wager for each in self.plan.jackpots)
            return "Exact, with the meter rounded down to a whole bet." if is_rounded else "Exact."
        trips = f"{trip.band_trips:,} trips"
        if trip.margins is None:
            return f"The chances are exact. The spread is too wide, so is simulated: {trips}."
        cause = "multi-hand play" if self.plan.play > 1 else "decimal pays"
        if self.plan.jackpots and self.plan.play == 1:
            cause = "the meters"
        if self.has_feature:
            cause = "this game’s feature"
        return f"Simulated, because of {cause}: {trips}, with 95% margins."

    def big_wins_text(self) -> str:
        wins, plan = self.big_wins or Estimate(0), self.plan
        size = f"{plan.money(plan.big_win / plan.bet).removesuffix('.00')} or more"
        if not wins.value:
            seen = "is possible" if wins.margin is None else "came up in the simulation"
            return f"No win of {size} {seen}."
        margin = f" ± {_digits(wins.margin, 1)}" if wins.margin else ""
        often = f", or one in {1 / wins.value:,.0f} trips" if 1e-6 < wins.value < 0.5 else ""
        return f"Expect {_digits(wins.value, 2)}{margin} wins of {size}{often}."

    def forever_text(self) -> str:
        plan, paid = self.plan, self.later_return
        needed = self.forever.bankroll_for(plan.risk)
        returns = f"returns {figures.percent(paid, 2 if abs(paid - 1) > 1e-4 else 4)}"
        returns += " with cash back" if plan.cashback else ""
        if any(each.rise for each in plan.jackpots):
            returns += ", not counting any rise"
        once = "A meter pays only once. " if plan.jackpots else ""
        if needed is None:
            kind = "a losing game" if paid < 1 else "only a break-even game"
            return (
                f"{once}{'After that, this' if once else 'This'} is {kind}: it {returns}. "
                "Play it forever and you are certain to go broke. No bankroll is enough."
            )
        text = (
            f"{once}{'After that, the' if once else 'The'} game {returns}. "
            f"For a {float(plan.risk) * 100:g}% risk of ever going broke you "
            f"need {plan.round_money(needed)} ({figures.counted(needed, 'bet')})."
        )
        if self.level and paid - self.level.loss_bets <= 1:
            text += " That is for perfect play: at your level, no bankroll is enough."
        return text

    def forever_ruin_text(self) -> str:
        """`5.0%`, or `at most 5.0%` where the risk is only bounded."""
        ruin = self.forever.ruin
        is_bound = not self.forever.is_exact and 1e-5 <= ruin <= 0.99
        return f"at most {chance_text(ruin)}" if is_bound else chance_text(ruin)

    def chase_text(self) -> str:
        """The plan of playing until the first meter hits. Empty without a meter."""
        plan, found = self.plan, self.perfect.chase
        if found is None:
            return ""
        hours = found.deals / float(plan.pace)
        spent = "lose" if found.cost_on_the_way >= 0 else "win"
        text = (
            f"Playing until {plan.spot.game.lines[found.line].title} hits takes "
            f"{_digits(hours, 2)} hours on average, and one time in ten over "
            f"{_digits(hours * math.log(10), 2)}. "
            f"You {spent} about {plan.round_money(abs(found.cost_on_the_way))} on the way, so "
            f"expect {self._result_text(found.profit)}. {self._chase_bankroll(found)}"
        )
        if own := self.own and self.own.chase:
            text += f" At your level, expect {self._result_text(own.profit)}."
            text += f" {self._chase_bankroll(own)}"
        return f"{text} Another player may hit it first."

    def _result_text(self, bets: float) -> str:
        amount = self.plan.round_money(abs(bets))
        return f"a profit of {amount} before tax and tips" if bets > 0 else f"a loss of {amount}"

    def _chase_bankroll(self, found: Chase) -> str:
        if (needed := found.risk.bankroll_for(self.plan.risk)) is None:
            return ""
        bring, risk = self.plan.round_money(needed, to_whole=math.ceil), float(self.plan.risk)
        return f"Bring {bring} for a {100 * risk:g}% risk of going broke first."

    def hourly_text(self, cost_bets: float) -> str:
        amount = (
            self.plan.round_money if abs(cost_bets) * self.plan.bet >= 1000 else self.plan.money
        )
        return (
            f"{amount(abs(cost_bets))} {'profit before tax and tips' if cost_bets < 0 else 'cost'}"
        )

    def level_text(self) -> str:
        if self.level is None:
            return "Play this game or take its exam to measure your level, or type one."
        return (
            f"You give up {figures.percent(self.level.loss_bets)} {self.level.basis}. That is "
            "modeled as a steady cost on every bet, with wins as often as in perfect play."
        )


def report(plan: TripPlan, level: PlayerLevel | None = None, seed: int = 0) -> Report:
    # Imported here, so that the window can show a report without loading numba.
    from trainer.bankroll.model import risk_model
    from trainer.bankroll.ruin import big_wins
    from trainer.bankroll.unlimited import unlimited

    model, deals = risk_model(plan.today, plan.jackpots), plan.deals
    plan, perfect = _forecast(model, plan, 0, seed)
    wins = big_wins(model, plan.terms(), deals, seed) if deals else None
    chances = zip(model.chances.tolist(), model.at_least_one(plan.play, deals or 0), strict=True)
    return Report(
        plan,
        level,
        total_return=model.mean + plan.cashback,
        later_return=model.phases[0].mean + plan.cashback,
        sd=model.sd(plan.play),
        has_feature=model.has_feature,
        perfect=perfect,
        own=_forecast(model, plan, level.loss_bets, seed)[1] if level else None,
        forever=unlimited(model, plan.terms()),
        lines=tuple(
            LineChance(line.name, line.title, each, min(float(once), _NEARLY_CERTAIN))
            for line, (each, once) in zip(plan.spot.game.lines, chances, strict=False)
        ),
        big_wins=wins,
    )


def _forecast(
    model: "RiskModel", plan: TripPlan, loss_bets: float, seed: int
) -> tuple[TripPlan, TripForecast]:
    """A plan with no bankroll is given the one that it needs."""
    from trainer.bankroll.chase import chase
    from trainer.bankroll.ruin import trip, trip_bankroll

    terms = plan.terms(loss_bets)
    hourly_cost = float(plan.pace * (terms.net_cost - plan.play * model.mean))
    until_hit = chase(model, terms)
    # One thrown-away royal can measure a loss of many bets a hand, which says nothing of a trip.
    if plan.deals is None or loss_bets > 1:
        return plan, TripForecast(None, None, hourly_cost, until_hit)
    bring = trip_bankroll(model, terms, plan.deals, plan.risk, seed)
    if plan.bankroll is None:
        if bring is None:
            raise InputError("That risk is too small to simulate. Raise it, or give a bankroll.")
        terms = replace(terms, bankroll=Fraction(bring.value))
    forecast = TripForecast(bring, trip(model, terms, plan.deals, seed), hourly_cost, until_hit)
    return replace(plan, bankroll=terms.bankroll), forecast


def chance_text(chance: float, margin: float | None = None, digits: int = 2) -> str:
    """`8.2%`, `32%`, or `8.2% ± 0.3%`. A small risk is never rounded away to nothing."""
    if margin is not None:
        places = 0 if margin >= 0.01 else 1 if margin >= 0.001 else 2
        return f"{figures.percent(chance, places)} ± {figures.percent(margin, places)}"
    if chance < 1e-5:
        return "under 0.001%"
    if 0.99 < chance < 1:
        return "over 99%"
    return f"{_digits(100 * chance, digits)}%"


def _digits(value: float, digits: int) -> str:
    """Whole numbers in full, and decimals only up to this many digits in all."""
    size = math.floor(math.log10(float(f"{value:.{digits}g}")))
    return f"{value:,.{max(0, digits - 1 - size)}f}"
