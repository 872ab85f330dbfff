"""When a habit should be drilled again, by FSRS.

Nothing is stored: the schedule is replayed from the hands, so it survives a crash in the middle of
a drill, and follows a hand that is marked as a mis-click or deleted.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from itertools import groupby
from statistics import mean
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

#: Fewer right answers than this prove nothing, so they do not put a habit off.
FEWEST_HANDS = 3
QUICK_S, SLOW_S = 4.0, 10.0
#: A hand that took longer was an interruption, and counts as this long.
_LONGEST_S = 30.0

# A day's drilling is many hands, so it does the work of FSRS's learning steps.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)


class Attempt(NamedTuple):
    """A miss of the habit, wherever it was made, or a right answer that counts as a review."""

    time: datetime
    is_miss: bool
    taken_s: float = 0
    #: Which drill it was in, if any.
    drill: str = ""


def next_due(attempts: Sequence[Attempt]) -> date:
    """The local day from which the habit is due. `attempts` are oldest first, and hold a miss.

    Each local day is one review. A miss makes it a lapse, and leaves the habit due until a later
    drill is played with no miss of it.
    """
    card, due, failed = Card(card_id=0), date.max, ""
    for day, group in groupby(attempts, key=lambda attempt: attempt.time.astimezone().date()):
        clean: list[Attempt] = []
        has_missed = False
        for attempt in group:
            if attempt.is_miss:
                clean, has_missed, failed, due = [], True, attempt.drill, day
            elif attempt.drill != failed:
                clean.append(attempt)
        is_passed = len(clean) >= FEWEST_HANDS
        # Misses before the first drill found the habit. They are not a lapse of memory.
        if is_passed or (has_missed and card.last_review):
            rating = Rating.Again if has_missed and card.last_review else _rating(clean, has_missed)
            # Reviews are all dated at noon, so that the time of day never shortens an interval.
            card = _SCHEDULER.review_card(card, rating, datetime.combine(day, time(12), UTC))[0]
        if is_passed:
            due = card.due.date()
    return due


def _rating(clean: Sequence[Attempt], has_missed: bool) -> Rating:
    taken_s = mean(min(attempt.taken_s, _LONGEST_S) for attempt in clean)
    if has_missed or taken_s > SLOW_S:
        return Rating.Hard
    return Rating.Easy if taken_s <= QUICK_S else Rating.Good
