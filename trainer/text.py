"""A user's file as text, however it was saved."""

import math
import re

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decoded(data: bytes) -> str | None:
    """Text in UTF-8, UTF-16, UTF-32 or Windows-1252, with plain line ends; None if not text."""
    from charset_normalizer import from_bytes

    # No threshold: a table of figures and suits looks like noise to a test that is meant for prose.
    match = from_bytes(data, threshold=math.inf, cp_isolation=_ENCODINGS).best()
    text = str(match).replace("\ufeff", "").rstrip("\0\x1a")
    return None if match is None or "\0" in text else re.sub("\r{1,2}\n|\r", "\n", text)
