"""What a chart is carried on, and the files that hold each."""

from enum import StrEnum
from pathlib import Path

from trainer.errors import InputError, quoted


class PrintFormat(StrEnum):
    PAGE = "page"
    WALLET = "wallet"
    PHONE = "phone"


def carrier_for(path: Path, wanted: PrintFormat | None) -> PrintFormat | None:
    """What is drawn in a file of this name; None for one of text. Refuses what it cannot hold."""
    suffix = path.suffix.lower()
    if suffix not in (".pdf", ".png", ".html", ".htm", ".txt", ".json", ""):
        raise InputError(f"{quoted(path.name)} should end in .pdf, .png, .html, .txt or .json.")
    needed = {PrintFormat.WALLET: ".pdf", PrintFormat.PHONE: ".png"}.get(
        wanted or PrintFormat.PAGE, suffix
    )
    if suffix != needed or (suffix, wanted) == (".png", PrintFormat.PAGE):
        kind = ".png" if wanted is PrintFormat.PHONE else ".pdf"
        raise InputError(f"A {wanted} card is saved in a file that ends in {kind}.")
    return {".pdf": wanted or PrintFormat.PAGE, ".png": PrintFormat.PHONE}.get(suffix)
