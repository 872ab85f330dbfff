"""A JSON file with a format number. A newer one is never replaced, and a damaged one is kept."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trainer.errors import InputError
from trainer.files import write_atomically


class DamagedFileError(InputError):
    """The file is there, but is not what the trainer wrote."""


@dataclass(frozen=True, slots=True)
class JsonFile:
    path: Path
    #: The format that this version writes, and the latest that it knows.
    format: int
    damaged_suffix: str = ".damaged.json"

    def read(self) -> dict[str, Any]:
        """Empty if there is no file. Raises DamagedFileError."""
        try:
            stored = json.loads(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise DamagedFileError(f"{self.path.name} cannot be read: {error.strerror}.") from error
        except (ValueError, RecursionError):
            stored = None
        if not isinstance(stored, dict):
            raise DamagedFileError(f"{self.path.name} is damaged.")
        return stored

    def is_newer(self, stored: dict[str, Any]) -> bool:
        return isinstance(stored.get("format"), int) and stored["format"] > self.format

    def make_way(self) -> dict[str, Any]:
        """What is there, ready to be replaced. Raises InputError if it is newer, or OSError."""
        try:
            stored = self.read()
        except DamagedFileError:
            self.keep_damaged()
            return {}
        if self.is_newer(stored):
            raise InputError(f"{self.path.name} is from a newer vptrainer, so it was left alone.")
        return stored

    def update(self, entries: dict[str, Any]) -> None:
        """Write these entries atomically, and keep the rest. Raises as `make_way` does."""
        content = self.make_way() | {"format": self.format} | entries
        write_atomically(self.path, json.dumps(content, indent=1) + "\n")

    def keep_damaged(self) -> None:
        write_atomically(self.path.with_suffix(self.damaged_suffix), self.path.read_bytes())
