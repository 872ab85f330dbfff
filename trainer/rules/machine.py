"""A machine: a game as it is found on a casino's floor. What is being played is always one."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from trainer.errors import InputError
from trainer.figures import MICROS_PER_CENT
from trainer.rules.meters import Meter, metered
from trainer.rules.paytable import MAX_COINS, MAX_NAME_LENGTH, Paytable
from trainer.rules.spot import Spot

DENOMINATIONS_CENTS = (1, 2, 5, 10, 25, 50, 100, 200, 500, 1000, 2500, 10000)
DEFAULT_PACE, MAX_PACE = 600, 10_000


class IdleMeters(NamedTuple):
    """Meters, with the bet and the denomination that they are paid at."""

    coins: int
    denomination_cents: int
    meters: tuple[Meter, ...]


@dataclass(frozen=True)
class Machine:
    """Raises InputError if there could be no such machine."""

    #: The machine's own copy of the pays on its glass. Its id says which game it is.
    game: Paytable
    denomination_cents: int = 25
    coins: int = MAX_COINS
    hands: int = 1
    meters: tuple[Meter, ...] = ()
    #: The share of each bet that the casino gives back.
    cashback: Fraction = Fraction(0)
    #: Deals an hour.
    pace: int = DEFAULT_PACE
    #: Its name, or where it stands. Empty for a machine that the player has not saved.
    name: str = ""
    #: Given when it is first saved, and never changed.
    id: str = ""
    #: Its meters, while it is played at a bet or a denomination that does not win them.
    idle_meters: IdleMeters | None = None
    #: Paytables that pay alike are equal, but machines with different games are not.
    _game_names: tuple[str, str] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_game_names", (self.game.id, self.game.name))
        if len(self.name) > MAX_NAME_LENGTH:
            raise InputError(f"A machine's name has at most {MAX_NAME_LENGTH} characters.")
        if self.denomination_cents not in DENOMINATIONS_CENTS:
            raise InputError(f"No machine takes coins of {self.denomination_cents} cents.")
        if not 0 <= self.cashback < 1:
            raise InputError("Cash back must be at least 0% and less than 100%.")
        if not 1 <= self.pace <= MAX_PACE:
            raise InputError(f"The pace is a whole number of deals, from 1 to {MAX_PACE:,}.")
        _ = self.spot  # Making it checks the bet and the meters.

    @property
    def title(self) -> str:
        return self.name or self.game.name

    @property
    def coin(self) -> Fraction:
        """What one coin is worth, in money."""
        return Fraction(self.denomination_cents, 100)

    @cached_property
    def glass(self) -> Spot:
        """The game as it pays without its meters."""
        return Spot.of(self.game, self.coins, self.hands)

    @cached_property
    def spot(self) -> Spot:
        """What is solved and graded: the same game, with the meters as its pays."""
        return metered(self.glass, self.meters, self.coin)

    @property
    def wager_micros(self) -> int:
        """What one deal bets, over all its hands."""
        return self.denomination_cents * MICROS_PER_CENT * self.glass.wager * self.hands

    def at_stake(
        self,
        *,
        coins: int | None = None,
        hands: int | None = None,
        denomination_cents: int | None = None,
        pace: int | None = None,
    ) -> "Machine":
        """The same machine, played another way. None leaves a thing as it is.

        Meters are paid only at the bet and the denomination that they were read at.
        """
        coins, cents = coins or self.coins, denomination_cents or self.denomination_cents
        read = self.idle_meters
        if self.meters:
            read = IdleMeters(self.coins, self.denomination_cents, self.meters)
        are_paid = read is not None and (read.coins, read.denomination_cents) == (coins, cents)
        return replace(
            self,
            coins=coins,
            denomination_cents=cents,
            hands=hands or self.hands,
            pace=pace or self.pace,
            meters=read.meters if read and are_paid else (),
            idle_meters=None if are_paid else read,
        )

    def with_game(self, game: Paytable) -> "Machine":
        """With other pays. A player who was at the full bet, or the usual hands, still is.

        Meters stay only on the same game at the same bet, and on lines that it still has.
        """
        coins, hands, was = self.coins, self.hands, self.game
        if coins not in game.bets or coins == was.bets[-1]:
            coins = game.bets[-1]
        if hands not in game.feature.hand_counts or hands == was.feature.usual_hands:
            hands = game.feature.usual_hands
        keeps_meters = bool(game.id) and (game.id, coins) == (was.id, self.coins)
        meters = tuple(meter for meter in self.meters if keeps_meters and meter.line in game.lines)
        return replace(self, game=game, coins=coins, hands=hands, meters=meters, idle_meters=None)

    def hourly_micros(self, share: Fraction | float) -> float:
        """A share of each bet, as money an hour. Every figure an hour comes from here."""
        return float(share) * self.wager_micros * self.pace
