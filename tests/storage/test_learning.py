import json
from datetime import timedelta

import pytest

from tests.support import cards
from trainer.errors import InputError
from trainer.practice.course import SavedCourse
from trainer.practice.exam.result import ExamResult, ExamState, Weakness
from trainer.practice.leaks import Choice
from trainer.rules.spot import Spot
from trainer.storage import learning

HAND = cards("5h 5c 9h Jh Jk")


@pytest.fixture
def spot(joker):
    return Spot(joker, 5)


@pytest.fixture
def result(clock):
    weakness = Weakness(Choice("low pair", "4 to a flush"), 0.003, 4, HAND, 3, 29)
    return ExamResult(clock.now(), 150, 1.006, 0.004, 0.003, 0.006, (weakness,))


def test_a_path_is_kept_for_each_game_at_every_bet(spot, jacks, clock):
    mark = SavedCourse(True, 4, clock.now())
    learning.keep_bookmark(spot, mark)
    assert learning.bookmark(spot._replace(coins=1)) == mark
    assert not learning.is_on_path(Spot(jacks, 5))


def test_a_finished_exam_takes_the_place_of_the_paused_one(spot, result):
    sheet = ExamState(7, 100, ((12, HAND, 3),))
    learning.keep_paused(spot, sheet)
    assert learning.paused_exam(spot) == sheet
    later = result._replace(time=result.time + timedelta(days=1))
    learning.add_exam(spot, result)
    learning.add_exam(spot, later)
    assert learning.past_exams(spot) == [result, later]
    assert learning.paused_exam(spot) is None


def test_an_unreadable_exam_is_passed_over_and_kept(spot, result, home):
    learning.add_exam(spot, result)
    path = home / learning.FILE_NAME
    path.write_text(path.read_text().replace("5h 5c", "5h 5x"))
    learning.add_exam(spot, result)
    assert learning.past_exams(spot) == [result]
    assert "5h 5x" in path.read_text()


def test_a_newer_file_is_left_alone(spot, home):
    home.mkdir()
    (home / learning.FILE_NAME).write_text(json.dumps({"format": 99}))
    assert learning.past_exams(spot) == []
    with pytest.raises(InputError, match="newer"):
        learning.keep_bookmark(spot, SavedCourse(True))
