"""What the menu asks of each kind of drill."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from trainer.app.drills import DrillBuilder, DrillRequest
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.layout import EmptyState, Item, boxed, column
from trainer.gui.workers.runner import Runner, Task
from trainer.practice.session import Session

T = TypeVar("T")

#: The width of the panel beside a machine.
SIDE_PX = 284


class Services(NamedTuple):
    """What drills are set up with."""

    prefs: Preferences
    runner: Runner
    logbook: Logbook
    notices: Notices
    links: Links
    session: Session

    def keep(self, write: Callable[[], None], then: Callable[[], object] = lambda: None) -> None:
        """Save part of the path or the exam. If that fails, the player is told, and goes on."""

        def failed(error: Exception) -> None:
            self.notices.notify(str(error))
            then()

        self.runner.write(write, lambda _: then(), failed)


def ordering(kit: Services, *, again: bool = False) -> Callable[[], tuple[DrillRequest]]:
    """The question for a `Task`."""
    seed = kit.session.rng.getrandbits(64)

    def question() -> tuple[DrillRequest]:
        length = kit.prefs.settings.drill_hands
        return (
            DrillRequest(
                kit.logbook.history, kit.logbook.clock, kit.prefs.spot, length, seed, again
            ),
        )

    return question


class Setup(QWidget):
    """The choices for one kind of drill: some controls, over a list or the reason for none."""

    TITLE: ClassVar[str]
    SUMMARY: ClassVar[str]
    ABOUT: ClassVar[str]
    #: Whether it has a plan, a length and a clock.
    IS_DRILL: ClassVar[bool] = True

    #: The player opened a row of the list.
    start_requested = Signal()
    #: What the Start button should say.
    caption_changed = Signal(str)

    def __init__(self, kit: Services) -> None:
        super().__init__()
        self.kit = kit
        self.empty = EmptyState("", "")
        self._task = Task(kit.runner, self)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)

    @property
    def is_loading(self) -> bool:
        return self._task.is_running

    def refresh(self) -> None:
        """Bring the choices up to date with the game and the history."""

    def plan(self) -> DrillBuilder:
        """The drill as now chosen. It must work even before `refresh` has been answered."""
        raise NotImplementedError

    def set_body(self, *controls: Item, listing: Item) -> None:
        self._stack.addWidget(boxed(column(listing)))
        self.setLayout(column(*controls, self._bar, (self._stack, 1), spacing=10))
        self._bar.hide()

    def load(self, work: Callable[[DrillRequest], T], done: Callable[[T], object]) -> None:
        def advance(share: float) -> None:
            self._bar.show()
            self._bar.setValue(round(100 * share))

        def finish(found: T) -> None:
            self._bar.hide()
            self.show_listing()
            done(found)

        def fail(error: Exception) -> None:
            self._bar.hide()
            self.say("This drill cannot be set up", str(error))

        self._task.ask(work, ordering(self.kit), finish, fail, advance)

    def stop_loading(self) -> None:
        self._task.cancel()
        self._bar.hide()

    def show_listing(self) -> None:
        self._stack.setCurrentIndex(1)

    def say(self, title: str, text: str) -> None:
        self.empty.title.setText(title)
        self.empty.text.setText(text)
        self._stack.setCurrentIndex(0)
