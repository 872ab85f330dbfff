"""One played hand, as the history keeps it. Every statistic is derived from these."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from trainer.figures import MICROS_PER_CENT
from trainer.practice import grading
from trainer.practice.grading import Carried, Verdict
from trainer.rules.cards import Hand, Hold, after_draw
from trainer.rules.classify import classify
from trainer.rules.features.base import MAX_HANDS, PLAIN, State
from trainer.rules.paytable import MAX_COINS, Paytable
from trainer.rules.spot import Spot

if TYPE_CHECKING:
    from trainer.solver.hand import Solution

#: How many hands one deal is usually offered as.
HAND_COUNTS = (1, 3, 5, 10, 50, 100)


class Mode(StrEnum):
    COACH = "coach"
    PRACTICE = "practice"
    TEST = "test"
    SHOW = "show"


class HandOrigin(StrEnum):
    """Where a hand came from, and whether the player had help. It decides where the hand counts."""

    RANDOM = "random"
    HINTED = "hinted"
    SHOWN = "shown"
    ENTERED = "entered"
    RETRIED = "retried"
    DRILLED = "drilled"
    #: Chosen by the exam, for what its answer would tell.
    EXAMINED = "examined"
    #: Dealt at random by the exam or the course, and played unaided for no credits.
    SAMPLED = "sampled"

    @property
    def is_wagered(self) -> bool:
        """Whether it counts in credits and luck."""
        return self in (HandOrigin.RANDOM, HandOrigin.HINTED, HandOrigin.SHOWN)


@dataclass(frozen=True, slots=True)
class Stake:
    """All that one deal is played for."""

    game: Paytable
    coins: int = MAX_COINS
    denomination_cents: int = 25
    hands: int = 1
    state: State = ()

    @classmethod
    def at(cls, spot: Spot, denomination_cents: int = 25, hands: int = 1) -> "Stake":
        """With that many hands, unless the spot has a number of its own."""
        hands = spot.feature.hands(spot) or hands
        return cls(spot.game, spot.coins, denomination_cents, hands, spot.state)

    @property
    def spot(self) -> Spot:
        return Spot(self.game, self.coins, self.state)

    @property
    def hand_counts(self) -> list[int]:
        """The numbers of hands to offer: all that the game has, if they are few."""
        possible = self.game.feature.hand_counts
        return sorted({self.hands, *(possible if len(possible) < MAX_HANDS else HAND_COUNTS)})

    @property
    def state_words(self) -> str:
        """Short enough for a table's cell: "Sum 26", "4×", "Level 2, free ride"."""
        return self.game.feature.summarize(self.spot)

    @property
    def visible(self) -> "Stake":
        """Without any luck that is hidden until the draw."""
        return replace(self, state=self.game.feature.visible(self.spot))

    @property
    def coin_micros(self) -> int:
        return self.denomination_cents * MICROS_PER_CENT

    @property
    def wager_micros(self) -> int:
        """The bet that values are shares of, over all the hands."""
        return self.coin_micros * self.game.feature.wager(self.coins) * self.hands

    @property
    def cost_micros(self) -> int:
        """What the deal takes from the credits: the wager, unless that was paid in advance."""
        return self.coin_micros * self.game.feature.cost(self.spot) * self.hands

    def micros(self, bets_per_hand: Fraction) -> int:
        """A value in bets on one hand, as money over all the hands of a deal."""
        return round(bets_per_hand * self.wager_micros)

    def outcomes(self, deal: Hand, hold: Hold, upcoming: tuple[Hand, ...]) -> list[int]:
        """The line that each hand ends on."""
        return list(_outcomes(self.game, self.coins, deal, hold, upcoming))

    def settle(self, deal: Hand, hold: Hold, upcoming: tuple[Hand, ...]) -> tuple[Fraction, State]:
        """The coins paid, and what is carried to the next deal."""
        return self.game.feature.settle(self.spot, self.outcomes(deal, hold, upcoming))


@lru_cache(maxsize=4)  # The payout, the totals and the glass all ask about the same hundred hands.
def _outcomes(
    game: Paytable, coins: int, deal: Hand, hold: Hold, upcoming: tuple[Hand, ...]
) -> list[int]:
    made = [classify(after_draw(deal, hold, cards), game.deck) for cards in upcoming]
    outcomes = {makes: game.outcome_of(makes, coins) for makes in set(made)}
    return [outcomes[makes] for makes in made]


@dataclass(frozen=True, slots=True)
class HandRecord:
    #: Unique to the deal. A hand is saved at the first choice, and again as more becomes known.
    uid: str
    session: str
    time: datetime
    stake: Stake
    mode: Mode
    kind: HandOrigin
    deal: Hand
    #: For each hand played, the next five cards in its deck, drawn or not.
    upcoming: tuple[Hand, ...]
    chosen: Hold
    played: Hold
    payout_coins: Fraction
    #: From the deal to the first choice, without pauses.
    taken_ms: int
    #: The whole hand and the gap before it, without pauses: what hands an hour is made of.
    playing_ms: int
    #: None until the solver has answered.
    verdict: Verdict | None = None
    misclick: bool = False
    #: For a drilled hand, what the drill was teaching with it. In a test, its first hand's uid.
    topic: str = ""

    @property
    def counts_in_skill(self) -> bool:
        """Whether it counts in the EV loss and the accuracy."""
        return self.kind is HandOrigin.RANDOM and not self.misclick and self.verdict is not None

    @property
    def payout_micros(self) -> int:
        return int(self.payout_coins * self.stake.coin_micros)

    @property
    def result_micros(self) -> int:
        """What the hand did to the credits."""
        return self.payout_micros - self.stake.cost_micros if self.kind.is_wagered else 0


def judged(record: HandRecord, solution: "Solution", chart: Hold | None = None) -> HandRecord:
    """The hand with its verdict."""
    stake, deal = record.stake, record.deal
    verdict = grading.grade(solution, record.chosen, record.played, chart)
    if stake.game.feature != PLAIN:
        from trainer.solver.game import worth

        spot = stake.spot
        ordinary = verdict.loss_bets and grading.solve(deal, spot.plain).best
        _, left = stake.settle(deal, record.played, record.upcoming)
        verdict = replace(
            verdict,
            is_ordinary=any(hold.mask == record.chosen for hold in ordinary or ()),
            carried=Carried(*(worth(spot.in_state(state)) for state in (spot.state, left))),
        )
    return replace(record, verdict=verdict)


def graded(record: HandRecord) -> HandRecord:
    """The hand with a verdict, if it was saved without one."""
    if record.verdict:
        return record
    return judged(record, grading.solve(record.deal, record.stake.spot))
