"""Drills on leaks: fresh hands that pose the choice, among look-alikes that do not."""

import random
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from trainer.errors import InputError
from trainer.figures import counted
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.drill import (
    HANDS_PER_SUBJECT,
    Drill,
    Source,
    Topic,
    leak_subject,
    new_run,
)
from trainer.practice.drills.states import in_every_state
from trainer.practice.drills.survey import DealLosses, survey_of
from trainer.practice.leaks import Choice
from trainer.practice.questions import Question
from trainer.rules.cards import Hand
from trainer.rules.spot import Spot
from trainer.solver.jit import Ints

LOOK_ALIKE_SHARE = 0.4
#: Look-alikes are sought within one card of this many of the deals that pose the choice.
_SEEDS = 150
_NEAREST_SHARE = 0.15


def leak_drill(
    spot: Spot,
    choices: Sequence[Choice],
    length: int,
    rng: random.Random,
    seen: Iterable[bytes] = (),
    title: str = "",
) -> Drill:
    """A drill on as many of `choices` as fit, from the first. `seen` is never dealt."""
    seen = list(seen)
    questions = in_every_state(
        spot, lambda at, rng: list(_drill(at, choices, length, rng, seen).questions), rng
    )
    return Drill(title or choices[0].question, questions)


def _drill(
    spot: Spot, choices: Sequence[Choice], length: int, rng: random.Random, seen: list[bytes]
) -> Drill:
    survey, dealer, run = survey_of(spot), Dealer(spot.game, rng, seen), new_run(rng)
    places = min(len(choices), max(1, length // HANDS_PER_SUBJECT))
    questions: list[Question] = []
    for choice in choices:
        if not places:
            break
        count = -((len(questions) - length) // places)
        hands = _hands(survey, dealer, choice, count, rng)
        topic = Topic(Source.LEAK, leak_subject(choice), run).text
        questions += [Question(spot, deal, topic, lesson) for deal, lesson in hands]
        places -= bool(hands)
    if not questions:
        raise InputError(
            "You have already been dealt every hand that poses this choice, and a drill never "
            "repeats one. Mute the leak if you know it now."
        )
    rng.shuffle(questions)
    note = ""
    if len(questions) < length:
        note = f"Only {counted(len(questions), 'fresh hand')} could be found for this drill."
    title = choices[0].question if len(choices) == 1 else "Your leaks, mixed"
    return Drill(title, questions, note=note)


def _hands(
    survey: DealLosses, dealer: Dealer, choice: Choice, count: int, rng: random.Random
) -> list[tuple[Hand, str]]:
    posing = survey.posing(choice)
    wanted = count - round(count * LOOK_ALIKE_SHARE)
    posed = dealer.fresh(posing, wanted)
    if not posed:
        return []
    # Short of fresh hands, the drill shrinks and keeps its proportions.
    others = -(-(count - wanted) * len(posed) // wanted)
    alike: list[tuple[int, Hand]] = []
    for pool in _look_alikes(survey, choice, posing, rng):
        alike += dealer.fresh(pool, others - len(alike))
        if len(alike) == others:
            break
    lesson = f"Your leak: {choice.title[0].lower()}{choice.title[1:]}."
    return [(hand, lesson) for _, hand in posed] + [
        (hand, "A look-alike: it is close to your leak, but the answer is different.")
        for _, hand in alike
    ]


def _look_alikes(
    survey: DealLosses, choice: Choice, posing: Ints, rng: random.Random
) -> Iterator[Ints]:
    """Deals with another answer, the most alike first."""
    other_answer = np.ones(len(survey.losses), dtype=np.bool_)
    other_answer[survey.where_right(choice.best)] = False
    favoured = survey.where_right(choice.chosen)
    favoured = favoured[other_answer[favoured]]
    yield favoured[survey.tempting(favoured, choice.best)]

    near = survey.one_card_from(posing[rng.sample(range(len(posing)), min(len(posing), _SEEDS))])
    near = near[other_answer[near]]
    yield near[np.isin(near, favoured)]
    yield favoured

    # Of the neighbours, those in which the usual answer is still there, and is nearly right, teach
    # most: the rest are mostly made hands that play themselves.
    alike = near[survey.tempting(near, choice.chosen) & survey.tempting(near, choice.best)]
    losses = survey.loss_of(alike, choice.best)
    if len(alike):
        yield alike[losses <= np.quantile(losses, _NEAREST_SHARE, method="lower")]
    yield alike
    yield near
    yield np.flatnonzero(other_answer)
