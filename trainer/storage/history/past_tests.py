"""The tests taken. A test's hands share a topic: the uid of the first of them."""

from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from trainer.practice.tally import Totals
from trainer.rules.spot import Spot
from trainer.storage.history.rows import select_records, stored_game
from trainer.storage.history.store import HistoryView


class PastTest(NamedTuple):
    #: Of its last hand.
    time: datetime
    totals: Totals


def past_tests(history: HistoryView, spot: Spot) -> list[PastTest]:
    """Those with a graded hand in this game at this bet, oldest first.

    Release 1.0.0 stored no topic, so its tests of one session come as one.
    """
    with history.reading() as db:
        ids = [key for (key,) in db.execute("SELECT id FROM games")]
        games = ", ".join(str(key) for key in ids if stored_game(db, key) == spot.game)
        tested = f"mode = 'test' AND kind = 'random' AND game IN ({games}) AND coins = ?"
        records = select_records(db, f"{tested} ORDER BY time_us, id", (spot.coins,))
        here = (record for record in records if record.stake.spot.opening == spot.opening)
        runs = [list(run) for _, run in groupby(here, lambda hand: (hand.session, hand.topic))]
    tests = (PastTest(run[-1].time, Totals.sum(map(Totals.of, run))) for run in runs)
    return [test for test in tests if test.totals.graded_wager_micros]
