"""What the command line asks of the window. Bad input is refused before Qt is loaded."""

from dataclasses import dataclass

from trainer.errors import InputError
from trainer.files import home_dir
from trainer.rules.cards import Hand
from trainer.rules.library import DEFAULT_GAME
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import Paytable
from trainer.storage.paytables import find_game, open_game
from trainer.storage.settings import SettingsFile


@dataclass(frozen=True, slots=True)
class Request:
    """None leaves a thing as the player last had it."""

    game: Paytable | None = None
    warnings: tuple[str, ...] = ()
    coins: int | None = None
    mode: str | None = None
    seed: int | None = None
    deal: Hand | None = None


def read_request(
    game: str | None, coins: int | None, mode: str | None, seed: int | None, deal: str | None
) -> Request:
    reading = None if game is None else open_game(game)
    table = reading.game if reading else None
    hand = None if deal is None else parse_hand(deal, (table or _last_game()).deck)
    return Request(table, tuple(reading.warnings) if reading else (), coins, mode, seed, hand)


def _last_game() -> Paytable:
    try:
        return find_game(SettingsFile(home_dir()).load().game)
    except InputError:
        return find_game(DEFAULT_GAME)
