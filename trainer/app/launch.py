"""What the command line asks of the window. Bad input is refused before Qt is loaded."""

from dataclasses import dataclass, replace

from trainer.app.games import open_game
from trainer.app.machines import last_machine, machine_for
from trainer.files import home_dir
from trainer.rules.cards import Hand
from trainer.rules.machine import Machine
from trainer.rules.notation import parse_hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot, read_state
from trainer.storage.settings import Settings, settings_file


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
    **shown: object,
) -> Request:
    """`shown` has the options that give a feature's state, such as the multipliers showing."""
    reading = None if game is None else open_game(game)
    asked = Request(mode=mode, seed=seed, coins=coins, hands=multi)
    if reading:
        asked = replace(asked, game=reading.game, warnings=tuple(reading.warnings))
    playing, _ = last_machine(settings_file(home_dir()).read())
    spot = Spot.of(asked.game or playing.game, coins, multi, shown)
    if read_state(shown):
        asked = replace(asked, spot=spot, coins=spot.coins, hands=spot.feature.hands(spot) or multi)
    return replace(asked, deal=None if deal is None else parse_hand(deal, spot.deck))


def requested_machine(request: Request, playing: Machine, settings: Settings) -> Machine:
    """The machine to open on, where `playing` is the one that was played last."""
    machine = machine_for(request.game, playing, settings) if request.game else playing
    return machine.at_stake(coins=request.coins, hands=request.hands)
