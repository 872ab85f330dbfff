"""Running sums over some sessions, for plots. They come from stored totals wherever they can."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import TypeAlias

from trainer.practice.record import HandOrigin
from trainer.practice.tally import Totals
from trainer.rules.cards import HAND_SIZE
from trainer.storage.history.faults import DamageError
from trainer.storage.history.ledger import PLOTTED, STRETCH
from trainer.storage.history.rows import GARBLED
from trainer.storage.history.sessions import Scope, StoredSession

#: Plots have a point for each deal up to this many deals, and for each session from this many.
_EVERY_DEAL, _EVERY_SESSION = 3000, 300
_POINTS = 400

#: For each `Part.place`, the return under perfect play.
Returns: TypeAlias = Mapping[tuple[int, int, int], Fraction]


@dataclass(frozen=True, slots=True)
class RunningSums:
    """In micros, after each count of `deals` played for credits."""

    deals: list[int] = field(default_factory=lambda: [0])
    loss: list[float] = field(default_factory=lambda: [0.0])
    result: list[float] = field(default_factory=lambda: [0.0])
    expected: list[float] = field(default_factory=lambda: [0.0])


def running_sums(
    db: sqlite3.Connection, scope: Scope, sessions: list[StoredSession], returns: Returns
) -> RunningSums:
    """`sessions` are those of the scope, read from the same snapshot."""
    try:
        return _summed(_steps(db, scope, sessions), returns)
    except GARBLED as error:
        raise DamageError("the hands and their totals disagree") from error


def _steps(
    db: sqlite3.Connection, scope: Scope, sessions: list[StoredSession]
) -> Iterator[Sequence[int]]:
    """In the order played: session, step, game, coins, hands, deals, and the `PLOTTED` sums."""
    within, parameters = scope.condition()
    totals = Totals.sum(session.totals for session in sessions)
    if totals.deals <= _EVERY_DEAL:
        wagered = ", ".join(f"'{kind}'" for kind in HandOrigin if kind.is_wagered)
        yield from db.execute(
            f"SELECT session, id, game, coins, length(upcoming) / {HAND_SIZE}, 1,"
            f" {', '.join(PLOTTED)} FROM hands"
            f" WHERE {within} AND kind IN ({wagered}) ORDER BY time_us, id",
            parameters,
        ).fetchall()
    elif len(sessions) < _EVERY_SESSION:
        joined = 1 + totals.wagered // (STRETCH * _POINTS)
        sums = ", ".join(f"total({name})" for name in PLOTTED)
        steps = db.execute(
            f"SELECT session, stretch / {joined}, game, coins, hands, sum(deals), {sums}"
            f" FROM stretches WHERE {within} GROUP BY 1, 2, 3, 4, 5",
            parameters,
        ).fetchall()
        places = {session.id: place for place, session in enumerate(sessions)}
        yield from sorted(steps, key=lambda step: (places[step[0]], step[1]))
    else:
        plotted = attrgetter("wagered", *PLOTTED)
        for session in sessions:
            for part in session.parts:
                yield session.id, 0, *part.place, *plotted(part.totals)


def _summed(steps: Iterable[Sequence[int]], returns: Returns) -> RunningSums:
    edges = {key: float(best - 1) for key, best in returns.items()}
    running = RunningSums()
    lines = (running.loss, running.result, running.expected)
    for _, games in groupby(steps, key=lambda step: step[:2]):
        running.deals.append(running.deals[-1])
        for line in lines:
            line.append(line[-1])
        for _, _, key, coins, hands, deals, loss, wager, misplayed, result in games:
            edge = edges[key, coins, hands if (key, coins, hands) in edges else 0]
            running.deals[-1] += deals
            running.loss[-1] += loss
            running.result[-1] += result
            running.expected[-1] += wager * edge - misplayed
    # More points than a plot has room for only make it slow to draw.
    step = -(-len(running.deals) // _POINTS)
    running.deals[1:] = running.deals[:0:-step][::-1]
    for line in lines:
        line[1:] = line[:0:-step][::-1]
    return running
