"""One window for each data folder. A second launch asks the first to come to the front."""

import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile
from PySide6.QtNetwork import QLocalServer, QLocalSocket

LOCK_NAME = "window.lock"
#: How long a window that holds the lock is given to start listening, or to finish closing.
_PATIENCE_S = 5.0
#: Qt removes a lock this old, but only if no living process holds the system's lock on the file.
_STALE_MS = 1000


class Claim:
    """The right to the data folder, until `release` or the death of the process."""

    def __init__(self, lock: QLockFile, name: str, on_second_launch: Callable[[], None]) -> None:
        self._lock, self._on_second_launch = lock, on_second_launch
        self._server = QLocalServer()
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)
        QLocalServer.removeServer(name)
        self._server.listen(name)

    def release(self) -> None:
        self._server.close()
        self._lock.unlock()

    def _answer(self) -> None:
        while self._server.hasPendingConnections():
            self._server.nextPendingConnection().deleteLater()
            self._on_second_launch()


def claim(home: Path, on_second_launch: Callable[[], None]) -> Claim | None:
    """None if another window has the folder; it has been told to raise itself.

    Where no lock can be written, the window still opens, guarded by its socket alone.
    """
    name = f"vptrainer-{hashlib.sha256(os.fsencode(home.resolve())).hexdigest()[:16]}"
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(home / LOCK_NAME))
    lock.setStaleLockTime(_STALE_MS)
    deadline = time.monotonic() + _PATIENCE_S
    while not lock.tryLock(0):
        if _tell(name):
            return None
        if lock.error() != QLockFile.LockError.LockFailedError or not os.access(home, os.W_OK):
            return Claim(lock, name, on_second_launch)
        if time.monotonic() > deadline:
            return None
        time.sleep(0.05)
    # The other window may have opened while the folder could not be written.
    if _tell(name):
        lock.unlock()
        return None
    return Claim(lock, name, on_second_launch)


def _tell(name: str) -> bool:
    socket = QLocalSocket()
    socket.connectToServer(name)
    is_heard = socket.waitForConnected(500)
    socket.close()
    return is_heard
