"""Makes what the pages share, and wires it together. Only the window knows this."""

import inspect
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from trainer.app.play import options_for
from trainer.gui.best_return import BestReturn
from trainer.gui.level.current import CurrentLevel
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.shell.grader import ask_solver
from trainer.gui.sound.speaker import Speaker
from trainer.gui.workers.runner import Lane, Runner
from trainer.practice.clock import Clock
from trainer.practice.record import HandRecord, graded
from trainer.practice.session import Options, Session

T = TypeVar("T")


class AppContext:
    def __init__(self, home: Path, rng: random.Random, clock: Clock) -> None:
        self.runner, self.notices = Runner(), Notices()
        self.prefs = prefs = Preferences(home, self.runner, self.notices)
        self.logbook = logbook = Logbook(home, clock, self.notices)
        grader = partial(ask_solver, prefs, self.runner)
        self.session = session = Session(
            logbook.history, rng, clock, self._options(), grader, logbook.changed.emit
        )
        session.open_test = prefs.settings.open_test
        self.best = BestReturn(prefs, self.runner)
        self.levels = CurrentLevel(prefs, self.runner, logbook)
        self.speaker = Speaker(lambda: prefs.settings)
        self.runner.interrupted.connect(self.notices.offer_retry)
        self.notices.sounded.connect(self.speaker.play)
        self.links = Links(prefs, self.runner, session.saw_answer)
        for signal in (prefs.settings_changed, prefs.machine_changed):
            signal.connect(lambda: session.follow(self._options()))
        session.watch(lambda: prefs.update_settings(open_test=session.open_test))
        logbook.reloading.connect(self._leave)
        logbook.reloading.connect(self.runner.analysis.end)  # It may have the history open.
        logbook.reloaded.connect(self._reloaded)
        logbook.reloaded.connect(self.notices.retry)

    def build(self, page: Callable[..., T]) -> T:
        """A page is given what its parameters name, and nothing else."""
        return page(*(getattr(self, name) for name in inspect.signature(page).parameters))

    def start(self) -> None:
        """Begin the background work, once the window is up."""
        self.best.find()
        self.runner.grade(lambda: None, lambda _: self._grade_leftovers())
        self.runner.grade(lambda: None, lambda _: self.levels.refresh())

    def close(self) -> None:
        self._leave()
        self.speaker.close()
        self.runner.close()
        self.logbook.close()

    def _options(self) -> Options:
        return options_for(self.prefs.machine, self.prefs.settings)

    def _leave(self) -> None:
        self.session.leave()
        self.prefs.save_settings()

    def _reloaded(self) -> None:
        prefs = self.prefs
        prefs.load()
        self.session.begin(self.logbook.history, prefs.settings.open_test)
        for signal in (prefs.settings_changed, prefs.games_changed, prefs.game_changed):
            signal.emit()
        self.start()

    def _grade_leftovers(self) -> None:
        """Grade the hands that an earlier run saved before the solver answered."""
        history, uid = self.logbook.history, self.session.uid

        def save(records: list[HandRecord]) -> None:
            for record in records if history is self.logbook.history else ():
                self.session.save(record, record)

        self.runner.submit(
            Lane.THREAD, lambda: [graded(r) for r in history.ungraded() if r.session != uid], save
        )
