"""The hands that a level rests on."""

from datetime import datetime
from typing import NamedTuple

from trainer.practice.record import HandOrigin
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot

#: The hands that count, and how many of the latest of each.
LATEST_ANSWERS = {HandOrigin.RANDOM: 5000, HandOrigin.EXAMINED: 1000, HandOrigin.DRILLED: 1500}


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
