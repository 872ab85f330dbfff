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
            raise DamagedFileError(f"{self.path.name} cannot be used: {error.strerror}.") from error
        except (ValueError, RecursionError):
            stored = None
        if not isinstance(stored, dict):
            raise DamagedFileError(f"{self.path.name} cannot be used: it is damaged.")
        return stored

    def is_newer(self, stored: dict[str, Any]) -> bool:
        return isinstance(stored.get("format"), int) and stored["format"] > self.format

    def read_known(self) -> dict[str, Any]:
        """As `read`, but a newer file raises InputError."""
        if self.is_newer(stored := self.read()):
            raise InputError(f"{self.path.name} is from a newer vptrainer, so it is left alone.")
        return stored

    def update(self, entries: dict[str, Any]) -> None:
        """Write these entries and keep the rest. Raises OSError, or InputError if it is newer."""
        try:
            stored = self.read_known()
        except DamagedFileError:
            self.keep_damaged()
            stored = {}
        content = stored | {"format": self.format} | entries
        write_atomically(self.path, json.dumps(content, indent=1) + "\n")

    def keep_damaged(self) -> None:
        write_atomically(self.path.with_suffix(self.damaged_suffix), self.path.read_bytes())
