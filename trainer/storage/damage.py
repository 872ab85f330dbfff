"""Notices about stored files that cannot be used, and the copies that are kept of such files.

The window shows `notices` in its banner, and a command prints `found_here` when it ends. A notice
is also written to the data folder, so that the window hears of one that another process found.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

from trainer.files import write_atomically

#: Folders inside the data folder. Nothing is ever deleted from them.
DAMAGED, BACKUPS = "damaged", "backups"
_UNSEEN = "unseen-notices.txt"

#: For each data folder and notice, whether the player has dismissed it.
_is_dismissed: dict[tuple[Path, str], bool] = {}


def keep_copy(home: Path, folder: str, name: str, content: bytes) -> Path:
    """The copy is named for its content, so it is made only once. Raises OSError."""
    original, digest = Path(name), hashlib.sha256(content).hexdigest()[:8]
    copy = home / folder / f"{original.stem}-{digest}{original.suffix}"
    if not copy.exists():
        write_atomically(copy, content)
    return copy


def report(home: Path, notice: str) -> None:
    """Have the player told, once."""
    if (home, notice) not in _is_dismissed:
        _is_dismissed[home, notice] = False
        if notice not in (unseen := _unseen(home)):
            with suppress(OSError):
                text = "\n".join([*unseen, notice])
                write_atomically(home / _UNSEEN, text.encode(errors="replace"))


def report_file(home: Path, name: str, content: bytes, *, is_partly_used: bool) -> None:
    """Say that a file is damaged, and keep a copy of it if the folder allows."""
    outcome = "part of it may be missing" if is_partly_used else "it cannot be used"
    notice = f"{name} is damaged, so {outcome}."
    with suppress(OSError):
        notice += f" The file is kept as {keep_copy(home, DAMAGED, name, content)}."
    report(home, notice)


def found_here(home: Path) -> list[str]:
    """The notices that this process has reported, less any that were dismissed."""
    known = list(_is_dismissed.items())
    return [notice for (folder, notice), dismissed in known if folder == home and not dismissed]


def notices(home: Path) -> list[str]:
    """The notices that any process has reported, less any that were dismissed."""
    unseen = (notice for notice in _unseen(home) if not _is_dismissed.get((home, notice)))
    return list(dict.fromkeys([*unseen, *found_here(home)]))


def dismiss(home: Path) -> None:
    """A file that is still damaged is reported again at the next launch."""
    _is_dismissed.update({(home, notice): True for notice in notices(home)})
    with suppress(OSError):
        (home / _UNSEEN).unlink()


def _unseen(home: Path) -> list[str]:
    with suppress(OSError):
        return (home / _UNSEEN).read_text(encoding="utf-8", errors="replace").splitlines()
    return []
