from datetime import date, datetime, timedelta

from trainer.practice.level.schedule import Attempt, next_due

EVENING = datetime(2026, 3, 1, 20).astimezone()
FOUND = [Attempt(EVENING - timedelta(days=1), True)] * 2


def drill(time, right=5, missed=0):
    name = time.isoformat()
    return [Attempt(time, True, 0, name)] * missed + [Attempt(time, False, 6, name)] * right


def intervals(minutes_later_each_time):
    attempts, time, days = list(FOUND), EVENING, []
    for _ in range(4):
        attempts += drill(time)
        days.append((next_due(attempts) - time.date()).days)
        time += timedelta(days=days[-1], minutes=minutes_later_each_time)
    return days


def test_a_habit_is_due_until_it_is_drilled():
    assert next_due(FOUND) == date(2026, 2, 28)
    assert next_due(FOUND + drill(EVENING, right=2)) == date(2026, 2, 28)


def test_the_time_of_day_makes_no_difference():
    days = intervals(-10)
    assert days == intervals(10)
    assert days == sorted(set(days)) and days[-1] > 14


def test_five_drills_a_minute_apart_are_one_review():
    five = [each for minute in range(5) for each in drill(EVENING + timedelta(minutes=minute))]
    assert next_due(FOUND + five) == next_due(FOUND + drill(EVENING)) <= date(2026, 3, 5)


def test_a_miss_leaves_it_due_until_a_later_drill_is_clean():
    failed = FOUND + drill(EVENING, missed=1)
    assert next_due(failed) == date(2026, 3, 1)
    assert next_due(failed + drill(EVENING + timedelta(minutes=5))) == date(2026, 3, 2)


def test_a_miss_in_play_brings_it_back_and_shortens_the_next_wait():
    learned = FOUND + drill(EVENING) + drill(EVENING + timedelta(days=3))
    later = EVENING + timedelta(days=6)
    lapsed = [*learned, Attempt(later, True)]
    assert next_due(learned) > later.date() == next_due(lapsed)
    again = drill(later + timedelta(days=1))
    assert next_due(lapsed + again) < next_due(learned + again)
