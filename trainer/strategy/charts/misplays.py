"""The deals on which one way of playing loses to another, grouped and ranked by what they cost."""

from fractions import Fraction

import numpy as np

from trainer.rules.cards import HOLDS
from trainer.solver.game import best_holds, deal_values
from trainer.solver.jit import Bytes, Ints
from trainer.strategy.charts.played import PlayedChart
from trainer.strategy.charts.report import Misplay
from trainer.strategy.kinds import kinds_among


def misplays(played: PlayedChart) -> list[Misplay]:
    """Costliest first. Their losses add up to the chart's."""
    best = best_holds(played.spot)
    deals = np.flatnonzero(played.hold_by_deal != best)
    return _grouped(played, deals, played.hold_by_deal, best, by_worse=False)


def departures(played: PlayedChart, plain: PlayedChart) -> list[Misplay]:
    """Where the plain game's chart would lose to this one because of the feature, and not
    because it is wrong in its own game too."""
    deals = np.flatnonzero(played.hold_by_deal != plain.hold_by_deal)
    there = deal_values(plain.spot)
    right = there.of(plain.hold_by_deal[deals], deals) >= there.of(
        played.hold_by_deal[deals], deals
    )
    return _grouped(played, deals[right], plain.hold_by_deal, played.hold_by_deal, by_worse=True)


def _grouped(
    played: PlayedChart, among: Ints, worse: Bytes, better: Bytes, *, by_worse: bool
) -> list[Misplay]:
    game, values = played.spot.game, deal_values(played.spot)
    cards, weights = values.deals.cards, values.deals.weights
    gaps = values.of(better[among], among) - values.of(worse[among], among)
    wrong, gaps = among[gaps > 0], gaps[gaps > 0]
    kinds = kinds_among(game, wrong * len(HOLDS) + np.array([better[wrong], worse[wrong]]))
    groups = played.line_by_deal[wrong].astype(np.int64) << 16 | kinds.numbers[0]
    groups = groups << 16 | kinds.numbers[1] * by_worse
    found = []
    for group in np.unique(groups).tolist():
        deals, losses = wrong[groups == group], gaps[groups == group]
        at = np.flatnonzero(groups == group)[np.argmax(losses)]
        worst = wrong[at]
        dealt = cards[worst].tolist()
        order = list(range(len(dealt)))
        if not game.special_royals:
            order.sort(key=lambda n: (not game.deck.is_wild(dealt[n]), -dealt[n]))
        chart_hold, best_hold = (
            sum((int(hold) >> old & 1) << new for new, old in enumerate(order))
            for hold in (worse[worst], better[worst])
        )
        found.append(
            Misplay(
                line=int(played.line_by_deal[worst]),
                better=kinds.names[kinds.numbers[0, at]].text,
                worse=kinds.names[kinds.numbers[1, at]].text,
                frequency=Fraction(int(weights[deals].sum()), values.deals.total),
                loss=values.mean(losses, deals),
                deal=tuple(dealt[n] for n in order),
                chart_hold=chart_hold,
                best_hold=best_hold,
            )
        )
    return sorted(found, key=lambda misplay: -misplay.loss)
