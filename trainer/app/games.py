"""The games that a player can choose: finding one by what was typed, and keeping their own.

One rule settles every clash with the library: the player's own game comes first. So a game that
a later release adds never takes the id or the name of one of theirs.
"""

import itertools
import os
import re
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from trainer.errors import InputError, quoted
from trainer.paytables.brands import Brand, brands, split_id
from trainer.paytables.combinations import combine
from trainer.paytables.importer.likeness import top_pays
from trainer.paytables.importer.reading import Reading
from trainer.paytables.library import library, library_game, library_ids
from trainer.paytables.names import combinations_named, games_named, kinds_of, search_games
from trainer.rules.features.base import PLAIN
from trainer.rules.paytable import MAX_NAME_LENGTH, Paytable
from trainer.storage import paytables as files
from trainer.storage.machines import saved_machines
from trainer.storage.paytables import file_stem, user_games

_MAX_LISTED = 8
#: Text with this many numbers is no name, but may be a paytable in itself.
_FEWEST_PAYS = 8


def is_own_game(game: Paytable) -> bool:
    return game.id in files.game_ids()


def is_library_game(game: Paytable) -> bool:
    """Whether it cannot be changed in place. A feature on a plain game counts as one."""
    return not is_own_game(game) and _shipped_game(game.id) is not None


def library_twin(game: Paytable) -> Paytable | None:
    """The library game with exactly these rules and pays, if there is one."""
    shipped, brand = library_games(), brand_of(game)
    plain = replace(game, feature=PLAIN)
    combined = with_brand(brand, (each for each in shipped if each == plain)) if brand else []
    return next((other for other in (*shipped, *combined) if other == game), None)


def brand_of(game: Paytable) -> Brand | None:
    """The brand whose figures the game's feature has, or else the only one with its rules."""
    alike = [b for b in brands() if b.figures[0].feature.key == game.feature.key]
    exact = [b for b in alike if any(each.feature == game.feature for each in b.figures)]
    return exact[0] if exact else alike[0] if len(alike) == 1 else None


def with_brand(brand: Brand, games: Iterable[Paytable]) -> list[Paytable]:
    """Each of these games that can have this feature, with it."""
    combined = []
    for game in games:
        with suppress(InputError):
            combined.append(combine(brand, game))
    return combined


def kinds_of_game(game: Paytable) -> list[str]:
    """What sets a game apart, with its feature named as casinos name it."""
    brand = brand_of(game)
    return [brand.name if brand and k == game.feature.name else k for k in kinds_of(game)]


def games_of_kind(kind: str, games: Sequence[Paytable]) -> list[Paytable]:
    """Those of one kind. For a feature, every plain game that can have it follows, with it."""
    found = {game.id: game for game in games if kind in kinds_of_game(game)}
    if brand := next((brand for brand in brands() if brand.name == kind), None):
        for game in with_brand(brand, games):
            found.setdefault(game.id, game)
    return list(found.values())


def library_games() -> list[Paytable]:
    """The library, less any game whose id one of the player's has."""
    own = files.game_ids()
    return [game for game in library() if game.id not in own]


def game_with_id(game_id: str) -> Paytable | None:
    """None if there is no such game any more, or its file cannot be read."""
    if game_id not in files.game_ids():
        return _shipped_game(game_id)
    try:
        return files.read_game(game_id)
    except InputError:
        return None


def find_game(text: str) -> Paytable:
    """The one game that an id, a path or a name stands for."""
    return open_game(text).game


def open_game(text: str) -> Reading:
    """As `find_game`, with the importer's warnings when the game comes from a file."""
    wanted, own_ids = text.strip(), files.game_ids()
    for game_id in (wanted, wanted.lower()):
        if game_id in own_ids:
            return Reading(files.read_game(game_id))
    if shipped := _shipped_game(wanted.lower()):
        return Reading(shipped)
    path = os.path.expanduser(text)  # noqa: PTH111 - pathlib raises for an unknown user.
    if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112 - nor do these.
        from trainer.paytables.importer.read import read_file

        return read_file(Path(path))
    own = user_games()[0]
    games = _named(wanted, own) or _named(_spelt_out(wanted), own)
    games = games or combinations_named(_spelt_out(wanted), [*library_games(), *own])
    if len(games) == 1:
        return Reading(games[0])
    if not games and len(re.findall(r"\d+", wanted)) >= _FEWEST_PAYS and not _is_path(wanted):
        from trainer.paytables.importer.read import read

        return read(wanted)
    raise InputError(_not_found(wanted, games, own))


