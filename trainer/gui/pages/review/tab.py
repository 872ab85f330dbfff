"""What Review's tabs share: each reads the history on a worker, and only when it is in view."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from trainer.errors import InputError
from trainer.gui.keys import key_name, shortcut_text
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.widgets.controls import KeyButton, button
from trainer.gui.widgets.dialogs import tell
from trainer.gui.widgets.layout import EmptyState
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.storage.history import History
from trainer.storage.history.sessions import ALL, Scope

T = TypeVar("T")
_READING = "Reading your hands…"


def when(time: datetime, between: str = ", ") -> str:
    """In local time: `1 Mar 2026, 20:05`."""
    local = time.astimezone()
    return local.strftime(f"{local.day} %b %Y{between}%H:%M")


def one_line(text: str) -> str:
    return " ".join(text.split())


class Tab(QWidget):
    def __init__(
        self, runner: Runner, logbook: Logbook, links: Links, lane: Lane = Lane.THREAD
    ) -> None:
        super().__init__()
        self._runner, self._logbook, self._links = runner, logbook, links
        self.scope = ALL
        self._commands: dict[str, KeyButton] = {}
        self._content: QLayout | None = None
        self._focus: QWidget = self
        self._loading = Task(runner, self, lane)
        self._play = button("Play a hand", lambda: links.to_play(), "primary")
        self.message = EmptyState("", "", self._play)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.message)
        self._subject: object = None
        self.say("", _READING)

    def set_content(self, content: QLayout, focus: QWidget) -> None:
        """Styling it is as slow as building it, so it is put in place on the next turn."""
        self._content, self._focus = content, focus
        QTimer.singleShot(0, self, self._place_content)

    def _place_content(self) -> None:
        if self._content is not None:
            holder = QWidget()
            self._stack.addWidget(holder)
            holder.setLayout(self._content)
            self._content = None

    def command(self, text: str, key: str, run: Callable[[], object], role: str = "") -> KeyButton:
        """A button that its key presses too, unless the control in focus has a use for the key."""
        self._commands[key] = made = KeyButton(text, run, role)
        made.set_key(shortcut_text(key))
        return made

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pressed = self._commands.get(
            key_name(event) or QKeySequence(event.keyCombination()).toString()
        )
        if pressed and pressed.isVisible() and not event.isAutoRepeat():
            pressed.click()
        else:
            super().keyPressEvent(event)

    def show_scope(self, scope: Scope) -> None:
        """What is shown stays while it is brought up to date, unless it is of other hands."""
        if (subject := (self._logbook.history, scope)) != self._subject:
            self._subject, self.scope = subject, scope
            self.say("", _READING)
        self.reload()

    def reload(self) -> None:
        raise NotImplementedError

    def show_content(self) -> None:
        """The keys then go to it, unless the player has put the focus on a control in view."""
        self._place_content()
        self._stack.setCurrentIndex(1)
        focused = self.window().focusWidget()
        is_free = not focused or not focused.isVisible() or focused.isAncestorOf(self)
        if is_free and self._focus.isVisible():
            self._focus.setFocus()

    def say(self, title: str, text: str, *, offer_play: bool = False) -> None:
        """Show words in place of the content."""
        self.message.title.setText(title)
        self.message.text.setText(text)
        self._play.setVisible(offer_play)
        self._stack.setCurrentIndex(0)

    def say_no_hands(self) -> None:
        if self.scope == ALL:
            text = "Play a few hands. Review then shows what your mistakes cost, and what was luck."
            self.say("No hands yet", text, offer_play=True)
        elif self.scope.session:
            text = "A session starts with its first hand."
            self.say("No hands in this session", text, offer_play=True)
        else:
            self.say("No sessions on these dates", "Choose other dates, or all sessions.")

    def load(self, work: Callable[[History, Scope], T], done: Callable[[T], object]) -> None:
        """Read from the history. A later call drops this one's answer."""
        self._loading.ask(work, lambda: (self._logbook.history, self.scope), done, self.load_failed)

    def load_failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            self._runner.failed.emit(error)
        self.say("Your hands cannot be shown just now", str(error))

    def change(self, work: Callable[[], object], done: Callable[[], object]) -> None:
        """Write to the history. Changes keep their order, and none is dropped."""

        def failed(error: Exception) -> None:
            tell(self, "That was not saved", str(error))
            self.reload()

        self._runner.write(work, lambda _: done(), failed)
