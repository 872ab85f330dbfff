"""The one way to read, write and recover a JSON document.

A document is a dataclass or a `msgspec.Struct`, stored with a format number. Of a damaged one, each
field that is sound is used, and so is each sound entry of a field that is a list or a dict. The
damage is reported through `damage`, and the file is never replaced until a copy of it is kept.
"""

import json
import re
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

import msgspec

from trainer.errors import InputError
from trainer.files import write_atomically
from trainer.storage import damage

T = TypeVar("T")
Json: TypeAlias = dict[str, Any]

#: What code can raise when JSON is not of the shape that it expects.
MALFORMED = (ValueError, TypeError, AttributeError, ArithmeticError, LookupError)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"?|[][{},]')
_changing = threading.RLock()


class _Contents(NamedTuple):
    #: None if nothing can be used.
    value: Any = None
    is_damaged: bool = False
    is_newer: bool = False
    is_older: bool = False


@dataclass(frozen=True, slots=True)
class Document(Generic[T]):
    """Fields may be of any type that msgspec converts, or a Fraction.

    A `__post_init__` that raises ValueError marks its entry as damaged. What is read is shared
    between callers, so it must not be changed in place.
    """

    home: Path
    #: Its path inside the data folder.
    name: str
    kind: type[T]
    #: The format that this version writes.
    format: int = 1
    #: Given the data folder and the JSON of an earlier format, returns that of this format.
    upgrade: Callable[[Path, Json], Json] | None = None

    @property
    def path(self) -> Path:
        return self.home / self.name

    def read(self) -> T:
        """All that is sound, with defaults for the rest. Every field must have a default."""
        found = self.find()
        return self.kind() if found is None else found

    def find(self) -> T | None:
        """None if there is no file, or nothing in it can be used. It never raises."""
        try:
            content = self._content()
        except OSError as error:
            damage.report(self.home, f"{self.name} cannot be read: {error.strerror}.")
            return None
        if content is None:
            return None
        contents = _decode(self, content)
        if contents.is_newer:
            damage.report(self.home, self._newer_notice)
        elif contents.is_damaged:
            self._report_damage(content, contents)
        value: T | None = contents.value
        if contents.is_older and value is not None:
            # An upgrade can be slow, so its result is stored if the folder allows.
            with _changing, suppress(InputError, OSError):
                if self._content() == content:
                    self.write(value)
        return value

    def write(self, value: T) -> None:
        """Raises InputError, naming the cause, if it cannot be saved."""
        stored = {"format": self.format} | msgspec.to_builtins(value, enc_hook=_to_json)
        self._replace(lambda: write_atomically(self.path, json.dumps(stored, indent=1) + "\n"))

    def change(self, changed: Callable[[T], T]) -> T:
        """Read, change and write, with no other thread in between. Raises as `write` does."""
        with _changing:
            self.write(value := changed(self.read()))
        return value

    def delete(self) -> None:
        """Raises as `write` does."""
        self._replace(lambda: self.path.unlink(missing_ok=True))

    @property
    def _newer_notice(self) -> str:
        return f"{self.name} is from a newer vptrainer, so changes to it are not saved."

    def _content(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _replace(self, replace_file: Callable[[], None]) -> None:
        try:
            with _changing:
                if (content := self._content()) is not None:
                    contents = _decode(self, content)
                    if contents.is_newer:
                        raise InputError(self._newer_notice)
                    if contents.is_damaged:
                        damage.keep_copy(self.home, damage.DAMAGED, self.name, content)
                        self._report_damage(content, contents)
                    elif contents.is_older:
                        damage.keep_copy(self.home, damage.BACKUPS, self.name, content)
                replace_file()
        except OSError as error:
            raise InputError(f"{self.name} could not be saved: {error.strerror}.") from error

    def _report_damage(self, content: bytes, contents: _Contents) -> None:
        damage.report_file(self.home, self.name, content, is_partly_used=contents.value is not None)


def convert(stored: object, kind: Any) -> Any:
    """JSON's values as a value of this type. Raises ValueError if they do not fit it."""
    try:
        return msgspec.convert(stored, kind, dec_hook=_from_json)
    except (msgspec.ValidationError, RecursionError, *MALFORMED) as error:
        raise ValueError(str(error)) from error


def _to_json(value: object) -> str:
    if not isinstance(value, Fraction):
        raise NotImplementedError(type(value))
    return str(value)


def _from_json(kind: type, stored: Any) -> Fraction:
    if kind is not Fraction:
        raise NotImplementedError(kind)
    return Fraction(*map(int, str(stored).split("/")))


@lru_cache(maxsize=32)  # Grading by the chart reads its file on every deal.
def _decode(document: Document[Any], content: bytes) -> _Contents:
    stored, is_whole = _parse(content)
    version = stored.get("format", document.format)
    if not stored or type(version) is not int:
        return _Contents(is_damaged=True)
    is_newer, is_older = version > document.format, version < document.format
    try:
        if is_older and document.upgrade:
            stored = document.upgrade(document.home, stored)
        if is_whole:
            with suppress(ValueError):
                return _Contents(convert(stored, document.kind), False, is_newer, is_older)
        return _Contents(_sound_part(stored, document.kind), True, is_newer, is_older)
    except MALFORMED:
        return _Contents(None, True, is_newer)


def _parse(content: bytes) -> tuple[Json, bool]:
    """The JSON object in a file, and whether it is whole. If not, the part before the flaw."""
    text = content.decode("utf-8-sig", errors="replace")
    with suppress(ValueError, RecursionError):
        try:
            stored, is_whole = json.loads(text), "\ufffd" not in text
        except json.JSONDecodeError as error:
            stored, is_whole = json.loads(_closed(text[: error.pos])), False
        if isinstance(stored, dict):
            return stored, is_whole
    return {}, False


def _closed(start: str) -> str:
    """The start of a JSON object, cut after its last whole field or entry, and closed there."""
    closers, end, closers_at_end = "", 0, ""
    for token in _TOKEN.finditer(start):
        if token[0] in ("{", "["):
            closers = ("}" if token[0] == "{" else "]") + closers
        elif token[0] in ("}", "]"):
            closers = closers[1:]
            if len(closers) <= 2:
                end, closers_at_end = token.end(), closers
        elif token[0] == "," and closers == "}":
            end, closers_at_end = token.start(), closers
    return start[:end] + closers_at_end


def _sound_part(stored: Json, kind: type[T]) -> T:
    """Raises ValueError unless every field has a default to take the place of a damaged value."""

    def is_sound(name: str, value: object) -> bool:
        with suppress(ValueError):
            convert({name: value}, kind)
            return True
        return False

    sound = {}
    for name, value in stored.items():
        if isinstance(value, list):
            value = [entry for entry in value if is_sound(name, [entry])]
        elif isinstance(value, dict) and not is_sound(name, value):
            value = {key: entry for key, entry in value.items() if is_sound(name, {key: entry})}
        if is_sound(name, value):
            sound[name] = value
    found: T = convert(sound, kind)
    return found
