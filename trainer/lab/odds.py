"""Chances in their four usual forms, and the sums that players do with them."""

import math
import re
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction

from trainer.errors import InputError, quoted
from trainer.lab.expression import MAX_LENGTH, read_number
from trainer.lab.notation import decimal_text, fraction_text, percent_text

LESSON = (
    "A chance counts the ways to win against all the ways there are. Odds count the ways to lose "
    "against the ways to win, so 1 in 4 is 3 to 1. A price is odds too: a call pays in the long "
    "run when the pot offers longer odds than the odds against your hand."
)
MAX_RUN, MAX_TRIES = 100_000, 1_000_000_000
MAX_CARDS = 1000

_ODDS = re.compile(r"(.+?)(?:-to-|to|:)(.+?)(against|on|in favou?r)?", re.IGNORECASE)
_SHARE = re.compile(r"(.+?)(?:out of|-in-|in|of)(.+)", re.IGNORECASE)


def read_chance(text: str) -> Fraction:
    """A chance from `9/47`, `0.19`, `19%`, `4.2 to 1`, `38:9`, `2 to 1 on` or `1 in 5.2`."""
    text = text.strip()
    if len(text) > MAX_LENGTH:
        raise InputError(f"The chance is too long: the limit is {MAX_LENGTH} characters.")
    if text.lower() in ("even", "evens", "even money"):
        return Fraction(1, 2)
    if odds := _ODDS.fullmatch(text):
        lose, win = read_number(odds[1], "Odds"), read_number(odds[2], "Odds")
        if lose < 0 or win < 0 or not lose + win:
            raise InputError(f"{quoted(text)} are not odds: write them like 3 to 1.")
        against = (odds[3] or "against").lower() == "against"
        return (win if against else lose) / (lose + win)
    if share := _SHARE.fullmatch(text):
        ways, total = read_number(share[1], "Chance"), read_number(share[2], "Chance")
        if total <= 0:
            raise InputError(f"{quoted(text)} is not a chance: write it like 1 in 4.")
        chance = ways / total
    elif re.fullmatch(r"[\d.]+ *[-–] *[\d.]+", text):
        raise InputError(f'{quoted(text)} could be odds or a subtraction. Write odds with "to".')
    else:
        chance = read_number(text, "Chance")
    if not 0 <= chance <= 1:
        raise InputError(f"A chance runs from 0 to 1, or 0% to 100%, and {quoted(text)} does not.")
    return chance


@dataclass(frozen=True, slots=True)
class ChanceForms:
    """One chance, written four ways."""

    fraction: str
    percentage: str
    odds_against: str
    one_in: str

    @staticmethod
    def of(chance: Fraction) -> "ChanceForms":
        if not chance:
            return ChanceForms("0", "0%", "no chance", "never")
        near = chance.limit_denominator(1000 * math.ceil(1 / chance))
        return ChanceForms(
            fraction_text(chance) if chance.denominator < 10**12 else f"≈ {fraction_text(near)}",
            percent_text(chance),
            f"{decimal_text(1 / chance - 1, 2)} to 1",
            f"1 in {decimal_text(1 / chance, 2)}",
        )


def chance_of_outs(outs: Fraction, unseen: Fraction, to_come: Fraction = Fraction(1)) -> Fraction:
    """The chance that at least one of the cards to come is an out."""
    cards = _whole(unseen, "Unseen cards", 1, MAX_CARDS)
    blanks = cards - _whole(outs, "Outs", 0, cards)
    drawn = _whole(to_come, "Cards to come", 1, cards)
    return 1 - Fraction(math.comb(blanks, drawn), math.comb(cards, drawn))


def equity_needed(call: Fraction, pot: Fraction) -> Fraction:
    """The chance of winning at which a call breaks even. The pot includes the bet to be called."""
    if call <= 0:
        raise InputError("The amount to call must be more than 0.")
    if pot < 0:
        raise InputError("The pot cannot be negative.")
    return call / (pot + call)


def chance_of_run(chance: Fraction, times: Fraction) -> Fraction:
    """The chance of an independent event every time."""
    count = _whole(times, "Times in a row", 1, MAX_RUN)
    return _power(chance, count, "That run is too unlikely to write down")


def chance_at_least_once(chance: Fraction, tries: Fraction) -> Fraction:
    """The chance that an independent event happens at all."""
    count = _whole(tries, "Tries", 1, MAX_TRIES)
    return 1 - _power(1 - chance, count, "It is as good as certain. The chance of missing")


def _power(chance: Fraction, count: int, too_small: str) -> Fraction:
    """Exact when short. Otherwise both it and what it leaves of 1 are good to 30 digits."""
    if chance.denominator.bit_length() * count < 4000:
        return chance**count
    digits = Context(prec=40 + chance.denominator.bit_length() // 3, Emin=-260)
    power = digits.power(digits.divide(chance.numerator, chance.denominator), count)
    if chance and power.adjusted() < -260:
        raise InputError(f"{too_small}: less than 1 in 10^260.")
    return Fraction(power)


def hands_to_target(target: Fraction, points_per_hand: Fraction) -> int:
    """The first whole number of hands that earns the target."""
    if target < 0:
        raise InputError("The points target cannot be negative.")
    if points_per_hand <= 0:
        raise InputError("Points a hand must be more than 0, or the target is never reached.")
    return math.ceil(target / points_per_hand)


def _whole(value: Fraction, what: str, least: int, most: int) -> int:
    if value.denominator != 1 or not least <= value <= most:
        raise InputError(f"{what} must be a whole number from {least} to {most:,}.")
    return value.numerator
