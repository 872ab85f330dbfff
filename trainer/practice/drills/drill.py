"""What every kind of drill comes down to: a title and some deals."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from trainer.practice.leaks import Choice
from trainer.practice.questions import Question, ShownLine
from trainer.practice.record import HandOrigin
from trainer.rules.cards import JOKER, TEN, Card, Hand, make_card, rank_mask, rank_of, suit_of
from trainer.rules.classify import royal_in_reach
from trainer.rules.paytable import Paytable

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
    return f"{choice.chosen.id} for {choice.best.id}"


def new_run(rng: random.Random) -> str:
    return f"{rng.getrandbits(48):012x}"


def identity(hand: Iterable[Card]) -> bytes:
    """The same for the same five cards in any order. One joker is as good as the other."""
    return bytes(sorted([card if card < JOKER else JOKER for card in hand]))


def disguise(hand: Sequence[Card], game: Paytable, rng: random.Random) -> Hand:
    """The same problem, with its suits renamed and its cards in a new order."""
    return reordered(resuited(hand, game, rng), game, rng)


def resuited(hand: Sequence[Card], game: Paytable, rng: random.Random) -> list[Card]:
    suits, look = rng.sample(range(4), 4), royal_look(hand, game)
    while royal_look(cards := renamed(hand, suits), game) != look:
        rng.shuffle(suits)
    return cards


def renamed(hand: Sequence[Card], suits: Sequence[int]) -> list[Card]:
    return [c if c >= JOKER else make_card(rank_of(c), suits[suit_of(c)]) for c in hand]


def reordered(hand: Sequence[Card], game: Paytable, rng: random.Random) -> Hand:
    cards, look = rng.sample(hand, len(hand)), royal_look(hand, game)
    while royal_look(cards, game) != look:
        rng.shuffle(cards)
    return tuple(cards)


def royal_look(hand: Sequence[Card], game: Paytable) -> list[tuple[int, list[bool]]]:
    """What a shuffle must keep where royals pay by suit or order.

    It is each suit's ranks, with which of those royals its royal cards can still make.
    """
    if not (royals := sorted(game.special_royals, key=lambda royal: royal.bits)):
        return []
    look = []
    for suit in range(4):
        own = [card for card in hand if suit_of(card) == suit and not game.deck.is_wild(card)]
        ranks = map(rank_of, own)
        hold = sum(1 << hand.index(card) for card in own if rank_of(card) >= TEN)
        reach = royal_in_reach(hand, hold, suit) if hold else 0
        look.append((rank_mask(ranks), [bool(reach & royal.bits) for royal in royals]))
    return sorted(look)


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
