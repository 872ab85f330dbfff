"""What the command line asks of the window."""

from dataclasses import dataclass

from trainer.rules.cards import Hand
from trainer.rules.paytable import Paytable


@dataclass(frozen=True, slots=True)
class Request:
    """None leaves a thing as the player last had it."""

    game: Paytable | None = None
    warnings: tuple[str, ...] = ()
    coins: int | None = None
    mode: str | None = None
    seed: int | None = None
    deal: Hand | None = None
