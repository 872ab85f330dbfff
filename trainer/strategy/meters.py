"""Where the strategy changes as meters rise, and what it costs to ignore that."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, floor

from trainer.rules.cards import Hand, Hold
from trainer.rules.meters import StrategyChange, with_jackpots
from trainer.rules.spot import Spot
from trainer.solver.game import occurrences
from trainer.solver.hand import Solution
from trainer.solver.progressive import first_reaching
from trainer.strategy.compare import compare
from trainer.strategy.holds import titles_apart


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
    changes, today = [], with_jackpots(_typical(usual), jackpots)
    for line, horizon in horizons.items():
        pay = usual.game.pay(line, usual.coins)
        before, seen = with_jackpots(today, {line: pay}), set()
        for top, is_today in ((jackpots.get(line, pay), True), (horizon, False)):
            if top <= pay:
                continue
            after = with_jackpots(today, {line: top})
            compared = compare(before, after)
            # The whole game's loss is shared out as it falls in this one state.
            lost = float(compared.second_return - compared.crossed_return)
            here = sum(found.loss for found in compared.differences)
            for found in compared.differences:
                if (kinds := (found.first_kind, found.second_kind)) not in seen:
                    seen.add(kinds)
                    hand, holds = found.example, (found.first_hold, found.second_hold)
                    start = turning_point(hand, *holds, line, before, after)
                    old, new = titles_apart(hand, *holds, usual.game)
                    loss = lost * found.loss / here if is_today else None
                    changes.append(
                        StrategyChange(line, start, hand, today.state, *holds, old, new, loss)
                    )
    return sorted(changes, key=lambda change: (-(change.loss or 0), change.line, change.jackpot))


def _typical(spot: Spot) -> Spot:
    """The stage at which the average coin is won."""
    weights = {each: deals * float(each.multiplier) for each, deals in occurrences(spot).items()}
    total = sum(spot.feature.stage(each) * weight for each, weight in weights.items())
    return spot.feature.stages(spot)[round(total / sum(weights.values()))]


def turning_point(hand: Hand, old: Hold, new: Hold, line: int, before: Spot, after: Spot) -> int:
    """The least whole jackpot at which `new` has caught up with `old`, as it has by `after`."""
    low, high = (spot.game.pay(line, spot.coins) for spot in (before, after))

    def solved(jackpot: Fraction | int) -> Fraction:
        solution = Solution(hand, with_jackpots(before, {line: Fraction(jackpot)}))
        return solution[new].ev - solution[old].ev

    if before.feature.carries:
        # Each try would solve the whole game, and the lead is all but straight.
        first, last = solved(low), solved(high)
        share = -first / (last - first) if first < 0 < last else int(first < 0)
        return ceil(low + (high - low) * share)
    return first_reaching(solved, floor(low), ceil(high)) or ceil(low)
