"""Starting a drill, and listing the leaks of 1,000,000 hands.

Each is timed with the game's survey thrown away, as when the game has just been chosen.
"""

import inspect
import random
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction

import pytest

from tests.practice.drills.student import Student
from tests.practice.habits import KICKER, keeps_a_kicker
from tests.support import FakeClock
from trainer.paytables.library import library_game
from trainer.practice.drills.close import close_calls
from trainer.practice.drills.drill import Source, Topic, leak_subject
from trainer.practice.drills.leak import leak_drill
from trainer.practice.drills.survey import _prices_against, survey_of
from trainer.practice.leaks import Choice
from trainer.practice.record import HandOrigin
from trainer.rules.spot import Spot
from trainer.solver.deals import _deals
from trainer.storage import drills
from trainer.storage.history import History, leak_totals
from trainer.strategy import kind_names
from trainer.strategy.kinds import _hold_kinds

HANDS, DIFFERENT = 1_000_000, 20_000
JACKS = library_game("jacks-or-better-9-6")


def forget():
    for cached in (survey_of, _prices_against, _hold_kinds, _deals, kind_names.kind_namer):
        inspect.unwrap(cached, stop=lambda inner: hasattr(inner, "cache_clear")).cache_clear()


def from_cold(benchmark, work):
    return benchmark.pedantic(work, setup=forget, rounds=5, warmup_rounds=1)


@pytest.fixture(scope="module")
def long_history(tmp_path_factory):
    """The leak tables of ten years' play: a tenth of it drilled, with a habit and wild slips."""
    history, clock, rng = History(tmp_path_factory.mktemp("home")), FakeClock(), random.Random(1)

    def habit(hand, best):
        luck = rng.random()
        if luck < 0.03:
            return rng.randrange(32)
        return keeps_a_kicker(hand, best) if luck < 0.2 else None

    student = Student(history, clock)
    played = [student.play(JACKS, habit=habit).record for _ in range(DIFFERENT)]

    def hand(number):
        time = clock.now() - timedelta(minutes=5 * (HANDS - number))
        record = replace(played[number % DIFFERENT], uid=str(number), time=time)
        if number % 200 >= 20:
            return record
        topic = Topic(Source.LEAK, leak_subject(KICKER), str(number // 200))
        return replace(record, kind=HandOrigin.DRILLED, topic=topic.text)

    with history.writing() as db:
        leak_totals.add(db, map(hand, range(DIFFERENT, HANDS)))
    yield history, clock
    history.close()


def test_listing_the_leaks_of_a_million_hands(benchmark, long_history):
    history, clock = long_history
    report = from_cold(benchmark, lambda: drills.leak_report(history, Spot(JACKS, 5), clock))
    assert report.played.hands == HANDS
    assert KICKER in [leak.choice for leak in report.leaks]


def test_counting_what_is_due_in_a_million_hands(benchmark, long_history):
    assert from_cold(benchmark, lambda: drills.due_count(*long_history)) > 0


def test_starting_a_leak_drill_after_a_million_hands(benchmark, long_history):
    def start():
        seen = drills.seen_hands(long_history[0], Spot(JACKS, 5))
        return leak_drill(Spot(JACKS, 5), [KICKER], 20, random.Random(1), seen)

    assert len(from_cold(benchmark, start).questions) == 20


@pytest.mark.parametrize("game_id", ["deuces-wild-full-pay", "deuces-and-joker-wild-12-9-6"])
def test_starting_a_leak_drill_in_a_wild_game(benchmark, game_id):
    game = library_game(game_id)
    choice = Choice("discard everything", "pair")
    drill = from_cold(benchmark, lambda: leak_drill(Spot(game, 5), [choice], 100, random.Random(1)))
    assert len(drill.questions) == 100


def test_starting_close_calls(benchmark):
    margin = Fraction(1, 100)
    drill = from_cold(benchmark, lambda: close_calls(Spot(JACKS, 5), margin, 100, random.Random(1)))
    assert len(drill.questions) == 100
