"""An unexpected error is written to a log and explained, and play goes on."""

import logging
import traceback
from contextlib import closing
from logging.handlers import RotatingFileHandler

from trainer.errors import InputError
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices

LOG_NAME = "errors.log"
_LARGEST_LOG_BYTES = 1_000_000


def report(logbook: Logbook, notices: Notices, error: BaseException) -> None:
    if isinstance(error, InputError):
        notices.notify(str(error))
        return
    path = logbook.home / LOG_NAME
    entry = f"{logbook.clock.now().isoformat()}\n{''.join(traceback.format_exception(error))}"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        log = RotatingFileHandler(path, "a", _LARGEST_LOG_BYTES, 1, "utf-8", errors="replace")
        with closing(log):
            log.emit(logging.makeLogRecord({"msg": entry}))
        details = f"The details are in {path}"
    except OSError:
        details = f"It could not be logged: {type(error).__name__}: {error}"
    notices.set_notice("fault", f"Something went wrong, but you can play on. {details}")
