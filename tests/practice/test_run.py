import random

import pytest

from tests.practice.test_session import DOLLAR, HAND, QUEENS, ROYAL_DRAW, choose, play, queens
from tests.support import cards
from trainer.errors import InputError
from trainer.practice.questions import Feedback, Question, RunPlan
from trainer.practice.record import HandOrigin, Stake
from trainer.practice.session import Options, Session
from trainer.rules.spot import Spot


class Store:
    credits_micros, carried = None, {}

    def __init__(self):
        self.hands = {}

    def save(self, record, _credits, _carried):
        self.hands[record.uid] = record


class Examiner:
    """Asks one chosen deal, then ordinary ones, and stops at the first right answer."""

    def __init__(self, game):
        self.spot, self.answers = Spot(game, 5), []

    def next(self):
        origin = HandOrigin.SAMPLED if self.answers else None
        return None if QUEENS in self.answers else Question(self.spot, cards(HAND), origin=origin)

    def answer(self, hold):
        self.answers.append(hold)


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def session(store, clock, jacks):
    return Session(store, random.Random(1), clock, Options(Stake(jacks)))


@pytest.fixture
def exam(session, jacks):
    plan = RunPlan("Exam", Examiner(jacks), 500, Feedback.AT_THE_END, HandOrigin.EXAMINED)
    return session.start_run(plan)


def test_every_answer_of_an_exam_is_in_the_history_and_none_is_wagered(session, store, clock, exam):
    play(session, clock, exam, [ROYAL_DRAW, 1, QUEENS])
    assert (exam.is_complete, exam.score.missed) == (True, (True, True, False))
    assert [hand.kind for hand in store.hands.values()] == ["examined", "sampled", "sampled"]
    assert session.credits_micros == 200 * DOLLAR


def test_answers_are_hidden_during_an_exam_but_not_a_drill(session, clock, exam):
    play(session, clock, exam, [ROYAL_DRAW])
    exam.table.hint()
    assert session.hides_answers
    assert [round_.shown_best for round_ in exam.rounds] == [None, None]
    play(session, clock, session.start_run(queens(3)), [QUEENS])
    assert exam.is_over and not session.hides_answers


def test_a_drilled_hand_that_is_looked_up_is_no_evidence(session, clock):
    drill = play(session, clock, session.start_run(queens(3)), [QUEENS])
    session.saw_answer(cards("Ah Kd Qs Qh Jh"))
    choose(drill.table, clock)
    assert [hand.kind for hand in drill.records] == [HandOrigin.DRILLED, HandOrigin.ENTERED]


@pytest.mark.parametrize("is_answered", [False, True])
def test_a_pause_keeps_the_answers_given_and_not_the_open_hand(
    session, store, clock, exam, is_answered
):
    play(session, clock, exam, [ROYAL_DRAW])
    if is_answered:
        choose(exam.table, clock, 1)
    session.end_run()
    assert exam.plan.questions.answers == [ROYAL_DRAW, 1][: 1 + is_answered]
    assert (len(store.hands), exam.is_complete) == (1 + is_answered, False)


def test_the_exam_asks_a_misclicked_hand_again(session, clock, exam):
    session.deal_next()
    choose(exam.table, clock, 1)
    exam.table.set_misclick(exam.table.markable, True)
    play(session, clock, exam, [ROYAL_DRAW])
    assert (exam.plan.questions.answers, exam.dealt) == ([ROYAL_DRAW], 2)
    assert exam.table.markable is None


def test_a_resumed_exam_counts_on_from_its_pause(session, clock):
    run = play(session, clock, session.start_run(queens(10, answered_before=8)), [QUEENS])
    assert (run.dealt, run.remaining) == (10, 0)


def test_only_a_plain_drill_has_a_clock_and_it_draws_when_time_is_up(session, clock):
    assert session.start_run(queens(2, origin=HandOrigin.RETRIED), 5).clock_s == 0
    drill = play(session, clock, session.start_run(queens(2), 5), [])
    clock.advance(3)
    assert drill.tick() == 2
    clock.advance(3)
    assert (drill.tick(), drill.score.missed) == (0, (True,))


def test_a_run_whose_hands_cannot_be_read_ends_and_says_so(session, clock):
    run = session.start_run(queens(2))
    run.plan.questions.next = lambda: [][0]
    with pytest.raises(InputError, match="no longer in your history"):
        session.deal_next()
    assert run.is_finished
