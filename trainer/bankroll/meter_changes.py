"""Where the strategy changes as meters rise, and what it costs to ignore that."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor

from trainer.bankroll.progressive import first_reaching
from trainer.rules.cards import Hand, Hold
from trainer.rules.meters import StrategyChange, with_jackpots
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.compare import Difference, compare
from trainer.strategy.holds import titles_apart

#: Of the changes in force, and of each meter's to come, only the costliest are listed.
MOST_LISTED = 100


def usual_loss(usual: Spot, jackpots: Mapping[int, Fraction]) -> Fraction:
    """The return given up by playing for the glass, and not for the meters."""
    found = compare(usual, with_jackpots(usual, jackpots))
    return found.second_return - found.crossed_return


def strategy_changes(
    usual: Spot, jackpots: Mapping[int, Fraction], horizons: Mapping[int, Fraction]
) -> list[StrategyChange]:
    """What the meters have changed, costliest first; then what each will, up to its horizon.

    A change is put down to one meter, and starts where it would with the others as they stand.
    """
    today = with_jackpots(usual, jackpots)
    pays = {line: usual.game.pay(line, usual.coins) for line in {*jackpots, *horizons}}
    #: For each meter that has risen, the game without it.
    without = {n: with_jackpots(today, {n: pays[n]}) for n in jackpots if jackpots[n] > pays[n]}
    changes: dict[tuple[object, ...], StrategyChange] = {}

    def listed(found: Difference, line: int, before: Spot, after: Spot) -> tuple[object, ...]:
        hand, holds, state = (
            found.example,
            (found.first_hold, found.second_hold),
            found.band.spot.state,
        )
        start = turning_point(
            hand, *holds, line, *(s._replace(state=state) for s in (before, after))
        )
        key = line, start, state, found.first_kind, found.second_kind
        titles = titles_apart(hand, *holds, usual.game)
        changes.setdefault(key, StrategyChange(line, start, hand, state, *holds, *titles))
        return key

    for found in _costliest(usual, today) if without else ():
        choice, state = (found.example, found.first_hold, found.second_hold), found.band.spot.state
        leads = {n: _lead(*choice, spot._replace(state=state)) for n, spot in without.items()}
        line = min(leads, key=leads.__getitem__)
        key = listed(found, line, without[line], today)
        changes[key] = changes[key]._replace(loss=(changes[key].loss or 0) + found.loss)
    for line, horizon in horizons.items():
        now = max(pays[line], jackpots.get(line, pays[line]))
        before, after = (with_jackpots(today, {line: end}) for end in (now, horizon))
        for found in _costliest(before, after) if horizon > now else ():
            listed(found, line, before, after)
    return sorted(changes.values(), key=lambda each: (-(each.loss or 0), each.line, each.jackpot))


def _costliest(before: Spot, after: Spot) -> tuple[Difference, ...]:
    return compare(before, after, finely=True).differences[:MOST_LISTED]


def _lead(hand: Hand, old: Hold, new: Hold, spot: Spot) -> Fraction:
    solution = Solution(hand, spot)
    return solution[new].ev - solution[old].ev


def turning_point(hand: Hand, old: Hold, new: Hold, line: int, before: Spot, after: Spot) -> int:
    """The least whole jackpot at which `new` has caught up with `old`, as it has by `after`."""
    low, high = (spot.game.pay(line, spot.coins) for spot in (before, after))

    def lead_at(jackpot: int) -> Fraction:
        return _lead(hand, old, new, with_jackpots(before, {line: Fraction(jackpot)}))

    # The lead is a straight line until the meter passes another pay. Where state is carried it is
    # all but straight, and each try would solve the whole game.
    passes = before.game.precedence(before.coins) != after.game.precedence(after.coins)
    if passes and not before.feature.carries:
        return first_reaching(lead_at, floor(low), ceil(high)) or ceil(low)
    first, last = (_lead(hand, old, new, spot) for spot in (before, after))
    share = -first / (last - first) if first < 0 < last else int(first < 0)
    return ceil(low + (high - low) * share)
