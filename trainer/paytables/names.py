"""Games by name, as players write them: `9/6 JoB`, `DDB 9-6`, `airport deuces`.

A name is a bag of words and a run of numbers. The words may be the game's name, its family or
a nickname; the numbers may be those of its name, or a run of its pays.
"""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from trainer.errors import InputError
from trainer.files import resource_dir
from trainer.paytables.brands import Brand, brands
from trainer.paytables.combinations import combine
from trainer.paytables.library import is_variant
from trainer.rules.classify import Category
from trainer.rules.features.base import PLAIN
from trainer.rules.lines import Group
from trainer.rules.paytable import MAX_COINS, PARTS_PER_COIN, Paytable

#: How well a name fits a game, best first.
_WHOLE_NAME, _SAME_WORDS, _SOME_WORDS = range(3)
_MAX_QUERY, _MAX_JOINTS = 300, 8
_JOINT = re.compile(r"[(,;|=–—]|(?<!\d)/|/(?!\d)| - |\ba\.?k\.?a\b|\bor\b", re.IGNORECASE)


class _Name(NamedTuple):
    #: Sorted, with short forms spelt out and filler left out.
    words: tuple[str, ...]
    numbers: tuple[str, ...]


def games_named(text: str, games: Iterable[Paytable]) -> list[Paytable]:
    """The games that a whole name stands for. `Double Bonus` is never Double Double Bonus."""
    games = list(games)
    return _best_fits(_parse(text), games) or _named_twice(text, games)


def combinations_named(text: str, games: Iterable[Paytable]) -> list[Paytable]:
    """The games that a name such as `STP NSUD` stands for: a feature on one of these plain games.

    Raises InputError if the name picks a game that cannot have the feature.
    """
    brand, rest = _without_brand(_parse(text))
    plain = [game for game in games if game.feature == PLAIN]
    return [combine(brand, game) for game in _best_fits(rest, plain)] if brand else []


def brand_mentioned(text: str) -> Brand | None:
    """The feature, such as Super Times Pay, that is named among the words of a title."""
    return _without_brand(_parse(text))[0]


def _without_brand(name: _Name) -> tuple[Brand | None, _Name]:
    for brand in brands():
        if _among(words := _parse(brand.name).words, name.words):
            rest = Counter(name.words) - Counter(words)
            return brand, name._replace(words=tuple(sorted(rest.elements())))
    return None, name


def _named_twice(text: str, games: Sequence[Paytable]) -> list[Paytable]:
    """For two names of one game: "FPDW (full pay deuces)", "NSUD/Not So Ugly Ducks"."""
    for joint in islice(_JOINT.finditer(text), _MAX_JOINTS):
        first, second = (
            _best_fits(_parse(part), games) for part in (text[: joint.start()], text[joint.end() :])
        )
        if found := [game for game in first if any(game is other for other in second)]:
            return found
    return []


def _best_fits(name: _Name, games: Sequence[Paytable]) -> list[Paytable]:
    # Some names count upwards: "10/15 Loose Deuces".
    for numbers in (name.numbers, name.numbers[::-1]) if name.words else ():
        fits = [(_fit(name._replace(numbers=numbers), game), game) for game in games]
        best = min((fit for fit, _ in fits if fit is not None and fit < _SOME_WORDS), default=-1)
        if found := [game for fit, game in fits if fit == best]:
            usual = [game for game in found if not is_variant(game.id)]
            return usual if len(usual) == 1 else found
    return []


def search_games(query: str, games: Sequence[Paytable]) -> list[Paytable]:
    """The games that fit a query that may be half typed, best first.

    Where the query names a feature, the plain games that fit the rest follow, with that feature.
    """
    if not query.strip():
        return list(games)
    found = _search(query, games)
    brand, rest = _without_brand(_parse(query))
    if brand and any(rest):
        plain = [game for game in games if game.feature == PLAIN]
        for game in _search(" ".join((*rest.numbers, *rest.words)), plain):
            with suppress(InputError):
                if (combined := combine(brand, game)).id not in {other.id for other in found}:
                    found.append(combined)
    return found


def _search(query: str, games: Sequence[Paytable]) -> list[Paytable]:
    readings = {_parse(query), _parse(query, half_typed=True), *_completions(query)}
    whole = _parse(query)
    found = []
    for game in games:
        fit = _fit(whole, game) if any(whole) else None
        if fit is not None:
            found.append((fit, game))
        elif f" {query.strip().casefold()}" in f" {game.name.casefold()}" or any(
            _begins(reading, game) for reading in readings if any(reading)
        ):
            found.append((_SOME_WORDS + 1, game))
    fits = [game for _, game in sorted(found, key=lambda pair: pair[0])]
    return fits or games_named(query, games)


def games_mentioned(text: str, games: Iterable[Paytable]) -> list[Paytable]:
    """The games with the longest name that is among the words of a title, whatever its numbers."""
    words = _parse(text).words
    each = set(words)
    sizes = [
        (len(name.words), game)
        for game in games
        for name in _names(game)
        if each.issuperset(name.words) and _among(name.words, words)
    ]
    longest = max((size for size, _ in sizes), default=0)
    return list({id(game): game for size, game in sizes if size == longest > 0}.values())


