"""Bytes from outside, within limits, as text."""

import re
from pathlib import Path
from typing import BinaryIO

from trainer.errors import InputError, quoted
from trainer.text import decoded

MAX_BYTES = 1_000_000
TOO_LARGE = "This is over 1 MB, far more than any paytable. Copy out just the table."

_NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "This is an old or password-protected workbook. Save it as .xlsx or CSV.",
    b"%PDF": "This is a PDF. Copy the table's text from it, and paste that.",
    b"\x89PNG": "This is a picture. Type or paste the pays as text.",
    b"\xff\xd8\xff": "This is a picture. Type or paste the pays as text.",
    b"{\\rtf": "This is rich text (RTF). Save it as plain text, or paste it.",
}


def read_limited(source: Path | BinaryIO) -> bytes:
    """All of a file or a stream, but never more than the limit, even of one that has no end."""
    if isinstance(source, Path):
        try:
            with source.open("rb") as stream:
                return read_limited(stream)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(f"{quoted(str(source), 200)} cannot be read: {reason}.") from error
    data = source.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    return data


def decode(data: bytes) -> str:
    """The text, less a terminal's colors, or an error that says what the file is instead."""
    for start, message in _NOT_TEXT.items():
        if data.startswith(start):
            raise InputError(message)
    if (text := decoded(re.sub(rb"\x1b\[[\d;]*m", b"", data))) is None:
        raise InputError("This is not text, CSV, TOML or an .xlsx workbook.")
    return text
