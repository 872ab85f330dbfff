"""Hands as text. CSV and JSON are written a hand at a time, so a log of any length fits."""

import csv
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import compress
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from trainer import figures
from trainer.errors import InputError, quoted
from trainer.files import replacing
from trainer.practice.record import HandOrigin, HandRecord, Stake
from trainer.rules.cards import HAND_SIZE, HOLDS, Hold, card_text, hand_text, held_cards
from trainer.rules.paytable import pay_text
from trainer.storage.history.database import FILE_NAME, Database
from trainer.storage.history.faults import DamageError
from trainer.storage.history.ledger import Mistake
from trainer.storage.history.pacing import paced
from trainer.storage.history.rows import GARBLED, HANDS_WITH_STATES, fraction, stored_game
from trainer.storage.history.sessions import ALL, Scope
from trainer.strategy.holds import name_hold

FIELDS = (
    "session", "time", "game", "hand", "chosen", "played", "best", "loss",
    "chosen_cards", "played_cards", "best_cards", "mistake", "counted", "cost",
    "best_ev", "chosen_ev", "played_ev", "exact_loss", "game_name", "coins", "denomination",
    "hands", "payout", "result", "upcoming", "mode", "kind", "misclick", "seconds",
    "starred", "note", "session_name", "session_note",
    "bet", "multipliers", "strike", "free_ride", "feature_changes_hand",
)  # fmt: skip

_SELECT = f"""
    SELECT game, coins, denomination_cents, length(upcoming), detail, session,
        strftime('%Y-%m-%dT%H:%M:%S', time_us / 1000000, 'unixepoch')
            || printf('.%03dZ', time_us / 1000 % 1000),
        deal, upcoming, chosen, played, best, best_ev, chosen_ev, played_ev,
        mistake, payout_coins, result_micros, mode, kind, misclick, taken_ms, starred, note
    FROM {HANDS_WITH_STATES}
"""
_HELD = [[hold >> place & 1 for place in range(HAND_SIZE)] for hold in HOLDS]
_CARDS = tuple(map(card_text, range(54)))
#: A program that opens these would refuse CSV.
_NOT_TEXT = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".pdf", ".html", ".docx", ".zip", ".gz")
#: What a spreadsheet takes for the start of a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001
#: The fields that hold words of the player's, or of a paytable's author.
_FREE_TEXT = ("game", "game_name", "note", "session_name", "session_note")


