"""Close calls: deals whose two best different plays are worth nearly the same."""

import random
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from trainer.errors import InputError
from trainer.figures import bets
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.drill import Drill, Source, Topic, new_run
from trainer.practice.drills.states import in_every_state, strata
from trainer.practice.drills.survey import DealLosses, survey_of
from trainer.practice.questions import Question
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.solver.jit import Ints


def close_calls(spot: Spot, margin_bets: Fraction, length: int, rng: random.Random) -> Drill:
    drill = in_every_state(spot, lambda at, rng: _drill(at, margin_bets, length, rng), rng)
    return replace(drill, questions=[replace(q, lesson=_lesson(q)) for q in drill.questions])


def _lesson(question: Question) -> str:
    values = {hold.ev for hold in Solution(question.deal, question.spot).holds}
    *_, second, best = sorted(values)
    return f"The next best play is {bets(best - second, 4)} bets behind the best."


def _drill(spot: Spot, margin_bets: Fraction, length: int, rng: random.Random) -> Drill:
    survey = survey_of(spot)
    if not survey.losses.any():
        raise InputError("Every hold is worth the same in this game, so it has no close calls.")
    deals = _within(survey, margin_bets)
    if not len(deals):
        closest = Fraction(int(survey.margins.min()), survey.unit)
        raise InputError(
            f"No deal in this game has two plays within {bets(margin_bets)} bets of each other. "
            f"The closest are {bets(closest)} bets apart: choose a wider margin."
        )
    topic = Topic(Source.CLOSE, str(float(margin_bets)), new_run(rng)).text
    hands = Dealer(spot.game, rng).exactly(deals, length)
    questions = [Question(spot, hand, topic) for _, hand in hands]
    note = f"The two best plays are within {float(margin_bets):g} bets."
    return Drill("Close calls", questions, note=note)


def shares_within(spot: Spot, margins_bets: Sequence[Fraction]) -> list[Fraction]:
    """The share of all deals that are close calls, at each of these margins."""
    groups, shares = strata(spot), [Fraction()] * len(margins_bets)
    for group in groups:
        survey, part = survey_of(group.spot), group.deals / sum(each.deals for each in groups)
        for place, margin in enumerate(margins_bets):
            ways = survey.deals.weights[_within(survey, margin)].sum()
            shares[place] += part * Fraction(int(ways), survey.deals.total)
    return shares


def _within(survey: DealLosses, margin_bets: Fraction) -> Ints:
    return np.flatnonzero(survey.margins <= int(margin_bets * survey.unit))
