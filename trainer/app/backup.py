"""Backing up all of the player's data, and restoring it.

A restore takes three calls: `restore_question`, `prepare_restore`, and `finish` with the history
closed. The first two raise InputError or OSError, and change nothing.
"""

from pathlib import Path

from trainer.app.data import open_data
from trainer.storage import backup
from trainer.storage.backup import abandon_restore, back_up, prepare_restore

__all__ = ["abandon_restore", "back_up", "finish", "prepare_restore", "restore_question"]

_CONTENTS = {"machines.json": "machines", "learning.json": "exams"}


def restore_question(path: Path) -> str:
    """What a restore will replace, for the player to confirm."""
    staying = backup.check_backup(path)
    later = [words for name, words in _CONTENTS.items() if name not in staying]
    replaced = ", ".join(["hands", "credits", "paytables", "charts", *later])
    text = f"Your {replaced} and settings will be replaced by those in {path.name}."
    if staying:
        kept = " or ".join(words for name, words in _CONTENTS.items() if name in staying)
        text += f" It has no {kept}, so yours stay as they are."
    return f"{text} What you have now is backed up first."


def finish(home: Path) -> None:
    """Put the prepared backup in place, and upgrade it if an earlier release made it."""
    backup.commit_restore(home)
    open_data(home)
