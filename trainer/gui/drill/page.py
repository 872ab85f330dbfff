"""Drill: choose a drill, play it, and see how it went."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from PySide6.QtWidgets import QStackedLayout, QWidget

from trainer.errors import InputError
from trainer.gui.drill import plans
from trainer.gui.drill.menu import Menu
from trainer.gui.drill.plans import Plan
from trainer.gui.drill.setup import Kit, ordering
from trainer.gui.drill.sitting import SittingView
from trainer.gui.drill.summary import Summary
from trainer.gui.keys import Action
from trainer.gui.leaks.words import game_title
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.preferences import Preferences
from trainer.gui.runner import Runner, Task
from trainer.gui.widgets.controls import ElidedLabel, set_tone
from trainer.practice.drill_run import DrillRun
from trainer.practice.drills.drill import Drill
from trainer.practice.drills.mine import retry_drill
from trainer.practice.leaks import Choice
from trainer.practice.record import HandRecord
from trainer.practice.session import Session
from trainer.rules.spot import Spot

_GAME_NAME_PX = 480


class DrillPage(Page):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        notices: Notices,
        links: Links,
        session: Session,
    ) -> None:
        super().__init__()
        self._links, self._session = links, session
        self._task = Task(runner, self)
        self._again: Callable[[], object] = self.show_menu
        self._kit = Kit(prefs, runner, logbook, notices, session.rng)
        self.menu = Menu(self._kit)
        self.menu.start_requested.connect(self._start_chosen)
        #: The game of the hand on the table, which need not be the window's.
        self.toolbar = self.game_name = ElidedLabel("", "heading")
        self.game_name.setMaximumWidth(_GAME_NAME_PX)
        set_tone(self.game_name, "accent")
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.menu)
        self.refresh_on(logbook.changed, prefs.game_changed, prefs.settings_changed)

    @cached_property
    def sitting(self) -> SittingView:
        sitting = SittingView(self._kit, self._links, self._session)
        sitting.dealt.connect(lambda spot: self.game_name.setText(f"Playing {game_title(spot)}"))
        sitting.finished.connect(self._summarise)
        self._stack.addWidget(sitting)
        return sitting

    @cached_property
    def summary(self) -> Summary:
        summary = Summary(self._kit, self._links)
        summary.again_requested.connect(lambda: self._again())
        summary.menu_requested.connect(self.show_menu)
        summary.retry_requested.connect(self.retry)
        self._stack.addWidget(summary)
        return summary

    @property
    def view(self) -> QWidget | None:
        return self._stack.currentWidget()

    def retry(self, records: Sequence[HandRecord]) -> None:
        """Replay these hands with the answers hidden. They count in no figure."""
        self.leave()
        try:
            self._begin(partial(self.retry, records), retry_drill(records))
        except InputError as error:
            self._refuse(error)

    def drill_leak(self, spot: Spot, choice: Choice) -> None:
        self.leave()
        self._start(partial(plans.leaks, spot, [choice]))

    def drill_changes(self, usual: Spot, today: Spot) -> None:
        self.leave()
        self._start(partial(plans.changes, usual, today))

    def show_menu(self) -> None:
        self.leave()
        self.menu.refresh()

    def refresh(self) -> None:
        if self.view is self.menu and not self._task.is_running:
            self.menu.refresh()

    def act(self, action: Action) -> None:
        if isinstance(self.view, SittingView):
            self.view.machine.act(action)
        elif isinstance(self.view, Summary):
            self.view.act(action)
        elif action is Action.DEAL:
            self._start_chosen()

    def leave(self) -> None:
        self._task.cancel()
        self._session.stop_drill()
        self._show(self.menu)

    def _start_chosen(self) -> None:
        if self.menu.setup:
            self._start(self.menu.setup.plan())

    def _start(self, plan: Plan, *, again: bool = False) -> None:
        """A drill names its own game, so it begins even if the window's changes meanwhile."""
        order = ordering(self._kit, again=again)()
        begin = partial(self._begin, partial(self._start, plan, again=True))
        self.menu.say("Finding hands…")
        self._task.ask(plan, lambda: order, begin, self._refuse)

    def _begin(self, again: Callable[[], object], drill: Drill) -> None:
        self._again = again
        self._show(self.sitting)
        self.sitting.begin(drill)

    def _refuse(self, error: Exception) -> None:
        self.show_menu()
        if isinstance(error, InputError):
            self.menu.say(str(error), "warn")
        else:
            self._kit.runner.failed.emit(error)

    def _summarise(self, run: DrillRun) -> None:
        if records := run.records:
            self.summary.show_drill(run.drill, records)
            self._show(self.summary)
        else:
            self.show_menu()

    def _show(self, view: QWidget) -> None:
        self.game_name.setText("")
        self._stack.setCurrentWidget(view)
        if self.isVisible():
            self.setFocus()
