"""Amounts as people type them: `$1,234.50`, `1.234,50`, `1 200`, `25c`. The one reader of money."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from trainer.errors import InputError, quoted

_MAX_LENGTH = 60
_SIGN = r"[a-z]{0,2}[$€£¥₹₩₽₺₱]|usd|cad|aud|eur|gbp|chf|dollars?|euros?|kr\.?"
_AMOUNT = re.compile(
    rf"(?P<minus>[-−])? ?(?P<before>{_SIGN})? ?(?P<digits>[\d.,' ]*\d)(?:[.,]-?)?"
    rf"(?:e(?P<power>\d\d?)|(?P<thousands> ?k))? ?(?:(?P<cents>[c¢]|cents?)|(?P<after>{_SIGN}))?"
)


class TypedAmount(NamedTuple):
    value: Fraction
    #: Whether it had a currency's sign, or was in cents.
    is_money: bool


def digit_readings(digits: str) -> list[Fraction]:
    """Each value that some digits and their marks can have, by English habit first.

    Only one mark with three digits after it has two: `4,000` and `4.000`.
    """
    found = []
    for grouping, point in ((",", "."), (".", ",")):
        whole = rf"\d*|[1-9]\d{{0,2}}(?P<mark>[{grouping} '])\d{{3}}(?:(?P=mark)\d{{3}})*"
        if match := re.fullmatch(rf"({whole})(?:[{point}](?P<part>\d+))?", digits):
            found.append(
                Fraction(f"0{''.join(filter(str.isdecimal, match[1]))}.{match['part'] or 0}")
            )
    return list(dict.fromkeys(found)) if digits else []


def read_amount(text: str, name: str = "", symbol: str = "") -> TypedAmount:
    """Raises InputError, which begins with `name` if there is one.

    `symbol` is the player's own currency, which counts as a sign whatever it is.
    """
    about = f"{name}: " if name else ""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())
    if not plain:
        raise InputError(f"{about}Type an amount.")
    if own := symbol.strip().casefold():
        plain = re.sub(rf"^{re.escape(own)}|{re.escape(own)}$", "$", plain)
    match = _AMOUNT.fullmatch(plain) if len(plain) <= _MAX_LENGTH else None
    if not (match and (values := digit_readings(match["digits"].strip()))):
        raise InputError(f"{about}{quoted(text.strip())} is not an amount, such as 1,234.50.")
    # Nobody writes money to three decimals with a comma, but `2.400` is typed both ways.
    if values[1:] and "." in match["digits"]:
        small, large = values
        raise InputError(
            f"{about}{quoted(text.strip())} could be {large} or {float(small):g}. Type which."
        )
    value = values[0] * 10 ** int(match["power"] or 0) * (1000 if match["thousands"] else 1)
    value /= 100 if match["cents"] else 1
    is_money = any(match[part] for part in ("before", "after", "cents"))
    return TypedAmount(-value if match["minus"] else value, is_money)