def log_entries(
    database: Database, scope: Scope = ALL, *, mistakes: bool = False, uncounted: bool = False
) -> Iterator[dict[str, Any]]:
    """Each hand's fields, oldest first.

    `mistakes` keeps only those that Review counts; `uncounted` adds the other mistakes to them.
    Making a `HandRecord` of each row would double the time, so the rows are read as they are.
    """
    within, parameters = scope.condition()
    if mistakes or uncounted:
        within += " AND mistake > 0" + ("" if uncounted else f" AND mistake = {Mistake.COUNTED}")
    with database.reading() as db:
        sessions = {row[0]: row[1:] for row in db.execute("SELECT id, name, note FROM sessions")}
        game = cache(partial(stored_game, db))

        @lru_cache(maxsize=1024)
        def stake(key: int, coins: int, cents: int, cards: int, detail: str | None) -> _Staked:
            return _staked(Stake(game(key), coins, cents, cards // HAND_SIZE), detail)

        rows = db.execute(f"{_SELECT} WHERE {within} ORDER BY time_us, id", parameters)
        for row in paced(rows):
            database.wait_for_writes()
            try:
                yield _entry(row[5:], stake(*row[:5]), sessions)
            except GARBLED as error:
                raise DamageError("a hand is garbled") from error


class _Staked(NamedTuple):
    #: Every field, in order, with those that depend only on the stake filled in.
    entry: dict[str, Any]
    wager_micros: int
    is_exact: bool


def _staked(stake: Stake, detail: str | None) -> _Staked:
    state, *facts = json.loads(detail) if detail else [()]
    stake, game = replace(stake, state=tuple(state)), stake.game
    showing = game.feature.showing(stake.spot)
    entry = dict.fromkeys(FIELDS) | showing._asdict()
    entry.update(
        game=game.id or game.name,
        game_name=game.name,
        coins=stake.coins,
        denomination=stake.denomination_cents / 100,
        hands=stake.hands,
        bet=stake.cost_micros / figures.MICROS_PER_UNIT,
        multipliers=list(showing.multipliers),
        feature_changes_hand=bool(facts and facts[0]),
    )
    return _Staked(entry, stake.wager_micros, not game.feature.stage(stake.spot))


def _entry(row: Sequence[Any], staked: _Staked, sessions: dict[int, Any]) -> dict[str, Any]:
    session, time, deal, upcoming, chosen, played, best, best_ev, chosen_ev, played_ev = row[:10]
    mistake, payout, result_micros, mode, kind, misclick, taken_ms, starred, note = row[10:]
    hand, draws = [_CARDS[card] for card in deal], [_CARDS[card] for card in upcoming]
    entry = staked.entry.copy()
    entry["session"], entry["time"], entry["hand"] = session, time, hand
    entry["session_name"], entry["session_note"] = sessions[session]
    entry["upcoming"] = [draws[n : n + HAND_SIZE] for n in range(0, len(draws), HAND_SIZE)]
    entry["chosen"], entry["chosen_cards"] = chosen, " ".join(compress(hand, _HELD[chosen]))
    entry["played"], entry["played_cards"] = played, " ".join(compress(hand, _HELD[played]))
    entry["payout"], entry["result"] = _number(payout), result_micros / figures.MICROS_PER_UNIT
    entry["mode"], entry["kind"], entry["misclick"] = mode, kind, bool(misclick)
    entry["seconds"], entry["starred"], entry["note"] = taken_ms / 1000, bool(starred), note
    entry["counted"] = best is not None and kind == HandOrigin.RANDOM and not misclick
    if best is None:
        entry["feature_changes_hand"] = None
        return entry
    entry["best"], entry["best_cards"] = best, " ".join(compress(hand, _HELD[best]))
    entry["best_ev"], entry["chosen_ev"] = _number(best_ev), _number(chosen_ev)
    entry["played_ev"], entry["mistake"] = _number(played_ev), bool(mistake)
    loss = 0 if best_ev == chosen_ev else fraction(best_ev) - fraction(chosen_ev)
    entry["loss"], entry["exact_loss"] = float(loss), str(loss) if staked.is_exact else None
    entry["cost"] = round(loss * staked.wager_micros) / figures.MICROS_PER_UNIT
    return entry


@lru_cache(maxsize=4096)
def _number(text: str) -> float:
    return float(fraction(text))


def write_json(entries: Iterable[dict[str, Any]], out: TextIO) -> int:
    """A list with one hand to a line. Returns how many."""
    count = 0
    out.write("[")
    for count, entry in enumerate(entries, start=1):
        out.write(("\n" if count == 1 else ",\n") + json.dumps(entry))
    out.write("\n]\n" if count else "]\n")
    return count


def write_csv(entries: Iterable[dict[str, Any]], out: TextIO) -> int:
    """Returns how many hands. `out` must leave line ends as they are."""
    # A spreadsheet would read an exact loss such as 3/47 as a date.
    columns = [name for name in FIELDS if name != "exact_loss"]
    writer, in_order = csv.writer(out), itemgetter(*columns)
    writer.writerow(columns)
    count = 0
    for entry in entries:
        cells = entry.copy()
        for name in _FREE_TEXT:
            cells[name] = as_text(entry[name])
        cells["hand"] = " ".join(entry["hand"])
        cells["multipliers"] = " ".join(map(str, entry["multipliers"]))
        cells["upcoming"] = " | ".join(map(" ".join, entry["upcoming"]))
        writer.writerow(in_order(cells))
        count += 1
    return count


@lru_cache(maxsize=256)
def as_text(words: str) -> str:
    """A cell that a spreadsheet shows and never runs: an apostrophe goes before any formula."""
    if not words.isprintable():
        words = "".join(c if c >= " " or c == "\n" else " " for c in words)
    return f"'{words}" if words.lstrip().startswith(_FORMULA_STARTS) else words


def forum_text(record: HandRecord, currency: str = "$") -> str:
    """A hand as plain text, with enough of its game for a reader to check it."""
    stake, verdict, deal = record.stake, record.verdict, record.deal
    game = stake.game
    pays = (
        f"{line.name} {pay_text(game.pay(n, stake.coins))}" for n, line in enumerate(game.lines)
    )

    def held(hold: Hold, ev: Fraction | None = None) -> str:
        cards = hand_text(held_cards(deal, hold)) or "nothing"
        worth = "" if ev is None else f", EV {float(ev):.4f}"
        return f"{cards} ({name_hold(deal, hold, game).title}){worth}"

    hands = f" on each of {stake.hands} hands" if stake.hands > 1 else ""
    lines = [
        f"{game.name}, {figures.counted(stake.coins, 'coin')}{hands}, {game.deck.describe()}",
        f"Pays: {', '.join(pays)}",
        *(f"Showing: {state}" for state in [game.feature.describe(stake.spot)] if state),
        f"Dealt: {hand_text(deal)}",
        f"I held: {held(record.chosen, verdict.chosen_ev if verdict else None)}",
    ]
    if verdict:
        cost = figures.cost(stake.micros(verdict.loss_bets), currency)
        bets = figures.bets(verdict.loss_bets * stake.hands, 4)
        lines += [f"Best: {held(verdict.best, verdict.best_ev)}", f"Cost: {bets} bets ({cost})"]
    return "\n".join(lines)


def export_file(
    path: Path,
    entries: Iterable[dict[str, Any]],
    write: Callable[[Iterable[dict[str, Any]], TextIO], int],
) -> int:
    """Write a whole file or none. Returns how many hands."""
    if Path(os.path.realpath(path)).name.startswith(FILE_NAME):
        raise InputError(f"{quoted(path.name)} is the history's own name. Choose another.")
    if path.suffix.lower() in _NOT_TEXT:
        advice = "Name it .csv, which any spreadsheet opens, or .json."
        raise InputError(f"The log cannot be written as {path.suffix}. {advice}")
    # Without a byte order mark, Excel reads a CSV file in the system's old code page.
    encoding = "utf-8-sig" if write is write_csv else "utf-8"
    with replacing(path) as scratch, scratch.open("w", encoding=encoding, newline="") as out:
        return write(entries, out)
