"""Numbers as they stand in a paytable: `4,000`, `800,00`, `$1.25`, `9 for 1`, `45 coins`."""

import re
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from trainer.amounts import digit_readings
from trainer.paytables.importer.aliases import pattern


class Notation(Enum):
    PLAIN = auto()
    MONEY = auto()
    #: A percentage or a "1 in 40,391", which is never a pay.
    STATISTIC = auto()
    #: "1:800", which is a chance or a pay.
    RATIO = auto()
    #: "9 to 1" or "9:1", which strictly leaves out the stake.
    ODDS = auto()
    #: The stake back, in words.
    PUSH = auto()


class Amount(NamedTuple):
    value: Fraction
    #: The digits and their marks, as written.
    digits: str
    notation: Notation = Notation.PLAIN
    #: The bet that it is said to be for, as in "9 for 1"; 0 if none.
    bet: int = 0
    start: int = 0
    end: int = 0
    text: str = ""
    #: The words in brackets that it is a part of, if it is.
    aside: str = ""

    @property
    def may_be_pay(self) -> bool:
        return self.notation is not Notation.STATISTIC


def is_blank(text: str) -> bool:
    """Whether it has only marks and linking words."""
    return bool(pattern("<between>").fullmatch(text))


def amounts_from(text: str, start: int = 0) -> list[Amount]:
    """The unbroken run of amounts that begins here."""
    found = []
    while match := pattern("<between>(?P<whole><amount>)").match(text, start):
        own, start = match.start("whole"), match.end()
        digits, unit = match["digits"] or "1", (match["unit"] or "").strip()
        notations = {
            Notation.STATISTIC: match["one_in"] or unit == "%",
            Notation.MONEY: match["money"] or unit,
            Notation.RATIO: match["ratio"] and digits != "1",
            Notation.ODDS: match["odds"] or match["ratio"],
            Notation.PUSH: match["push"],
        }
        notation = next((kind for kind, mark in notations.items() if mark), Notation.PLAIN)
        value = number(digits) * (-1 if match["minus"] or match["minus2"] else 1)
        if match["thousands"]:
            value, digits = value * 1000, f"{digits}k"
        bet = "1" if match["each"] else (match["bet"] or "0").lower().replace("one", "1")
        found.append(Amount(value, digits, notation, int(bet), own, start, text[own:start]))
    return found


def only_amounts(text: str) -> list[Amount]:
    """The amounts of a text that holds nothing else; otherwise none."""
    found = amounts_from(text)
    return found if found and is_blank(text[found[-1].end :]) else []


def last_run(text: str) -> list[Amount]:
    """The last unbroken run of amounts anywhere in a text."""
    found: list[Amount] = []
    for place in pattern("<amount_start>").finditer(text):
        if not found or place.start() >= found[-1].end:
            found = amounts_from(text, place.start()) or found
    return found


def number(digits: str) -> Fraction:
    """The value by English habit wherever that fits: `4,000` is thousands, `4.000` is not."""
    plain, _, power = digits.lower().partition("e")
    return digit_readings(plain)[0] * Fraction(10) ** int(power or 0)


def numbers_in(text: str) -> set[Fraction]:
    """Every number that could be a pay, wherever it stands."""
    rest = pattern("<no_pay>").sub(" ", text)
    found = (match["digits"] for match in pattern("<lone_number>").finditer(rest))
    return {max(digit_readings(digits) or [number(digits)]) for digits in found}


def regrouped(amounts: list[Amount], width: int) -> list[Amount]:
    """Mend a row in which commas or spaces both grouped thousands and parted the columns."""
    mended: list[Amount] = []
    for amount in amounts:
        both = f"{mended[-1].digits},{amount.digits}" if mended and amount.value >= 0 else ""
        if len(amounts) < width and re.fullmatch(r"\d+(,[1-9]\d+){2,}", amount.text):
            mended += [Amount(Fraction(part), part) for part in amount.digits.split(",")]
        elif len(amounts) > width and re.fullmatch(r"([1-9],\d{3}|[1-9]\d,000)(\.\d\d)?", both):
            value = number(both) if mended[-1].value > 0 else -number(both)
            mended[-1] = mended[-1]._replace(value=value, digits=both)
        else:
            mended.append(amount)
    return mended if len(mended) == width else amounts
