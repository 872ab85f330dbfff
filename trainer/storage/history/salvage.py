"""Reading rows straight from the pages of a damaged SQLite file.

SQLite gives up on a whole table at its first bad page, and on the whole file if the first page is
bad. Here each page stands alone, so damage costs only the rows that it touches. The layout is
SQLite's documented file format.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

_USUAL_PAGE_SIZE = 4096
_TABLE_LEAF = 13
_LOG_HEADER, _FRAME_HEADER = 32, 24
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


def scan(path: Path, log: Path, pages: int | None = None) -> Iterator[tuple[int, list[Any]]]:
    """The rowid and values of every readable row of every table, in the first `pages` pages."""
    with path.open("rb") as file:
        source = _Pages(file, log.read_bytes() if log.exists() else b"")
        for number in source.numbers[:pages]:
            page = source.read(number)
            if len(page) < source.size or page[0] != _TABLE_LEAF:
                continue
            cells = min(int.from_bytes(page[3:5]), (source.size - 8) // 2)
            for start in struct.unpack_from(f">{cells}H", page, 8):
                try:
                    yield _read_cell(source, page, start)
                except (ValueError, IndexError, struct.error):
                    continue


class _Pages:
    """The file as of its last commit: a page in the log takes the place of the file's own."""

    def __init__(self, file: BinaryIO, log: bytes) -> None:
        self._file = file
        header = file.read(18)
        size = int.from_bytes(header[16:])
        is_sound = header.startswith(b"SQLite format 3\0") and size >= 512 and size.bit_count() == 1
        self.size = size if is_sound else _USUAL_PAGE_SIZE
        count_in_file = file.seek(0, 2) // self.size
        self._logged: dict[int, bytes] = {}
        pending = {}
        frame_size = _FRAME_HEADER + self.size
        for start in range(_LOG_HEADER, len(log) - frame_size + 1, frame_size):
            number, count, salt = struct.unpack_from(">II8s", log, start)
            if salt != log[16:24]:
                break
            pending[number] = log[start + _FRAME_HEADER : start + frame_size]
            if count:
                self._logged |= pending
                pending.clear()
        self.numbers = sorted({*range(1, count_in_file + 1), *self._logged})

    def read(self, number: int) -> bytes:
        if number in self._logged:
            return self._logged[number]
        with suppress(OSError):
            self._file.seek((number - 1) * self.size)
            return self._file.read(self.size)
        return b""


def _read_cell(source: _Pages, page: bytes, at: int) -> tuple[int, list[Any]]:
    length, at = _varint(page, at)
    rowid, at = _varint(page, at)
    most, least = source.size - 35, (source.size - 12) * 32 // 255 - 23
    if length <= most:
        return rowid, _values(page[at : at + length])
    here = least + (length - least) % (source.size - 4)
    here = here if here <= most else least
    payload, following = page[at : at + here], page[at + here : at + here + 4]
    seen = set()
    while len(payload) < length and following not in seen:
        seen.add(following)
        overflow = source.read(int.from_bytes(following))
        following, payload = overflow[:4], payload + overflow[4:]
    return rowid, _values(payload[:length])


def _values(payload: bytes) -> list[Any]:
    header_size, at = _varint(payload, 0)
    values: list[Any] = []
    start = header_size
    while at < header_size:
        code, at = _varint(payload, at)
        if code in _CONSTANTS:
            values.append(_CONSTANTS[code])
            continue
        if code in (10, 11):
            raise ValueError("a reserved type")
        size = _INTEGER_SIZES.get(code) or (8 if code == 7 else (code - 12) // 2)
        raw, start = payload[start : start + size], start + size
        if code in _INTEGER_SIZES:
            values.append(int.from_bytes(raw, signed=True))
        elif code == 7:
            values.append(struct.unpack(">d", raw)[0])
        else:
            values.append(raw.decode() if code % 2 else raw)
    if start != len(payload):
        raise ValueError("the values do not fill the row")
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(at, at + 8):
        value = value << 7 | data[place] & 0x7F
        if data[place] < 0x80:
            return value, place + 1
    return value << 8 | data[at + 8], at + 9