def save_game(game: Paytable) -> Paytable:
    """Write over the player's game with this id, or else add a game. Returns it as saved.

    A name that another game has gets a number. Raises OSError if the file cannot be written.
    """
    # A file that has since broken, or is of a newer format, is not written over.
    before = files.read_game(game.id) if is_own_game(game) else None
    name = " ".join(game.name.split())
    if before is None or before.name.casefold() != name.casefold():
        others = (*library_games(), *user_games()[0])
        name = _free_name(name, {other.name.casefold() for other in others})
    saved = replace(game, name=name, id=before.id if before else _new_id(name))
    files.write_game(saved)
    return saved


def enter_game(game: Paytable) -> Paytable:
    """As `add_game`, but a table with a library game's name and pays is that game."""
    twin = library_twin(game)
    return twin if twin and twin.name == game.name else add_game(game)


def add_game(game: Paytable) -> Paytable:
    """Save a game as a new one, unless the player has the same table under that name."""
    same_name = re.compile(re.escape(game.name) + r"( \(\d+\))?")
    for other in user_games()[0]:
        if other == game and same_name.fullmatch(other.name):
            return other
    return save_game(replace(game, id=""))


def _shipped_game(game_id: str) -> Paytable | None:
    """A library game, or a feature on a plain game, which may be one of the player's."""
    if game_id in library_ids():
        return library_game(game_id)
    brand, plain_id = split_id(game_id)
    plain = game_with_id(plain_id) if brand else None
    return next(iter(with_brand(brand, [plain])), None) if brand and plain else None


def _named(text: str, own: Sequence[Paytable]) -> list[Paytable]:
    shipped = library_games()
    for games in (own, shipped):
        if exact := [game for game in games if game.name.casefold() == text.casefold()]:
            return exact
    own_ids = {game.id for game in own}
    mine = [game for game in games_named(text, [*shipped, *own]) if game.id in own_ids]
    theirs = games_named(text, shipped)
    # A mere copy of a library game leaves it its name.
    known = [(game.deck, game.feature, top_pays(game)) for game in theirs]
    mine = [game for game in mine if (game.deck, game.feature, top_pays(game)) not in known]
    if len(theirs) > 1:
        return theirs + mine
    return mine or theirs


def _spelt_out(text: str) -> str:
    """`JoB96 (99.54%)` as `JoB9/6`."""
    name = re.sub(r"\(?\d+\.\d+ ?%\)?", "", text)
    return re.sub(r"^(\D*)(10|[5-9])([4-7])(\D*)$", r"\1\2/\3\4", name)


def _is_path(text: str) -> bool:
    return bool(re.search(r"\.[A-Za-z]{2,4}$|^[.~]*[/\\]", text))


def _not_found(text: str, games: Sequence[Paytable], own: Sequence[Paytable]) -> str:
    if games:
        return f"{quoted(text)} fits {len(games)} games. Choose one: {_listed(games)}."
    if _is_path(text) or os.path.isdir(text):  # noqa: PTH112
        return f"There is no paytable file {quoted(text, 200)}."
    everything = [*library_games(), *own]
    words = re.sub(r"\d+", " ", text)
    near = search_games(text, everything) if text else []
    if not near and re.search(r"\w", words):
        near = games_named(words, everything) or search_games(words, everything)
    advice = f"Did you mean {_listed(near)}?" if near else "`vptrainer games` lists them."
    return f"No one game is called {quoted(text)}. {advice}"


def _listed(games: Sequence[Paytable]) -> str:
    shown = [f"{quoted(game.name)} ({game.id})" for game in games[:_MAX_LISTED]]
    more = len(games) - len(shown)
    return ", ".join(shown) + (f" or {more} more" if more else "")


def _free_name(name: str, taken: Container[str]) -> str:
    numbered = (f"{name[: MAX_NAME_LENGTH - 8]} ({number})" for number in itertools.count(2))
    return next(n for n in itertools.chain([name], numbered) if n.casefold() not in taken)


def _new_id(name: str) -> str:
    """One that no game has ever had, or it would take over that game's charts and exams."""
    machines = (machine.game.id for machine in saved_machines())
    taken = {each.casefold() for each in (*library_ids(), *files.used_ids(), *machines)}
    stem = file_stem(name)
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    # An id such as "nsud" would hide the library game that has that nickname.
    plain = [] if games_named(stem, library()) else [stem]
    free = (each for each in itertools.chain(plain, numbered) if each not in taken)
    return next(each for each in free if _shipped_game(each) is None)
