"""What a chart is carried on, and the files that hold each."""

from enum import StrEnum
from pathlib import Path

from trainer.errors import InputError, quoted


class Carrier(StrEnum):
    PAGE = "page"
    WALLET = "wallet"
    PHONE = "phone"


def carrier_for(path: Path, wanted: Carrier | None) -> Carrier | None:
    """What is drawn in a file of this name; None for one of text. Refuses what it cannot hold."""
    suffix = path.suffix.lower()
    if suffix not in (".pdf", ".png", ".html", ".htm", ".txt", ".json", ""):
        raise InputError(f"{quoted(path.name)} should end in .pdf, .png, .html, .txt or .json.")
    needed = {Carrier.WALLET: ".pdf", Carrier.PHONE: ".png"}.get(wanted or Carrier.PAGE, suffix)
    if suffix != needed or (suffix, wanted) == (".png", Carrier.PAGE):
        kind = ".png" if wanted is Carrier.PHONE else ".pdf"
        raise InputError(f"A {wanted} card is saved in a file that ends in {kind}.")
    return {".pdf": wanted or Carrier.PAGE, ".png": Carrier.PHONE}.get(suffix)
