"""What the command line asks of the window. Bad input is refused before Qt is loaded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trainer.app.games import open_game
from trainer.app.machines import last_machine, machine_for
from trainer.files import home_dir
from trainer.practice.clock import Clock
from trainer.rules.cards import Hand
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter, read_meters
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
    denomination_cents: int | None = None
    meters: tuple[Meter, ...] = ()


def read_request(
    game: str | None,
    coins: int | None,
    mode: str | None,
    seed: int | None,
    deal: str | None,
    multi: int | None,
    meter: Sequence[str] = (),
    denomination_cents: int | None = None,
    **shown: object,
) -> Request:
    """`shown` has the options that give a feature's state, such as the multipliers showing."""
    reading = None if game is None else open_game(game)
    asked = Request(
        mode=mode, seed=seed, coins=coins, hands=multi, denomination_cents=denomination_cents
    )
    if reading:
        asked = replace(asked, game=reading.game, warnings=tuple(reading.warnings))
    settings = settings_file(home_dir()).read()
    playing, _ = last_machine(settings)
    spot = Spot.of(asked.game or playing.game, coins, multi, shown)
    if read_state(shown):
        asked = replace(asked, spot=spot, coins=spot.coins, hands=spot.feature.hands(spot) or multi)
    machine, now = requested_machine(asked, playing, settings), Clock().now()
    meters = read_meters(meter, machine.glass, machine.coin)
    return replace(
        asked,
        deal=None if deal is None else parse_hand(deal, spot.deck),
        meters=tuple(each._replace(seen=now) for each in meters),
    )


def requested_machine(request: Request, playing: Machine, settings: Settings) -> Machine:
    """The machine to open on, where `playing` is the one that was played last."""
    machine = machine_for(request.game, playing, settings) if request.game else playing
    machine = machine.at_stake(
        coins=request.coins, hands=request.hands, denomination_cents=request.denomination_cents
    )
    return replace(machine, meters=request.meters, idle_meters=None) if request.meters else machine
