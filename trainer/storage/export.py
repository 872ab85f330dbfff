"""Hands as text. CSV and JSON are written a hand at a time, so a log of any length fits."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any, TextIO

from trainer import figures
from trainer.errors import InputError, quoted
from trainer.files import replacing
from trainer.practice.record import HandRecord
from trainer.rules.cards import Hold, card_text, hand_text, held_cards
from trainer.rules.paytable import pay_text
from trainer.storage.history.database import FILE_NAME, Database
from trainer.storage.history.ledger import Mistake
from trainer.storage.history.rows import select_with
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

_CARDS = tuple(map(card_text, range(54)))
#: What a spreadsheet takes for the start of a formula.
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")  # noqa: RUF001
#: The fields that hold words of the player's, or of a paytable's author.
_FREE_TEXT = ("game", "game_name", "note", "session_name", "session_note")


def log_entries(
    database: Database, scope: Scope = ALL, *, mistakes: bool = False, uncounted: bool = False
) -> Iterator[tuple[HandRecord, dict[str, Any]]]:
    """Each hand with its `FIELDS`, oldest first.

    `mistakes` keeps only those that Review counts; `uncounted` adds the other mistakes to them.
    """
    within, parameters = scope.condition()
    if mistakes or uncounted:
        within += " AND mistake > 0" + ("" if uncounted else f" AND mistake = {Mistake.COUNTED}")
    with database.reading() as db:
        sessions = {row[0]: row[1:] for row in db.execute("SELECT id, name, note FROM sessions")}
        for record, (session, starred, note) in select_with(
            db, ("session", "starred", "note"), f"{within} ORDER BY time_us, id", parameters
        ):
            database.wait_for_writes()
            values = (session, *_values(record), bool(starred), note, *sessions[session])
            values += _state(record)
            yield record, dict(zip(FIELDS, values, strict=True))


def _values(record: HandRecord) -> tuple[object, ...]:
    stake, verdict, deal = record.stake, record.verdict, record.deal
    loss = verdict.loss_bets if verdict else None
    worth = (verdict.best_ev, verdict.chosen_ev, verdict.played_ev) if verdict else None
    return (
        record.time.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
        stake.game.id or stake.game.name,
        [_CARDS[card] for card in deal],
        record.chosen,
        record.played,
        verdict.best if verdict else None,
        None if loss is None else float(loss),
        hand_text(held_cards(deal, record.chosen)),
        hand_text(held_cards(deal, record.played)),
        hand_text(held_cards(deal, verdict.best)) if verdict else None,
        bool(loss and verdict.is_mistake) if verdict else None,
        record.counts_in_skill,
        None if loss is None else (stake.micros(loss) if loss else 0) / figures.MICROS_PER_UNIT,
        *(map(float, worth) if worth else (None, None, None)),
        None if loss is None or stake.game.feature.stage(stake.spot) else str(loss),
        stake.game.name,
        stake.coins,
        stake.denomination_cents / 100,
        stake.hands,
        float(record.payout_coins),
        record.result_micros / figures.MICROS_PER_UNIT,
        [[_CARDS[card] for card in cards] for cards in record.upcoming],
        record.mode.value,
        record.kind.value,
        record.misclick,
        record.taken_ms / 1000,
    )


def _state(record: HandRecord) -> tuple[object, ...]:
    stake, verdict = record.stake, record.verdict
    multipliers, *rest = stake.game.feature.showing(stake.spot)
    bet = stake.cost_micros / figures.MICROS_PER_UNIT
    return bet, list(multipliers), *rest, verdict.is_ordinary if verdict else None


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
    writer = csv.writer(out)
    writer.writerow(columns)
    count = 0
    for entry in entries:
        cells = entry | {name: as_text(entry[name]) for name in _FREE_TEXT}
        cells["hand"] = " ".join(entry["hand"])
        cells["multipliers"] = " ".join(map(str, entry["multipliers"]))
        cells["upcoming"] = " | ".join(map(" ".join, entry["upcoming"]))
        writer.writerow([cells[name] for name in columns])
        count += 1
    return count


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
    if path.name.startswith(FILE_NAME):
        raise InputError(f"{quoted(path.name)} is the history's own name. Choose another.")
    # Without a byte order mark, Excel reads a CSV file in the system's old code page.
    encoding = "utf-8-sig" if write is write_csv else "utf-8"
    with replacing(path) as scratch, scratch.open("w", encoding=encoding, newline="") as out:
        return write(entries, out)
