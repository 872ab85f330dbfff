"""What the window tells the player: sounds, passing remarks, and lasting notices."""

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

    def notify(self, text: str) -> None:
        self.notified.emit(text)

    def set_notice(self, source: str, text: str) -> None:
        """Show a lasting message in the banner, or with empty text take it down."""
        if self.lasting.get(source, "") != text:
            self.lasting[source] = text
            self.changed.emit()

    def dismiss(self) -> None:
        self.lasting = {}
        self.dismissed.emit()
        self.changed.emit()
