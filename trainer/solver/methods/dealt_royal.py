"""Double Super Times Pay: a royal that is dealt with a multiplier showing earns a larger one.

Every hold of such a deal is multiplied alike, so the strategy is still the plain game's. Only the
game's figures need more: what the dealt royals win, times the extra multiplier.
"""

from fractions import Fraction
from functools import cached_property

from trainer.rules.cards import A_ROYAL
from trainer.solver.jit import Bytes
from trainer.solver.methods.plain import Figures, Method, Strategy, mean
from trainer.solver.solved_games import SolvedGame
from trainer.solver.sweep import Sweep
from trainer.solver.valuation import pays_of


class DealtRoyalMethod(Method):
    def solve(self) -> SolvedGame:
        extra = self._extra_return(self._sweep.picks(pays_of(self.opening)))
        return SolvedGame(super().solve().optimal_return + extra)

    def followed(self, strategy: Strategy) -> Fraction:
        return super().followed(strategy) + self._extra_return(strategy(self.opening))

    def figures(self, hands: int) -> Figures:
        plain, pays = super().figures(hands), pays_of(self.opening)
        returns, squared = list(plain.returns), plain.variance + hands * sum(plain.returns) ** 2
        extra, extra_squared = self._extra(1), self._extra(2)
        for chance, ends in self._royal_draws(self._sweep.picks(pays)):
            for outcome, pay in enumerate(pays):
                returns[outcome] += extra * chance * ends[outcome] * pay
            alone, shared = mean(ends, [pay * pay for pay in pays]), mean(ends, pays) ** 2
            squared += extra_squared * chance * (alone + (hands - 1) * shared)
        return Figures(plain.chances, returns, squared - hands * sum(returns) ** 2)

    @cached_property
    def _sweep(self) -> Sweep:
        return Sweep(self.opening)

    def _royal_draws(self, holds: Bytes) -> list[tuple[Fraction, list[Fraction]]]:
        """For each dealt royal: its chance, and the chance of each outcome of its hold."""
        sweep, royals = self._sweep, self._sweep.deals.royals
        counts = sweep.score(sweep.outcomes.counts, royals, holds[royals]).tolist()
        return [
            (Fraction(weight, sweep.deals.total), [Fraction(ways, sum(row)) for ways in row])
            for weight, row in zip(sweep.deals.weights[royals].tolist(), counts, strict=True)
        ]

    def _extra_return(self, holds: Bytes) -> Fraction:
        pays = pays_of(self.opening)
        won = sum(chance * mean(ends, pays) for chance, ends in self._royal_draws(holds))
        return self._extra(1) * won

    def _extra(self, power: int) -> Fraction:
        """What being dealt a royal adds to the mean of a power of the multiplier."""
        feature = self.opening.feature
        lucks = feature.lucks(self.opening)
        spots = (self.opening.in_state(state).after_deal(A_ROYAL) for state in lucks)
        paid = [feature.paid_multiplier(spot) ** power for spot in spots]
        return mean(list(lucks.values()), paid) - self._luck(power)
