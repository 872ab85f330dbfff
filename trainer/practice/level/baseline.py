"""The strategy that a player sets out to follow. A hold that is as good as its hold is no miss."""

from functools import lru_cache
from typing import NamedTuple

from trainer.practice.drills.states import state_groups
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, deal_values
from trainer.solver.hand import Solution
from trainer.strategy.charts.chart_set import ChartSet


class Baseline(NamedTuple):
    """The player's chart, or else perfect play for the glass, which ignores any meter."""

    glass: Spot
    charts: ChartSet | None = None
    #: What it gives up on the machine, as a share of the bet.
    loss: float = 0

    def hold(self, spot: Spot, deal: Hand) -> Hold | None:
        """None where it is perfect play."""
        if self.charts:
            return self.charts.at(spot).hold(deal)
        if spot.game is self.glass.game or spot.game == self.glass.game:
            return None
        return Solution(deal, spot._replace(game=self.glass.game)).best[0].mask

    def covers(self, spot: Spot) -> bool:
        """Whether a hand played at these pays is evidence: the cards and the rules are the same."""
        return rules_of(spot) == rules_of(self.glass) and spot.coins in self.glass.game.bets


def rules_of(spot: Spot) -> tuple[object, ...]:
    """What two games must share for the strategy of one to be played on the other."""
    return spot.deck, spot.game.special_royals, spot.feature.key


@lru_cache(maxsize=256)
def loss_playing_for(known: Spot, spot: Spot) -> float:
    """What perfect play for the `known` pays gives up at those of `spot`."""
    if known.game == spot.game and known.coins == spot.coins:
        return 0.0
    loss = 0.0
    for group in state_groups(spot):
        values = deal_values(group.spot)
        holds = best_holds(known.in_state(group.spot.state))
        lost = values.of(best_holds(group.spot)) - values.of(holds)
        loss += float(group.weight * values.mean(lost))
    return loss
