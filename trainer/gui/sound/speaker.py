"""Plays sounds from a thread of its own, so the window never waits for an audio device."""

import threading
from collections import deque
from collections.abc import Callable

from trainer.gui.sound.cues import Cue
from trainer.storage.settings import Settings

#: After this long with nothing to play, the device is let go, so the computer can sleep.
_IDLE_S = 60
_CLOSING_S = 0.5
#: The most cues that wait while a device is slow to open. The oldest give way.
_MOST_WAITING = 8


class Speaker:
    """Nothing is loaded or opened until there is a sound to play."""

    def __init__(self, settings: Callable[[], Settings]) -> None:
        self._settings = settings
        self._waiting: deque[tuple[Cue, float]] = deque(maxlen=_MOST_WAITING)
        self._wake, self._is_closed = threading.Event(), False
        self._thread = threading.Thread(target=self._serve, name="speaker", daemon=True)

    def play(self, cue: Cue) -> None:
        settings = self._settings()
        if settings.volume and not settings.muted:
            if self._thread.ident is None:
                self._thread.start()
            self._ask(cue, settings.volume / 100)

    def hush(self) -> None:
        """Cut short whatever is playing."""
        if self._thread.is_alive():
            self._ask(Cue.DEAL, 0)

    def close(self) -> None:
        self._is_closed = True
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(_CLOSING_S)

    def _ask(self, cue: Cue, volume: float) -> None:
        self._waiting.append((cue, volume))
        self._wake.set()

    def _serve(self) -> None:
        from trainer.gui.sound.output import Output

        output = Output()
        while not self._is_closed:
            if not self._wake.wait(_IDLE_S):
                output.close()
            self._wake.clear()
            while self._waiting:
                output.play(*self._waiting.popleft())
        output.close()
