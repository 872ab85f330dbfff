from datetime import timedelta

import pytest
from fsrs import Rating

from trainer.practice.schedule import RunResult, next_due


def never(_time):
    return None


@pytest.mark.parametrize(
    ("hands", "misses", "taken_s", "rating"),
    [
        (20, 3, 2, Rating.Again),
        (1, 1, 2, Rating.Again),
        (20, 2, 2, Rating.Hard),
        (20, 0, 15, Rating.Hard),
        (20, 0, 6, Rating.Good),
        (20, 0, 2, Rating.Easy),
        (2, 0, 2, None),
    ],
)
def test_a_sitting_is_rated_by_correctness_and_time(clock, hands, misses, taken_s, rating):
    assert RunResult(clock.now(), hands, misses, taken_s).rating == rating


def test_quicker_answers_put_a_leak_off_for_longer(clock):
    slow, usual, quick = (next_due([RunResult(clock.now(), 10, 0, s)], never) for s in (15, 6, 2))
    assert clock.now() + timedelta(days=1) <= slow < usual < quick


def test_a_lapse_between_sittings_shortens_the_next_wait(clock):
    start = clock.now()
    sittings = [RunResult(start + timedelta(days=day), 10, 0, 6) for day in (0, 3, 15)]
    lapse = start + timedelta(days=14)
    lapsed = next_due(sittings, lambda time: lapse if time < lapse else None)
    assert sittings[-1].time < lapsed < next_due(sittings, never)
