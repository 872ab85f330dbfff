"""The player's own paytables, one TOML file each, and finding any game by what was typed."""

import itertools
import os
import re
import unicodedata
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

from trainer.errors import InputError, quoted
from trainer.files import home_dir, write_atomically
from trainer.paytables.file_format import from_toml, to_toml
from trainer.paytables.importer.likeness import top_pays
from trainer.paytables.importer.reading import Reading
from trainer.paytables.importer.source import decode, read_limited
from trainer.paytables.library import library, library_game, library_ids
from trainer.paytables.names import games_named, search_games
from trainer.rules.paytable import MAX_NAME_LENGTH, Paytable

_MAX_ID_LENGTH = 60
_MAX_LISTED = 8
#: Text with this many numbers is no name, but may be a paytable in itself.
_FEWEST_PAYS = 8
#: Windows takes these for devices, whatever the extension.
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def game_ids() -> set[str]:
    return set(_files())


def read_game(game_id: str) -> Paytable:
    """Raises InputError if its file cannot be used, and KeyError if there is none."""
    return _load(_files()[game_id])


def write_game(game: Paytable) -> None:
    """Raises OSError."""
    write_atomically(_files().get(game.id, paytable_dir() / f"{game.id}.toml"), to_toml(game))


def paytable_dir() -> Path:
    return home_dir() / "paytables"


def user_games() -> tuple[list[Paytable], list[str]]:
    """The player's games by name, and a message for each file that cannot be read."""
    games, problems = [], []
    for path in _files().values():
        try:
            games.append(_load(path))
        except InputError as error:
            problems.append(str(error))
    return sorted(games, key=lambda game: game.name.casefold()), problems


def is_user_game(game: Paytable) -> bool:
    return bool(game.id) and not _is_library_id(game.id)


def library_games() -> list[Paytable]:
    """The library, less any game whose id one of the player's files had first."""
    files = _files()
    return [game for game in library() if game.id not in files]


def _is_library_id(game_id: str) -> bool:
    return game_id in library_ids() and game_id not in _files()


def find_game(text: str) -> Paytable:
    """The one game that an id, a path or a name stands for."""
    return open_game(text).game


def open_game(text: str) -> Reading:
    """As `find_game`, with the importer's warnings when the game comes from a file."""
    wanted = text.strip()
    if _is_library_id(wanted.lower()):
        return Reading(library_game(wanted.lower()))
    if wanted in (files := _files()):
        return Reading(_load(files[wanted]))
    path = os.path.expanduser(text)  # noqa: PTH111 - pathlib raises for an unknown user.
    if os.path.exists(path) and not os.path.isdir(path):  # noqa: PTH110, PTH112 - nor do these.
        from trainer.paytables.importer.read import read_file

        return read_file(Path(path))
    own = user_games()[0]
    games = _named(wanted, own) or _named(_spelt_out(wanted), own)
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
    files = _files()
    game_id = game.id if is_user_game(game) and game.id in files else ""
    names = {
        other.name.casefold()
        for other in (*library_games(), *user_games()[0])
        if other.id != game_id
    }
    name = _free_name(" ".join(game.name.split()), names)
    if game_id:
        _load(files[game_id])  # A file that has since broken, or is of a newer format, stays.
        saved = replace(game, name=name)
    else:
        taken = {*library_ids(), *map(str.casefold, files)}
        saved = replace(game, name=name, id=_free_id(name, taken))
    write_atomically(files.get(saved.id, paytable_dir() / f"{saved.id}.toml"), to_toml(saved))
    return saved


def add_game(game: Paytable) -> Paytable:
    """Save a game as a new one, unless the player has the same table under that name."""
    same_name = re.compile(re.escape(game.name) + r"( \(\d+\))?")
    for other in user_games()[0]:
        if other == game and same_name.fullmatch(other.name):
            return other
    return save_game(replace(game, id=""))


def delete_game(game_id: str) -> None:
    """Past hands keep their own copy of the table, so they do not change."""
    if path := _files().get(game_id):
        path.unlink(missing_ok=True)


def file_stem(name: str) -> str:
    """A name cut down to what is safe in a file's name on any system."""
    unaccented = "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    stem = "-".join(re.findall(r"[a-z0-9]+", unaccented))[:_MAX_ID_LENGTH].strip("-")
    return f"{stem}-paytable" if _DEVICE.fullmatch(stem) else stem or "paytable"


def _files() -> dict[str, Path]:
    """By id. An id is only ever looked up here, so no text can lead out of the folder."""
    try:
        paths = sorted(paytable_dir().iterdir())
    except OSError:
        return {}
    return {p.stem: p for p in paths if p.suffix.lower() == ".toml" and p.name[0] != "."}


def _load(path: Path) -> Paytable:
    try:
        if _is_library_id(path.stem):
            raise InputError("A library game has that id. Rename the file.")
        if not path.is_file():
            raise InputError("It is not a file.")
        return from_toml(decode(read_limited(path)), path.stem)
    except InputError as error:
        raise InputError(f"The paytable {quoted(path.name)} cannot be used. {error}") from error


def _named(text: str, own: Sequence[Paytable]) -> list[Paytable]:
    games = library_games()
    shipped = games_named(text, games)
    exact = [game for game in (*games, *own) if game.name.casefold() == text.casefold()]
    if exact and not (shipped and is_user_game(exact[0])):
        return exact
    mine = filter(is_user_game, games_named(text, [*games, *own]))
    # A player's copy of a library game does not make its name ambiguous.
    known = [(game.deck, game.feature, top_pays(game)) for game in shipped]
    return shipped + [g for g in mine if (g.deck, g.feature, top_pays(g)) not in known]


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


def _free_id(name: str, taken: Container[str]) -> str:
    stem = file_stem(name)
    numbered = (f"{stem}-{number}" for number in itertools.count(2))
    # An id such as "nsud" would hide the library game that has that nickname.
    plain = [] if games_named(stem, library()) else [stem]
    return next(free for free in itertools.chain(plain, numbered) if free not in taken)
