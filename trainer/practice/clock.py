"""Time, passed in so that tests can set it."""

import time
from datetime import UTC, datetime


class Clock:
    def now(self) -> datetime:
        return datetime.now(UTC)

    def seconds(self) -> float:
        """For measuring intervals; it never runs backwards."""
        return time.monotonic()


class Stopwatch:
    """Playing time: it stands still while the player is elsewhere."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._banked = 0.0
        self._since: float | None = clock.seconds()

    def seconds(self) -> float:
        return self._banked + (0 if self._since is None else self._clock.seconds() - self._since)

    def set_running(self, running: bool) -> None:
        self._banked = self.seconds()
        self._since = self._clock.seconds() if running else None
