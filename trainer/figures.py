"""How figures are written for players. Money is in micros: millionths of a dollar."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

Number: TypeAlias = Fraction | float

MICROS_PER_CENT = 10_000
MICROS_PER_UNIT = 1_000_000
MINUS = "−"


def money(micros: Number, symbol: str = "$", *, signed: bool = False) -> str:
    """`$1,250.00`; with `signed`, `+$1.25`."""
    cents = round(Fraction(micros) / MICROS_PER_CENT)
    sign = MINUS if cents < 0 else "+" if signed and cents else ""
    return f"{sign}{symbol}{abs(cents) // 100:,}.{abs(cents) % 100:02d}"


def cost(micros: Number, symbol: str = "$") -> str:
    """A small amount that is never rounded away: `20¢`, `0.4¢`, `$1.25`, `€0.004`."""
    cents = float(micros) / MICROS_PER_CENT
    if cents >= 99.5 or cents <= 0:
        return money(micros, symbol)
    if symbol == "$":
        return f"{_significant(cents, 0)}¢"
    return symbol + _significant(cents / 100, 2)


def bets(value: Number, places: int = 3) -> str:
    """A cost in bets, with more places when it would otherwise read as zero."""
    return _significant(float(value), places) if value > 0 else f"{float(value):,.{places}f}"


def percent(share: Number, places: int = 2, *, signed: bool = False) -> str:
    """`99.54%`. A chance or a cost too small for the places is `<0.01%`, never zero."""
    if not signed and 0 < share * 100 <= 0.5 * 10**-places:
        return f"<{10**-places:.{places}f}%"
    text = f"{float(share) * 100:{'+' if signed else ''},.{places}f}%"
    return text.replace("-", MINUS)


def accuracy(share: Number | None) -> str:
    """The share of hands played right. Only perfect play reads 100%."""
    if share is None:
        return "–"
    return "100%" if share == 1 else percent(min(share, 0.999), 1)


def one_in(chance: Number) -> str:
    """`1 in 40,391`, `1 in 4.7`, or `never`."""
    if not chance:
        return "never"
    odds = float(1 / chance)
    return (
        "always" if chance == 1 else f"1 in {odds:,.{2 if odds < 2 else 1 if odds < 100 else 0}f}"
    )


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 hand`, `1,200 hands`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def either(counts: Sequence[int], noun: str) -> str:
    """`1 to 5 coins`, `3, 5 or 10 hands`, `1 hand`."""
    *first, last = counts
    if len(first) > 1 and last - first[0] == len(first):
        return f"{first[0]} to {counted(last, noun)}"
    return (f"{', '.join(map(str, first))} or " if first else "") + counted(last, noun)


def _significant(value: float, places: int) -> str:
    while value < 0.95 * 10**-places and places < 8:
        places += 1
    return f"{value:,.{places}f}"
