import json
from datetime import timedelta

import pytest

from tests.support import DATA, cards
from trainer.practice.exam.result import ExamResult, FoundHabit, PausedExam
from trainer.practice.level.choice import Choice
from trainer.storage import damage, progress

CHOICE = Choice.with_ids("set size=2 height=low", "flush-draw size=4")


@pytest.fixture
def result(clock):
    habit = FoundHabit(CHOICE, 0.003, 4, cards("5h 5c 9h Jh Jk"), 3, 29)
    return ExamResult(clock.now(), 150, 1.006, 0.004, 0.003, 0.006, (habit,))


def test_the_tour_is_kept_for_each_game_and_never_goes_back():
    for game, stops in (("a", 3), ("a", 1), ("b", 2)):
        progress.save_tour_stops(game, stops)
    assert progress.tour_stops() == {"a": 3, "b": 2}


def test_a_finished_exam_takes_the_place_of_that_games_paused_one(result):
    progress.save_paused_exam("a", PausedExam(7))
    progress.save_paused_exam("b", PausedExam(0))
    later = result._replace(time=result.time + timedelta(days=1))
    progress.add_exam("a", result)
    progress.add_exam("a", later)
    assert (progress.past_exams("a"), progress.past_exams("b")) == ([result, later], [])
    assert (progress.paused_exam("a"), progress.paused_exam("b")) == (None, PausedExam(0))


def test_a_file_short_of_three_bytes_keeps_its_exams_and_says_so(result, home):
    progress.add_exam("a", result)
    path = home / "learning.json"
    path.write_bytes(path.read_bytes()[:-3])
    assert progress.past_exams("a") == [result]
    assert damage.notices(home)[0].startswith("learning.json is damaged")


def test_a_habit_is_never_unmuted_in_silence(home):
    progress.save_muted_choices("a", [CHOICE])
    progress.save_muted_choices("b", [])
    assert (progress.muted_choices("a"), damage.notices(home)) == ({CHOICE}, [])
    path = home / "drills.json"
    path.write_text(damaged := path.read_text().replace("flush", "flash"))
    assert progress.muted_choices("a") == set()
    assert damage.notices(home)[0].startswith("drills.json is damaged")
    assert [copy.read_text() for copy in (home / "damaged").iterdir()] == [damaged]


def test_a_damaged_file_of_the_last_release_is_upgraded_as_far_as_it_can_be(home):
    stored = json.loads((DATA / "release-1.1.0/home/learning.json").read_bytes())
    key, [exam] = next(iter(stored["exams"].items()))
    exams = {key: [exam | {"leaks": 3}, exam, None]}
    home.mkdir()
    (home / "learning.json").write_text(json.dumps({"format": 1, "exams": exams})[:-1])
    assert [each.loss for each in progress.past_exams("jacks-or-better-9-6")] == [exam["loss"]]
    assert len(damage.notices(home)) == 1
