"""What every kind of drill comes down to: a title and some deals."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from trainer.practice.leaks import Choice
from trainer.practice.record import Kind
from trainer.rules.cards import JOKER, Card, Hand, make_card, rank_of, suit_of
from trainer.rules.spot import Spot

#: In a drill on several leaks, or several lines of a chart, each gets at least this many hands.
HANDS_PER_SUBJECT = 5
#: Ends the topic of a hand that was drawn because its time ran out.
LATE = " (late)"


class Source(StrEnum):
    """The kinds of drill. The values are stored with the hands."""

    LEAK = "leak"
    CLOSE = "close"
    CHART = "chart"
    SWITCH = "switch"
    MINE = "mine"


class Topic(NamedTuple):
    """What a drilled hand was teaching. Its `text` is stored as the hand's topic."""

    source: Source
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


def leak_subject(choice: Choice) -> str:
    return f"{choice.chosen} for {choice.best}"


def new_run(rng: random.Random) -> str:
    return f"{rng.getrandbits(48):012x}"


def identity(hand: Iterable[Card]) -> bytes:
    """The same for the same five cards in any order. One joker is as good as the other."""
    return bytes(sorted([card if card < JOKER else JOKER for card in hand]))


def disguise(hand: Sequence[Card], rng: random.Random) -> Hand:
    """The same hand with its suits renamed and its cards in a new order."""
    suits = rng.sample(range(4), 4)
    cards = [c if c >= JOKER else make_card(rank_of(c), suits[suit_of(c)]) for c in hand]
    return tuple(rng.sample(cards, len(cards)))


@dataclass(frozen=True, slots=True)
class Question:
    spot: Spot
    deal: Hand
    topic: str = ""
    #: Shown once the hand has been answered.
    lesson: str = ""


@dataclass(frozen=True, slots=True)
class Drill:
    #: Never gives an answer away.
    title: str
    questions: Sequence[Question]
    kind: Kind = Kind.DRILLED
    #: Anything that the player should know, such as why the drill is short.
    note: str = ""
