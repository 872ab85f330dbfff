"""Read a hand as people write it. A suit is never guessed for a natural card."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from trainer.errors import InputError, quoted
from trainer.rules.cards import (
    DEUCE,
    HAND_SIZE,
    JOKER,
    RANK_LABELS,
    RANK_LETTERS,
    RANK_WORDS,
    SUIT_LETTERS,
    SUIT_SYMBOLS,
    SUIT_WORDS,
    TEN,
    Card,
    Deck,
    Hand,
    Rank,
    card_text,
    make_card,
)

_MAX_LENGTH = 1000
_PLAIN = {card_text(card): card for card in range(JOKER)}
_JOKER_RANK, _ANY_WILD = 13, 14

_RANK_WORDS = {word: rank for rank, word in enumerate(RANK_WORDS)} | {"two": DEUCE, "trey": 1}
_RANKS = (
    {letter: rank for rank, letter in enumerate(RANK_LETTERS.lower())}
    | {"10": TEN}
    | _RANK_WORDS
    | dict.fromkeys(("joker", "jkr", "jk", "🃏", "🂿", "🃟"), _JOKER_RANK)
    | dict.fromkeys(("wild", "w"), _ANY_WILD)
)
_SUITS = {
    name: suit
    for names in (SUIT_LETTERS, SUIT_SYMBOLS, "♧♢♡♤", SUIT_WORDS, [w[:-1] for w in SUIT_WORDS])
    for suit, name in enumerate(names)
} | {"❤": 2}
_FILLERS = ("of", "and", "the")
# A rank's word must end where it stands, or "kings" would be read as the king of spades.
_WORD_END = "(?=of|club|diamond|heart|spade|[^a-z]|$)"
_TOKEN = re.compile(
    "|".join(
        re.escape(token) + (_WORD_END if token in _RANK_WORDS else "")
        for token in sorted([*_RANKS, *_SUITS, *_FILLERS], key=len, reverse=True)
    )
)
_SEPARATORS = re.compile(
    r"""(?:[\s,;:/\\|+&.?!*_()\[\]{}<>"`“”«»·•、。\u2010-\u2015-]|\B['‘’]|['‘’]\B)+"""
)

# Cyrillic and Greek letters that look the same as a rank's or a suit's letter.
_LOOK_ALIKES = str.maketrans(
    "\u0410\u0430\u0391\u041a\u043a\u039a\u0422\u0442\u03a4\u0408\u0458"
    "\u0421\u0441\u03f2\u0405\u0455\u041d\u04bb\u0397\u0501\u051a\u051b",
    "aaakkktttjjcccsshhhdqq",
)
_INVISIBLE = dict.fromkeys([0xFE0E, 0xFE0F, 0xFEFF, 0x2060, 0xAD, *range(0x200B, 0x2010)])
# Unicode's playing cards run ace to king, with a knight between the jack and the queen.
_CARD_GLYPHS = {
    first + step: f" {rank}{suit} "
    for first, suit in zip(range(0x1F0A1, 0x1F0E0, 16), "shdc", strict=True)
    for step, rank in enumerate("A23456789TJ QK")
    if rank != " "
}


@dataclass(slots=True)
class _Written:
    """One card as it was written, perhaps still without a suit."""

    rank: Rank
    suit: int | None = None


def parse_hand(text: str, deck: Deck) -> Hand:
    """The five cards that `text` names, in order."""
    hand = tuple([_PLAIN.get(word, JOKER) for word in text.split()])
    if len(hand) != HAND_SIZE or JOKER in hand or len(set(hand)) != HAND_SIZE:
        hand = parse_cards(text, deck)
        if len(hand) != HAND_SIZE:
            raise InputError(f"A hand has 5 cards, but {quoted(text)} has {len(hand)}.")
    return hand


def parse_cards(text: str, deck: Deck) -> Hand:
    """Any number of different cards. A wild card without a suit takes the first free one."""
    if len(text) > _MAX_LENGTH:
        raise InputError(f"{quoted(text)} is too long to be a hand.")
    written = _read(text)
    named = [make_card(card.rank, card.suit) for card in written if card.suit is not None]
    for place, card in enumerate(named):
        if card in named[:place]:
            raise InputError(f"{card_text(card)} is in the hand twice.")
    free = [card for card in range(deck.size) if deck.is_wild(card) and card not in named]
    return tuple(
        _take_wild(card.rank, deck, free) if card.suit is None else make_card(card.rank, card.suit)
        for card in written
    )


def _read(text: str) -> list[_Written]:
    plain = text.translate(_INVISIBLE | _CARD_GLYPHS).translate(_LOOK_ALIKES)
    cards: list[_Written] = []
    for chunk in _SEPARATORS.split(unicodedata.normalize("NFKC", plain)):
        tokens = list(_tokens(chunk))
        if len(tokens) % 2 == 0 and all(token in _SUITS for token in tokens[::2]):
            tokens[::2], tokens[1::2] = tokens[1::2], tokens[::2]  # Suit first, as in "♦K".
        for token in tokens:
            if token in _RANKS:
                cards.append(_Written(_RANKS[token]))
            elif cards and cards[-1].suit is None and cards[-1].rank < _JOKER_RANK:
                cards[-1].suit = _SUITS[token]
            else:
                raise InputError(f"{quoted(chunk)} has a suit that belongs to no rank.")
    return cards


def _tokens(chunk: str) -> Iterator[str]:
    lowered, start = chunk.lower(), 0
    while start < len(lowered):
        match = _TOKEN.match(lowered, start)
        if match is None:
            raise InputError(f"{quoted(chunk)} is not a card. Write cards like Kd, 10h or 4♣.")
        if match[0] not in _FILLERS:
            yield match[0]
        start = match.end()


def _take_wild(rank: Rank, deck: Deck, free: list[Card]) -> Card:
    if rank == _ANY_WILD:
        if deck.wild is not None and deck.jokers:
            wild = RANK_LABELS[deck.wild]
            raise InputError(f"This game has two kinds of wild card: write Jk (joker) or {wild}.")
        if not deck.wild_count:
            raise InputError("This game has no joker or other wild card.")
        rank = _JOKER_RANK if deck.wild is None else deck.wild
    if rank not in (deck.wild, _JOKER_RANK):
        label = RANK_LABELS[rank]
        raise InputError(f"The {label} has no suit. Add c, d, h or s, as in {label}h.")
    card = next((card for card in free if card >> 2 == rank), None)
    if card is None and rank == _JOKER_RANK:
        jokers = ("no joker", "only one joker", "only two jokers")[deck.jokers]
        raise InputError(f"This game has {jokers}.")
    if card is None:
        raise InputError(f"A deck has only four of the rank {RANK_LABELS[rank]}.")
    free.remove(card)
    return card
