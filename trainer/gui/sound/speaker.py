"""Plays sounds from a thread of its own, so the window never waits for an audio device."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from trainer.gui.sound.cues import Cue
from trainer.storage.settings import Settings

#: After this long with nothing to play, the device is let go, so the computer can sleep.
_IDLE_S = 60
_CLOSING_S = 0.5


class Speaker:
    """Nothing is loaded or opened until there is a sound to play."""

    def __init__(self, settings: Callable[[], Settings]) -> None:
        self._settings = settings
        self._asked: SimpleQueue[tuple[Cue, float] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="speaker", daemon=True)

    def play(self, cue: Cue) -> None:
        settings = self._settings()
        if settings.volume and not settings.muted:
            if self._thread.ident is None:
                self._thread.start()
            self._asked.put((cue, settings.volume / 100))

    def hush(self) -> None:
        """Cut short whatever is playing."""
        if self._thread.is_alive():
            self._asked.put((Cue.DEAL, 0))

    def close(self) -> None:
        self._asked.put(None)
        if self._thread.is_alive():
            self._thread.join(_CLOSING_S)

    def _serve(self) -> None:
        from trainer.gui.sound import output

        while first := self._asked.get():
            with output.opened() as play, suppress(Empty):
                play(*first)
                for asked in iter(partial(self._asked.get, timeout=_IDLE_S), None):
                    play(*asked)
                return
