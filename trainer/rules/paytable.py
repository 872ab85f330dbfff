"""A game: its deck, its lines and what they pay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from trainer.errors import InputError, InputTypeError, quoted
from trainer.figures import either
from trainer.rules.cards import TEN, Card, Deck
from trainer.rules.classify import Makes, classify
from trainer.rules.features.base import FEATURE_COLUMN, PLAIN, Feature
from trainer.rules.lines import NOTHING, Group, Line, Royal

#: The bets of a game that lists none.
MAX_COINS = 5
COINS = tuple(range(1, MAX_COINS + 1))
#: A game may list this many bets, of up to this many coins.
MAX_BETS, LARGEST_BET = 25, 100
MAX_LINES = 32
MAX_PAY_PER_COIN = 1_000_000
MAX_NAME_LENGTH, MAX_NOTE_LENGTH = 120, 500
#: Pays have up to four decimals, so each is a whole number of these parts of a coin.
PARTS_PER_COIN = 10_000


def per_coin(pay: Fraction | int, columns: Sequence[int] = COINS) -> tuple[Fraction, ...]:
    """The columns of a line that pays the same for each coin."""
    return tuple(Fraction(pay) * coins for coins in columns)


def rescaled(paid: Mapping[int, Fraction], columns: Sequence[int]) -> tuple[Fraction, ...]:
    """From the coins paid at some bets. Any other pays per coin as the next smaller one does."""
    nearest = [max((bet for bet in paid if bet <= coins), default=min(paid)) for coins in columns]
    return tuple(paid[bet] * coins / bet for coins, bet in zip(columns, nearest, strict=True))


def pay_text(pay: Fraction) -> str:
    """A pay as a plain decimal, exactly: `4000`, `2.5`."""
    whole, parts = divmod(int(pay * PARTS_PER_COIN), PARTS_PER_COIN)
    return f"{whole}.{parts:04d}".rstrip("0").rstrip(".")


@dataclass(frozen=True, slots=True)
class Paytable:
    """A valid game. Two are equal when they play and pay alike, whatever they are called."""

    name: str = field(compare=False)
    deck: Deck
    lines: tuple[Line, ...]
    #: For each line, the coins paid in each of `columns`, stake included.
    pays: tuple[tuple[Fraction, ...], ...] = field(compare=False)
    #: The library or user id; empty for a table that has not been saved.
    id: str = field(default="", compare=False)
    family: str = field(default="", compare=False)
    nicknames: tuple[str, ...] = field(default=(), compare=False)
    #: The bets that the glass has a column for, rising. A feature may add one more: see `bets`.
    columns: tuple[int, ...] = COINS
    feature: Feature = PLAIN
    #: What the player should know of these figures, such as which of them are inferred.
    note: str = field(default="", compare=False)
    #: The pays in parts of a coin, a row for each column. Whole numbers are quick to compare.
    parts: tuple[tuple[int, ...], ...] = field(init=False, repr=False)
    _hash: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self._check_lines()
        self._check_columns()
        rows = [_to_parts(*row, self.columns) for row in zip(self.lines, self.pays, strict=True)]
        object.__setattr__(self, "parts", tuple(zip(*rows, strict=True)))
        object.__setattr__(self, "_hash", hash(self.parts))
        self._check_feature()

    def __hash__(self) -> int:
        return self._hash

    def _check_lines(self) -> None:
        if not self.name.strip():
            raise InputError("A paytable needs a name.")
        if len(self.name) > MAX_NAME_LENGTH:
            raise InputError(f"A paytable's name has at most {MAX_NAME_LENGTH} characters.")
        if len(self.note) > MAX_NOTE_LENGTH:
            raise InputError(f"A paytable's note has at most {MAX_NOTE_LENGTH} characters.")
        if not 1 <= len(self.lines) <= MAX_LINES:
            raise InputError(f"A paytable has 1 to {MAX_LINES} lines, not {len(self.lines)}.")
        seen = set()
        for line in self.lines:
            if line in seen:
                raise InputError(f"The line {quoted(line.name)} is listed twice.")
            if line.kind is Group.QUICK_QUADS and self.deck.wild_count:
                raise InputError(f"{quoted(line.name)} cannot be paid in a game with wild cards.")
            seen.add(line)

    def _check_columns(self) -> None:
        columns = self.columns
        if not 1 <= len(columns) <= MAX_BETS:
            raise InputError(f"A paytable has 1 to {MAX_BETS} bets, not {len(columns)}.")
        if not all(low < high for low, high in pairwise((0, *columns, LARGEST_BET + 1))):
            listed = ", ".join(map(str, columns))
            raise InputError(
                f"A paytable's bets rise, from 1 to {LARGEST_BET} coins; not {listed}."
            )

    def _check_feature(self) -> None:
        feature, by_bet = self.feature, dict(zip(self.columns, self.parts, strict=True))
        feature.check(self)
        if feature.bet is None:
            return
        paid = f"{feature.name} pays its {feature.bet} coins from the five-coin column"
        if FEATURE_COLUMN not in by_bet:
            raise InputError(f"{paid}, which is not among the bets.")
        if feature.bet in by_bet and by_bet[feature.bet] != by_bet[FEATURE_COLUMN]:
            raise InputError(f"{paid}. Take {feature.bet} out of the bets.")

    @property
    def bets(self) -> tuple[int, ...]:
        """Every number of coins that can be bet on a hand, rising."""
        return tuple(sorted({*self.columns, self.feature.bet or self.columns[0]}))

    def column(self, coins: int) -> int:
        """The index of the column that a bet is paid from. Raises InputError for any other bet."""
        paid_as = FEATURE_COLUMN if coins == self.feature.bet else coins
        is_whole = hasattr(coins, "__index__") and not isinstance(coins, bool)
        if not (is_whole and paid_as in self.columns):
            error = InputError if is_whole else InputTypeError
            raise error(f"A bet is {either(self.bets, 'coin')}, not {coins!r}.")
        return self.columns.index(paid_as)

    @property
    def special_royals(self) -> frozenset[Royal]:
        """Those that it can pay. Where there are any, the suits or the order of a deal matter."""
        can_be_natural = self.deck.wild is None or self.deck.wild < TEN
        kinds = (line.kind for line in self.lines)
        return frozenset(kind for kind in kinds if isinstance(kind, Royal) and can_be_natural)

    @property
    def outcome_names(self) -> tuple[str, ...]:
        """The lines' names, then `nothing`: the order of every list of outcomes."""
        return (*(line.name for line in self.lines), NOTHING)

    def pay(self, outcome: int, coins: int) -> Fraction:
        """The coins paid for an outcome: a line's index, or `len(lines)` for nothing."""
        return self.pays[outcome][self.column(coins)] if outcome < len(self.lines) else Fraction(0)

    def precedence(self, coins: int) -> list[int]:
        """The lines' indices, best-paying first; between equal pays, the first listed."""
        pays = self.parts[self.column(coins)]
        return sorted(range(len(pays)), key=lambda line: -pays[line])

    def outcome(self, hand: Sequence[Card], coins: int) -> int:
        """The index of the line that a final hand is paid on, or `len(lines)` for nothing."""
        return self.outcome_of(classify(hand, self.deck), coins)

    def outcome_of(self, makes: Makes, coins: int) -> int:
        met = (line for line in self.precedence(coins) if self.lines[line].is_met_by(makes))
        return next(met, len(self.lines))


def _to_parts(line: Line, pays: Sequence[Fraction], columns: tuple[int, ...]) -> list[int]:
    if len(pays) != len(columns):
        each = "five" if columns == COINS else f"one for each of the {len(columns)} bets"
        raise InputError(f"{quoted(line.name)} needs one pay or {each}, not {len(pays)}.")
    parts = []
    for coins, pay in zip(columns, pays, strict=True):
        whole, rest = divmod(pay.numerator * PARTS_PER_COIN, pay.denominator)
        if whole < 0:
            raise InputError(f"{quoted(line.name)} has a negative pay.")
        if whole > MAX_PAY_PER_COIN * PARTS_PER_COIN * coins:
            raise InputError(f"{quoted(line.name)} pays more than {MAX_PAY_PER_COIN:,} per coin.")
        if rest:
            raise InputError(f"{quoted(line.name)} has a pay with more than four decimals.")
        parts.append(whole)
    return parts
