"""The level on the current machine, kept up to date away from the window's thread."""

from datetime import date
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from trainer.app.habits import set_muted
from trainer.app.level import level_of
from trainer.gui.logbook import Logbook
from trainer.gui.preferences import Preferences
from trainer.gui.workers.runner import Runner, Task
from trainer.practice.level.result import Habit, Level
from trainer.storage.filing import filing_id

#: While hands are being played, the level follows them at most this often.
_PAUSE_MS = 1500


class CurrentLevel(QObject):
    changed = Signal()

    def __init__(self, prefs: Preferences, runner: Runner, logbook: Logbook) -> None:
        super().__init__()
        self._prefs, self._runner, self._logbook = prefs, runner, logbook
        self._task = Task(runner, self)
        #: None until it has been worked out for this machine.
        self.value: Level | None = None
        #: Why it could not be worked out. Otherwise empty.
        self.problem = ""
        self._asked = self._subject()
        self._is_stale = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.catch_up)
        logbook.changed.connect(self._mark_stale)
        logbook.reloaded.connect(self._start_again)
        prefs.machine_changed.connect(self._follow_prefs)
        prefs.settings_changed.connect(self._follow_prefs)

    @property
    def today(self) -> date:
        return self._logbook.clock.now().astimezone().date()

    @property
    def due_count(self) -> int:
        return len(self.value.due(self.today)) if self.value else 0

    @property
    def is_current(self) -> bool:
        """Whether it counts every hand that has been saved."""
        return not (self._is_stale or self._task.is_running)

    def refresh(self) -> None:
        """Work it out now. Call this after a change that is not in the history, as to a chart."""
        self._is_stale = False
        self._pause.stop()
        prefs, machine = self._prefs, self._prefs.machine
        self._task.ask(
            level_of,
            lambda: (self._logbook.history, machine, prefs.settings.ready_loss),
            self._show,
            lambda error: self._show(None, str(error)),
        )

    def catch_up(self) -> None:
        """Count the latest hands without the usual pause."""
        if self._is_stale:
            self.refresh()

    def set_muted(self, habit: Habit, muted: bool) -> None:
        if self.value:
            game_id = filing_id((self.value.source or self.value).spot.game)
            self._runner.write(partial(set_muted, game_id, habit, muted), lambda _: self.refresh())

    def _subject(self) -> tuple[object, ...]:
        machine = self._prefs.machine
        return filing_id(machine.game), machine.spot, machine.glass, self._prefs.settings.ready_loss

    def _follow_prefs(self) -> None:
        was, self._asked = self._asked, self._subject()
        if was[:-1] != self._asked[:-1]:
            self._start_again()
        elif was != self._asked:
            self.refresh()

    def _start_again(self) -> None:
        self.refresh()
        self._show(None)

    def _mark_stale(self) -> None:
        self._is_stale = True
        if not (self._pause.isActive() or self._task.is_running):
            self._pause.start()

    def _show(self, level: Level | None, problem: str = "") -> None:
        self.value, self.problem = level, problem
        if self._is_stale:
            self._pause.start()
        self.changed.emit()
