"""Putting a scripted player's answers in the history."""

import uuid
from datetime import timedelta
from fractions import Fraction

import numpy as np

from tests.practice.level.players import hold_for
from trainer.practice.level.answers import Answer
from trainer.practice.record import HandRecord, Mode, Stake, graded


def record_of(answer):
    left = tuple(card for card in range(52) if card not in answer.deal)[:5]
    stake, hold = Stake.at(answer.spot), answer.chosen
    record = HandRecord(
        uid=uuid.uuid4().hex,
        session="evening",
        time=answer.time,
        stake=stake,
        mode=Mode.PRACTICE,
        kind=answer.origin,
        deal=answer.deal,
        upcoming=(left,) * stake.hands,
        chosen=hold,
        played=hold,
        payout_coins=Fraction(0),
        taken_ms=5000,
        playing_ms=6000,
        topic=answer.topic,
    )
    return graded(record)


def save(history, answers):
    records = list(map(record_of, answers))
    for record in records:
        history.save(record)
    return records


def answer_plan(plan, player, start, most=10_000):
    """The player's answers to a drill or an exam, six seconds apart."""
    answers, rng = [], np.random.default_rng(0)
    while len(answers) < most and (question := plan.questions.next()):
        hold, time = hold_for(player, question, rng), start + timedelta(seconds=6 * len(answers))
        answers.append(
            Answer(time, question.spot, question.deal, hold, plan.origin, question.topic)
        )
        plan.questions.answer(hold)
    return answers
