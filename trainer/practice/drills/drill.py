"""What every kind of drill comes down to: a title and some deals."""

from collections.abc import Sequence
from dataclasses import dataclass

from trainer.practice.drills.disguise import (
    disguise,
    identity,
    renamed,
    reordered,
    resuited,
    royal_look,
)
from trainer.practice.drills.topic import HANDS_PER_SUBJECT, LATE, Source, Topic, new_run
from trainer.practice.leaks import Choice
from trainer.practice.questions import Question, ShownLine
from trainer.practice.record import HandOrigin

__all__ = [
    "HANDS_PER_SUBJECT",
    "LATE",
    "Drill",
    "Source",
    "Topic",
    "disguise",
    "identity",
    "leak_subject",
    "new_run",
    "renamed",
    "reordered",
    "resuited",
    "royal_look",
]


def leak_subject(choice: Choice) -> str:
    return f"{choice.chosen.id} for {choice.best.id}"


@dataclass(frozen=True, slots=True)
class Drill:
    #: Never gives an answer away.
    title: str
    questions: Sequence[Question]
    kind: HandOrigin = HandOrigin.DRILLED
    #: Anything that the player should know, such as why the drill is short.
    note: str = ""
    #: The lines to show before the drill, and during it.
    taught: Sequence[ShownLine] = ()
    #: The terms that those lines use, each with its meaning.
    terms: Sequence[tuple[str, str]] = ()
