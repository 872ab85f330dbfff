"""What would change the answer: another discard, or another pay."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from trainer.rules.cards import (
    HOLDS,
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
from trainer.rules.paytable import MAX_PAY_PER_COIN, per_coin
from trainer.solver.hand import Solution
from trainer.solver.valuation import pays_of
from trainer.strategy.charts.forms import reach
from trainer.strategy.holds import lowest_paying_pair, rank_word, titles_apart


@dataclass(frozen=True, slots=True)
class CardFlip:
    """A deal much like this one, in which another hold is best."""

    deal: Hand
    hold: Hold
    sentence: str


@dataclass(frozen=True, slots=True)
class PayFlip:
    """The pay per coin of one line at which the two holds tie."""

    line: str
    pay: Fraction
    now: Fraction
    #: Whether a third hold beats both at that pay.
    overtaken: bool

    @property
    def factor(self) -> Fraction:
        """How many times larger or smaller the pay must be, adding a coin so that 0 compares."""
        low, high = sorted((self.pay + 1, self.now + 1))
        return high / low

    @property
    def sentence(self) -> str:
        tie, now = (f"{float(p):,.2f}".rstrip("0").rstrip(".") for p in (self.pay, self.now))
        if tie == now:
            tie, now = f"{float(self.pay):,.5f}", f"{float(self.now):,.5f}"
        about = "" if (self.pay * 100).denominator == 1 else "about "
        third = ", though another hold is best by then" if self.overtaken else ""
        return f"They tie when {self.line} pays {about}{tie} per coin (now {now}){third}."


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


def pay_flips(solution: Solution, best: Hold, other: Hold) -> tuple[PayFlip, ...]:
    if solution[best].ev == solution[other].ev:
        return ()
    lines = range(len(solution.game.lines))
    flips = (flip for line in lines for flip in _ties(solution, line, best, other))
    return tuple(sorted(flips, key=lambda flip: flip.factor))


def _ties(solution: Solution, line: int, best: Hold, other: Hold) -> Iterator[PayFlip]:
    """The nearest tie below the present pay of a line, and the nearest above.

    A hand is paid on the best line that it meets, so a value bends where this pay passes another.
    Solving with the line at the bottom and at the top shows where its hands fall back to.
    """
    spot = solution.spot
    pays = list(pays_of(spot))
    now, pays[line] = pays[line], Fraction(0)

    def solved(pay: int) -> Solution:
        changed = (
            *spot.game.pays[:line],
            per_coin(pay, spot.game.columns),
            *spot.game.pays[line + 1 :],
        )
        return Solution(solution.deal, spot._replace(game=replace(spot.game, pays=changed)))

    bottom, top = solved(0), solved(MAX_PAY_PER_COIN)

    def value(hold: Hold, pay: Fraction) -> Fraction:
        without, beside = (list(s[hold].outcomes.values()) for s in (bottom, top))
        beside[line] = 0
        total = sum(
            stays * own + (all_ - stays) * max(own, pay)
            for own, all_, stays in zip(pays, without, beside, strict=True)
            if all_
        )
        return Fraction(total, solution[hold].draws)

    bends = sorted({*pays, now, Fraction(MAX_PAY_PER_COIN)})
    leads = {pay: value(best, pay) - value(other, pay) for pay in bends}
    at = bends.index(now)
    for outward in (bends[at::-1], bends[at:]):
        for near, far in pairwise(outward):
            if leads[far] <= 0:
                tie = near + (far - near) * leads[near] / (leads[near] - leads[far])
                level = value(best, tie)
                overtaken = any(value(hold, tie) > level for hold in HOLDS)
                yield PayFlip(spot.game.lines[line].title, tie, now, overtaken)
                break
