"""Deals as a machine would give them."""

import random

from trainer.practice.drills.states import state_groups
from trainer.practice.questions import QuestionList, RandomDeals, RunPlan
from trainer.practice.record import HandOrigin
from trainer.rules.spot import Spot


def usual_states(spot: Spot, count: int, rng: random.Random) -> list[Spot]:
    """States of the game, drawn as often as perfect play meets them."""
    states = {state: deals for group in state_groups(spot) for state, deals in group.states.items()}
    return rng.choices(list(states), list(states.values()), k=count)


def real_deals(spot: Spot, length: int, rng: random.Random) -> RunPlan:
    """Practice with the player's chart, whose play is never called a mistake."""
    questions = [RandomDeals(state, rng).next() for state in usual_states(spot, length, rng)]
    return RunPlan(
        "Real deals",
        QuestionList(questions),
        length,
        origin=HandOrigin.SAMPLED,
        note="Ordinary deals. Read your chart from the top, and play the first line that fits.",
        against_chart=True,
    )
