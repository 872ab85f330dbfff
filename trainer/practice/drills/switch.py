"""Switching games: only the deals that two games play differently."""

import random
from collections.abc import Iterator
from itertools import islice

from trainer.errors import InputError
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.drill import Drill, Source, Topic, new_run
from trainer.practice.drills.states import in_every_state
from trainer.practice.questions import Question
from trainer.rules.cards import HAND_SIZE, Hand
from trainer.rules.features.base import PLAIN
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.compare import differing_deals
from trainer.strategy.holds import name_hold

#: Games with different wild cards, or each with its own royals, are compared on random deals.
_TRIES = 20_000


def switch_drill(
    first: Spot, second: Spot, length: int, rng: random.Random, *, both: bool
) -> Drill:
    """Hands are played in the second game or, with `both`, half of them in each."""
    if second.feature == PLAIN:
        return in_every_state(first, lambda at, rng: _drill(at, second, length, rng, both), rng)
    return in_every_state(second, lambda at, rng: _drill(first, at, length, rng, both), rng)


def _drill(first: Spot, second: Spot, length: int, rng: random.Random, both: bool) -> Drill:
    game = max(first.game, second.game, key=lambda game: len(game.special_royals))
    if first.deck == second.deck and game.special_royals == (
        first.game.special_royals | second.game.special_royals
    ):
        deals = differing_deals(first, second)
        hands = [hand for _, hand in Dealer(game, rng).exactly(deals, length)]
    else:
        hands = list(islice(_sampled(first, second, rng), length))
    if not hands:
        raise InputError("These two games are played alike, so there is nothing to switch.")
    topic = Topic(Source.SWITCH, "", new_run(rng)).text
    questions = []
    for place, hand in enumerate(hands):
        spot, other = (first, second) if both and place % 2 else (second, first)
        there = name_hold(hand, Solution(hand, other).best[0].mask, other.game).title
        questions.append(Question(spot, hand, topic, f"In {_name(other)}: {there}."))
    rng.shuffle(questions)
    note = "The game changes from hand to hand: its name is above the glass." if both else ""
    return Drill("Switching games", questions, note=note)


def _name(spot: Spot) -> str:
    return ", ".join(filter(None, (spot.game.name, spot.feature.describe(spot))))


def _sampled(first: Spot, second: Spot, rng: random.Random) -> Iterator[Hand]:
    """With no classes of deal in common, hands are drawn from the cards that both have."""
    cards = range(min(first.deck.size, second.deck.size))
    for _ in range(_TRIES):
        hand = tuple(rng.sample(cards, HAND_SIZE))
        one, other = ({h.mask for h in Solution(hand, g).best} for g in (first, second))
        if not one & other:
            yield hand
