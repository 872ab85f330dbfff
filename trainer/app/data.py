"""Getting the data folder ready, before the window or a command reads anything from it."""

import json
import os
from contextlib import suppress
from pathlib import Path

#: Where an SQLite file has its `user_version`, and the versions that 1.0.0 and 1.1.0 wrote.
_VERSION_BYTES, _OLD_VERSIONS = slice(60, 64), (1, 2)
#: This file is in the data folder from the start of an upgrade until all of it is done.
UNFINISHED = "upgrade.unfinished"


def open_data(home: Path) -> None:
    """Upgrade whatever an earlier release left in the folder. If there is nothing, it is quick."""
    if os.path.lexists(home / UNFINISHED) or _has_old_history(home) or _has_old_documents(home):
        from trainer.app.upgrade import upgrade

        upgrade(home, home / UNFINISHED)


def _has_old_history(home: Path) -> bool:
    with suppress(OSError), (home / "history.sqlite3").open("rb") as file:
        return int.from_bytes(file.read(_VERSION_BYTES.stop)[_VERSION_BYTES]) in _OLD_VERSIONS
    return False


def _has_old_documents(home: Path) -> bool:
    with suppress(OSError, ValueError, RecursionError, AttributeError):
        stored = json.loads((home / "learning.json").read_bytes())
        if stored.get("format") == 1 or stored.keys() & {"answers_to_move", "was_on_path"}:
            return True
    return any(home.glob("charts/name-*-meter*.json"))
