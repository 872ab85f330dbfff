"""Drills on the player's own hands: starred, pasted, or retried from the log."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import overload

from trainer.errors import InputError
from trainer.practice.drills.drill import Drill, Source, Topic, disguise, new_run
from trainer.practice.questions import Question
from trainer.practice.record import HandOrigin, HandRecord
from trainer.rules.cards import HAND_SIZE, Hand
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot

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


def pasted_drill(text: str, spot: Spot, length: int, rng: random.Random) -> Drill:
    from trainer.practice.drills.states import strata  # Retry must not wait for the solver.

    hands = [Question(spot, hand) for hand in read_hands(text, spot.game)]
    drill = _own_drill("pasted", hands, length, rng)
    states = {state: deals for group in strata(spot) for state, deals in group.states.items()}
    spots = rng.choices(list(states), list(states.values()), k=length)
    dealt = zip(drill.questions, spots, strict=True)
    return replace(drill, questions=[replace(question, spot=at) for question, at in dealt])


def starred_drill(records: Sequence[HandRecord], length: int, rng: random.Random) -> Drill:
    """Each hand is played under the paytable that it was dealt in."""
    if not records:
        raise InputError("You have no starred hands. Star some in Review's log, or paste a list.")
    return _own_drill("starred", _Retried(records), length, rng)


def retry_drill(records: Sequence[HandRecord]) -> Drill:
    """Every one of these hands, just as it was dealt. None is read until its turn comes."""
    if not len(records):
        raise InputError("There are no mistakes to retry.")
    return Drill("Retry", _Retried(records), HandOrigin.RETRIED)


def _own_drill(subject: str, hands: Sequence[Question], length: int, rng: random.Random) -> Drill:
    """No hand comes again until all have come."""
    places: list[int] = []
    while len(places) < length:
        places += rng.sample(range(len(hands)), min(len(hands), length - len(places)))
    topic = Topic(Source.MINE, subject, new_run(rng)).text
    picked = (hands[place] for place in places)
    questions = [Question(q.spot, disguise(q.deal, q.spot.game, rng), topic) for q in picked]
    return Drill("My hands", questions)


class _Retried(Sequence[Question]):
    def __init__(self, records: Sequence[HandRecord]) -> None:
        self._records = records

    def __len__(self) -> int:
        return len(self._records)

    @overload
    def __getitem__(self, place: int) -> Question: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[Question]: ...
    def __getitem__(self, place: int | slice) -> Question | Sequence[Question]:
        if isinstance(place, slice):
            return _Retried(self._records[place])
        record = self._records[place]
        return Question(record.stake.spot, record.deal)
