import json
import random
import subprocess
import sys

import pytest

from tests.support import FakeClock, cards, mask
from trainer import load_game
from trainer.files import home_dir
from trainer.practice.conclusions import on_test
from trainer.practice.drills.drill import Drill
from trainer.practice.questions import Question
from trainer.practice.record import HandOrigin, Mode, Stake
from trainer.practice.session import Options, Session, grade_at_once
from trainer.practice.table import Phase
from trainer.practice.tally import Scorecard
from trainer.rules.spot import Spot
from trainer.storage.history import History
from trainer.storage.history.log import read_test
from trainer.storage.history.past_tests import past_tests

HAND, QUADS = "Jh Qh Qs Kd Ah", "7c 7d 7h 7s Kc"
QUEENS, ROYAL_DRAW = mask(HAND, "Qh Qs"), mask(HAND, "Jh Qh Ah")
DOLLAR = 1_000_000


def choose(table, clock, hold=None):
    """The best hold, unless another is given."""
    clock.advance(2)
    table.hold(table.round.solution.best[0].mask if hold is None else hold)
    table.draw()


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
    while not session.test_is_over:
        session.deal()
        choose(session.table, clock)
    session.end_test()
    assert session.report_is_due
    totals = Scorecard.of([round_.record for round_ in session.test]).totals
    assert (totals.graded, totals.mistakes) == (3, 0)
    session.close_test()

    credits = session.credits_micros
    run = session.start_drill(Drill("Queens", [Question(Spot(load_game(), 5), cards(HAND))] * 2))
    for hold in (ROYAL_DRAW, QUEENS):
        run.deal()
        choose(run.table, clock, hold)
    run.deal()
    assert (run.is_finished, run.score.missed) == (True, (True, False))
    assert session.credits_micros == credits

    session.deal(cards(QUADS), HandOrigin.RANDOM)
    choose(session.table, clock)
    session.deal()
    session.leave()
    history.close()
    again = Session(history := History(home_dir()), random.Random(2), clock, options)
    assert again.credits_micros == credits + 30 * DOLLAR
    assert [record.deal for record in read_test(history, session.open_test)] == [cards(QUADS)]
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
    session.deal()
    choose(session.table, clock, 1)
    session.follow(session.options._replace(stake=Stake(deuces)))
    assert session.is_testing and not session.report_is_due
    grade_at_once(*asked.pop())
    assert session.report_is_due


def test_tests_taken_back_to_back_are_kept_apart(home, clock, jacks, deuces):
    history = History(home)
    session = Session(history, random.Random(1), clock, Options(Stake(jacks), Mode.TEST))
    for holds in ([QUEENS] * 5, [QUEENS, ROYAL_DRAW], [QUEENS]):
        for hold in holds:
            session.deal(cards(HAND), HandOrigin.RANDOM)
            choose(session.table, clock, hold)
        session.close_test()
    found = [test.totals for test in past_tests(history, Spot(jacks, 5))]
    assert list(map(on_test, found)) == [
        ("Passed: no mistakes in 5 hands.", True),
        ("Not yet: you gave up 8.09% of what you bet, and a pass is 0.2% or less.", False),
        ("No verdict: too few hands were bet on and graded.", False),
    ]
    assert past_tests(history, Spot(jacks, 1)) == past_tests(history, Spot(deuces, 5)) == []
    history.close()


def test_a_test_whose_only_deal_is_void_never_happened(session):
    session.deal()
    session.end_test()
    assert not (session.is_testing or session.report_is_due or session.test_is_over)
    assert session.meter_micros == 200 * DOLLAR


def test_nothing_is_dealt_on_credit(session, jacks):
    session.follow(session.options._replace(stake=Stake(jacks, 5, 10_000)))
    assert session.deal() is None
    assert session.top_up() == 80 * 500 * DOLLAR
    assert session.deal()
