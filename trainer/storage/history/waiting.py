"""Hands that could not be saved yet.

They are also appended to a spare file, in the data folder or else in the cache folder, so that
they outlast the process wherever anything at all can be written.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from trainer.files import cache_dir, sync, sync_folder
from trainer.practice.record import HandRecord
from trainer.practice.tally import Totals
from trainer.rules.features.base import State
from trainer.storage import damage
from trainer.storage.history.ledger import totals_of
from trainer.storage.history.rows import (
    GARBLED,
    from_row,
    game_row,
    read_carried,
    read_game,
    to_detail,
    to_row,
)
from trainer.storage.release_1.tables import KnownTables

FORMAT = 3
FILE_NAME = "waiting.jsonl"


def set_aside(home: Path, record: HandRecord, error: Exception) -> None:
    """Report a hand that can never be saved, so that it holds up no other, and keep its text."""
    notice = f"One hand could not be saved ({error})."
    with suppress(OSError):
        text = ascii(record).encode()
        notice += f" It is kept as {damage.keep_copy(home, damage.DAMAGED, 'hand.txt', text)}."
    damage.report(home, notice)


class Waiting:
    """Not safe across threads: the history guards it."""

    def __init__(self, home: Path) -> None:
        self.hands: dict[str, tuple[HandRecord, Totals]] = {}
        self.credits_micros: int | None = None
        #: What the games carry: it goes with the credits.
        self.carried: Mapping[str, State] = {}
        #: Whether all that is waiting is in a spare file too.
        self.is_on_disk = True
        name = hashlib.sha256(os.fsencode(home.resolve())).hexdigest()[:16]
        self._paths = [home / FILE_NAME, cache_dir() / f"waiting-{name}.jsonl"]
        self._home, self._written = home, 0
        self._load()

    def __bool__(self) -> bool:
        return bool(self.hands) or self.credits_micros is not None

    def add(
        self, record: HandRecord | None, credits_micros: int | None, carried: Mapping[str, State]
    ) -> None:
        self.carried = carried
        try:
            entry = self._entry(record, credits_micros)
            self._remember(record, credits_micros)
        except GARBLED as error:
            if record is None:
                raise
            set_aside(self._home, record, error)
            self.add(None, credits_micros, carried)
        else:
            self.is_on_disk &= self._append(entry)

    def write_out(self) -> None:
        """Try again to put everything in a spare file."""
        if not self.is_on_disk:
            self.is_on_disk = self._append(self.text())

    def text(self) -> str:
        return "".join(map(self._entry, [None, *(record for record, _ in self.hands.values())]))

    def saved(self, records: list[HandRecord]) -> None:
        """Forget these hands, and the credits that were saved with them."""
        for record in records:
            del self.hands[record.uid]
        self.credits_micros = None
        if not self:
            self.is_on_disk = True
            for path in self._paths:
                with suppress(OSError):
                    path.unlink()

    def _remember(self, record: HandRecord | None, credits_micros: int | None) -> None:
        if record:
            self.hands[record.uid] = record, totals_of(record)
        if credits_micros is not None:
            self.credits_micros = credits_micros

    def _append(self, text: str) -> bool:
        for path in self._paths:
            with suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("a", encoding="ascii") as spare:
                    spare.write(text)
                    spare.flush()
                    sync(spare.fileno())
                sync_folder(path.parent)
                return True
        return False

    def _entry(self, record: HandRecord | None, credits_micros: int | None = None) -> str:
        self._written += 1
        entry: dict[str, object] = {
            "format": FORMAT,
            "number": self._written,
            "credits_micros": self.credits_micros if credits_micros is None else credits_micros,
            "carried": self.carried,
        }
        if record:
            row = [list(value) if isinstance(value, bytes) else value for value in to_row(record)]
            entry.update(session=record.session, game=game_row(record.stake.game)[1:], hand=row)
            entry.update(detail=to_detail(record))
        # Each entry begins a line, so one that a full disk cut short does not spoil the next.
        return f"\n{json.dumps(entry)}"

    def _load(self) -> None:
        entries, known = [], KnownTables(self._home)
        for path in list(self._paths):
            with suppress(OSError):
                content = path.read_bytes()
                for line in filter(None, content.splitlines()):
                    try:
                        entry = json.loads(line)
                        if entry["format"] <= FORMAT:
                            entries.append((int(entry["number"]), *_read_entry(entry, known)))
                        elif path in self._paths:
                            # A newer version's file is neither added to nor deleted.
                            self._paths.remove(path)
                    except GARBLED:
                        damage.report_file(self._home, FILE_NAME, content, is_partly_used=True)
        for self._written, record, credits, self.carried in sorted(entries, key=lambda e: e[0]):
            self._remember(record, credits)


def _read_entry(
    entry: Any, known: KnownTables
) -> tuple[HandRecord | None, int | None, dict[str, State]]:
    """Raises one of `GARBLED` if it is no entry."""
    record, credits = None, entry["credits_micros"]
    if "hand" in entry:
        row = [bytes(value) if isinstance(value, list) else value for value in entry["hand"]]
        record = from_row(row, entry.get("detail"), entry["session"], read_game(*entry["game"]))
        record = known.upgraded(record)
        totals_of(record)
    return record, None if credits is None else int(credits), read_carried(entry.get("carried", {}))
