"""What every feature is asked. The answers given here are those of a plain game."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from trainer.rules.cards import Deck, Hand
from trainer.rules.lines import Line

#: All that a game shows besides its cards when the player holds. Only its feature reads it.
State: TypeAlias = tuple[int, ...]
#: The bet that turns a feature on is paid from the column of this one.
FEATURE_COLUMN = 5
MAX_HANDS = 100


class Pays(Protocol):
    """What a feature asks of a `Paytable`."""

    @property
    def deck(self) -> Deck: ...
    @property
    def lines(self) -> tuple[Line, ...]: ...
    def pay(self, outcome: int, coins: int) -> Fraction: ...


class Position(Protocol):
    """What a feature asks of a `Spot`."""

    @property
    def game(self) -> Pays: ...
    @property
    def coins(self) -> int: ...
    @property
    def state(self) -> State: ...
    @property
    def opening(self) -> Self: ...
    def in_state(self, state: State) -> Self: ...


P = TypeVar("P", bound=Position)


class FieldType(Enum):
    #: A whole number for each hand, such as `12,1,3`.
    NUMBERS = "LIST"
    #: One of the feature's stages.
    STAGE = "LEVEL"
    YES_OR_NO = ""


class StateField(NamedTuple):
    """One thing that a machine shows, which a player can tell the trainer.

    The commands' options, the Python keywords, the window's entries and the log's columns are
    all made from these.
    """

    #: The Python keyword. The option has dashes for its underscores.
    name: str
    type: FieldType
    caption: str
    #: As in "This game has no free ride".
    noun: str
    help: str

    @property
    def option(self) -> str:
        return "--" + self.name.replace("_", "-")


#: A state as a player gives it, by the names of its fields. One that is not set is left out.
Shown: TypeAlias = Mapping[str, Any]
MULTIPLIERS = StateField(
    "multipliers",
    FieldType.NUMBERS,
    "Multipliers",
    "multipliers",
    "Those showing: 12,1,3, or their sum.",
)


class Display(NamedTuple):
    """What a machine would show. Whatever is empty is not drawn."""

    #: Beside each hand, its own multiplier.
    multipliers: tuple[int, ...] = ()
    #: A row of cards for each level, lowest first, with its multiplier; and the row in play.
    levels: tuple[int, ...] = ()
    level: int = 0
    #: The luck of this deal.
    banner: str = ""
    #: Takes the banner's place once the cards are drawn. Nothing may show it before.
    draw_banner: str = ""
    #: On the glass, the multiplier that each line earns.
    awards: tuple[int, ...] = ()


@dataclass(frozen=True)
class Feature:
    """Amounts are in coins on one hand, except what `settle` pays."""

    #: Its table in a paytable file, and its name for players.
    key: ClassVar[str] = ""
    name: ClassVar[str] = ""
    #: What it does, for a player who has never met it.
    summary: ClassVar[str] = ""
    #: For each entry of its table that a player can type: its caption, and what it means.
    captions: ClassVar[Mapping[str, tuple[str, str]]] = {}
    #: What a player can say that it shows.
    state_fields: ClassVar[tuple[StateField, ...]] = ()
    #: Whether one deal leaves anything for the next.
    carries: ClassVar[bool] = False
    #: What players call a stage, and whether neighbouring stages may share a chart.
    stage_name: ClassVar[str] = ""
    stages_share_charts: ClassVar[bool] = False
    #: How a player finds the chart to use.
    stage_help: ClassVar[str] = ""

    @classmethod
    def read(cls, table: Mapping[str, Any]) -> Self:
        """From its table in a file. Raises InputError, naming the entry that is wrong."""
        return cls()

    def written(self, game: Pays) -> dict[str, Any]:
        """The table that `read` takes."""
        return {}

    def after_edit(self, table: dict[str, Any], key: str) -> dict[str, Any]:
        """Its table, with the other entries fitted to the one that the player has typed."""
        return table

    def check(self, game: Pays) -> None:
        """Raise InputError if it does not fit the game's lines."""

    @property
    def bet(self) -> int | None:
        """The bet that turns it on, if it has one of its own."""
        return None

    @property
    def hand_counts(self) -> Sequence[int]:
        """How many hands a deal may be played as, rising."""
        return range(1, MAX_HANDS + 1)

    @property
    def usual_hands(self) -> int:
        return 1

    def state(self, coins: int, hands: int, shown: Shown) -> State:
        """Raises InputError if the machine cannot show this."""
        return ()

    def shown(self, spot: Position) -> Shown:
        """What `state` takes to make this state, as far as the player can see it."""
        return {}

    def hands(self, spot: Position) -> int | None:
        """The number of hands, where the state or the rules fix it."""
        return None

    def kept_under(self, spot: Position) -> str:
        """What a game carries waits, under this name, for the player to come back to it."""
        return f"{spot.coins} coins"

    def wager(self, coins: int) -> int:
        """What every value and return is a share of."""
        return coins

    def cost(self, spot: Position) -> int:
        """What this deal takes from the credits."""
        return spot.coins

    def lucks(self, spot: Position) -> dict[State, Fraction]:
        """The states that dealing can turn a carried state into, with their chances.

        As with the cards, any luck of the draw is dealt now, and hidden until the draw.
        """
        return {spot.state: Fraction(1)}

    def luck(self, spot: Position, rng: random.Random) -> State:
        """Deal one of `lucks`. Where there is no choice, `rng` is left as it was."""
        states, chances = zip(*self.lucks(spot).items(), strict=True)
        state: State = rng.choices(states, chances)[0] if states[1:] else states[0]
        return state

    def after_deal(self, spot: Position, deal: Hand) -> State:
        """The state once these cards are dealt. Only a dealt royal may change it."""
        return spot.state

    def visible(self, spot: Position) -> State:
        """The state without whatever is hidden until the draw."""
        return spot.state

    def multipliers(self, spot: Position, hands: int) -> tuple[int, ...]:
        """What each hand's win is multiplied by, hidden luck included."""
        return (1,) * hands

    def paid_multiplier(self, spot: Position) -> Fraction:
        """The mean of `multipliers` over the hands."""
        each = self.multipliers(spot, self.hands(spot) or 1)
        return Fraction(sum(each), len(each))

    def expected_multiplier(self, spot: Position) -> Fraction:
        """What the player can expect `paid_multiplier` to be, when they choose their hold."""
        return self.paid_multiplier(spot)

    def carry(self, spot: Position, outcomes: Sequence[int]) -> State:
        """What the next deal starts from, when the hands end on these lines."""
        return ()

    def settle(self, spot: Position, outcomes: Sequence[int]) -> tuple[Fraction, State]:
        """The coins that all the hands pay, and what is carried."""
        times = dict.fromkeys(outcomes, 0)
        for outcome, multiplier in zip(
            outcomes, self.multipliers(spot, len(outcomes)), strict=True
        ):
            times[outcome] += multiplier
        wins = (spot.game.pay(outcome, spot.coins) * count for outcome, count in times.items())
        return sum(wins, Fraction()), self.carry(spot, outcomes)

    def stage(self, spot: Position) -> int:
        """The one number that best play depends on; 0 where no state changes a hold."""
        return 0

    def stages(self, spot: P) -> dict[int, P]:
        """A spot for every stage at this bet and number of hands, rising."""
        return {0: spot.opening}

    def describe(self, spot: Position) -> str:
        """The state in a player's words, in lower case. Empty if there is nothing to tell."""
        return ""

    def summarize(self, spot: Position) -> str:
        """The state of a finished hand, short enough for a table's cell: "Sum 26", "4×"."""
        return ""

    def display(self, spot: Position) -> Display:
        return Display()


PLAIN = Feature()
