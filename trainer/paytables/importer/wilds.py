"""The wild cards of a table, from its lines and the words around it."""

import re
from collections.abc import Sequence
from functools import partial

from trainer.errors import InputError
from trainer.paytables.importer.aliases import pattern
from trainer.paytables.importer.captions import is_setting
from trainer.paytables.importer.entries import PayEntry
from trainer.paytables.importer.likeness import TopPays, distance, library_twin, plain_games
from trainer.paytables.importer.reading import Remarks, SourceRow
from trainer.rules.cards import DEUCE, Deck, ranks_in
from trainer.rules.classify import ALL_RANKS, Category
from trainer.rules.lines import Group, parse_ranks

_NEED_WILDS = {Category.WILD_ROYAL_FLUSH, Category.FIVE_OF_A_KIND, Category.FIVE_WILDS, Group.FIVE}
_COUNTS = {"no": 0, "0": 0, "one": 1, "a": 1, "1": 1, "53": 1}
_LONGEST_TITLE = 130
_ADVICE = 'add a row such as "Wild cards: deuces" or "Wild cards: two jokers".'


def stated_deck(rows: Sequence[SourceRow]) -> Deck | None:
    """A row such as "Wild cards: deuces" settles it."""
    settings = [r for r in rows if pattern("<wild_label>").match(r.text) and is_setting(r.text)]
    for row in settings:
        if _wilds_in([row])[0] == Deck() and not re.search(r"(?i)\b(no|none|0)\b", row.text):
            raise InputError(f"{row} does not name a rank or jokers.")
    return _wilds_in(settings)[0] if settings else None


def deck_of(table: list[PayEntry], pays: TopPays, rows: list[SourceRow], out: Remarks) -> Deck:
    """From the lines first, and then from the rows around them."""
    said, is_counted = _wilds_in([row for row in rows if len(row.text) < _LONGEST_TITLE])
    kinds = {line.kind for line, pay in pays.items() if pay}
    names = [entry.name for entry in table if entry.name]
    # With four wild cards or more, no game pays as low as two pair.
    pays_low = bool(kinds & {Category.TWO_PAIR, Group.PAIR_OR_BETTER})
    quads = [line for line in pays if line.kind is Group.FOUR and line.kickers == ALL_RANKS]
    quads.sort(key=lambda line: -pays[line])
    fours = [ranks_in(line.ranks)[0] for line in quads if line.ranks.bit_count() == 1]
    worded = {name.wild for name in names if name.wild is not None}
    has_five_wilds = Category.FIVE_WILDS in kinds
    has_joker = has_five_wilds or any(name.joker for name in names)
    hinted = [said.wild] if said.wild is not None else fours if fours == [DEUCE] else []
    if not (kinds & _NEED_WILDS or worded or has_joker):
        deck = Deck(hinted[0], said.jokers) if hinted and not pays_low else Deck()
        is_guess = bool(deck.wild_count or said.wild_count)
    else:
        ranks, is_guess = [*worded], False
        if not pays_low or has_five_wilds:
            ranks += [r for r in (DEUCE, said.wild, *fours) if r in fours] or hinted
        if not ranks and (has_five_wilds or not (has_joker or said.jokers or pays_low)):
            ranks, is_guess = [DEUCE], not has_joker
        elif not ranks and not has_joker:
            ranks, is_guess = hinted, True
        if len(worded) > 1 or said.wild not in (None, *ranks[:1]):
            raise InputError(f"The title and the lines disagree about the wild cards: {_ADVICE}")
        if ranks:
            deck = Deck(ranks[0], said.jokers or int(has_joker))
            is_guess = is_guess or bool(said.jokers and not has_joker)
        else:  # A second joker shows only in lower pays.
            games = [game for game in plain_games() if game.deck.wild is None and game.deck.jokers]
            nearest = min(games, key=partial(distance, pays)).deck
            deck = Deck(None, said.jokers) if is_counted and said.jokers else nearest
            is_guess = not is_counted and Group.PAIR_OR_BETTER not in kinds
    if is_guess and not (deck.wild_count and library_twin(pays, deck)):
        guess = f"The lines do not settle the wild cards, so this was read with {deck.describe()}."
        out.warnings.append(f"{guess} If that is wrong, {_ADVICE}")
    return deck


def _wilds_in(rows: Sequence[SourceRow]) -> tuple[Deck, bool]:
    """The wild cards that are mentioned, and whether the jokers are counted."""
    wild, jokers, is_counted = None, 0, False
    for row in rows:
        text = row.text.lower().replace("'", "")
        if pattern("<other_wilds>").search(text):
            raise InputError(f"{row} names wild cards that the trainer does not have.")
        if named := pattern("<wild_rank>").search(text):
            word = re.sub(r"(?<=\d)s$", "", named[named.lastindex or 1])
            wild = next(iter(ranks_in(parse_ranks(word))), DEUCE)
        if count := pattern("<joker_count>").search(text):
            jokers, is_counted = _COUNTS.get(count[count.lastindex or 1], 2), True
        elif "joker" in text and not is_counted:
            jokers = 1
    return Deck(wild, jokers), is_counted
