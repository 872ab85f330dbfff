"""The log of hands as CSV or JSON. It is written a hand at a time, so a log of any length fits.

Making a `HandRecord` of each row, and formatting each of its cells, would take half a minute for a
million hands. So a row is put together from runs of cells that many hands share.
"""

import csv
import io
import json
import sqlite3
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import compress
from typing import Any, NamedTuple, TextIO, TypeAlias

import msgspec

from trainer.figures import MICROS_PER_CENT, MICROS_PER_UNIT
from trainer.practice.record import HandOrigin, Stake
from trainer.progress import report_progress
from trainer.rules.cards import HAND_SIZE, HOLDS, card_text
from trainer.rules.features import STATE_FIELDS
from trainer.rules.features.base import FieldType
from trainer.storage.history.database import Database
from trainer.storage.history.faults import DamageError
from trainer.storage.history.ledger import Mistake
from trainer.storage.history.rows import GARBLED, HANDS_WITH_STATES, fraction, from_us, stored_game
from trainer.storage.history.sessions import ALL, Scope

FIELDS = (
    "session", "time", "game", "hand", "chosen", "played", "best", "loss",
    "chosen_cards", "played_cards", "best_cards", "mistake", "counted", "cost",
    "best_ev", "chosen_ev", "played_ev", "exact_loss", "game_name", "coins", "denomination",
    "hands", "payout", "result", "upcoming", "mode", "kind", "misclick", "seconds",
    "starred", "note", "session_name", "session_note",
    "bet", *STATE_FIELDS, "feature_changes_hand", "paid_multiplier",
)  # fmt: skip

_SELECT = f"""
    SELECT game, coins, denomination_cents, length(upcoming), detail,
        best_ev, chosen_ev, played_ev, mistake, payout_coins, mode, kind, misclick,
        session, starred, note, chosen, played, best, deal, upcoming, time_us / 1000, taken_ms
    FROM {HANDS_WITH_STATES}
"""
_HELD = [[hold >> place & 1 for place in range(HAND_SIZE)] for hold in HOLDS]
_CARDS = tuple(map(card_text, range(54)))
_UNSET = {FieldType.NUMBERS: (), FieldType.STAGE: None, FieldType.YES_OR_NO: False}
#: What a spreadsheet takes for the start of a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001
_ROWS_IN_A_BATCH = 100

#: Neighboring cells: for JSON their values, and for CSV one text that has them all.
_Cells: TypeAlias = tuple[Any, ...]


class Selection(NamedTuple):
    """Which hands to export."""

    scope: Scope = ALL
    #: Only the mistakes in unaided random deals.
    mistakes: bool = False
    #: Only mistakes, in hands of any origin.
    uncounted: bool = False

    def condition(self) -> tuple[str, list[object]]:
        within, parameters = self.scope.condition()
        if self.mistakes or self.uncounted:
            within += " AND mistake > 0"
            within += "" if self.uncounted else f" AND mistake = {Mistake.COUNTED}"
        return within, parameters


EVERY_HAND = Selection()


def log_entries(database: Database, selection: Selection = EVERY_HAND) -> Iterator[dict[str, Any]]:
    """Each hand's fields, oldest first."""
    return (dict(zip(FIELDS, row, strict=True)) for row in _rows(database, selection, False))


def write_json(database: Database, selection: Selection, out: TextIO) -> int:
    """A list in ASCII, with one hand to a line. Returns how many."""
    count, encode = 0, msgspec.json.Encoder().encode
    out.write("[")
    for count, entry in enumerate(log_entries(database, selection), start=1):
        line = encode(entry).decode()
        out.write(("\n" if count == 1 else ",\n") + (line if line.isascii() else json.dumps(entry)))
    out.write("\n]\n" if count else "]\n")
    return count


def write_csv(database: Database, selection: Selection, out: TextIO) -> int:
    """Returns how many hands. `out` must leave line ends as they are."""
    # A spreadsheet would read an exact loss such as 3/47 as a date.
    out.write(",".join(name for name in FIELDS if name != "exact_loss") + "\r\n")
    count = 0
    for row in _rows(database, selection, True):
        out.write(",".join(row) + "\r\n")
        count += 1
    return count


def as_text(words: str) -> str:
    """A cell that a spreadsheet shows and never runs: an apostrophe goes before any formula."""
    if not words.isprintable():
        words = "".join(c if c >= " " or c == "\n" else " " for c in words)
    return f"'{words}" if words.lstrip().startswith(_FORMULA_STARTS) else words


def _rows(database: Database, selection: Selection, for_csv: bool) -> Iterator[_Cells]:
    where, parameters = selection.condition()
    with database.reading() as db:
        (total,) = db.execute(f"SELECT count(*) FROM hands WHERE {where}", parameters).fetchone()
        found = db.execute(f"{_SELECT} WHERE {where} ORDER BY time_us, id", parameters)
        make_row, done = _row_maker(db, for_csv), 0
        while batch := found.fetchmany(_ROWS_IN_A_BATCH):
            report_progress(done / total)
            try:
                rows = list(map(make_row, batch))
            except GARBLED as error:
                raise DamageError("a hand is garbled") from error
            yield from rows
            done += len(rows)


