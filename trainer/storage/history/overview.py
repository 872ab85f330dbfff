"""Every figure and plot for some sessions, from totals alone. For the analysis process."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import TypeAlias

from trainer.practice.record import HandOrigin
from trainer.practice.statistics import Skill, Split, skill, split
from trainer.practice.tally import Totals
from trainer.rules.cards import HAND_SIZE
from trainer.rules.spot import Spot
from trainer.solver.returns import cached_return
from trainer.storage.history.faults import DamageError
from trainer.storage.history.ledger import PLOTTED, STRETCH, Mistake
from trainer.storage.history.rows import GARBLED
from trainer.storage.history.sessions import ALL, Part, Scope, StoredSession, by_game, read_sessions
from trainer.storage.history.store import History

#: Plots have a point for each deal up to this many deals, and for each session from this many.
_EVERY_DEAL, _EVERY_SESSION = 3000, 300
_POINTS = 400

#: For a game's key, the coins and the hands as `totals` has them, the return under perfect play.
_Returns: TypeAlias = dict[tuple[int, ...], Fraction]


@dataclass(frozen=True, slots=True)
class GameFigures:
    spot: Spot
    #: The keys of the stored paytables that play and pay as this one does.
    keys: tuple[int, ...]
    totals: Totals
    best_return: Fraction
    skill: Skill | None


@dataclass(frozen=True, slots=True)
class RunningSums:
    """Running sums in micros, after each count of `deals` played for credits."""

    deals: list[int] = field(default_factory=lambda: [0])
    loss: list[float] = field(default_factory=lambda: [0.0])
    result: list[float] = field(default_factory=lambda: [0.0])
    expected: list[float] = field(default_factory=lambda: [0.0])


@dataclass(frozen=True, slots=True)
class Overview:
    #: Each session's totals, oldest first.
    sessions: list[Totals]
    #: The most played first.
    games: list[GameFigures]
    totals: Totals
    skill: Skill | None
    split: Split
    course: RunningSums


def overview(history: History, scope: Scope = ALL) -> Overview:
    with history.reading() as db:
        sessions = read_sessions(db, scope)
        returns: _Returns = {}
        largest = _largest_losses(db, scope)
        games = []
        for spot, parts in by_game(sessions).items():
            keys, best = tuple({part.key for part in parts}), cached_return(spot)
            returns |= {_place(part): best for part in parts}
            totals = Totals.sum(part.totals for part in parts)
            level = skill([(totals, best)], max(largest[key, spot.coins] for key in keys))
            games.append(GameFigures(spot, keys, totals, best, level))
        totals = Totals.sum(figures.totals for figures in games)
        try:
            course = _course(_steps(db, scope, sessions, totals), returns)
        except GARBLED as error:
            raise DamageError("the hands and their totals disagree") from error
    games.sort(key=lambda figures: -figures.totals.deals)
    pairs = [(figures.totals, figures.best_return) for figures in games]
    level = skill(pairs, max(largest.values(), default=0))
    return Overview([each.totals for each in sessions], games, totals, level, split(pairs), course)


def _place(part: Part) -> tuple[int, ...]:
    return part.key, part.spot.coins, part.spot.feature.hands(part.spot) or 0


def _largest_losses(db: sqlite3.Connection, scope: Scope) -> defaultdict[tuple[int, int], int]:
    within, parameters = scope.condition()
    found = db.execute(
        "SELECT game, coins, max(cost_micros) FROM hands INDEXED BY hands_mistaken"
        f" WHERE mistake > 0 AND mistake = {Mistake.COUNTED} AND {within} GROUP BY game, coins",
        parameters,
    )
    return defaultdict(int, {(key, coins): micros for key, coins, micros in found})


def _steps(
    db: sqlite3.Connection, scope: Scope, sessions: list[StoredSession], totals: Totals
) -> Iterator[Sequence[int]]:
    """In the order played: session, step, game, coins, hands, deals, and the `PLOTTED` sums."""
    within, parameters = scope.condition()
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
                yield session.id, 0, *_place(part), *plotted(part.totals)


def _course(steps: Iterable[Sequence[int]], returns: _Returns) -> RunningSums:
    edges = {key: float(best - 1) for key, best in returns.items()}
    course = RunningSums()
    lines = (course.loss, course.result, course.expected)
    for _, games in groupby(steps, key=lambda step: step[:2]):
        course.deals.append(course.deals[-1])
        for line in lines:
            line.append(line[-1])
        for _, _, key, coins, hands, deals, loss, wager, misplayed, result in games:
            edge = edges[key, coins, hands if (key, coins, hands) in edges else 0]
            course.deals[-1] += deals
            course.loss[-1] += loss
            course.result[-1] += result
            course.expected[-1] += wager * edge - misplayed
    # More points than a plot has room for only make it slow to draw.
    step = -(-len(course.deals) // _POINTS)
    course.deals[1:] = course.deals[:0:-step][::-1]
    for line in lines:
        line[1:] = line[:0:-step][::-1]
    return course
