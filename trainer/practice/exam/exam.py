"""An exam being taken: a source of questions that ends when the level's verdict is clear."""

import random
from collections.abc import Sequence
from datetime import datetime

import numpy as np

from trainer.errors import InputError
from trainer.practice.drills.disguise import disguise
from trainer.practice.exam import dealing
from trainer.practice.level.answers import Answer
from trainer.practice.level.belief import Belief
from trainer.practice.level.deals import Floats
from trainer.practice.level.evidence import EvidenceReader, evidence_of
from trainer.practice.level.measure import measure
from trainer.practice.level.result import HANDS_FOR_A_LEVEL, Level
from trainer.practice.questions import Question
from trainer.practice.record import HandOrigin
from trainer.rules.cards import Hold
from trainer.rules.spot import Spot

#: The belief is brought up to date, and the verdict looked at, after every so many hands.
_BATCH = 10
#: Of each batch: the hands that check or search, before a verdict may be given; and those that
#: search after that.
_CHOSEN_EARLY, _SEARCHING_LATER = 8, 3
#: Up to this many of a batch check what has been found: one for so much doubt in its cost.
_MOST_CHECKING, _DOUBT_PER_CHECK = 4, 0.0001
#: A verdict is clear when the range is this share of the pass mark away from it. One that was any
#: closer could be undone by the next hand, or by a change of game that costs next to nothing.
_MARGIN = 0.1


class Exam:
    def __init__(
        self,
        reader: EvidenceReader,
        answers: Sequence[Answer],
        spot: Spot,
        *,
        topic: str,
        rng: random.Random,
        now: datetime,
        ready_loss: float,
        answered: int = 0,
        hands: range,
    ) -> None:
        """`answers` are all that is known of the player, with the `answered` hands of this exam.

        `hands` is the numbers of hands at which it may end.
        """
        tendencies = self._tendencies = reader.tendencies
        if not tendencies.sample.deals.losses.any():
            raise InputError("Every hold is worth the same in this game, so it needs no exam.")
        self._baseline, self._evidence = reader.baseline, reader.read(answers)
        self._topic, self._now, self._ready_loss, self._hands = topic, now, ready_loss, hands
        self._spot, self._rng = spot, rng
        self.answered = answered
        self._new_answers: list[Answer] = []
        self._is_asked = np.zeros(len(tendencies.sample.weights), dtype=np.bool_)
        self._waiting: list[Question] = []
        self._plan()

    def next(self) -> Question | None:
        return self._waiting[-1] if self._waiting else None

    def answer(self, hold: Hold) -> None:
        question = self._waiting.pop()
        answer = Answer(
            self._now, question.spot, question.deal, hold, HandOrigin.EXAMINED, self._topic
        )
        self._new_answers.append(answer)
        self.answered += 1
        if not self._waiting:
            later = evidence_of(self._new_answers, self._tendencies, self._baseline)
            self._evidence, self._new_answers = self._evidence.followed_by(later).latest(), []
            self._plan()

    def level(self) -> Level:
        """Once the exam is over. It has an estimate, however few the hands."""
        return measure(self._belief, self._spot, self._ready_loss, fewest_hands=1)

    def _plan(self) -> None:
        """Choose the next batch of deals, unless the exam is over."""
        self._belief = Belief(self._evidence, self._tendencies, self._baseline.loss)
        left = self._hands[-1] - self.answered
        if left > 0 and not (self.answered in self._hands and self._is_clear()):
            deals = self._choose(min(left, _BATCH - self.answered % _BATCH))
            self._rng.shuffle(deals)
            self._waiting = [self._question(deal) for deal in deals]

    def _choose(self, count: int) -> list[int]:
        """Some check the causes found, some search for others, and the rest are ordinary."""
        tendencies, belief = self._tendencies, self._belief
        to_check, doubt = dealing.checking(belief)
        checks = min(_MOST_CHECKING, int(doubt / _DOUBT_PER_CHECK), count)
        deals = [self._pick(to_check) for _ in range(checks)]
        is_early = self.answered < HANDS_FOR_A_LEVEL
        searches = _CHOSEN_EARLY - checks if is_early else _SEARCHING_LATER
        chances, sampled = belief.undrilled_chances, tendencies.sample_chances
        for _ in range(min(searches, count - checks)):
            deals.append(deal := self._pick(dealing.searching(tendencies, chances)))
            chances = chances + tendencies.count(sampled.habits[[deal]], sampled.slips[[deal]])
        usual = dealing.ordinary(tendencies, self._evidence.deals)
        return deals + [self._pick(usual) for _ in range(count - len(deals))]

    def _is_clear(self) -> bool:
        _, low, high = self._belief.estimate
        return high <= (1 - _MARGIN) * self._ready_loss or low > (1 + _MARGIN) * self._ready_loss

    def _pick(self, odds: Floats) -> int:
        """A deal that has not been asked."""
        ends = np.where(self._is_asked, 0, odds + 1e-30).cumsum()
        deal = int(np.searchsorted(ends, (1 - self._rng.random()) * ends[-1]))
        self._is_asked[deal] = True
        return deal

    def _question(self, deal: int) -> Question:
        sample, game = self._tendencies.sample, self._spot.game
        cards = disguise(sample.deals.cards[deal].tolist(), game, self._rng)
        return Question(sample.spots[deal]._replace(game=game), cards, self._topic)
