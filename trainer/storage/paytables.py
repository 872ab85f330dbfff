"""The player's own paytables: one TOML file each, named for the game's id."""

import re
import unicodedata
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from trainer.errors import InputError, quoted
from trainer.files import home_dir, write_atomically
from trainer.paytables.file_format import from_toml, to_toml
from trainer.paytables.importer.source import decode, read_limited
from trainer.rules.paytable import Paytable
from trainer.storage.documents import Document
from trainer.storage.history.database import Database
from trainer.storage.history.faults import HistoryError

_MAX_STEM_LENGTH = 60
#: Windows takes these for devices, whatever the extension.
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class _UsedIds(Struct):
    ids: list[str] = []


def used_ids() -> set[str]:
    """Every id that one of the player's games has had. Some may be the library's."""
    used = {*_files(), *_used_ids_file().read().ids}
    # Earlier releases kept no list, but the hands that were played name their games.
    with suppress(HistoryError), closing(Database(home_dir())) as history, history.reading() as db:
        used.update(slug for (slug,) in db.execute("SELECT slug FROM games"))
    return used


def game_ids() -> set[str]:
    return set(_files())


def read_game(game_id: str) -> Paytable:
    """Raises InputError if its file cannot be used, and KeyError if there is none."""
    return _load(_files()[game_id])


def write_game(game: Paytable) -> None:
    """Raises InputError or OSError."""
    _note_used(game.id)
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


def delete_game(game_id: str) -> None:
    """Past hands and machines keep their own copies of the table, so they do not change."""
    if path := _files().get(game_id):
        _note_used(game_id)
        path.unlink(missing_ok=True)


def file_stem(name: str) -> str:
    """A name cut down to what is safe in a file's name on any system."""
    unaccented = "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    stem = "-".join(re.findall(r"[a-z0-9]+", unaccented))[:_MAX_STEM_LENGTH].strip("-")
    return f"{stem}-paytable" if _DEVICE.fullmatch(stem) else stem or "paytable"


def _used_ids_file() -> Document[_UsedIds]:
    return Document(home_dir(), "game-ids.json", _UsedIds)


def _note_used(game_id: str) -> None:
    _used_ids_file().change(lambda used: _UsedIds(sorted({*used.ids, game_id})))


def _files() -> dict[str, Path]:
    """By id. An id is only ever looked up here, so no text can lead out of the folder."""
    try:
        paths = sorted(paytable_dir().iterdir())
    except OSError:
        return {}
    return {p.stem: p for p in paths if p.suffix.lower() == ".toml" and p.name[0] != "."}


def _load(path: Path) -> Paytable:
    try:
        if not path.is_file():
            raise InputError("It is not a file.")
        return from_toml(_text(read_limited(path)), path.stem)
    except InputError as error:
        raise InputError(f"The paytable {quoted(path.name)} cannot be used. {error}") from error


def _text(content: bytes) -> str:
    try:
        return re.sub("\r+\n?", "\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return decode(content)  # The player wrote it in an editor that saves another encoding.
