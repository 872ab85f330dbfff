"""Every hand played, in one SQLite file. It needs neither Qt nor numpy."""

from trainer.storage.history.faults import HistoryError
from trainer.storage.history.store import History

__all__ = ["History", "HistoryError"]
