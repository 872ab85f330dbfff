"""How well the player plays one game, from the history."""

from trainer.practice.tally import Totals
from trainer.rules.spot import Spot
from trainer.solver.risk.report import MeasuredLevel
from trainer.storage.history import HistoryError
from trainer.storage.history.database import Database
from trainer.storage.history.sessions import by_game, read_sessions


def measured_level(database: Database, spot: Spot) -> MeasuredLevel | None:
    """None until a hand of this game has been graded at this bet, or if none can be read."""
    try:
        with database.reading() as db:
            parts = by_game(read_sessions(db)).get(spot, [])
    except HistoryError:
        return None
    totals = Totals.sum(part.totals for part in parts)
    loss = totals.return_given_up
    return None if loss is None else MeasuredLevel(float(loss), totals.graded)
