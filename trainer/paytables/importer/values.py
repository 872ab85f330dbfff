"""What the numbers in one column are worth: thousands or decimals, odds, coins or money."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from statistics import median_low

from trainer.amounts import digit_readings
from trainer.paytables.importer.amounts import Amount, Notation
from trainer.paytables.importer.entries import PayEntry
from trainer.paytables.importer.reading import Remarks
from trainer.rules.lines import Line
from trainer.rules.paytable import MAX_COINS, pay_text

#: Machines pay round numbers above this.
_ROUND_ABOVE = 21


def is_jackpot(line: Line) -> bool:
    """Whether machines pay a bonus on this line for the largest bet."""
    return bool(re.match("five|four (?!of)|(?!wild).*royal", line.name))


def holds_pays(amounts: Sequence[Amount]) -> bool:
    """Whether one of several columns is not the counts, chances or returns of an analysis."""
    values = [amount.value for amount in amounts]
    fractions = sum(0 < value < 1 and (value * 100).denominator > 1 for value in values)
    ratios = sum(amount.notation is Notation.RATIO for amount in amounts) * (min(values) > 1)
    chances = ratios + sum(not amount.may_be_pay for amount in amounts)
    # Row numbers, the 1 of "9/1", or combinations.
    is_count = {b - a for a, b in pairwise(values)} in ({1}, {-1}) or set(values) == {1}
    is_count = min(values) > 5000 or (is_count and len(values) > 3)
    return max(fractions, chances) < len(values) / 2 and not is_count


def values_of(entries: Sequence[PayEntry], column: int, remarks: Remarks) -> list[Fraction]:
    amounts = [entry.amounts[column] for entry in entries]
    notations = [amount.notation for amount in amounts]
    every = (amount.digits for entry in entries for amount in entry.amounts)
    all_decimal = all(re.fullmatch(r"\d+[.,]\d{3}", digits) for digits in every)
    has_decimal_commas = any(re.search(r",\d\d?$", amount.digits) for amount in amounts)
    middle = median_low(max(digit_readings(amount.digits), default=0) for amount in amounts)
    values, in_money = [], notations.count(Notation.MONEY)
    for entry, amount in zip(entries, amounts, strict=True):
        value, digits, is_doubtful = amount.value, amount.digits, amount.digits.endswith("k")
        if len(readings := digit_readings(digits)) > 1:
            small, large = sorted(readings)  # 4.000 and 4,000 may be thousands, or decimals.
            is_high = bool(re.match("five|four (?!of)|.*royal|straight f", entry.line.name))
            is_round = small < 100 and (digits[-1] == "0" or "royal" in entry.line.name)
            is_grouped = not has_decimal_commas if "," in digits else is_round
            is_large = large <= middle * 10 or (is_high and is_grouped)
            value = large if is_large and not all_decimal else small
            is_sure = "," in digits or small < middle or small > 100
            is_doubtful = not (all_decimal or (is_sure and (is_large or is_high)))
        if is_doubtful:
            entry.warn(f"has {digits}, read as {pay_text(value)} for {entry.line.name}.")
        if not amount.may_be_pay:
            entry.ask("has a percentage or a chance where its pay should be.")
        elif amount.notation is Notation.MONEY and in_money < len(amounts) / 2:
            entry.ask("is in money, but the other pays are not. Give it in coins.")
        values.append(value)
    if not any(amount.notation is Notation.ODDS and amount.value != 1 for amount in amounts):
        return values
    # True odds leave out the stake, and so fall one short of round numbers: 799 to 1.
    short = sum((value % 5 == 4) - (value % 5 == 0) for value in values if value > _ROUND_ABOVE)
    adds = notations.count(Notation.ODDS) > 1 and (min(values) == 0 or short > 0)
    how = "so the stake was added to each" if adds else 'but were read as "for 1", as machines pay'
    remarks.warnings.append(f'Pays are written "to 1", {how}.')
    return [v + (adds and n is not Notation.PUSH) for v, n in zip(values, notations, strict=True)]


def unit_of(
    pays: Sequence[Fraction], out: Remarks, bet: int = 0, is_money: bool = False
) -> Fraction:
    """What a column's amounts must be divided by to be per coin. `bet` is its heading's.

    The lowest line of every usual game returns the bet, so it shows what the bet was.
    """
    paying = sorted(pay for pay in pays if pay > 0)
    lowest = paying[0] if paying else Fraction(1)

    def divides(unit: Fraction) -> bool:
        return sum(pay % unit == 0 for pay in paying) >= max(len(paying) - 2, len(paying) * 0.7)

    if lowest != 1 and bet and not is_money and (bet in (1, lowest) or not divides(lowest)):
        return Fraction(bet)
    if lowest == 1 or (lowest == MAX_COINS and (is_money or divides(lowest) or len(paying) > 6)):
        return lowest
    is_scaled = all(pay % lowest == 0 for pay in paying[:-1]) and len(paying) > 6
    if is_money or (is_scaled and (lowest > 1 or paying[-1] / lowest <= 1000)):
        unit = lowest
    else:
        unit = Fraction(MAX_COINS if lowest > MAX_COINS and divides(Fraction(MAX_COINS)) else 1)
    if unit != 1:
        out.warnings.append(
            f"The lowest pay is {pay_text(lowest)}, and the bet was taken to be {pay_text(unit)}: "
            'every amount was divided by that. If that is wrong, put "per coin" above them.'
        )
    return unit
