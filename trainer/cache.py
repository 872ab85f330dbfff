"""The one disk cache, for answers that are slow to work out: returns, trips and charts.

An answer is filed under its question and under all the code that worked it out, so a change in
that code can never leave a stale one. Reading loads neither numpy nor numba.
"""

import hashlib
import os
import pickle
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar, cast

from trainer.files import cache_dir

T = TypeVar("T")

#: Past this size, the answers that were used longest ago are deleted.
MAX_BYTES = 64 * 2**20
#: A small file still takes this much of the disk.
_BLOCK_BYTES = 4096
_CHECKSUM_BYTES = 32
_SOURCE = Path(__file__).resolve().parent.parent
_IMPORT = re.compile(rb"^ *from (trainer[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@dataclass(frozen=True)
class DiskCache(Generic[T]):
    """Answers of one sort. A question is text that holds everything that its answer depends on."""

    #: The module that works the answers out, such as "trainer.solver.game".
    module: str

    def get(self, question: str) -> T | None:
        """None if there is no such answer, or its file is damaged."""
        path = self._path(question)
        try:
            content = path.read_bytes()
        except OSError:
            return None
        checksum, answer = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum != hashlib.sha256(answer).digest():
            return None
        with suppress(OSError):
            os.utime(path)
        return cast(T, pickle.loads(answer))

    def put(self, question: str, answer: T) -> None:
        """An answer that cannot be written is simply worked out again next time."""
        path, content = self._path(question), pickle.dumps(answer)
        scratch = path.with_suffix(f".{secrets.token_hex(6)}")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            scratch.write_bytes(hashlib.sha256(content).digest() + content)
            scratch.replace(path)
            _trim(path.parent)

    def _path(self, question: str) -> Path:
        key = f"{code_digest(self.module)} {question}".encode(errors="backslashreplace")
        return cache_dir() / "answers" / hashlib.sha256(key).hexdigest()[:32]


@cache
def code_digest(module: str) -> str:
    """Changes with the source of this module, or of any of the trainer's that it imports."""
    found, waiting = {module}, [module]
    while waiting:
        imported = _read_module(waiting.pop())[1] - found
        found |= imported
        waiting += imported
    sources = b"".join(_read_module(name)[0] for name in sorted(found))
    return hashlib.sha256(module.encode() + sources).hexdigest()[:16]


@cache
def _read_module(module: str) -> tuple[bytes, frozenset[str]]:
    """A digest of its source, and the modules that it imports. Empty if it is no module."""
    stem = _SOURCE.joinpath(*module.split("."))
    path = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    if not path.is_file():
        return b"", frozenset()
    source, imported = path.read_bytes(), set()
    for origin, names in _IMPORT.findall(source):
        package = origin.decode()
        if package != "trainer":  # That one only lists the public functions.
            imported.add(package)
        if _SOURCE.joinpath(*package.split(".")).is_dir():
            imported |= {f"{package}.{name}" for name in re.findall(r"\w+", names.decode())}
    return hashlib.sha256(source).digest(), frozenset(imported)


def _trim(folder: Path) -> None:
    if len(os.listdir(folder)) % 16:  # noqa: PTH208 - paths would take ten times as long.
        return  # Sizing the folder costs more than most answers, so it is done now and then.
    files = [(entry.stat(), Path(entry)) for entry in os.scandir(folder)]
    used = 0
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
        used += max(status.st_size, _BLOCK_BYTES)
        if used > MAX_BYTES:
            path.unlink(missing_ok=True)
