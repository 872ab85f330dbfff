"""What the window tells the player: sounds, passing remarks, and lasting notices."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

NEW_SESSION = "A new session starts with your next hand."


class Notices(QObject):
    notified = Signal(str)
    #: A `Cue` for the speaker.
    sounded = Signal(object)
    changed = Signal()
    dismissed = Signal()

    def __init__(self) -> None:
        super().__init__()
        #: Lasting messages for the banner, by their source.
        self.lasting: dict[str, str] = {}
        #: What the banner's Try again does.
        self.retries: list[Callable[[], object]] = []

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def set_notice(self, source: str, text: str) -> None:
        """Show a lasting message in the banner, or with empty text take it down."""
        if self.lasting.get(source, "") != text:
            self.lasting[source] = text
            self.changed.emit()

    def offer_retry(self, error: Exception, again: Callable[[], object]) -> None:
        self.retries.append(again)
        self.set_notice("retry", str(error))

    def retry(self) -> None:
        retries, self.retries = self.retries, []
        self.set_notice("retry", "")
        for again in retries:
            again()
            self.notify("Trying again…")

    def dismiss(self) -> None:
        self.lasting, self.retries = {}, []
        self.dismissed.emit()
        self.changed.emit()
