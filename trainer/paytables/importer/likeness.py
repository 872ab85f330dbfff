"""How a table that is being read compares with the library's games."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from math import log1p
from typing import TypeAlias

from trainer.paytables.library import library
from trainer.rules.cards import Deck
from trainer.rules.features.base import PLAIN
from trainer.rules.lines import Line
from trainer.rules.paytable import COINS, Paytable

#: Each line's pay per coin at the largest bet.
TopPays: TypeAlias = Mapping[Line, Fraction]


@lru_cache(maxsize=256)
def top_pays(game: Paytable) -> TopPays:
    by_line = zip(game.lines, game.pays, strict=True)
    return {line: pays[-1] / game.columns[-1] for line, pays in by_line}


@cache
def plain_games() -> tuple[Paytable, ...]:
    """The library's games that a column of five-coin pays says all there is to say of."""
    return tuple(game for game in library() if game.columns == COINS and game.feature == PLAIN)


def distance(pays: TopPays, game: Paytable) -> float:
    """0 for the same pays; about 0.1 for each pay that is a tenth out, and 1 for a line apart."""
    others = top_pays(game)
    shared = (abs(log1p(pay) - log1p(others[line])) for line, pay in pays.items() if line in others)
    return sum(shared) + len(pays.keys() ^ others.keys())


def library_twin(pays: TopPays, deck: Deck) -> Paytable | None:
    """The library game that pays the same at five coins."""
    alike = (game for game in plain_games() if game.deck == deck and len(game.lines) == len(pays))
    return next((game for game in alike if top_pays(game) == pays), None)