def words_beyond(text: str, game: Paytable) -> list[str]:
    """The words of a title that are not in the name by which it mentions a game."""
    words = Counter(_parse(text).words)
    names = (Counter(name.words) for name in _names(game))
    return min((list((words - name).elements()) for name in names), key=len)


def common_first(games: Iterable[Paytable]) -> list[Paytable]:
    """Family by family, starting with those that casinos have most of."""
    common = _vocabulary()["common"]
    return sorted(
        games, key=lambda g: common.index(g.family) if g.family in common else len(common)
    )


def kinds_of(game: Paytable) -> list[str]:
    """What sets a game apart, in the words of the chooser's filter."""
    has_quick_quads = any(line.kind is Group.QUICK_QUADS for line in game.lines)
    kinds = (
        game.feature.name,
        "Quick Quads" if has_quick_quads else "",
        "Special royals" if game.special_royals else "",
    )
    return list(filter(None, kinds)) or ["No feature"]


@cache
def _vocabulary() -> dict[str, Any]:
    path = resource_dir() / "paytables" / "search" / "words.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _tokens(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text[:_MAX_QUERY].casefold())
    plain = re.sub("['’]", "", plain)
    for written, meant in _vocabulary()["phrases"].items():
        plain = re.sub(rf"\b{written}\b", meant, plain)
    return re.findall(r"\d+|[^\W\d_]+", "".join(c for c in plain if not unicodedata.combining(c)))


@lru_cache(maxsize=2048)
def _parse(text: str, half_typed: bool = False) -> _Name:
    vocabulary, tokens = _vocabulary(), _tokens(text)
    if half_typed and tokens and any(word.startswith(tokens[-1]) for word in vocabulary["filler"]):
        tokens.pop()
    spelt = " ".join(vocabulary["short"].get(t, t) for t in tokens if not t.isdigit()).split()
    words = sorted(word for word in spelt if word not in vocabulary["filler"])
    return _Name(tuple(words), tuple(token for token in tokens if token.isdigit()))


def _completions(query: str) -> Iterator[_Name]:
    """The query with its last word finished as each short form that it may be the start of."""
    *before, last = _tokens(query) or [""]
    for short in _vocabulary()["short"]:
        if len(last) > 1 and short.startswith(last):
            yield _parse(" ".join([*before, short]))


def _names(game: Paytable) -> tuple[_Name, ...]:
    """The game's own name first."""
    return _spellings(game.name, game.family, game.nicknames)


@lru_cache(maxsize=1024)
def _spellings(own: str, family: str, nicknames: tuple[str, ...]) -> tuple[_Name, ...]:
    others = list(nicknames)
    # A game that its name sets apart, such as Double Deuces, does not answer to its family's.
    if family and own.startswith(family):
        others.append(family)
        for usual, spellings in _vocabulary()["families"].items():
            before, is_in_name, _ = own.partition(usual)
            # After a feature's name comes that of a plain family: "Hot Roll Double Double".
            if usual == family or (is_in_name and family.startswith(before.strip() or "?")):
                others += [before + spelling for spelling in spellings]
    names = [_parse(name) for name in (own, *others)]
    # A nickname may be followed by its family: "NSUD Deuces Wild".
    with_family = (
        Counter(_parse(nick).words) | Counter(_parse(family).words) for nick in nicknames
    )
    return (*names, *(_Name(tuple(sorted(words.elements())), ()) for words in with_family))


def _runs(game: Paytable, length: int) -> Iterator[Sequence[str]]:
    """The numbers that a name may start with. Players never start below the full house."""
    yield _parse(game.name).numbers
    if length < 2:
        return
    bet = MAX_COINS if MAX_COINS in game.columns else game.columns[-1]
    pays = [f"{parts / PARTS_PER_COIN / bet:g}" for parts in game.parts[game.column(bet)]]
    for start, line in enumerate(game.lines):
        yield pays[start:]
        if line.kind is Category.FULL_HOUSE:
            return


def _fit(name: _Name, game: Paytable) -> int | None:
    names = _names(game)
    if name in names[: 1 + len(game.nicknames)]:
        return _WHOLE_NAME
    if not any(_among(name.words, other.words) for other in names):
        return None
    length = len(name.numbers)
    if not any(tuple(run[:length]) == name.numbers for run in _runs(game, length)):
        return None
    return _SAME_WORDS if any(name.words == other.words for other in names) else _SOME_WORDS


def _begins(name: _Name, game: Paytable) -> bool:
    """Whether typing more could make the name fit."""
    numbers = "/".join(name.numbers)
    runs = _runs(game, len(name.numbers))
    return any("/".join(run).startswith(numbers) for run in runs) and any(
        _among(name.words, other.words, by_prefix=True) for other in _names(game)
    )


def _among(words: Sequence[str], others: Sequence[str], by_prefix: bool = False) -> bool:
    left = list(others)
    for word in sorted(words, key=len, reverse=True):
        met = [other for other in left if other == word or (by_prefix and other.startswith(word))]
        if not met:
            return False
        left.remove(met[0])
    return True
