"""A file from outside as text, however it was saved. The trainer's own files are always UTF-8."""

import re
from json import detect_encoding


def decoded(data: bytes) -> str | None:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends; None if not text."""
    from bs4 import UnicodeDammit

    # `detect_encoding` gives UTF-8, unless zero bytes show UTF-16 or UTF-32 with no mark.
    encodings = [detect_encoding(data), "windows-1252"]
    found = UnicodeDammit(data, user_encodings=encodings).unicode_markup if data else ""
    text = (found or "").replace("\ufeff", "").rstrip("\0\x1a")
    return None if "\0" in text else re.sub("\r{1,2}\n|\r", "\n", text)
