"""Where the strategy changes as meters rise, and what it costs to ignore that."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor

from trainer.rules.cards import Hand, Hold
from trainer.rules.meters import StrategyChange, with_jackpots
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.solver.progressive import first_reaching
from trainer.strategy.compare import Difference, compare
from trainer.strategy.holds import titles_apart

#: Of a meter's changes in force, and again of those to come, only the costliest are listed.
MOST_LISTED = 100


def usual_loss(usual: Spot, jackpots: Mapping[int, Fraction]) -> Fraction:
    """The return given up by playing for the glass, and not for the meters."""
    found = compare(usual, with_jackpots(usual, jackpots))
    return found.second_return - found.crossed_return


def strategy_changes(
    usual: Spot, jackpots: Mapping[int, Fraction], horizons: Mapping[int, Fraction]
) -> list[StrategyChange]:
    """What each meter changes on its way up to its horizon, with the others as they stand.

    Those that are in force come first, the costliest at the top; then the rest, as they will come.
    """
    changes: dict[tuple[object, ...], StrategyChange] = {}
    today = with_jackpots(usual, jackpots)
    for line, horizon in horizons.items():
        pay = usual.game.pay(line, usual.coins)
        now = jackpots.get(line, pay)
        for low, high, is_today in ((pay, now, True), (max(pay, now), horizon, False)):
            if high <= low:
                continue
            before, after = (with_jackpots(today, {line: end}) for end in (low, high))
            for found in compare(before, after, finely=True).differences[:MOST_LISTED]:
                change = _change(found, line, before, after)
                key = line, change.jackpot, change.state, found.first_kind, found.second_kind
                known = changes.setdefault(key, change)
                if is_today:
                    changes[key] = known._replace(loss=(known.loss or 0) + found.loss)
    return sorted(changes.values(), key=lambda each: (-(each.loss or 0), each.line, each.jackpot))


def _change(found: Difference, line: int, before: Spot, after: Spot) -> StrategyChange:
    hand, holds, state = found.example, (found.first_hold, found.second_hold), found.band.spot.state
    start = turning_point(hand, *holds, line, *(s._replace(state=state) for s in (before, after)))
    return StrategyChange(
        line, start, hand, state, *holds, *titles_apart(hand, *holds, before.game)
    )


def turning_point(hand: Hand, old: Hold, new: Hold, line: int, before: Spot, after: Spot) -> int:
    """The least whole jackpot at which `new` has caught up with `old`, as it has by `after`."""
    low, high = (spot.game.pay(line, spot.coins) for spot in (before, after))

    def lead(spot: Spot) -> Fraction:
        solution = Solution(hand, spot)
        return solution[new].ev - solution[old].ev

    def lead_at(jackpot: int) -> Fraction:
        return lead(with_jackpots(before, {line: Fraction(jackpot)}))

    # The lead is a straight line until the meter passes another pay. Where state is carried it is
    # all but straight, and each try would solve the whole game.
    passes = before.game.precedence(before.coins) != after.game.precedence(after.coins)
    if passes and not before.feature.carries:
        return first_reaching(lead_at, floor(low), ceil(high)) or ceil(low)
    first, last = lead(before), lead(after)
    share = -first / (last - first) if first < 0 < last else int(first < 0)
    return ceil(low + (high - low) * share)
