"""What the Hands and Sessions views share. Each reads the history only while it is in view."""

from collections.abc import Callable
from datetime import datetime

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from trainer.errors import InputError
from trainer.gui.keys import key_name, shortcut_text
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.review.scope_picker import ScopePicker, day_text
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import KeyButton, button
from trainer.gui.widgets.dialogs import tell
from trainer.gui.widgets.layout import EmptyState, boxed
from trainer.gui.workers.runner import Runner
from trainer.practice.session import Session
from trainer.storage.history.sessions import ALL

_READING = "Reading your hands…"


def when(time: datetime, between: str = ", ") -> str:
    """In local time: `Mar 1, 2026, 20:05`."""
    local = time.astimezone()
    return f"{day_text(local)}{between}{local:%H:%M}"


def one_line(text: str) -> str:
    return " ".join(text.split())


class HistoryPage(Page):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        notices: Notices,
        links: Links,
        session: Session,
        picker: ScopePicker,
    ) -> None:
        super().__init__()
        self._prefs, self._runner, self._logbook, self._notices = prefs, runner, logbook, notices
        self._links, self._session, self._picker = links, session, picker
        self._commands: dict[str, KeyButton] = {}
        self._play = button("Play a hand", lambda: links.to_play(), "primary")
        self._all = button("Show all sessions", lambda: picker.choose("all"))
        self.message = EmptyState("", "", self._play, self._all)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.message)
        self._subject: object = None
        content, self._focus = self.build()
        self._stack.addWidget(boxed(content))
        # The history's notice changes when waiting or recovered hands reach the file.
        self.refresh_on(logbook.changed, prefs.settings_changed, notices.changed, picker.changed)

    def build(self) -> tuple[QLayout, QWidget]:
        """The view's content, and the widget in it that takes the keys."""
        raise NotImplementedError

    def reload(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        """What is shown stays while it is brought up to date, unless it is of other hands."""
        if (subject := (self._logbook.history, self._picker.scope)) != self._subject:
            self._subject = subject
            self._say("", _READING)
        self.reload()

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

    def show_content(self) -> None:
        """The keys then go to it, unless the player has put the focus on a control in view."""
        self._stack.setCurrentIndex(1)
        focused = self.window().focusWidget()
        is_free = not focused or not focused.isVisible() or focused.isAncestorOf(self)
        if is_free and self._focus.isVisible():
            self._focus.setFocus()

    def say_no_hands(self) -> None:
        is_all = self._picker.scope == ALL
        if is_all:
            self._say("No hands yet", "Every hand that you play will be here, with its cost.")
        else:
            self._say(f"No hands: {self._picker.title}", "A session starts with its first hand.")
        self._play.setVisible(True)
        self._all.setVisible(not is_all)

    def load_failed(self, error: Exception) -> None:
        if not isinstance(error, InputError):
            self._runner.failed.emit(error)
        self._say("Your hands cannot be shown just now", str(error))

    def change(self, work: Callable[[], object], done: Callable[[], object]) -> None:
        """Write to the history. Changes keep their order, and none is dropped."""

        def failed(error: Exception) -> None:
            tell(self, "That was not saved", str(error))
            self.reload()

        self._runner.write(work, lambda _: done(), failed)

    def _say(self, title: str, text: str) -> None:
        """Show words in place of the content."""
        self.message.title.setText(title)
        self.message.text.setText(text)
        self._play.hide()
        self._all.hide()
        self._stack.setCurrentIndex(0)
