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

from trainer.files import cache_dir
from trainer.practice.record import HandRecord
from trainer.practice.tally import Totals
from trainer.rules.features.base import State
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

FORMAT = 2
FILE_NAME = "waiting.jsonl"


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
        self._written = 0
        self._load()

    def __bool__(self) -> bool:
        return bool(self.hands) or self.credits_micros is not None

    def add(
        self, record: HandRecord | None, credits_micros: int | None, carried: Mapping[str, State]
    ) -> None:
        self.carried = carried
        self._remember(record, credits_micros)
        self.is_on_disk &= self._append(self._entry(record))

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
                return True
        return False

    def _entry(self, record: HandRecord | None) -> str:
        self._written += 1
        entry: dict[str, object] = {
            "format": FORMAT,
            "number": self._written,
            "credits_micros": self.credits_micros,
            "carried": self.carried,
        }
        if record:
            row = [list(value) if isinstance(value, bytes) else value for value in to_row(record)]
            entry.update(session=record.session, game=game_row(record.stake.game)[1:], hand=row)
            entry.update(detail=to_detail(record))
        # Each entry begins a line, so one that a full disk cut short does not spoil the next.
        return f"\n{json.dumps(entry)}"

    def _load(self) -> None:
        entries = []
        for path in list(self._paths):
            with suppress(OSError):
                for line in path.read_bytes().splitlines():
                    with suppress(*GARBLED):
                        entry = json.loads(line)
                        if entry["format"] <= FORMAT:
                            entries.append((int(entry["number"]), entry))
                        elif path in self._paths:
                            # A newer version's file is neither added to nor deleted.
                            self._paths.remove(path)
        for self._written, entry in sorted(entries, key=lambda numbered: numbered[0]):
            with suppress(*GARBLED):
                record = None
                if "hand" in entry:
                    row = [bytes(v) if isinstance(v, list) else v for v in entry["hand"]]
                    game = read_game(*entry["game"])
                    record = from_row(row, entry.get("detail"), entry["session"], game)
                credits = entry["credits_micros"]
                self.carried = read_carried(entry.get("carried", {}))
                self._remember(record, None if credits is None else int(credits))
