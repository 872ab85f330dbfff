"""A drill of the changes to a chart, among look-alikes in which the old play still holds."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trainer.errors import InputError
from trainer.practice.drills.chart import LOOK_ALIKE_SHARE, ChartHands
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.topic import HANDS_PER_SUBJECT, Source, Topic, new_run
from trainer.practice.questions import Question, QuestionList, RunPlan
from trainer.rules.spot import Spot
from trainer.strategy.charts.rules import Chart


class ChangeToDrill(NamedTuple):
    """One change to one chart."""

    text: str
    #: The key of the line that it adds or moves.
    key: str
    #: A state of the game in which it applies.
    spot: Spot
    before: Chart
    after: Chart
    #: For a meter's change, the game with the meter too low for it.
    too_low: Spot | None = None


def changes_drill(
    title: str,
    changes: Sequence[ChangeToDrill],
    length: int,
    rng: random.Random,
    note: str = "",
    also: Sequence[Question] = (),
) -> RunPlan:
    """Every change gets its share of the hands, so the drill may be longer than `length`.

    The questions in `also` are mixed in besides.
    """
    length, run = max(length, HANDS_PER_SUBJECT * len(changes)), new_run(rng)
    questions = list(also)
    for place, change in enumerate(changes):
        # A meter's change is no line of the player's chart, so it is not counted as a lesson.
        topic = Topic(Source.CHANGES if change.too_low else Source.CHART, change.key, run).text
        dealt = _questions(change, len(range(place, length, len(changes))), rng)
        questions += [replace(question, topic=topic) for question in dealt]
    if not questions:
        raise InputError("There are no changes to drill: your chart's play is still right.")
    rng.shuffle(questions)
    return RunPlan(title, QuestionList(questions), len(questions), note=note, against_chart=False)


def _questions(change: ChangeToDrill, count: int, rng: random.Random) -> list[Question]:
    hands, dealer = (
        ChartHands(change.after, change.spot, change.before),
        Dealer(change.spot.game, rng),
    )
    if not len(changed := hands.changed_deals()):
        return []
    wanted, alike = round(count * LOOK_ALIKE_SHARE), list[Question]()
    if change.too_low:
        # Half of a meter's look-alikes are the very same hands, with the meter lower.
        early = ChartHands(change.before, change.too_low)
        lesson = f"The meter is too low for this change, so the old play holds. {change.text}."
        same = dealer.exactly(np.intersect1d(changed, early.perfect_deals), (wanted + 1) // 2)
        alike += [Question(change.too_low, hand, lesson=lesson) for _, hand in same]
    lesson = f"A look-alike: the old play holds, and this change does not apply. {change.text}."
    near = dealer.exactly(hands.look_alikes(changed, rng), wanted - len(alike))
    alike += [Question(change.spot, hand, lesson=lesson) for _, hand in near]
    posed = dealer.exactly(changed, count - len(alike))
    lesson = f"The play has changed here. {change.text}."
    return [*(Question(change.spot, hand, lesson=lesson) for _, hand in posed), *alike]
