"""Scripted players, whose hands go through the real table and the real solver."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter

from tests.support import FakeClock, cards, mask
from trainer.practice.record import HandOrigin, Mode, Stake
from trainer.practice.table import Table
from trainer.practice.tally import Totals
from trainer.solver.hand import Solution
from trainer.storage.history import ledger
from trainer.storage.history.rows import select_records


class Player:
    """`play` gives finished records, five seconds apart, and stores nothing."""

    def __init__(self, game, seed=0, session="first", **stake):
        self.rng, self.clock = random.Random(seed), FakeClock()
        self.stake, self.session = Stake(game, **stake), session
        self._table = Table(self.rng, self.clock, lambda *_: None, lambda: self.session)

    def play(self, hand=None, held=None, slip_rate=0.0, kind=HandOrigin.RANDOM, taken_s=5):
        """A random deal or `hand`; holding `held`, or else the best but for the odd slip."""
        round_ = self._table.deal(self.stake, Mode.PRACTICE, hand and cards(hand))
        solution = Solution(round_.deal, self.stake.spot)
        self._table.answer(round_, solution)
        if held is not None:
            self._table.hold(mask(hand, held) if held else 0)
        elif self.rng.random() < slip_rate:
            self._table.hold(self.rng.choice(solution.holds[1:6]).mask)
        else:
            self._table.hold(solution.best[0].mask)
        self.clock.advance(taken_s)
        self._table.draw(forced=True)
        return replace(round_.record, kind=kind)

    def play_many(self, count, slip_rate=0.3):
        return [self.play(slip_rate=slip_rate) for _ in range(count)]


def save_all(history, records):
    for record in records:
        history.save(record)
    return records


def stored(history):
    """Every hand in the file, oldest first."""
    with history.reading() as db:
        return list(select_records(db, "true ORDER BY time_us, id"))


def settle(history):
    """Save what is waiting, and wait for all upkeep."""
    for step in (lambda: None, history.flush):
        step()
        if history._upkeep:
            history._upkeep.join()


#: The stored totals, as SQL over the columns that hold the hands themselves.
WAGERED = "kind IN ('random', 'hinted', 'shown')"
GRADED = "kind = 'random' AND NOT misclick AND best NOT NULL"
COIN = "denomination_cents * 10000"
WAGER = f"{COIN} * coins * length(upcoming) / 5"
HANDS = "iif(id IN (SELECT hand FROM hand_states), length(upcoming) / 5, 0)"
SOLVED = f"({WAGERED} AND best NOT NULL)"
SUMS = {
    "deals": "1",
    "playing_ms": "playing_ms",
    "graded": GRADED,
    "mistakes": f"{GRADED} AND exact(chosen_ev) < exact(coalesce(chart_ev, best_ev))",
    "graded_wager_micros": f"({GRADED}) * {WAGER}",
    "loss_micros": f"({GRADED}) * {WAGER} * (exact(best_ev) - exact(chosen_ev))",
    "wagered": WAGERED,
    "wager_micros": f"({WAGERED}) * {WAGER}",
    "payout_micros": f"({WAGERED}) * {COIN} * exact(payout_coins)",
    "best_micros": f"{SOLVED} * {WAGER} * exact(best_ev)",
    "misplayed_micros": f"{SOLVED} * {WAGER} * (exact(best_ev) - exact(played_ev))",
}


def assert_totals_match_hands(history):
    """For plain games and Ultimate X, whatever was saved, changed and deleted before."""
    with history.reading() as db:
        db.create_function("exact", 1, lambda text: float(Fraction(text or 0)))
        sums = ", ".join(f"sum(round({sql}))" for sql in SUMS.values())
        added = db.execute(f"SELECT session, game, coins, {sums} FROM hands GROUP BY 1, 2, 3")
        kept = db.execute("SELECT * FROM totals ORDER BY 1, 2, 3")
        assert [
            (*row[:3], *attrgetter(*SUMS)(Totals(*json.loads(row[4])))) for row in kept
        ] == added.fetchall()
        plotted = ", ".join(f"sum({column})" for column in ledger.PLOTTED)
        stretches = f"SELECT session, id / 64, game, coins, {HANDS}, count(*), {plotted} FROM hands"
        assert set(db.execute("SELECT * FROM stretches")) == set(
            db.execute(f"{stretches} WHERE {WAGERED} GROUP BY 1, 2, 3, 4, 5")
        )
