"""Exporting the log, and backing up and restoring all user data, from the window."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.app import backup
from trainer.app.export import export_log
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.pages.review.long_job import LongJob
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.dialogs import choose_file, confirm, tell
from trainer.gui.workers.runner import Lane, Runner
from trainer.storage.export import Selection
from trainer.storage.history.sessions import Scope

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

        def done(count: int) -> None:
            hands = figures.counted(count, "mistake" if mistakes else "hand")
            left = f" {history.waiting:,} not yet saved are left out." if history.waiting else ""
            self._notices.notify(f"Exported {hands} to {path.name}.{left}")

        job = LongJob(self._runner, self._page, "Exporting", "The log was not exported")
        job.run(partial(export_log, history, Selection(scope, mistakes), path), done, Lane.ANALYSIS)

    def ask_back_up(self) -> None:
        choose_file(
            self._page, "Back up all your data", _BACKUP_KINDS, self.back_up, self._dated("backup")
        )

    def back_up(self, path: Path) -> None:
        history = self._logbook.history
        self._prefs.save_settings()
        LongJob(self._runner, self._page, "Backing up", "No backup was made").run(
            lambda: backup.back_up(history, path),
            lambda _: self._notices.notify(f"Backed up all your data to {path.name}."),
        )

    def ask_restore(self) -> None:
        if job := LongJob.running_in(self._page):
            tell(self._page, "Not just now", f"{job.title} has not finished.")
        else:
            choose_file(self._page, "Restore a backup", _BACKUP_KINDS, self.restore)

    def restore(self, path: Path) -> None:
        """The player is asked first, once the file is seen to be a backup."""

        def ask(text: str) -> None:
            go_ahead = partial(self._restore, path)
            confirm(self._page.window(), "Restore this backup?", text, "Restore", go_ahead)

        job = LongJob(self._runner, self._page, "Restoring", "Nothing was restored", modal=True)
        job.run(partial(backup.restore_question, path), ask)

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
                self._logbook.reload(lambda: backup.finish(self._logbook.home))
            except OSError as error:
                text = f"{error.strerror}. Close vptrainer and open it again. {kept}"
                tell(window, "The restore did not finish", text)
            else:
                tell(window, "Your data is restored", kept)

        job.run(lambda: backup.prepare_restore(history, path), commit)

    def _dated(self, name: str) -> str:
        return f"vptrainer-{name}-{self._logbook.clock.now().astimezone():%Y-%m-%d}"
