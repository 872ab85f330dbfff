"""What else would change the answer: the feature's state, or the order or suits of the cards."""

from itertools import combinations, groupby, permutations

from trainer.rules.cards import HAND_SIZE, JOKER, SUIT_WORDS, Hand, Hold, suit_of
from trainer.solver.hand import Solution
from trainer.strategy.explain_flips import CardFlip
from trainer.strategy.holds import name_hold, royals_in_reach, titles_apart


def stage_flip(solution: Solution, best: Hold, other: Hold) -> str:
    """The nearest sum or level at which the answer flips, and what is best at each."""
    deal, spot = solution.deal, solution.spot
    noun, now = spot.feature.stage_name, spot.feature.stage(spot)
    winners = {
        stage: _winner(Solution(deal, state), best, other)
        for stage, state in spot.feature.stages(spot).items()
    }

    def title(hold: Hold) -> str:
        return f"“{titles_apart(deal, hold, other if hold == best else best, spot.game)[0]}”"

    ordinary = _winner(Solution(deal, spot.plain), best, other)
    usual = f" Ordinary strategy holds {title(ordinary)}." if ordinary != best else ""
    if not (flips := [stage for stage, hold in winners.items() if hold != best]):
        return f"{title(best)} is best at every {noun}.{usual}"
    runs: list[str] = []
    for hold, run in groupby(winners, winners.__getitem__):
        low, *rest = run
        span = (
            f"{noun}s {low} {'to' if rest[1:] else 'and'} {rest[-1]}" if rest else f"{noun} {low}"
        )
        runs.append(f"{title(hold)} {'at' if runs else 'is best at'} {span}")
    nearest = min(flips, key=lambda stage: abs(stage - now))
    return f"The answer flips at {noun} {nearest}. {'; '.join(runs)}.{usual}"


def _winner(solution: Solution, *favored: Hold) -> Hold:
    tied = [hold.mask for hold in solution.best]
    return next(hold for hold in (*favored, tied[0]) if hold in tied)


def royal_flip(solution: Solution, best: Hold, other: Hold) -> CardFlip | None:
    """The same cards in the nearest order, or with two suits swapped, that are played otherwise."""
    deal, game = solution.deal, solution.spot.game
    royals = game.special_royals
    stay = tuple(range(HAND_SIZE))
    changes: list[tuple[Hand, tuple[int, ...], tuple[int, ...]]] = []
    if any(royal.is_ordered for royal in royals):
        orders = sorted(permutations(stay), key=lambda order: sum(map(int.__ne__, order, stay)))
        changes += [(tuple(deal[place] for place in order), order, ()) for order in orders]
    if not all(royal.is_ordered for royal in royals):
        changes += [(_swapped(deal, *pair), stay, pair) for pair in combinations(range(4), 2)]
    for changed, order, suits in changes:
        ours, theirs = (
            sum((h >> old & 1) << new for new, old in enumerate(order)) for h in (best, other)
        )
        if (hold := _winner(Solution(changed, solution.spot), ours, theirs)) == ours:
            continue
        title = name_hold(changed, hold, game).title
        if not suits:
            how = "in position" if royals_in_reach(changed, hold, royals) else "out of position"
            sentence = f"Position decides it: with the same cards {how}, “{title}” is best."
        else:
            swap = " and ".join(SUIT_WORDS[suit] for suit in suits)
            sentence = f"The suit decides it: swap {swap}, and “{title}” is best."
        return CardFlip(changed, hold, sentence)
    return None


def _swapped(deal: Hand, one: int, other: int) -> Hand:
    swaps = (card < JOKER and suit_of(card) in (one, other) for card in deal)
    return tuple(card ^ (one ^ other) * swap for card, swap in zip(deal, swaps, strict=True))
