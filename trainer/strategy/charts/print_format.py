"""The sizes in which a chart is printed, and the kind of file that holds each."""

from enum import StrEnum
from pathlib import Path

from trainer.errors import InputError, quoted


class PrintFormat(StrEnum):
    PAGE = "page"
    WALLET = "wallet"
    PHONE = "phone"

    @property
    def suffix(self) -> str:
        return ".png" if self is PrintFormat.PHONE else ".pdf"


_DRAWN = {".pdf": PrintFormat.PAGE, ".png": PrintFormat.PHONE}
_WRITTEN = (".html", ".htm", ".txt", ".json", "")


def print_format_for(path: Path, wanted: PrintFormat | None) -> PrintFormat | None:
    """What is drawn in a file of this name, or None if the file holds text.

    Raises InputError if such a file cannot hold the format wanted.
    """
    suffix = path.suffix.lower()
    if suffix in _WRITTEN and wanted in (None, PrintFormat.PAGE):
        return None
    if suffix not in (*_DRAWN, *_WRITTEN):
        raise InputError(f"{quoted(path.name)} should end in .pdf, .png, .html, .txt or .json.")
    if wanted and suffix != wanted.suffix:
        raise InputError(f"A {wanted} card is saved in a file that ends in {wanted.suffix}.")
    return wanted or _DRAWN[suffix]
