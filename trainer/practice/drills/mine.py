"""Drills on the player's own hands: starred, pasted, or retried from the log."""

import random
import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from trainer.errors import InputError
from trainer.practice.drills.disguise import disguise
from trainer.practice.drills.ordinary import usual_states
from trainer.practice.drills.topic import Source, Topic, new_run
from trainer.practice.questions import Question, QuestionList, RunPlan
from trainer.practice.record import HandOrigin, HandRecord
from trainer.rules.cards import HAND_SIZE, Hand, Hold
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot

T = TypeVar("T")

MAX_LINES = 10_000
_LIST_MARK = re.compile(r"^(?:\d+[.)]|[-*•])\s+")


def read_hands(text: str, game: Paytable) -> list[Hand]:
    """One hand to a line. Blank lines, list numbers and anything after `#` are passed over."""
    lines = text.splitlines()
    if len(lines) > MAX_LINES:
        raise InputError(f"A list has at most {MAX_LINES:,} lines, not {len(lines):,}.")
    hands = []
    for number, line in enumerate(lines, start=1):
        if written := line.partition("#")[0].strip():
            try:
                hands.append(parse_hand(_LIST_MARK.sub("", written), game.deck))
            except InputError as error:
                raise InputError(f"Line {number}: {error}") from None
    if not hands:
        raise InputError(f"Paste some hands first: {HAND_SIZE} cards a line, like Jh Qh Qs Kd Ah.")
    return hands


def pasted_drill(text: str, spot: Spot, length: int, rng: random.Random) -> RunPlan:
    hands = _in_turns(read_hands(text, spot.game), length, rng)
    return _own_drill("pasted", zip(usual_states(spot, length, rng), hands, strict=True), rng)


def starred_drill(records: Sequence[HandRecord], length: int, rng: random.Random) -> RunPlan:
    """Each hand is played under the paytable that it was dealt in."""
    if not records:
        raise InputError("You have no starred hands. Star some in Review, or paste a list.")
    hands = [(record.stake.spot, record.deal) for record in _in_turns(records, length, rng)]
    return _own_drill("starred", hands, rng)


def retry_drill(records: Sequence[HandRecord]) -> RunPlan:
    """Every one of these hands, just as it was dealt."""
    if not len(records):
        raise InputError("There are no mistakes to retry.")
    return RunPlan("Retry", _Retried(records), len(records), origin=HandOrigin.RETRIED)


def _in_turns(hands: Sequence[T], length: int, rng: random.Random) -> list[T]:
    """No hand comes again until all have come."""
    picked: list[T] = []
    while len(picked) < length:
        picked += rng.sample(hands, min(len(hands), length - len(picked)))
    return picked


def _own_drill(subject: str, hands: Iterable[tuple[Spot, Hand]], rng: random.Random) -> RunPlan:
    topic = Topic(Source.MINE, subject, new_run(rng)).text
    questions = [Question(spot, disguise(hand, spot.game, rng), topic) for spot, hand in hands]
    return RunPlan("My hands", QuestionList(questions), len(questions))


class _Retried:
    """A long list is read from the history as it is used, so no hand is read before its turn."""

    def __init__(self, records: Sequence[HandRecord]) -> None:
        self._records, self._answered = records, 0

    def next(self) -> Question | None:
        if self._answered == len(self._records):
            return None
        record = self._records[self._answered]
        return Question(record.stake.spot, record.deal)

    def answer(self, hold: Hold) -> None:
        self._answered += 1
