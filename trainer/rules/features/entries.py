"""The entries of a feature's table. Every error names the entry."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from trainer.errors import InputError, quoted

MAX_MULTIPLIER = 1000
_FRACTION = re.compile(r"(\d{1,40}(?:\.\d{1,20})?) ?(?:/ ?([1-9]\d{0,39})|(%))?")


def table(entry: str, value: object, *keys: str, optional: Sequence[str] = ()) -> Mapping[Any, Any]:
    """A table with something in it. If `keys` are given, it has those, and may have `optional`."""
    known = (*keys, *optional)
    if not isinstance(value, Mapping) or not (value or keys):
        raise InputError(f"{entry} is a table with at least one entry, not {_shown(value)}.")
    if unknown := [key for key in value if keys and key not in known]:
        raise InputError(f"{entry} has no entry {_shown(unknown[0])}. It has {', '.join(known)}.")
    if missing := [key for key in keys if key not in value]:
        raise InputError(f"{entry}.{missing[0]} is missing.")
    return value


def listed(entry: str, value: object) -> list[object]:
    if not isinstance(value, list | tuple):
        raise InputError(f"{entry} is a list in square brackets, not {_shown(value)}.")
    return list(value)


def whole(entry: str, value: object, lowest: int, highest: int) -> int:
    """Digits in quotes count too, as a table's keys are text."""
    match = re.fullmatch(r"(\d{1,9})(\.0*)?", str(value))
    if not (match and lowest <= int(match[1]) <= highest):
        raise InputError(
            f"{entry} is a whole number from {lowest} to {highest:,}, not {_shown(value)}."
        )
    return int(match[1])


def amount(entry: str, value: object) -> Fraction:
    """A number that is not negative: 0.077, "1/15" or "7.7%"."""
    small = isinstance(value, Decimal | float) and abs(Decimal(str(value)).adjusted()) < 20
    match = _FRACTION.fullmatch(format(Decimal(str(value)), "f") if small else str(value).strip())
    if not match:
        raise InputError(f'{entry} is a number such as 0.07 or "1/15", not {_shown(value)}.')
    return Fraction(match[1]) / (100 if match[3] else int(match[2] or 1))


def chance(entry: str, value: object) -> Fraction:
    if (found := amount(entry, value)) > 1:
        raise InputError(f"{entry} is a chance from 0 to 1, not {_shown(value)}.")
    return found


def _shown(value: object) -> str:
    return quoted(str(value))
