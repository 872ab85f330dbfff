"""What would change the answer: another discard."""

from dataclasses import dataclass

from trainer.rules.cards import (
    JOKER,
    SUIT_WORDS,
    Card,
    Hand,
    Hold,
    card_label,
    held_cards,
    rank_mask,
    rank_of,
    suit_of,
)
from trainer.solver.hand import Solution
from trainer.strategy.charts.forms import reach
from trainer.strategy.holds import lowest_paying_pair, rank_word, titles_apart


@dataclass(frozen=True, slots=True)
class CardFlip:
    """A deal much like this one, in which another hold is best."""

    deal: Hand
    hold: Hold
    sentence: str


def discard_flip(solution: Solution, best: Hold, other: Hold) -> CardFlip | None:
    """The nearest hand in which `other` wins, or failing that another hold of the same cards."""
    deal, game = solution.deal, solution.game
    found = []
    for place, card in enumerate(deal):
        if best >> place & 1 or game.deck.is_wild(card):
            continue
        for new in range(JOKER):
            if new in deal or game.deck.is_wild(new):
                continue
            changed = (*deal[:place], new, *deal[place + 1 :])
            answer = Solution(changed, solution.spot)
            winners = [hold.mask for hold in answer.best]
            hold = other if other in winners else winners[0]
            if best in winners or hold >> place & 1 or solution[hold].ev == solution[best].ev:
                continue
            # A card that hurts the other hold is the real reason; then the smallest change.
            idle = not _harm(card, held_cards(deal, hold), solution)
            steps = abs(rank_of(new) - rank_of(card))
            distance = (bool(steps) + (suit_of(new) != suit_of(card)), steps)
            found.append(((hold != other, idle, distance, card, new), changed, hold))
    if not found:
        return None
    (*_, card, new), changed, hold = min(found)
    return CardFlip(changed, hold, _flip_sentence(solution, best, hold, card, new))


def _harm(card: Card, held: Hand, solution: Solution) -> str:
    """How throwing a card away hurts a hold; empty if in no usual way."""
    naturals = [other for other in held if not solution.game.deck.is_wild(other)]
    ranks, lowest = rank_mask(map(rank_of, naturals)), lowest_paying_pair(solution.game)
    flush = {suit_of(other) for other in naturals} == {suit_of(card)}
    straight = bool(ranks and reach(ranks) >> rank_of(card) & 1)
    if flush or straight:
        return " ".join(["a", *["straight"] * straight, *["flush"] * flush, "penalty card"])
    if ranks >> rank_of(card) & 1:
        return "one match fewer to draw"
    return "one high card fewer to draw" if lowest is not None and rank_of(card) >= lowest else ""


def _flip_sentence(solution: Solution, best: Hold, hold: Hold, card: Card, new: Card) -> str:
    deal = solution.deal
    ours, theirs = titles_apart(deal, best, hold, solution.game)
    if rank_of(new) == rank_of(card):
        into = f"a {SUIT_WORDS[suit_of(new)][:-1]}"
    else:
        into = f"the {card_label(new)}"
    rank = rank_word(rank_of(card))
    alone = [rank_of(other) for other in deal].count(rank_of(card)) == 1
    change = f"Make the {rank if alone else card_label(card)} {into} and “{theirs}” is best"
    if harm := _harm(card, held_cards(deal, hold), solution):
        return f"The {card_label(card)} decides it: it is {harm} for “{theirs}”. {change}."
    harm = _harm(new, held_cards(deal, best), solution)
    reason = f": the {card_label(new)} is {harm} for “{ours}”" if harm else ""
    return f"The {card_label(card)} decides it. {change}{reason}."
