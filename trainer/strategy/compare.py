"""Two games with the same cards: where their strategies part, and what the wrong one costs."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

import numpy as np
from numpy.typing import NDArray

from trainer.errors import InputError, quoted
from trainer.rules.cards import Hand, Hold
from trainer.rules.lines import Line
from trainer.rules.paytable import Paytable, per_coin
from trainer.rules.spot import Spot
from trainer.solver.game import (
    DealValues,
    best_holds,
    deal_values,
    followed_return,
    mean_best,
    optimal_return,
    steadiest,
)
from trainer.solver.jit import Bytes, Flags, Ints
from trainer.strategy.kinds import hold_kinds


@dataclass(frozen=True, slots=True)
class Difference:
    """The deals on which the first game makes one kind of hold and the second another."""

    first_kind: str
    second_kind: str
    deals: int
    #: The return that these deals lose in the second game, as a fraction of the bet.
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
    #: How many deals have no best hold in common, and how many deals there are.
    differing_deals: int
    all_deals: int
    #: The costliest first.
    differences: tuple[Difference, ...]
    #: The state that the deals and their differences are for; empty if no state changes a hold.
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


def differing_deals(first: Spot, second: Spot) -> Ints:
    """The deals with no best hold in common, in `deals_of` the deck and both games' royals."""
    return _differing(*(_best(deal_values(spot)) for spot in _on_the_same_deals(first, second)))


def compare(first: Spot, second: Spot) -> Comparison:
    """Raises InputError unless the games have the same deck and wild cards.

    The return is that of the whole second game. A feature's strategy is that of the spot's state,
    or of each state where both games have the same ones.
    """
    returns = optimal_return(first), optimal_return(second)
    first, second = _on_the_same_deals(first, second)
    first_best = _best(deal_values(first))
    values = deal_values(second)
    played = steadiest(first, first_best)
    ties = played.sum(axis=1)
    earned = values.values.sum(axis=1, where=played, dtype=np.float64)
    # Each deal's value is the mean over its tied holds: sum those with as many ties together.
    crossed = sum(
        (
            values.mean(np.where((ties == count) & played[:, hold], values.values[:, hold], 0))
            / count
            for count in np.unique(ties).tolist()
            for hold in np.flatnonzero(played[ties == count].any(axis=0)).tolist()
        ),
        Fraction(),
    )
    if second.feature.stage(second):
        crossed = followed_return(second, _strategy(first, second))
    elif crossed:  # Luck multiplies every hold's value alike.
        crossed *= returns[1] / mean_best(second)
    staged = [spot for spot in (second, first) if spot.feature.stage(spot)]
    differing = _differing(first_best, _best(values))
    return Comparison(
        first_return=returns[0],
        second_return=returns[1],
        crossed_return=crossed,
        differing_deals=int(values.deals.weights[differing].sum()),
        all_deals=values.deals.total,
        differences=_grouped(second, values, differing, played, earned / ties),
        state=staged[0].feature.describe(staged[0]) if staged else "",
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


def _strategy(first: Spot, second: Spot) -> Callable[[Spot], Bytes]:
    stages, holds_of = first.feature.stages(first), cache(best_holds)
    if (first.feature.key, min(stages)) != (
        second.feature.key,
        second.feature.stage(second.opening),
    ):
        return lambda _state: holds_of(first)
    return lambda state: holds_of(stages[min(state.feature.stage(state), max(stages))])


def _best(values: DealValues) -> Flags:
    best: Flags = values.values == values.values.max(axis=1, keepdims=True)
    return best


def _differing(first_best: Flags, second_best: Flags) -> Ints:
    return np.flatnonzero(~(first_best & second_best).any(axis=1))


def _grouped(
    second: Spot,
    values: DealValues,
    differing: Ints,
    played: Flags,
    earned: NDArray[np.float64],
) -> tuple[Difference, ...]:
    if not len(differing):
        return ()
    kinds, deals = hold_kinds(second.game), values.deals
    old, new = played[differing].argmax(axis=1), best_holds(second)[differing]
    top = values.values[differing, new]
    lost = top - earned[differing]
    groups: dict[tuple[int, int], list[int]] = defaultdict(list)
    pairs = zip(
        kinds.numbers[differing, old].tolist(), kinds.numbers[differing, new].tolist(), strict=True
    )
    for at, pair in enumerate(pairs):
        groups[pair].append(at)
    found = []
    for (first_kind, second_kind), members in groups.items():
        worst = members[int(lost[members].argmax())]
        deal, weights = differing[worst], deals.weights[differing[members]]
        found.append(
            Difference(
                first_kind=kinds.names[first_kind],
                second_kind=kinds.names[second_kind],
                deals=int(weights.sum()),
                loss=float(lost[members] @ weights) / (values.unit * deals.total),
                example=tuple(deals.cards[deal].tolist()),
                first_hold=int(old[worst]),
                second_hold=int(new[worst]),
                example_loss_bets=Fraction(
                    int(top[worst] - values.values[deal, old[worst]]), values.unit
                ),
            )
        )
    return tuple(sorted(found, key=lambda difference: -difference.loss))
