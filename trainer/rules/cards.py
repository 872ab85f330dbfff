"""Cards, holds and decks.

A card is `4 * rank + suit`, with ranks 0-12 for 2 to ace and suits 0-3 for clubs, diamonds,
hearts and spades. The jokers are 52 and 53. A hold is a mask over the five cards as dealt:
bit 0 is the first card.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from trainer.errors import InputError

Card: TypeAlias = int
Rank: TypeAlias = int
Hold: TypeAlias = int
Hand: TypeAlias = tuple[Card, ...]

HAND_SIZE = 5
HOLDS = range(32)
HOLD_ALL: Hold = 31
JOKER: Card = 52
MAX_JOKERS = 2

RANKS = range(13)
DEUCE, TEN, JACK, QUEEN, KING, ACE = 0, 8, 9, 10, 11, 12
RANK_LETTERS = "23456789TJQKA"
RANK_LABELS = (*"23456789", "10", *"JQKA")
RANK_WORDS = (
    "deuce", "three", "four", "five", "six", "seven", "eight",
    "nine", "ten", "jack", "queen", "king", "ace",
)  # fmt: skip
RANK_PLURALS = tuple("sixes" if word == "six" else f"{word}s" for word in RANK_WORDS)
SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")

#: The ranks of each straight as a mask, from A-2-3-4-5 up to the royal.
STRAIGHTS = (1 << ACE | 0b1111, *(0b11111 << low for low in range(TEN + 1)))
ROYAL = STRAIGHTS[-1]
#: The royal flush in clubs.
A_ROYAL: Hand = tuple(range(4 * TEN, JOKER, 4))


def make_card(rank: Rank, suit: int) -> Card:
    return 4 * rank + suit


def rank_of(card: Card) -> Rank:
    """The rank of a card; 13 for a joker."""
    return card >> 2


def suit_of(card: Card) -> int:
    return card & 3


def rank_mask(ranks: Iterable[Rank]) -> int:
    return sum(1 << rank for rank in set(ranks))


def ranks_in(mask: int) -> list[Rank]:
    return [rank for rank in RANKS if mask >> rank & 1]


def card_text(card: Card) -> str:
    """The form that files and scripts use: `Th`, `As`, `Jk`."""
    return "Jk" if card >= JOKER else RANK_LETTERS[rank_of(card)] + SUIT_LETTERS[suit_of(card)]


def card_label(card: Card) -> str:
    """The form that players read: `10♥`, `Joker`."""
    return "Joker" if card >= JOKER else RANK_LABELS[rank_of(card)] + SUIT_SYMBOLS[suit_of(card)]


def card_words(card: Card) -> str:
    """The form that is spoken: `ten of hearts`."""
    if card >= JOKER:
        return "joker"
    return f"{RANK_WORDS[rank_of(card)]} of {SUIT_WORDS[suit_of(card)]}"


def hand_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))


def hand_label(cards: Iterable[Card]) -> str:
    return " ".join(map(card_label, cards))


def held_cards(hand: Sequence[Card], hold: Hold) -> Hand:
    return tuple(card for place, card in enumerate(hand) if hold >> place & 1)


def discards(hand: Sequence[Card], hold: Hold) -> Hand:
    return held_cards(hand, HOLD_ALL ^ hold)


def after_draw(hand: Sequence[Card], hold: Hold, upcoming: Sequence[Card]) -> Hand:
    """The final hand: the upcoming cards fill the discards from the left."""
    drawn = iter(upcoming)
    return tuple(card if hold >> place & 1 else next(drawn) for place, card in enumerate(hand))


@dataclass(frozen=True, slots=True)
class Deck:
    """The 52 cards, any jokers, and the rank that is wild, if one is."""

    wild: Rank | None = None
    jokers: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.jokers <= MAX_JOKERS:
            raise InputError(f"A deck has 0, 1 or 2 jokers, not {self.jokers}.")
        if self.wild is not None and self.wild not in RANKS:
            raise InputError(f"{self.wild} is not a rank that can be wild.")

    @property
    def size(self) -> int:
        return JOKER + self.jokers

    @property
    def wild_count(self) -> int:
        return self.jokers + (0 if self.wild is None else 4)

    def is_wild(self, card: Card) -> bool:
        return card >= JOKER or rank_of(card) == self.wild

    def describe(self) -> str:
        """The wild cards in a player's words: "deuces and one joker wild"."""
        wilds = [] if self.wild is None else [RANK_PLURALS[self.wild]]
        wilds += [("one joker", "two jokers")[self.jokers - 1]] if self.jokers else []
        return f"{' and '.join(wilds)} wild" if wilds else "no wild cards"
