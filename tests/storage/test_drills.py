import json
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.practice.drills.student import FLUSH_DRAWS, Student
from tests.practice.habits import (
    KICKER,
    PAIR_OVER_FLUSH,
    keeps_a_kicker,
    prefers_a_low_pair_to_four_to_a_flush,
)
from tests.storage.players import assert_totals_match_hands
from tests.support import cards, mask
from trainer.errors import InputError
from trainer.practice.drills.drill import identity
from trainer.practice.drills.leak import leak_drill
from trainer.practice.drills.survey import leaks_among
from trainer.practice.record import HandOrigin
from trainer.rules.spot import Spot
from trainer.storage import drills
from trainer.storage.history import History
from trainer.storage.history.sessions import delete_session

DAY_S = 86_400


class Desk:
    """A history that can be closed and opened again, as at a restart."""

    def __init__(self, home, clock, game):
        self.home, self.clock, self.game, self.rng = home, clock, game, random.Random(1)
        self.history = History(home)

    @property
    def student(self):
        return Student(self.history, self.clock, seed=self.rng.random())

    def restart(self):
        self.history.close()
        self.history = History(self.home)

    def report(self):
        return drills.leak_report(self.history, Spot(self.game, 5), self.clock)

    def due(self):
        return drills.due_count(self.history, self.clock)

    def drill(self, length=10):
        seen = drills.seen_hands(self.history, Spot(self.game, 5))
        return leak_drill(Spot(self.game, 5), [PAIR_OVER_FLUSH], length, self.rng, seen)


@pytest.fixture
def desk(home, clock, jacks):
    desk = Desk(home, clock, jacks)
    yield desk
    desk.history.close()


def test_stored_hands_show_the_same_leaks_as_the_hands_themselves(desk, jacks):
    student = desk.student
    records = [student.play(jacks, habit=keeps_a_kicker).record for _ in range(150)]
    records += [round_.record for round_ in student.keep_the_pair(jacks)]
    desk.restart()
    report = desk.report()
    assert [leak.choice for leak in report.leaks] == [KICKER, PAIR_OVER_FLUSH]
    assert report.leaks == leaks_among(records, Spot(jacks, 5))
    assert report.leaks[0].evidence.misses == sum(r.verdict.is_mistake for r in records) - 2
    hand = FLUSH_DRAWS[1]
    last = (cards(hand), mask(hand, "7s 7d"), mask(hand, "7s 3s Ks 9s"))
    assert report.last_misses[PAIR_OVER_FLUSH] == last
    assert_totals_match_hands(desk.history)


def test_a_missed_leak_returns_soon_and_a_mastered_one_recedes_across_restarts(desk, clock, jacks):
    desk.student.keep_the_pair(jacks)
    desk.student.sit(desk.drill(), prefers_a_low_pair_to_four_to_a_flush)
    desk.restart()
    assert desk.due() == 1
    waits = []
    for _ in range(4):
        desk.student.sit(desk.drill())
        desk.restart()
        waits.append(desk.report().due_days[PAIR_OVER_FLUSH])
        clock.advance((waits[-1] - 1) * DAY_S)
        assert desk.due() == 0
        clock.advance(DAY_S)
        assert desk.due() == 1
    assert waits == sorted(set(waits))
    assert waits[0] <= 2 and waits[-1] >= 7
    assert desk.report().leaks[0].is_closed


def test_a_miss_in_play_brings_a_mastered_leak_back(desk, jacks):
    desk.student.keep_the_pair(jacks)
    desk.student.sit(desk.drill())
    assert desk.due() == 0
    desk.student.keep_the_pair(jacks, 1)
    assert desk.report().due == [PAIR_OVER_FLUSH]


def test_a_lone_slip_stops_being_due_and_a_habit_does_not(desk, clock, jacks):
    desk.student.keep_the_pair(jacks)
    desk.student.play(jacks, cards("5h 5c 9d Ks 2h"), keeps_a_kicker)
    assert desk.due() == 2
    clock.advance(30 * DAY_S)
    assert desk.report().due == [PAIR_OVER_FLUSH]


