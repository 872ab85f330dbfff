import json
import random
import subprocess
import sys

import pytest

from tests.support import FakeClock, cards, mask
from trainer import load_game
from trainer.files import home_dir
from trainer.practice.questions import Question, QuestionList, RunPlan
from trainer.practice.record import HandOrigin, Mode, Stake
from trainer.practice.round import Phase
from trainer.practice.session import NotEnoughCredits, Options, Session, grade_at_once
from trainer.rules.spot import Spot
from trainer.storage.history import History
from trainer.storage.history.log import read_test

HAND, QUADS = "Jh Qh Qs Kd Ah", "7c 7d 7h 7s Kc"
QUEENS, ROYAL_DRAW = mask(HAND, "Qh Qs"), mask(HAND, "Jh Qh Ah")
DOLLAR = 1_000_000


def choose(table, clock, hold=None):
    """The best hold, unless another is given."""
    clock.advance(2)
    table.hold(table.round.solution.best[0].mask if hold is None else hold)
    table.draw()


def play(session, clock, run, holds):
    """Answer some hands of a run, and deal on from the last."""
    session.deal_next()
    for hold in holds:
        choose(run.table, clock, hold)
        session.deal_next()
    return run


def queens(length, **plan):
    question = Question(Spot(load_game(), 5), cards(HAND))
    return RunPlan("Queens", QuestionList([question] * length), length, **plan)


def play_an_evening():
    clock, history, options = FakeClock(), History(home_dir()), Options(Stake(load_game()))
    session = Session(history, random.Random(1), clock, options)

    session.deal(cards(QUADS), HandOrigin.RANDOM)
    assert session.meter_micros == 198.75 * DOLLAR
    choose(session.table, clock)
    assert session.meter_micros == 230 * DOLLAR
    stopped = session.deal(cards(HAND), HandOrigin.RANDOM)
    choose(session.table, clock, ROYAL_DRAW)
    assert (stopped.phase, session.meter_micros) == (Phase.STOPPED, 228.75 * DOLLAR)
    choose(session.table, clock, QUEENS)

    session.follow(options := options._replace(mode=Mode.TEST, test_hands=3))
    test = play(session, clock, session.start_test(), [None] * 3)
    assert (test.is_complete, test.score.missed) == (True, (False,) * 3)
    session.close_test()

    credits = session.credits_micros
    drill = play(session, clock, session.start_run(queens(2)), [ROYAL_DRAW, QUEENS])
    assert (drill.is_finished, drill.score.missed) == (True, (True, False))
    assert session.credits_micros == credits

    (first,) = play(session, clock, session.start_test(), [None]).records
    session.leave()
    history.close()
    again = Session(history := History(home_dir()), random.Random(2), clock, options)
    assert again.credits_micros == credits + first.result_micros
    assert [record.deal for record in read_test(history, session.open_test)] == [first.deal]
    history.close()


def test_a_whole_evening_is_played_with_no_qt(run, request):
    script = "import sys; sys.modules['PySide6'] = None\n"
    script += "import tests.practice.test_session as evening; evening.play_an_evening()"
    subprocess.run([sys.executable, "-c", script], check=True, cwd=request.config.rootpath)
    assert len(json.loads(run("log", "--json")[1])) == 2 + 3 + 2 + 1


@pytest.fixture
def asked():
    """The rounds that wait for the solver."""
    return []


@pytest.fixture
def session(home, clock, jacks, asked):
    history, options = History(home), Options(Stake(jacks), Mode.TEST)
    yield Session(history, random.Random(1), clock, options, lambda *job: asked.append(job))
    history.close()


def test_a_report_waits_for_the_last_verdict(session, clock, asked, deuces):
    test = session.start_test()
    session.deal_next()
    choose(session.table, clock, 1)
    session.follow(session.options._replace(stake=Stake(deuces)))
    assert test.is_over and not test.is_finished
    grade_at_once(*asked.pop())
    assert test.is_finished and not test.is_complete


def test_tests_taken_back_to_back_are_kept_apart(session, clock):
    tests = [play(session, clock, session.start_test(), [1] * length) for length in (3, 2)]
    assert [[record.topic for record in test.records] for test in tests] == [
        [tests[0].records[0].uid] * 3,
        [tests[1].records[0].uid] * 2,
    ]


def test_a_test_whose_only_deal_is_void_never_happened(session):
    test = play(session, None, session.start_test(), [])
    assert session.hides_answers
    session.end_run()
    assert (session.hides_answers, test.records) == (False, [])
    assert session.meter_micros == 200 * DOLLAR


def test_nothing_is_dealt_on_credit(session, jacks):
    session.follow(session.options._replace(stake=Stake(jacks, 5, 10_000)))
    test = session.start_test()
    for deal in (session.deal, session.deal_next):
        with pytest.raises(NotEnoughCredits):
            deal()
    assert session.top_up() == 80 * 500 * DOLLAR
    session.deal_next()
    assert test.dealt == 1
