"""Taking hands out of the trainer: the log as a file, and one hand as text."""

import os
from fractions import Fraction
from pathlib import Path

from trainer import figures
from trainer.errors import InputError, quoted
from trainer.files import replacing
from trainer.practice.record import HandRecord
from trainer.rules.cards import Hold, hand_text, held_cards
from trainer.rules.paytable import pay_text
from trainer.storage.export import Selection, write_csv, write_json
from trainer.storage.history.database import Database
from trainer.storage.history.sqlite_file import FILE_NAME
from trainer.storage.history.store import HistoryView
from trainer.strategy.holds import name_hold

#: A program that opens these would refuse CSV.
_NOT_TEXT = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".pdf", ".html", ".docx", ".zip", ".gz")


def export_log(
    history: HistoryView | Database, selection: Selection, path: Path, as_json: bool | None = None
) -> int:
    """Write a whole file or none, and return how many hands it has.

    Unless `as_json` says which, it is JSON if its name ends in `.json`, and otherwise CSV.
    """
    if Path(os.path.realpath(path)).name.startswith(FILE_NAME):
        raise InputError(f"{quoted(path.name)} is the history's own name. Choose another.")
    if path.suffix.lower() in _NOT_TEXT:
        advice = "Name it .csv, which any spreadsheet opens, or .json."
        raise InputError(f"The log cannot be written as {path.suffix}. {advice}")
    if as_json is None:
        as_json = path.suffix.lower() == ".json"
    # Without a byte order mark, Excel reads a CSV file in the system's old code page.
    write, encoding = (write_json, "utf-8") if as_json else (write_csv, "utf-8-sig")
    database = history if isinstance(history, Database) else history.database
    with replacing(path) as scratch, scratch.open("w", encoding=encoding, newline="") as out:
        return write(database, selection, out)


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
