"""Two games with the same cards: where their strategies part, and what the wrong one costs."""

from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

import numpy as np

from trainer.errors import InputError, quoted
from trainer.rules.cards import HOLDS, Hand, Hold
from trainer.rules.lines import Line
from trainer.rules.paytable import Paytable, per_coin
from trainer.rules.spot import Spot
from trainer.solver.game import (
    best_holds,
    deal_values,
    followed_return,
    mean_best,
    optimal_return,
    steadiest,
)
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.report import Band
from trainer.strategy.kinds import kinds_among


@dataclass(frozen=True, slots=True)
class Difference:
    """The deals on which the first game makes one kind of hold and the second another."""

    first_kind: str
    second_kind: str
    #: Whether the first game ties its hold with one that is best in the second game too.
    is_tie: bool
    #: The second game's states in which it does, and the deals in each of them.
    band: Band
    deals: int
    #: What these deals take from the second game's return.
    loss: float
    #: The costliest of them, with each game's hold, and what the first's costs in the second.
    example: Hand
    first_hold: Hold
    second_hold: Hold
    example_loss_bets: Fraction


@dataclass(frozen=True, slots=True)
class Comparison:
    first_return: Fraction
    second_return: Fraction
    #: What the second game returns when it is played with the first one's perfect strategy.
    crossed_return: Fraction
    #: How many deals have no best hold in common, on average over the states; and all deals.
    differing_deals: int
    all_deals: int
    #: The costliest first. Their losses add up to `second_return - crossed_return`.
    differences: tuple[Difference, ...]
    #: Where the first game's strategy is that of just one of its states, which.
    state: str


def paired_pays(first: Spot, second: Spot) -> list[tuple[Line, Fraction | None, Fraction | None]]:
    """Every line of either game, with its pay per coin in each; None where a game lacks it."""
    lines = list(first.game.lines)
    place = len(lines)
    for line in reversed(second.game.lines):
        if line in lines:
            place = lines.index(line)
        else:
            lines.insert(place, line)

    def pay(spot: Spot, line: Line) -> Fraction | None:
        game, coins, _ = spot.plain
        return game.pay(game.lines.index(line), coins) / coins if line in game.lines else None

    return [(line, pay(first, line), pay(second, line)) for line in lines]


def compare(first: Spot, second: Spot) -> Comparison:
    """Raises InputError unless the games have the same deck and wild cards.

    A feature's strategy is that of the spot's state, or of each state where both games have the
    same ones.
    """
    returns = optimal_return(first), optimal_return(second)
    wide_first, wide_second = _on_the_same_deals(first, second)
    same_states = _states(first) == _states(second)
    stages = wide_first.feature.stages(wide_first)

    def strategy_at(state: Spot) -> Spot:
        return stages[min(state.feature.stage(state), max(stages))] if same_states else wide_first

    found: list[Difference] = []
    for band in bands_of(second):
        spot = band.spot._replace(game=wide_second.game)
        crossed, differences = _crossed(strategy_at(spot), spot, band)
        found += differences
    if second.feature.stage(second):
        holds_of = cache(best_holds)
        crossed = followed_return(wide_second, lambda state: holds_of(strategy_at(state)))
        # The exact loss is shared among the differences as it falls in the bands' own states.
        scale = float(returns[1] - crossed) / (sum(each.loss for each in found) or 1)
    else:
        luck = returns[1] / (mean_best(spot) or 1)  # It multiplies every hold's value alike.
        crossed, scale = crossed * luck, float(luck)
    found = [replace(each, loss=each.loss * scale) for each in found]
    is_one_state = first.feature.stage(first) and not same_states
    return Comparison(
        first_return=returns[0],
        second_return=returns[1],
        crossed_return=crossed,
        differing_deals=round(sum(x.deals * x.band.share for x in found if not x.is_tie)),
        all_deals=deal_values(spot).deals.total,
        differences=tuple(sorted(found, key=lambda difference: -difference.loss)),
        state=first.feature.describe(first) if is_one_state else "",
    )


def _on_the_same_deals(first: Spot, second: Spot) -> tuple[Spot, Spot]:
    """Each is given the other's royals by suit or order, at a pay of nothing."""
    if first.deck != second.deck:
        raise InputError(
            f"{quoted(first.game.name)} has {first.deck.describe()} and {quoted(second.game.name)} "
            f"has {second.deck.describe()}. Only games with the same deck and wild cards compare."
        )

    def widened(game: Paytable, other: Paytable) -> Paytable:
        lacking = other.special_royals - game.special_royals
        lines = tuple(line for line in other.lines if line.kind in lacking)
        pays = (per_coin(0, game.columns),) * len(lines)
        return replace(game, lines=game.lines + lines, pays=game.pays + pays)

    one, other = widened(first.game, second.game), widened(second.game, first.game)
    return first._replace(game=one), second._replace(game=other)


def _states(spot: Spot) -> tuple[str, int]:
    return spot.feature.key, spot.feature.stage(spot.opening)


def _crossed(first: Spot, second: Spot, band: Band) -> tuple[Fraction, list[Difference]]:
    """In one state: what the first's strategy earns in the second, and the deals where it loses."""
    first_best, values = deal_values(first).best(), deal_values(second)
    shares_a_hold = np.asarray((first_best & values.best()).any(axis=1))
    # A deal is listed once for each hold that the first strategy may pick in it.
    deals, holds = np.nonzero(steadiest(first, first_best))
    ties, earned = np.bincount(deals)[deals], values.of(holds, deals)
    # Each deal's value is the mean over its tied holds: sum those with as many ties together.
    means = (values.mean(earned[ties == n], deals[ties == n]) / n for n in np.unique(ties).tolist())

    best = best_holds(second)
    shortfalls = values.of(best)[deals] - earned
    lost = np.bincount(deals, shortfalls / ties)
    worst_first = np.argsort(-shortfalls, kind="stable")[: np.count_nonzero(shortfalls)]
    losing, firsts = np.unique(deals[worst_first], return_index=True)
    old, gaps = holds[worst_first[firsts]], shortfalls[worst_first[firsts]]
    new, lost, weights = best[losing], lost[losing], values.deals.weights[losing]

    kinds = kinds_among(second.game, losing * len(HOLDS) + np.array([old, new]))
    keys = *kinds.numbers.tolist(), shares_a_hold[losing].tolist()
    groups: dict[tuple[int, int, bool], list[int]] = defaultdict(list)
    for at, key in enumerate(zip(*keys, strict=True)):
        groups[key].append(at)
    found = []
    for (first_kind, second_kind, is_tie), members in groups.items():
        worst = members[int(lost[members].argmax())]
        loss = float(lost[members] @ weights[members]) / (values.unit * values.deals.total)
        found.append(
            Difference(
                first_kind=kinds.names[first_kind].text,
                second_kind=kinds.names[second_kind].text,
                is_tie=is_tie,
                band=band,
                deals=int(weights[members].sum()),
                loss=loss * band.weight,
                example=tuple(values.deals.cards[losing[worst]].tolist()),
                first_hold=int(old[worst]),
                second_hold=int(new[worst]),
                example_loss_bets=Fraction(int(gaps[worst]), values.unit),
            )
        )
    return sum(means, Fraction()), found
