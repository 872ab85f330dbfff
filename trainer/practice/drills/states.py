"""A feature's states in a few groups, so that one table over all deals can stand for each group."""

import random
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from trainer.errors import InputError
from trainer.practice.drills.disguise import identity
from trainer.practice.questions import Question
from trainer.rules.spot import Spot
from trainer.solver.game import occurrences
from trainer.solver.hand import Solution

#: With more stages than this, neighbors are grouped, about as many deals to each group.
_MOST_GROUPS = 8
_TRIES = 5


class StateGroup(NamedTuple):
    #: The state that stands for them all.
    spot: Spot
    #: The deals played in each state, for each wager paid.
    states: dict[Spot, float]

    @property
    def deals(self) -> Fraction:
        return Fraction(sum(self.states.values()))

    @property
    def weight(self) -> Fraction:
        """A loss in `spot`, times this, is the loss over the group for each wager paid."""
        times = (Fraction(deals) * state.multiplier for state, deals in self.states.items())
        return sum(times, Fraction()) / self.spot.multiplier


def state_groups(spot: Spot) -> list[StateGroup]:
    stage = spot.feature.stage
    found = {state: deals for state, deals in occurrences(spot.opening).items() if deals > 0}
    is_grouped, total, below = len(set(map(stage, found))) > _MOST_GROUPS, sum(found.values()), 0.0
    groups: dict[int, dict[Spot, float]] = defaultdict(dict)
    for state in sorted(found, key=stage):
        group = int(_MOST_GROUPS * below / total) if is_grouped else stage(state)
        groups[group][state._replace(game=spot.game)] = found[state]
        below += found[state]
    return [StateGroup(_typical(states), states) for states in groups.values()]


def _typical(states: dict[Spot, float]) -> Spot:
    """The commonest of those nearest to the mean stage."""
    stages = {state: state.feature.stage(state) for state in states}
    mean = sum(stages[state] * deals for state, deals in states.items()) / sum(states.values())
    return min(states, key=lambda state: (abs(stages[state] - mean), -states[state]))


def in_every_state(
    spot: Spot, build: Callable[[Spot, random.Random], list[Question]], rng: random.Random
) -> list[Question]:
    """`build` makes a drill's questions for one state. This mixes them, as the states come up.

    A state in which there is nothing to deal is left out, unless all are.
    """
    groups = state_groups(spot)
    if len(groups) == 1:
        built = [(groups[0], build(groups[0].spot, rng))]
    else:
        # With one seed, the drills share their run, and have like hands in like places.
        seed, built = rng.getrandbits(64), []
        for group in groups:
            with suppress(InputError):
                built.append((group, build(group.spot, random.Random(seed))))
    if not built:
        return build(groups[0].spot, rng)
    if not groups[1:] and len(groups[0].states) == 1:
        return built[0][1]
    in_order = [(group, sorted(questions, key=_place)) for group, questions in built]
    questions: list[Question] = []
    dealt: set[bytes] = set()
    for place in range(max(len(hands) for _, hands in built)):
        able = [(group, hands[place]) for group, hands in in_order if place < len(hands)]
        able = [each for each in able if identity(each[1].deal) not in dealt] or able
        group, question = rng.choices(able, [float(group.deals) for group, _ in able])[0]
        dealt.add(identity(question.deal))
        is_ours = question.spot == group.spot
        questions.append(restated(question, group.states, rng) if is_ours else question)
    rng.shuffle(questions)
    return questions


def _place(question: Question) -> tuple[str, ...]:
    return question.topic, question.spot.game.name, question.lesson


def restated(question: Question, states: dict[Spot, float], rng: random.Random) -> Question:
    """The question in one of these states, if one can be found that has the same answer."""

    def answer(spot: Spot) -> set[int]:
        return {hold.mask for hold in Solution(question.deal, spot).best}

    usual, drawn = answer(question.spot), rng.choices(list(states), list(states.values()), k=_TRIES)
    return replace(question, spot=next((s for s in drawn if answer(s) == usual), question.spot))
