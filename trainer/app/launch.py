"""What the command line asks of the window. Bad input is refused before Qt is loaded."""

from dataclasses import dataclass, replace

from trainer.app.games import open_game
from trainer.app.machines import last_machine
from trainer.files import home_dir
from trainer.rules.cards import Hand
from trainer.rules.features.base import Showing
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot, read_multipliers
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
    hands: int | None = None
    #: The state to start in, if one was given.
    spot: Spot | None = None


def read_request(
    game: str | None,
    coins: int | None,
    mode: str | None,
    seed: int | None,
    deal: str | None,
    multi: int | None,
    multipliers: str | None,
    strike: int | None,
    free_ride: bool,
) -> Request:
    reading = None if game is None else open_game(game)
    showing = Showing(read_multipliers(multipliers or ""), strike, free_ride)
    asked = Request(mode=mode, seed=seed, coins=coins, hands=multi)
    if reading:
        asked = replace(asked, game=reading.game, warnings=tuple(reading.warnings))
    spot = Spot.of(asked.game or _last_game(), coins, multi, showing)
    if showing != Showing():
        asked = replace(asked, spot=spot, coins=spot.coins, hands=spot.feature.hands(spot) or multi)
    return replace(asked, deal=None if deal is None else parse_hand(deal, spot.deck))


def _last_game() -> Paytable:
    return last_machine(SettingsFile(home_dir()).load())[0].game
