"""The deals that a chart still gets wrong, grouped and ranked by what they cost."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from trainer.rules.cards import Hand, Hold
from trainer.solver.game import best_holds, deal_values
from trainer.strategy.charts.played import PlayedChart
from trainer.strategy.kinds import hold_kinds


@dataclass(frozen=True, slots=True)
class Misplay:
    """The deals on which one line plays and one kind of hold is better."""

    line: int
    better: str
    frequency: Fraction
    loss: Fraction
    #: The deal of the group that costs most, the chart's hold of it, and the best hold.
    deal: Hand
    chart_hold: Hold
    best_hold: Hold


def misplays(played: PlayedChart) -> list[Misplay]:
    """Costliest first. Their losses add up to the chart's."""
    game, kinds = played.spot.game, hold_kinds(played.spot.game)
    values, best = deal_values(played.spot), best_holds(played.spot)
    cards, weights = values.deals.cards, values.deals.weights
    everyone = np.arange(len(cards))
    losses = values.values[everyone, best] - values.values[everyone, played.hold_by_deal]
    wrong = np.flatnonzero(losses)
    groups = played.line_by_deal[wrong].astype(np.int64) << 16 | kinds.numbers[wrong, best[wrong]]
    found = []
    for group in np.unique(groups).tolist():
        deals = wrong[groups == group]
        worst = deals[np.argmax(losses[deals])]
        dealt = cards[worst].tolist()
        order = sorted(
            range(len(dealt)), key=lambda at: (not game.deck.is_wild(dealt[at]), -dealt[at])
        )
        chart_hold, best_hold = (
            sum((int(hold) >> old & 1) << new for new, old in enumerate(order))
            for hold in (played.hold_by_deal[worst], best[worst])
        )
        found.append(
            Misplay(
                line=group >> 16,
                better=kinds.names[kinds.numbers[worst, best[worst]]],
                frequency=Fraction(int(weights[deals].sum()), values.deals.total),
                loss=values.mean(losses[deals], deals),
                deal=tuple(dealt[at] for at in order),
                chart_hold=chart_hold,
                best_hold=best_hold,
            )
        )
    return sorted(found, key=lambda misplay: -misplay.loss)
