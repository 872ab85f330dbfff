"""What a drilled hand was teaching. It is stored with the hand, as text."""

import random
from enum import StrEnum
from typing import NamedTuple

#: In a drill on several habits, or several lines of a chart, each gets at least this many hands.
HANDS_PER_SUBJECT = 5
#: Ends the topic of a hand that was drawn because its time ran out.
LATE = " (late)"


class Source(StrEnum):
    """The kinds of drill. The values are stored with the hands, so they never change."""

    HABIT = "leak"
    CLOSE = "close"
    CHART = "chart"
    CHANGES = "switch"
    MINE = "mine"


class Topic(NamedTuple):
    source: Source
    #: Which habit, which line of a chart, and so on.
    subject: str
    #: Shared by the hands of one drill.
    run: str

    @property
    def text(self) -> str:
        return "|".join(self)

    @classmethod
    def read(cls, text: str) -> "Topic":
        source, _, rest = text.removesuffix(LATE).partition("|")
        subject, _, run = rest.rpartition("|")
        return cls(Source(source), subject, run)


def new_run(rng: random.Random) -> str:
    """A value for `Topic.run`."""
    return f"{rng.getrandbits(48):012x}"
