"""Close calls: deals whose two best different plays are worth nearly the same."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from trainer.errors import InputError
from trainer.practice.drills.deal_losses import DealLosses, deal_losses
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.states import in_every_state, state_groups
from trainer.practice.drills.topic import Source, Topic, new_run
from trainer.practice.questions import Question, QuestionList, RunPlan
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.solver.jit import Ints


def close_calls(
    spot: Spot,
    margin_bets: Fraction,
    length: int,
    rng: random.Random,
    as_money: Callable[[Fraction], str],
) -> RunPlan:
    """`as_money` words a share of the player's bet."""

    def in_state(state: Spot, rng: random.Random) -> list[Question]:
        table = deal_losses(state)
        if not table.losses.any():
            raise InputError("Every hold is worth the same in this game, so it has no close calls.")
        if not len(deals := _within(table, margin_bets)):
            closest = Fraction(int(table.margins.min()), table.unit)
            raise InputError(
                f"No deal in this game has two plays within {as_money(margin_bets)} of each other. "
                f"The closest are {as_money(closest)} apart: choose a wider margin."
            )
        topic = Topic(Source.CLOSE, str(float(margin_bets)), new_run(rng)).text
        hands = Dealer(state.game, rng).exactly(deals, length)
        return [Question(state, hand, topic) for _, hand in hands]

    questions = [
        replace(question, lesson=f"The next best play is worth {as_money(_margin(question))} less.")
        for question in in_every_state(spot, in_state, rng)
    ]
    note = f"In each hand, the two best plays are within {as_money(margin_bets)} of each other."
    return RunPlan(
        "Close calls", QuestionList(questions), len(questions), note=note, against_chart=False
    )


def shares_within(spot: Spot, margins_bets: Sequence[Fraction]) -> list[Fraction]:
    """The share of all deals that are close calls, at each of these margins."""
    groups, shares = state_groups(spot), [Fraction()] * len(margins_bets)
    for group in groups:
        table, part = deal_losses(group.spot), group.deals / sum(each.deals for each in groups)
        for place, margin in enumerate(margins_bets):
            ways = table.deals.weights[_within(table, margin)].sum()
            shares[place] += part * Fraction(int(ways), table.deals.total)
    return shares


def _margin(question: Question) -> Fraction:
    *_, second, best = sorted({hold.ev for hold in Solution(question.deal, question.spot).holds})
    return best - second


def _within(table: DealLosses, margin_bets: Fraction) -> Ints:
    return np.flatnonzero(table.margins <= int(margin_bets * table.unit))
