"""Close calls: deals whose two best different plays are worth nearly the same."""

import random
from fractions import Fraction

import numpy as np

from trainer.errors import InputError
from trainer.figures import bets
from trainer.practice.drills.dealer import Dealer
from trainer.practice.drills.drill import Drill, Question, Source, Topic, new_run
from trainer.practice.drills.survey import Survey, survey_of
from trainer.rules.spot import Spot
from trainer.solver.jit import Ints


def close_calls(spot: Spot, margin_bets: Fraction, length: int, rng: random.Random) -> Drill:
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
    questions = []
    for deal, hand in Dealer(spot.deck, rng).exactly(deals, length):
        gap = bets(Fraction(int(survey.margins[deal]), survey.unit), 4)
        lesson = f"The next best play is {gap} bets behind the best."
        questions.append(Question(spot, hand, topic, lesson))
    note = f"The two best plays are within {float(margin_bets):g} bets."
    return Drill("Close calls", questions, note=note)


def share_within(spot: Spot, margin_bets: Fraction) -> Fraction:
    """The share of all deals that are close calls at this margin."""
    survey = survey_of(spot)
    ways = survey.deals.weights[_within(survey, margin_bets)].sum()
    return Fraction(int(ways), survey.deals.total)


def _within(survey: Survey, margin_bets: Fraction) -> Ints:
    return np.flatnonzero(survey.margins <= int(margin_bets * survey.unit))
