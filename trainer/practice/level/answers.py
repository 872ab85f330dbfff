"""The hands that a level rests on."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from trainer.practice.record import HandOrigin
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot

#: The hands that count, and how many of the latest of each.
LATEST_ANSWERS = {
    HandOrigin.RANDOM: 5000,
    HandOrigin.SAMPLED: 500,
    HandOrigin.EXAMINED: 2000,
    HandOrigin.DRILLED: 1000,
}


class Answer(NamedTuple):
    """What the player held, unaided, in one deal."""

    time: datetime
    #: As it was played, with its meters and its state.
    spot: Spot
    deal: Hand
    chosen: Hold
    origin: HandOrigin = HandOrigin.RANDOM
    topic: str = ""
    taken_ms: int = 0
    #: As it was graded when it was played. The level grades it afresh, by today's chart.
    is_mistake: bool = False


def latest_places(answers: Sequence[Answer]) -> list[int]:
    """The places of those that still count, given answers oldest first."""
    left, places = Counter(LATEST_ANSWERS), []
    for place in reversed(range(len(answers))):
        origin = answers[place].origin
        if left[origin]:
            left[origin] -= 1
            places.append(place)
    return places[::-1]


def bets_per_wager(spot: Spot) -> float:
    """What a loss in this state is divided by, to put it in bets before any multiplier."""
    return float(spot.multiplier * spot.coins / spot.wager)