def _row_maker(db: sqlite3.Connection, for_csv: bool) -> Callable[[_Cells], _Cells]:
    """The function that turns a row of `_SELECT` into the cells of `FIELDS`."""
    cells = _csv_cells if for_csv else lambda *values: values
    sessions = {row[0]: row[1:] for row in db.execute("SELECT id, name, note FROM sessions")}
    game = cache(partial(stored_game, db))
    holds = cache(cells)

    @lru_cache(maxsize=256)
    def marks(session: int, starred: int, note: str) -> tuple[_Cells, _Cells]:
        return cells(session), cells(bool(starred), note, *sessions[session])

    @lru_cache(maxsize=256)
    def stake(key: int, coins: int, cents: int, cards: int, detail: str | None) -> _Staked:
        state, *facts = json.loads(detail) if detail else [()]
        played = Stake(game(key), coins, cents, cards // HAND_SIZE, tuple(state))
        return _staked(played, bool(facts and facts[0]), cells)

    @lru_cache(maxsize=4096)
    def outcome(columns: _Cells) -> tuple[_Cells, ...]:
        return _outcome(stake(*columns[:5]), columns[5:], cells, for_csv)

    def make_row(row: _Cells) -> _Cells:
        game_id, loss, figures, how, feature = outcome(row[:13])
        session, starred, note, chosen, played, best, deal, upcoming, time_ms, taken_ms = row[13:]
        number, words = marks(session, starred, note)
        hand = [_CARDS[card] for card in deal]
        draws = [_CARDS[card] for card in upcoming]
        each = [draws[n : n + HAND_SIZE] for n in range(0, len(draws), HAND_SIZE)]
        held = " ".join(compress(hand, _HELD[chosen]))
        return (
            *number,
            f"{_minute(time_ms // 60_000)}{time_ms // 1000 % 60:02}.{time_ms % 1000:03}Z",
            *game_id,
            " ".join(hand) if for_csv else hand,
            *holds(chosen, played, best),
            *loss,
            held,
            held if played == chosen else " ".join(compress(hand, _HELD[played])),
            held if best == chosen else _best_cards(hand, best, for_csv),
            *figures,
            " | ".join(map(" ".join, each)) if for_csv else each,
            *how,
            str(taken_ms / 1000) if for_csv else taken_ms / 1000,
            *words,
            *feature,
        )

    return make_row


class _Staked(NamedTuple):
    stake: Stake
    game_id: _Cells
    #: The cells from `game_name` to `hands`.
    bet: _Cells
    #: The cells from `bet` on, for a hand that is not yet graded and for one that is.
    feature: tuple[_Cells, _Cells]
    is_exact: bool


def _staked(stake: Stake, changes_hand: bool, cells: Callable[..., _Cells]) -> _Staked:
    game, spot = stake.game, stake.spot
    shown = game.feature.shown(spot)
    state = [shown.get(name, _UNSET[field.type]) for name, field in STATE_FIELDS.items()]
    state = [list(value) if isinstance(value, tuple) else value for value in state]
    cost, multiplier = stake.cost_micros / MICROS_PER_UNIT, game.feature.paid_multiplier(spot)
    ungraded, graded = (cells(cost, *state, x, float(multiplier)) for x in (None, changes_hand))
    bet = cells(game.name, stake.coins, stake.denomination_cents / 100, stake.hands)
    is_exact = not game.feature.stage(spot)
    return _Staked(stake, cells(game.id or game.name), bet, (ungraded, graded), is_exact)


def _outcome(
    staked: _Staked, columns: _Cells, cells: Callable[..., _Cells], for_csv: bool
) -> tuple[_Cells, ...]:
    """The runs of cells that depend on the stake, the verdict and the payout."""
    *evs, mistake, payout, mode, kind, misclick = columns
    stake, coins, is_graded = staked.stake, fraction(payout), evs[0] is not None
    loss, exact = None, None
    values: list[object] = [None, False, None, None, None, None]
    if is_graded:
        lost = Fraction(0) if evs[0] == evs[1] else fraction(evs[0]) - fraction(evs[1])
        loss, exact = float(lost), str(lost) if staked.is_exact else None
        cost = stake.micros(lost) / MICROS_PER_UNIT if lost else 0.0
        is_counted = kind == HandOrigin.RANDOM and not misclick
        values = [bool(mistake), is_counted, cost, *(float(fraction(ev)) for ev in evs)]
    paid = int(coins * stake.denomination_cents * MICROS_PER_CENT)
    result = (paid - stake.cost_micros) / MICROS_PER_UNIT if HandOrigin(kind).is_wagered else 0.0
    verdict = cells(*values) if for_csv else cells(*values, exact)
    figures = *verdict, *staked.bet, *cells(float(coins), result)
    how = cells(mode, kind, bool(misclick))
    return staked.game_id, cells(loss), figures, how, staked.feature[is_graded]


def _best_cards(hand: list[str], best: int | None, for_csv: bool) -> str | None:
    if best is None:
        return "" if for_csv else None
    return " ".join(compress(hand, _HELD[best]))


@lru_cache(maxsize=1)
def _minute(minutes: int) -> str:
    return f"{from_us(minutes * 60_000_000):%Y-%m-%dT%H:%M:}"


def _csv_cells(*values: object) -> _Cells:
    return (",".join(map(_csv_cell, values)),)


def _csv_cell(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value))
    if not isinstance(value, str) or not value:
        return "" if value is None else str(value)
    line = io.StringIO()
    csv.writer(line).writerow([as_text(value)])
    return line.getvalue().removesuffix("\r\n")
