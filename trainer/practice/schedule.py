"""When a leak should be drilled again, by FSRS.

Nothing is stored: the schedule is replayed from the drilled hands, so it survives a crash in the
middle of a drill, and follows a hand that is marked as a mis-click or deleted.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from fsrs import Card, Rating, Scheduler

#: Fewer right answers than this prove nothing, so they do not put a leak off.
FEWEST_HANDS = 3
#: The share of right answers below which a sitting is failed.
PASS_MARK = 0.9
QUICK_S, SLOW_S = 4.0, 10.0
#: A single slip that has never been drilled is due for this long.
SLIP_LASTS = timedelta(days=7)
#: Sittings before these no longer sway the schedule enough to be worth replaying.
_REPLAYED = 50

# A sitting is many hands, so it does the work of FSRS's learning steps.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
)


@dataclass(frozen=True, slots=True)
class RunResult:
    """The hands of one drill that were about one leak, or one line of a chart."""

    #: When the last of them was answered.
    time: datetime
    hands: int
    misses: int
    mean_taken_s: float

    @property
    def is_passed(self) -> bool:
        return self.hands - self.misses >= PASS_MARK * self.hands

    @property
    def rating(self) -> Rating | None:
        if not self.is_passed:
            return Rating.Again
        if self.hands < FEWEST_HANDS:
            return None
        if self.misses or self.mean_taken_s > SLOW_S:
            return Rating.Hard
        return Rating.Easy if self.mean_taken_s <= QUICK_S else Rating.Good


def next_due(
    sittings: Sequence[RunResult], miss_after: Callable[[datetime], datetime | None]
) -> datetime | None:
    """When a leak is next due, or None if it has never been drilled.

    `sittings` are oldest first. `miss_after(time)` is when the leak was next missed outside its
    own drills: that is a lapse. A failed sitting or a lapse makes the leak due at once.
    """
    card, due = Card(card_id=0), None
    rated = [
        (sitting.time, rating) for sitting in sittings[-_REPLAYED:] if (rating := sitting.rating)
    ]
    for place, (time, rating) in enumerate(rated):
        card = _SCHEDULER.review_card(card, rating, time)[0]
        due = time if rating is Rating.Again else card.due
        lapse = None if rating is Rating.Again else miss_after(time)
        if lapse and (place + 1 == len(rated) or lapse <= rated[place + 1][0]):
            card, due = _SCHEDULER.review_card(card, Rating.Again, lapse)[0], lapse
    return due


def days_until(due: datetime, now: datetime) -> int:
    """Whole days on the player's calendar; 0 for anything due today or overdue."""
    return max(0, (due.astimezone().date() - now.astimezone().date()).days)
