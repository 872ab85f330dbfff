"""Drills on habits: hands like those that were missed, among look-alikes with another answer."""

import random
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from trainer.errors import InputError
from trainer.practice.drills.deal_losses import DealLosses, deal_losses
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.states import in_every_state
from trainer.practice.drills.topic import HANDS_PER_SUBJECT, Source, Topic, new_run
from trainer.practice.level.answers import bets_per_wager
from trainer.practice.level.choice import Choice
from trainer.practice.level.result import Habit
from trainer.practice.questions import Question
from trainer.rules.spot import Spot
from trainer.solver.jit import Ints

LOOK_ALIKE_SHARE = 0.4
#: A hand is like those that were missed if the miss would cost at most this many times as much.
_COSTLIER = 1.5
#: Look-alikes are sought within one card of this many of the deals that pose the choice.
_SEEDS = 150
_NEAREST_SHARE = 0.15


def habit_questions(
    spot: Spot,
    habits: Sequence[Habit],
    length: int,
    rng: random.Random,
    seen: Collection[bytes] = (),
) -> list[Question]:
    """On as many of the habits as fit, from the first. Hands in `seen` are dealt last of all."""
    return in_every_state(spot, lambda at, rng: _questions(at, habits, length, rng, seen), rng)


def _questions(
    spot: Spot, habits: Sequence[Habit], length: int, rng: random.Random, seen: Collection[bytes]
) -> list[Question]:
    every_deal, dealer, run = deal_losses(spot), Dealer(spot.game, rng, seen), new_run(rng)
    # Every habit's commonest choice has a place before any habit's second.
    subjects = sorted(
        (
            (rank, habit, choice)
            for habit in habits
            for rank, choice in enumerate(habit.choices[:3])
        ),
        key=lambda subject: subject[0],
    )
    posed = [
        (habit, choice, deals)
        for _, habit, choice in subjects
        if len(deals := _like_the_misses(every_deal, spot, habit, choice))
    ][: max(1, length // HANDS_PER_SUBJECT)]
    if not posed:
        raise InputError("At these pays no hand poses this choice, so there is nothing to drill.")
    questions: list[Question] = []
    for place, (habit, choice, deals) in enumerate(posed):
        count = (length + len(posed) - 1 - place) // len(posed)
        topic, wanted = (
            Topic(Source.HABIT, choice.subject, run).text,
            round(count * LOOK_ALIKE_SHARE),
        )
        noun = "habit" if habit.misses > 1 else "mistake"
        lesson = f"Your {noun}: {habit.text[0].lower()}{habit.text[1:]}."
        hands = [(hand, lesson) for _, hand in dealer.exactly(deals, count - wanted)]
        lesson = f"A look-alike: it is close to your {noun}, but the answer is different."
        for alike in _look_alikes(every_deal, choice, deals, rng):
            hands += [(hand, lesson) for _, hand in dealer.fresh(alike, count - len(hands))]
            if len(hands) == count:
                break
        questions += [Question(spot, hand, topic, words) for hand, words in hands]
    rng.shuffle(questions)
    return questions


def _like_the_misses(every_deal: DealLosses, spot: Spot, habit: Habit, choice: Choice) -> Ints:
    deals = every_deal.posing(*choice)
    losses = every_deal.loss_of(deals, choice.chosen) / (every_deal.unit * bets_per_wager(spot))
    is_alike = losses <= _COSTLIER * habit.worst_miss_bets
    return deals[is_alike] if is_alike.any() else deals


def _look_alikes(
    every_deal: DealLosses, choice: Choice, posing: Ints, rng: random.Random
) -> Iterator[Ints]:
    """Deals with another answer, the most alike first."""
    other_answer = np.ones(len(every_deal.losses), dtype=np.bool_)
    other_answer[every_deal.where_right(choice.best)] = False
    favored = every_deal.where_right(choice.chosen)
    favored = favored[other_answer[favored]]
    yield favored[every_deal.tempting(favored, choice.best)]

    near = every_deal.one_card_from(
        posing[rng.sample(range(len(posing)), min(len(posing), _SEEDS))]
    )
    near = near[other_answer[near]]
    yield near[np.isin(near, favored)]
    yield favored

    # Of the neighbors, those in which the usual answer is still there, and is nearly right, teach
    # most: the rest are mostly made hands that play themselves.
    alike = near[every_deal.tempting(near, choice.chosen) & every_deal.tempting(near, choice.best)]
    losses = every_deal.loss_of(alike, choice.best)
    if len(alike):
        yield alike[losses <= np.quantile(losses, _NEAREST_SHARE, method="lower")]
    yield alike
    yield near
    yield np.flatnonzero(other_answer)
