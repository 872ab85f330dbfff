"""All user data as one zip file, and back again.

A restore unpacks and checks the whole backup, and backs up the present data, before it changes
anything. One rename then commits it: from there on, `finish_restore` can complete it after a crash.
"""

import json
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, TypeAlias

from trainer.errors import InputError, quoted
from trainer.files import replacing, sync_folder
from trainer.progress import report_progress
from trainer.storage.damage import BACKUPS
from trainer.storage.history import History, HistoryError, schema, sqlite_file
from trainer.storage.history.faults import explained
from trainer.storage.history.waiting import FILE_NAME as WAITING

FORMAT = 1
MANIFEST = "vptrainer-backup.json"
SUFFIX = ".zip"
_UNPACKING, _READY = ".restore-unpacking", ".restore-ready"
#: The trainer's own files, beside the history and in its folders. Any other is the player's.
_FILES = (
    "settings.json",
    "drills.json",
    "learning.json",
    "machines.json",
    "lab-draft.toml",
    WAITING,
)
#: No id is ever used twice, so this comes back from a backup only if it is missing.
_USED_IDS = "game-ids.json"
_FOLDERS = {"paytables": ".toml", "charts": ".json", "lab": ".toml"}
_COMPANIONS = tuple(sqlite_file.FILE_NAME + suffix for suffix in ("-wal", "-shm", "-journal"))
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)
_CHUNK = 1 << 20
#: Release 1.0.0 had neither file, and 1.1.0 did not say which release had made a backup.
_LATER_FILES = ("learning.json", "machines.json")

#: Called now and then with the share done. It may raise, to stop the work.
Progress: TypeAlias = Callable[[float], None]


def back_up(history: History, path: Path, progress: Progress | None = None) -> None:
    """Play can go on meanwhile. Raises OSError or InputError, leaving no part of a file."""
    history.save_waiting_now()
    home = history.home
    names = [*_data_files(home), _USED_IDS]
    names = [name for name in names if (home / name).resolve() != path.resolve()]
    if path.resolve() == history.database.path.resolve():
        raise InputError("That file is the history itself. Choose another name.")
    with (
        replacing(path) as scratch,
        tempfile.TemporaryDirectory(prefix=".", dir=path.parent) as folder,
        zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        sources = {name: home / name for name in names}
        copy = Path(folder) / sqlite_file.FILE_NAME
        # A history that cannot be read here, as it is damaged or newer, is kept byte for byte.
        if sqlite_file.FILE_NAME in sources and history.database.copy_to(copy):
            sources = {name: file for name, file in sources.items() if name not in _COMPANIONS}
            sources[sqlite_file.FILE_NAME] = copy
        if waiting := history.waiting_text():
            sources.pop(WAITING, None)
            archive.writestr(WAITING, waiting)
        for name, file in sources.items():
            with (
                suppress(FileNotFoundError, NotADirectoryError),
                file.open("rb") as source,
                archive.open(name, "w", force_zip64=True) as packed,
            ):
                _copy(source, packed, file.stat().st_size, progress or report_progress)
        made = datetime.now(UTC).isoformat(timespec="seconds")
        manifest = {"format": FORMAT, "made": made, "files": archive.namelist(), "covers": _FILES}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=2))


def prepare_restore(history: History, path: Path) -> Path:
    """Unpack and check a backup, and back up the present data. Returns where that went.

    Nothing is replaced until `commit_restore`.
    """
    home = history.home
    abandon_restore(home)
    try:
        _unpack(path, home / _UNPACKING, lambda share: report_progress(share / 3))
        before = sqlite_file.unused_name(home / BACKUPS, "before-restore", SUFFIX)
        back_up(history, before, lambda share: report_progress((1 + 2 * share) / 3))
    except BaseException:
        abandon_restore(home)
        raise
    return before


def abandon_restore(home: Path) -> None:
    shutil.rmtree(home / _UNPACKING, ignore_errors=True)


def commit_restore(home: Path) -> None:
    """Replace all user data with the prepared backup's. The history must be closed."""
    (home / _UNPACKING).rename(home / _READY)
    sync_folder(home)
    _move_into_place(home)


def finish_restore(home: Path) -> None:
    """Complete a restore that was cut short. Call it before reading any user data."""
    abandon_restore(home)
    with suppress(OSError, ValueError):
        if (home / _READY).is_dir():
            _move_into_place(home)


