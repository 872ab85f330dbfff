"""The current game's return with perfect play, at the coins bet."""

from fractions import Fraction

from PySide6.QtCore import QObject, Signal

from trainer.gui.preferences import Preferences
from trainer.gui.workers.runner import Runner, Task
from trainer.practice import grading
from trainer.solver.returns import cached_return, known_return


class BestReturn(QObject):
    changed = Signal()

    def __init__(self, prefs: Preferences, runner: Runner) -> None:
        super().__init__()
        self._prefs, self._runner, self._task = prefs, runner, Task(runner, self)
        #: None while it is being worked out.
        self.value: Fraction | None = None
        prefs.game_changed.connect(self.find)

    def find(self) -> None:
        """Grading gets ready first, with the cores to itself."""
        spot = self._prefs.spot

        def start(_solution: object) -> None:
            if self.value is None:
                self._task.ask(cached_return, lambda: (self._prefs.spot,), self._show)

        self._task.cancel()
        self._show(known_return(spot))
        self._runner.grade(lambda: grading.solve((0, 4, 8, 12, 16), spot.plain), start)

    def _show(self, value: Fraction | None) -> None:
        self.value = value
        self.changed.emit()
