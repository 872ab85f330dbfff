"""A game: its deck, its lines and what they pay."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from trainer.errors import InputError, quoted
from trainer.rules.cards import Card, Deck
from trainer.rules.classify import Makes, classify
from trainer.rules.lines import NOTHING, Line

MAX_COINS = 5
COINS = range(1, MAX_COINS + 1)
MAX_LINES = 32
MAX_PAY_PER_COIN = 1_000_000
MAX_NAME_LENGTH = 120
#: Pays have up to four decimals, so each is a whole number of these parts of a coin.
PARTS_PER_COIN = 10_000


def check_coins(coins: int) -> None:
    if isinstance(coins, bool) or coins not in COINS:
        raise InputError(f"A bet is 1 to {MAX_COINS} coins, not {coins!r}.")


def per_coin(pay: Fraction | int) -> tuple[Fraction, ...]:
    """The five columns of a line that pays the same for each coin."""
    return tuple(Fraction(pay) * coins for coins in COINS)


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
    #: For each line, the coins paid on a bet of 1 to 5 coins, stake included.
    pays: tuple[tuple[Fraction, ...], ...] = field(compare=False)
    #: The library or user id; empty for a table that has not been saved.
    id: str = field(default="", compare=False)
    family: str = field(default="", compare=False)
    nicknames: tuple[str, ...] = field(default=(), compare=False)
    #: The pays in parts of a coin, a row for each bet. Whole numbers are quick to compare.
    parts: tuple[tuple[int, ...], ...] = field(init=False, repr=False)
    _hash: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self._check_lines()
        rows = [_to_parts(line, pays) for line, pays in zip(self.lines, self.pays, strict=True)]
        object.__setattr__(self, "parts", tuple(zip(*rows, strict=True)))
        object.__setattr__(self, "_hash", hash(self.parts))

    def __hash__(self) -> int:
        return self._hash

    def _check_lines(self) -> None:
        if not self.name.strip():
            raise InputError("A paytable needs a name.")
        if len(self.name) > MAX_NAME_LENGTH:
            raise InputError(f"A paytable's name has at most {MAX_NAME_LENGTH} characters.")
        if not 1 <= len(self.lines) <= MAX_LINES:
            raise InputError(f"A paytable has 1 to {MAX_LINES} lines, not {len(self.lines)}.")
        seen = set()
        for line in self.lines:
            if line in seen:
                raise InputError(f"The line {quoted(line.name)} is listed twice.")
            seen.add(line)

    @property
    def outcome_names(self) -> tuple[str, ...]:
        """The lines' names, then `nothing`: the order of every list of outcomes."""
        return (*(line.name for line in self.lines), NOTHING)

    def pay(self, outcome: int, coins: int) -> Fraction:
        """The coins paid for an outcome: a line's index, or `len(lines)` for nothing."""
        return self.pays[outcome][coins - 1] if outcome < len(self.lines) else Fraction(0)

    def precedence(self, coins: int) -> list[int]:
        """The lines' indices, best-paying first; between equal pays, the first listed."""
        pays = self.parts[coins - 1]
        return sorted(range(len(pays)), key=lambda line: -pays[line])

    def outcome(self, hand: Sequence[Card], coins: int) -> int:
        """The index of the line that a final hand is paid on, or `len(lines)` for nothing."""
        return self.outcome_of(classify(hand, self.deck), coins)

    def outcome_of(self, makes: Makes, coins: int) -> int:
        met = (line for line in self.precedence(coins) if self.lines[line].is_met_by(makes))
        return next(met, len(self.lines))


def _to_parts(line: Line, pays: Sequence[Fraction]) -> list[int]:
    if len(pays) != MAX_COINS:
        raise InputError(f"{quoted(line.name)} needs one pay or five, not {len(pays)}.")
    parts = []
    for coins, pay in enumerate(pays, start=1):
        whole, rest = divmod(pay.numerator * PARTS_PER_COIN, pay.denominator)
        if whole < 0:
            raise InputError(f"{quoted(line.name)} has a negative pay.")
        if whole > MAX_PAY_PER_COIN * PARTS_PER_COIN * coins:
            raise InputError(f"{quoted(line.name)} pays more than {MAX_PAY_PER_COIN:,} per coin.")
        if rest:
            raise InputError(f"{quoted(line.name)} has a pay with more than four decimals.")
        parts.append(whole)
    return parts