def _move_into_place(home: Path) -> None:
    """Safe to run again from any point."""
    ready = home / _READY
    if (ready / MANIFEST).exists():
        restored = set(json.loads((ready / MANIFEST).read_bytes())["files"])
        for name in set(_data_files(home)) - restored:
            (home / name).unlink()
        for name in _files(ready):
            # A backup by 1.0.0 may hold files of the player's. They come back only if missing.
            if _is_data(name) or not (home / name).exists():
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                (ready / name).replace(home / name)
    for folder in (".", *_FOLDERS):
        sync_folder(home / folder)
    shutil.rmtree(ready)


def _data_files(home: Path) -> list[str]:
    return list(filter(_is_data, _files(home)))


def _files(home: Path) -> list[str]:
    files = [*home.glob("*"), *(file for name in _FOLDERS for file in (home / name).rglob("*"))]
    names = (file.relative_to(home).as_posix() for file in files if file.is_file())
    return sorted(filter(_may_be_packed, names))


def _is_data(name: str) -> bool:
    folder, _, rest = name.partition("/")
    if rest:
        return rest.lower().endswith(_FOLDERS[folder])
    return name in (*_FILES, sqlite_file.FILE_NAME, *_COMPANIONS)


def _may_be_packed(name: str) -> bool:
    parts = name.split("/")
    stays_inside = Path(name).parts == tuple(parts) and not any(Path(p).drive for p in parts)
    if not stays_inside or any(part.startswith(".") for part in parts) or name == MANIFEST:
        return False
    if len(parts) > 1:
        return parts[0] in _FOLDERS
    return name.endswith((".json", ".jsonl", ".toml")) or name in (
        sqlite_file.FILE_NAME,
        *_COMPANIONS,
    )


def _copy(source: IO[bytes], out: IO[bytes], size: int, progress: Progress) -> None:
    while chunk := source.read(_CHUNK):
        out.write(chunk)
        progress(source.tell() / max(size, _CHUNK))


def check_backup(path: Path) -> list[str]:
    """The present files that restoring it leaves alone, because it is too old to have them.

    It reads only the list of files. Raises InputError or OSError if it cannot be restored.
    """
    with _opened(path) as (archive, names):
        covered = [*names, *json.loads(archive.read(MANIFEST)).get("covers", ())]
    return [name for name in _LATER_FILES if name not in covered]


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, list[str]]]:
    shown = quoted(path.name)
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive, _listed(json.loads(archive.read(MANIFEST)), shown)
    except InputError:
        raise
    except (*_UNREADABLE, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{shown} is not a vptrainer backup, or is damaged.") from error


def _unpack(path: Path, folder: Path, progress: Progress) -> None:
    shown = quoted(path.name)
    with _opened(path) as (archive, names):
        folder.mkdir(parents=True)
        if sum(archive.getinfo(n).file_size for n in names) > shutil.disk_usage(folder).free:
            raise InputError(f"There is not enough free space to restore {shown}.")
        for name in names:
            with replacing(folder / name) as scratch, scratch.open("wb") as out:
                _copy(archive.open(name), out, archive.getinfo(name).file_size, progress)
    if sqlite_file.FILE_NAME in names:
        _check_history(folder / sqlite_file.FILE_NAME, shown)
    with replacing(folder / MANIFEST) as scratch:
        staying = [*_data_files(folder), *check_backup(path)]
        scratch.write_text(json.dumps({"files": staying}), encoding="ascii")


def _listed(manifest: dict[str, object], shown: str) -> list[str]:
    version, names = manifest["format"], manifest["files"]
    if isinstance(version, int) and version > FORMAT:
        raise InputError(f"{shown} is a backup from a newer vptrainer. Update to restore it.")
    if version != FORMAT or not isinstance(names, list):
        raise ValueError("not a manifest")
    for name in names:
        if not isinstance(name, str) or not _may_be_packed(name):
            raise InputError(f"{shown} holds a file that is not user data: {quoted(str(name))}.")
    return names


def _check_history(path: Path, shown: str) -> None:
    try:
        version = sqlite_file.stored_version(path)
        with closing(sqlite_file.connect(path, "mode=rw")) as db:
            sqlite_file.check_pages(db)
            if version == schema.latest_version():
                sqlite_file.check_tables(db)
            # This folds in any log, so the history is one file that one rename puts in place.
            db.execute("PRAGMA journal_mode = DELETE")
    except HistoryError as error:
        raise InputError(f"{shown} is from a newer vptrainer. Update to restore it.") from error
    except sqlite3.Error as error:
        cause = explained(error).cause
        raise InputError(f"{shown} cannot be restored: {cause}.") from error