def test_drilled_hands_feed_the_miss_rate_but_not_the_return_or_the_luck(desk, jacks):
    desk.student.keep_the_pair(jacks)
    (before,) = desk.history.session_totals("one").values()
    desk.student.sit(desk.drill(), prefers_a_low_pair_to_four_to_a_flush)
    (after,) = desk.history.session_totals("one").values()
    assert desk.report().leaks[0].evidence == (8, 8)
    for figure in ("graded", "mistakes", "loss_micros", "wager_micros", "payout_micros"):
        assert getattr(after, figure) == getattr(before, figure)


def test_missed_and_drilled_cards_are_remembered(desk, jacks):
    desk.student.keep_the_pair(jacks, 1)
    drill = desk.drill()
    desk.student.sit(drill)
    dealt = [cards(FLUSH_DRAWS[0]), *(question.deal for question in drill.questions)]
    assert set(drills.seen_hands(desk.history, Spot(jacks, 5))) == set(map(identity, dealt))


@pytest.mark.parametrize(
    "kind", [HandOrigin.HINTED, HandOrigin.SHOWN, HandOrigin.ENTERED, HandOrigin.RETRIED]
)
def test_aided_and_entered_hands_are_no_evidence(desk, jacks, kind):
    desk.student.keep_the_pair(jacks, kind=kind)
    assert (desk.report().leaks, desk.due(), drills.played_games(desk.history)) == ([], 0, [])


def test_a_misclick_is_taken_back_out(desk, jacks):
    student = desk.student
    rounds = student.keep_the_pair(jacks, 3)
    student.table.set_misclick(rounds[1], True)
    assert desk.report().leaks[0].evidence == (2, 2)
    student.table.set_misclick(rounds[1], False)
    assert desk.report().leaks[0].evidence == (3, 3)


def test_deleting_a_session_takes_its_drills_out_of_the_leaks_and_the_schedule(desk, clock, jacks):
    desk.student.keep_the_pair(jacks)
    before = desk.report()
    Student(desk.history, clock, session="two").sit(desk.drill())
    assert desk.due() == 0
    delete_session(desk.history, "two")
    assert desk.report() == before


def test_following_the_chart_is_no_miss_when_grading_by_it(desk, jacks):
    (round_,) = desk.student.keep_the_pair(jacks, 1)
    verdict = replace(round_.verdict, chart=round_.chosen, chart_ev=round_.verdict.chosen_ev)
    desk.history.save(replace(round_.record, verdict=verdict))
    assert desk.report().leaks == []


def test_leaks_are_kept_by_game_and_bet_and_follow_a_renamed_game(desk, jacks, joker):
    desk.student.keep_the_pair(jacks, 2)
    desk.student.keep_the_pair(replace(jacks, name="Mine", id="mine"), 1)
    desk.student.keep_the_pair(jacks, 2, coins=1)
    desk.student.keep_the_pair(joker, 1)
    played = [(p.spot.game, p.spot.coins, p.hands) for p in drills.played_games(desk.history)]
    assert played == [(jacks, 5, 3), (jacks, 1, 2), (joker, 5, 1)]
    assert desk.report().leaks[0].evidence == (3, 3)


def test_a_muted_leak_is_not_due_until_it_is_unmuted(desk, home, jacks):
    desk.student.keep_the_pair(jacks)
    drills.set_muted(home, Spot(jacks, 5), PAIR_OVER_FLUSH, True)
    desk.restart()
    assert (desk.due(), desk.report().active, len(desk.report().leaks)) == (0, [], 1)
    drills.set_muted(home, Spot(jacks, 5), PAIR_OVER_FLUSH, False)
    assert desk.due() == 1


@pytest.mark.parametrize("content", ["{", "[]", '{"muted": 3}'])
def test_a_damaged_list_of_muted_leaks_mutes_nothing(desk, home, jacks, content):
    desk.student.keep_the_pair(jacks)
    (home / "drills.json").write_text(content)
    assert desk.due() == 1
    drills.set_muted(home, Spot(jacks, 5), PAIR_OVER_FLUSH, True)
    assert desk.due() == 0


def test_a_newer_list_of_muted_leaks_is_left_untouched(home, jacks):
    home.mkdir(exist_ok=True)
    (home / "drills.json").write_text(content := json.dumps({"format": 2}))
    with pytest.raises(InputError, match="newer"):
        drills.set_muted(home, Spot(jacks, 5), PAIR_OVER_FLUSH, True)
    assert (home / "drills.json").read_text() == content


def test_counting_leaks_loads_no_solver():
    code = "import sys, trainer.storage.drills; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
