"""The standard streams, as players' systems leave them: closed, absent or in an old code page."""

import codecs
import io
import os
import sys
import unicodedata

_STAND_INS = dict(zip("♠♥♦♣−–—‘’“”•·×✓✕★≈⚠", "shdc---''\"\"*.x+x*~!", strict=True))
_STAND_INS |= {"→": "->", "≥": ">=", "≤": "<=", "±": "+/-", "¢": "c"}
_STAND_INS |= {"↑": "^", "↓": "v", "↔": "<->"}


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    """A minus sign or a suit must not become a question mark."""
    assert isinstance(error, UnicodeEncodeError)
    text = "".join(_STAND_INS.get(c, c) for c in error.object[error.start : error.end])
    return unicodedata.normalize("NFKC", text).encode("ascii", "replace").decode(), error.end


def prepare() -> None:
    codecs.register_error("plainly", _spell_plainly)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainly")


def drop_unwritten() -> None:
    """Output that cannot be written would fail again, with a traceback, as Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
