"""Exporting the log, and backing up and restoring all user data, from the window."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.pages.review.long_job import LongJob
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.dialogs import choose_file, confirm, tell
from trainer.gui.workers.runner import Runner
from trainer.practice.tally import Totals
from trainer.progress import report_progress
from trainer.storage import backup, export
from trainer.storage.history.sessions import Scope, totals_by_game

_LOG_KINDS = "CSV, for a spreadsheet (*.csv);;JSON, for a script (*.json)"
_BACKUP_KINDS = "vptrainer backup (*.zip)"


class Transfer:
    """Each `ask_` method asks for a file, then calls the method that takes one."""

    def __init__(
        self, prefs: Preferences, runner: Runner, logbook: Logbook, notices: Notices, page: QWidget
    ) -> None:
        self._prefs, self._runner, self._logbook, self._notices = prefs, runner, logbook, notices
        self._page = page

    def ask_export(self, scope: Scope, about: str, *, mistakes: bool) -> None:
        what = "mistakes" if mistakes else "hands"
        choose_file(
            self._page,
            f"Export {what}: {about}",
            _LOG_KINDS,
            lambda path: self.export(path, scope, mistakes=mistakes),
            self._dated(what),
        )

    def export(self, path: Path, scope: Scope, *, mistakes: bool = False) -> None:
        history = self._logbook.history
        write = export.write_json if path.suffix.lower() == ".json" else export.write_csv

        def entries() -> Iterator[dict[str, Any]]:
            totals = Totals.sum(totals_by_game(history, scope).values())
            expected = max(1, totals.mistakes if mistakes else totals.deals)
            hands = export.log_entries(history.database, scope, mistakes=mistakes)
            for count, entry in enumerate(hands):
                report_progress(count / expected)
                yield entry

        def done(count: int) -> None:
            hands = figures.counted(count, "mistake" if mistakes else "hand")
            left = f" {history.waiting:,} not yet saved are left out." if history.waiting else ""
            self._notices.notify(f"Exported {hands} to {path.name}.{left}")

        job = LongJob(self._runner, self._page, "Exporting", "The log was not exported")
        job.run(lambda: export.export_file(path, entries(), write), done)

    def ask_back_up(self) -> None:
        choose_file(
            self._page, "Back up all your data", _BACKUP_KINDS, self.back_up, self._dated("backup")
        )

    def back_up(self, path: Path) -> None:
        history = self._logbook.history
        self._prefs.save_settings()
        LongJob(self._runner, self._page, "Backing up", "No backup was made").run(
            lambda: backup.back_up(history, path, report_progress),
            lambda _: self._notices.notify(f"Backed up all your data to {path.name}."),
        )

    def ask_restore(self) -> None:
        def ask_twice(path: Path) -> None:
            text = (
                f"Your hands, credits, paytables, charts and settings will be replaced by those in"
                f" {path.name}. What you have now is backed up first."
            )
            window = self._page.window()
            confirm(window, "Restore this backup?", text, "Restore", lambda: self.restore(path))

        choose_file(self._page, "Restore a backup", _BACKUP_KINDS, ask_twice)

    def restore(self, path: Path) -> None:
        """Play is interrupted only for a file that looks like a backup."""
        job = LongJob(self._runner, self._page, "Restoring", "Nothing was restored", modal=True)
        job.run(lambda: backup.check_backup(path), lambda _: self._restore(path))

    def _restore(self, path: Path) -> None:
        history, window = self._logbook.history, self._page.window()
        # A hand in play is finished now, so that it is in the backup of what is replaced.
        self._logbook.reloading.emit()
        self._prefs.save_settings()
        job = LongJob(self._runner, self._page, "Restoring", "Nothing was restored", modal=True)

        def commit(before: Path) -> None:
            if job.was_stopped:
                backup.abandon_restore(self._logbook.home)
                return
            kept = f"What you had before is kept in {before}."
            try:
                self._logbook.reload(lambda: backup.commit_restore(self._logbook.home))
            except OSError as error:
                text = f"{error.strerror}. Close vptrainer and open it again. {kept}"
                tell(window, "The restore did not finish", text)
            else:
                tell(window, "Your data is restored", kept)

        job.run(lambda: backup.prepare_restore(history, path), commit)

    def _dated(self, name: str) -> str:
        return f"vptrainer-{name}-{self._logbook.clock.now().astimezone():%Y-%m-%d}"
