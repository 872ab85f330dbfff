"""The wild cards of a table, from its lines and the words around it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from trainer.errors import InputError
from trainer.rules.cards import DEUCE, RANK_PLURALS, Deck, Rank, ranks_in
from trainer.rules.classify import ALL_RANKS, Category
from trainer.rules.importer.entries import PayEntry
from trainer.rules.importer.likeness import TopPays, distance, library_twin
from trainer.rules.importer.reading import Remarks, SourceRow
from trainer.rules.library import library
from trainer.rules.lines import Group, parse_ranks

_NEED_WILDS = (Category.WILD_ROYAL_FLUSH, Category.FIVE_OF_A_KIND, Category.FIVE_WILDS, Group.FIVE)
_RANK = rf"{'|'.join(RANK_PLURALS)}|twos|(?:[2-9]|10)s"
_COUNTS = {"no": 0, "one": 1, "a": 1, "two": 2, "double": 2}
_LONGEST_TITLE = 130


class _Said(NamedTuple):
    """What the rows around the table say. A row such as "Wild cards: deuces" settles it."""

    wild: Rank | None = None
    has_joker: bool = False
    jokers: int | None = None
    is_settled: bool = False


def deck_of(
    entries: Sequence[PayEntry], pays: TopPays, around: Sequence[SourceRow], out: Remarks
) -> Deck:
    said = _said(around)
    if said.is_settled:
        return Deck(said.wild, said.jokers if said.jokers is not None else int(said.has_joker))
    kinds = {line.kind for line, pay in pays.items() if pay}
    # With four wild cards or more, no game pays as low as two pair.
    pays_low = bool(kinds & {Category.TWO_PAIR, Group.PAIR_OR_BETTER})
    fours = [
        ranks_in(line.ranks)[0]
        for line in sorted(pays, key=lambda line: -pays[line])
        if line.kind is Group.FOUR and line.ranks.bit_count() == 1 and line.kickers == ALL_RANKS
    ]
    worded = {entry.wording.wild for entry in entries} - {None}
    has_joker = any(entry.wording.joker for entry in entries)
    if not (kinds.intersection(_NEED_WILDS) or worded or has_joker):
        return _without_wild_lines(said, fours, pays_low, out)

    wild = next(iter(worded), None)
    if wild is None and (not pays_low or Category.FIVE_WILDS in kinds):
        wild = DEUCE if DEUCE in fours else said.wild if said.wild in fours else None
        wild = next(iter(fours), said.wild) if wild is None else wild
    is_guess = wild is None and not has_joker and not said.has_joker and not pays_low
    if wild is None and (is_guess or Category.FIVE_WILDS in kinds):
        wild = DEUCE
    elif wild is None and not has_joker and (said.wild is not None or fours == [DEUCE]):
        wild, is_guess = DEUCE if said.wild is None else said.wild, True
    if len(worded) > 1 or said.wild not in (None, wild):
        raise InputError(
            "The title and the lines disagree about the wild cards. Add a row such as "
            '"Wild cards: deuces" or "Wild cards: one joker".'
        )
    if wild is None:
        deck = Deck(None, said.jokers or _likeliest_jokers(pays))
        is_guess = not said.jokers and Group.PAIR_OR_BETTER not in kinds
    else:
        with_joker = has_joker or Category.FIVE_WILDS in kinds
        is_guess = is_guess or (said.has_joker and not with_joker)
        deck = Deck(wild, said.jokers or int(with_joker or said.has_joker))
    if is_guess and not library_twin(pays, deck):
        out.warnings.append(
            f"The lines do not settle the wild cards, so this was read with {deck.describe()}. "
            'If that is wrong, add a row such as "Wild cards: two jokers".'
        )
    return deck


def _without_wild_lines(said: _Said, fours: list[Rank], pays_low: bool, out: Remarks) -> Deck:
    if not pays_low and (said.wild is not None or fours == [DEUCE]):
        deck = Deck(DEUCE if said.wild is None else said.wild, int(said.has_joker))
    elif said.wild is not None or said.has_joker:
        deck = Deck()
    else:
        return Deck()
    out.warnings.append(
        f"No line needs a wild card, though the game seems to have some. It was read with "
        f'{deck.describe()}; if that is wrong, add a row such as "Wild cards: one joker".'
    )
    return deck


def _likeliest_jokers(pays: TopPays) -> int:
    """A second joker shows only in lower pays."""
    games = [game for game in library() if game.deck.wild is None and game.deck.jokers]
    return min(games, key=lambda game: distance(pays, game)).deck.jokers


def _said(rows: Sequence[SourceRow]) -> _Said:
    texts = [(row, row.text.lower().replace("'", "")) for row in rows]
    settings = [
        (row, text)
        for row, text in texts
        if re.match(r"(wilds?( cards?| rank)?|jokers?)\s*[\t:=]", text)
    ]
    said = _Said(is_settled=bool(settings))
    for row, text in settings or [pair for pair in texts if len(pair[1]) < _LONGEST_TITLE]:
        if re.search(r"one.eyed|(three|four|five|triple|[3-9]) jokers?|jokers\W+[3-9]", text):
            raise InputError(f"{row} names wild cards that the trainer does not have.")
        named = re.search(
            rf"\b({_RANK})(?: are| is)?(?:\W+wild| (?:and|&) (?:\w+ )?jokers?)|\b(deuces)\b",
            text,
        ) or re.match(rf"wild[a-z ]*[\t:=]\W*({_RANK}|[2-9tjqka]|10)\b(?! joker)", text)
        count = re.search(r"\b(no|one|a|two|double|[012]) jokers?|^jokers?\W+([012])$", text)
        if named:
            word = re.sub(r"(?<=\d)s$", "", named[named.lastindex or 1])
            said = said._replace(wild=ranks_in(parse_ranks(word))[0])
        if count:
            word = count[1] or count[2]
            said = said._replace(jokers=int(_COUNTS.get(word, word)))
        elif cards := re.search(r"\b5([34]).cards?\b", text):
            said = said._replace(jokers=int(cards[1]) - 2)
        said = said._replace(has_joker=(said.has_joker or "joker" in text) and said.jokers != 0)
        if settings and not (named or re.search(r"joker|\b(no|none|0)\b", text)):
            raise InputError(f"{row} does not name a rank or jokers.")
    return said
