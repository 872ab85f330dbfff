"""Scripted players, whose hands go through the real table and the real solver."""

import random
from dataclasses import replace

from tests.support import FakeClock, cards, mask
from trainer.practice.record import Kind, Mode, Stake
from trainer.practice.table import Table
from trainer.solver.hand import Solution
from trainer.storage.history import ledger
from trainer.storage.history.rows import select_records


class Player:
    """`play` gives finished records, five seconds apart, and stores nothing."""

    def __init__(self, game, seed=0, session="first", **stake):
        self.rng, self.clock = random.Random(seed), FakeClock()
        self.stake, self.session = Stake(game, **stake), session
        self._table = Table(self.rng, self.clock, lambda *_: None, lambda: self.session)

    def play(self, hand=None, held=None, slip_rate=0.0, kind=Kind.RANDOM, taken_s=5):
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


def derived_rows(history):
    """All that is kept in step with the hands."""
    with history.reading() as db:
        tables = ("totals", "stretches", "leak_totals", "leak_hands", "leak_misses")
        rows = {table: set(db.execute(f"SELECT * FROM {table}")) for table in tables}
    rows["leak_totals"] = {row for row in rows["leak_totals"] if any(row[-2:])}
    return rows


def assert_totals_match_hands(history):
    kept = derived_rows(history)
    with history.writing() as db:
        ledger.rebuild(db)
    assert derived_rows(history) == kept
