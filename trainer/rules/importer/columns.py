"""From each line's numbers to its pays at one to five coins."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer.errors import InputError, quoted
from trainer.figures import counted
from trainer.rules.classify import Category
from trainer.rules.importer.amounts import Amount, regrouped
from trainer.rules.importer.entries import PayEntry
from trainer.rules.importer.headings import Heading, has_notes_column, headings_for
from trainer.rules.importer.reading import Remarks
from trainer.rules.importer.table import Layout
from trainer.rules.lines import Group, Line
from trainer.rules.paytable import COINS, MAX_COINS, pay_text, per_coin

_JACKPOTS = (
    Category.FIVE_WILDS,
    Category.ROYAL_FLUSH,
    Category.FIVE_OF_A_KIND,
    Group.FOUR,
    Group.FIVE,
)
#: No line that can reach thousands pays as little as this.
_TOO_LITTLE = 21


class Pays(NamedTuple):
    #: For each entry, the coins paid on a bet of 1 to 5.
    by_line: list[tuple[Fraction, ...]]
    #: Whether the input told the five-coin pays apart from the others.
    has_five_coins: bool


def pays_of(layout: Layout, remarks: Remarks) -> Pays:
    width = layout.width
    for entry in layout.entries:
        _check_row(entry, width, remarks)
    if asides := [entry for entry in layout.entries if entry.asides]:
        words = ", ".join(quoted(" ".join(entry.asides), 30) for entry in asides)
        (remarks.notes if has_notes_column(layout.headings) else remarks.warnings).append(
            f"{asides[0].row} {'and others have' if asides[1:] else 'has'} words beside the pays, "
            f"which were passed over: {words}."
        )
    regular = [entry for entry in layout.entries if len(entry.amounts) == width]
    headings = headings_for(layout.headings, width)
    chosen = _pay_columns(regular, headings, width)
    for row, amounts in layout.losing:
        if len(amounts) == width and any(amounts[column].value for column in chosen):
            raise InputError(f"{row} pays for a losing hand, which no paytable here can do.")
    columns = [_values(regular, column, remarks) for column in chosen]
    said = [headings[column] if headings else Heading(True) for column in chosen]
    if len(chosen) == 1 and (bets := {entry.amounts[chosen[0]].bet for entry in regular} - {0}):
        said = [Heading(True, min(bets), min(bets) == 1)]
    is_money = any(entry.amounts[column].is_money for entry in regular for column in chosen)
    by_bet = _by_bet(regular, columns, said, is_money, remarks)

    rows = iter(range(len(regular)))
    pays = []
    for entry in layout.entries:
        if len(entry.amounts) == width:
            at = next(rows)
            pays.append(_filled({bet: column[at] for bet, column in by_bet.items()}))
        else:
            is_plain = len(chosen) == width and columns[0] in by_bet.values()
            pays.append(_irregular(entry, width, is_plain, remarks))
    if len(by_bet) > 1:
        _check_proportions(layout.entries, pays, remarks)
    is_told = len(by_bet) > 1 and MAX_COINS in by_bet
    return Pays(pays, is_told or any(row != per_coin(row[0]) for row in pays))


def unit_of(pays: Sequence[Fraction], heading: Heading, is_money: bool, out: Remarks) -> Fraction:
    """What a column's amounts must be divided by to be per coin.

    The lowest line of every usual game returns the bet, so it shows what the bet was.
    """
    paying = sorted(pay for pay in pays if pay > 0)
    if not paying or paying[0] == 1 or (heading.is_per_coin and not is_money):
        return Fraction(1)
    lowest = paying[0]

    def divides(unit: Fraction) -> bool:
        return sum(pay % unit == 0 for pay in paying) >= max(len(paying) - 2, len(paying) * 0.7)

    if heading.bet and not is_money and (lowest == heading.bet or not divides(lowest)):
        return Fraction(heading.bet)
    if lowest == MAX_COINS and (is_money or divides(lowest) or len(paying) > 6):
        return lowest
    shown = pay_text(lowest)
    is_scaled = all(pay % lowest == 0 for pay in paying[:-1]) and len(paying) > 6
    if is_money or (is_scaled and (lowest > 1 or paying[-1] / lowest <= 1000)):
        out.warnings.append(
            f"The lowest pay is {shown}, which was taken to be the whole bet: every amount was "
            "divided by it. Check the pays."
        )
        return lowest
    if lowest > MAX_COINS and divides(Fraction(MAX_COINS)):
        out.warnings.append(
            f"The lowest pay is {shown}, and the amounts were taken to be for five coins. "
            'If they are not, put "per coin" above them.'
        )
        return Fraction(MAX_COINS)
    return Fraction(1)


def _check_row(entry: PayEntry, width: int, remarks: Remarks) -> None:
    written, entry.amounts = entry.amounts, regrouped(entry.amounts, width)
    if (
        len(written) > len(entry.amounts) == 1
        and written[-1].value
        and entry.row.text[written[0].end] not in ",\t"
    ):
        remarks.warnings.append(f"{entry.row} was read as paying {entry.amounts[0].digits}.")
    if not entry.amounts:
        raise InputError(f"{entry.row} has no pay for {entry.wording.line.name}.")
    if entry.wording.caveat:
        remarks.warnings.append(
            f'{entry.row} was read as "{entry.wording.line.name}": {entry.wording.caveat}.'
        )


def _pay_columns(entries: Sequence[PayEntry], headings: Sequence[Heading], width: int) -> list[int]:
    """Leave out the probabilities, counts and returns that analyses print beside the pays."""
    chosen = []
    for column in range(width):
        amounts = [entry.amounts[column] for entry in entries]
        values = [amount.value for amount in amounts]
        is_fine = sum(0 < value < 1 and (value * 100).denominator > 1 for value in values)
        is_count = width > 1 and min(values) > 1000 * MAX_COINS
        is_one = width > 1 and len(values) > 3 and set(values) == {1}  # As in "9/1".
        if (
            (not headings or headings[column].is_pay)
            and sum(amount.is_statistic for amount in amounts) < len(amounts) / 2
            and not (is_fine > len(values) / 2 or is_count or is_one)
        ):
            chosen.append(column)
    if not chosen:
        raise InputError(f"{entries[0].row} has no number that can be a pay.")
    return chosen


def _values(entries: Sequence[PayEntry], column: int, remarks: Remarks) -> list[Fraction]:
    amounts = [entry.amounts[column] for entry in entries]
    all_decimal = sum(amount.is_two_way for amount in amounts) > len(amounts) * 0.7
    commas = any(re.search(r",\d\d?$", amount.digits) for amount in amounts)
    values = []
    for entry, amount in zip(entries, amounts, strict=True):
        if amount.value < 0:
            raise InputError(f"{entry.row} has a negative pay.")
        if amount.is_statistic:
            raise InputError(f"{entry.row} has a percentage or a chance where its pay should be.")
        if amount.is_money and sum(other.is_money for other in amounts) < len(amounts) / 2:
            raise InputError(
                f"{entry.row} is in money, but the other pays are not. Give it in coins."
            )
        value = amount.value
        if amount.is_two_way:
            small = Fraction(amount.digits.replace(",", "."))
            is_large = not all_decimal and _is_thousands(amount, entry.wording.line, commas)
            value = small * 1000 if is_large else small
            is_usual = is_large and _can_be_large(entry.wording.line) and small < _TOO_LITTLE
            if not (all_decimal or is_usual or (small > 100 and "." in amount.digits)):
                remarks.warnings.append(
                    f"{entry.row} has {amount.digits}: read as {pay_text(value)}."
                )
        values.append(value)
    if any(amount.is_odds for amount in amounts):
        if min(values) == 0:
            remarks.warnings.append('The pays are odds ("to 1"), so the stake was added to each.')
            return [value + 1 for value in values]
        remarks.warnings.append(
            'The pays are written "to 1" but were read as "for 1", stake included, as machines pay.'
        )
    return values


def _can_be_large(line: Line) -> bool:
    return line.kind in (*_JACKPOTS, Category.WILD_ROYAL_FLUSH, Category.STRAIGHT_FLUSH)


def _is_thousands(amount: Amount, line: Line, has_decimal_commas: bool) -> bool:
    is_small = int(amount.digits[:-4]) < _TOO_LITTLE
    if "," in amount.digits:
        return not has_decimal_commas and (_can_be_large(line) or amount.digits.endswith("00"))
    is_round = amount.digits.endswith("0") or line.kind is Category.ROYAL_FLUSH
    return is_small and is_round and _can_be_large(line)


def _by_bet(
    entries: Sequence[PayEntry],
    columns: Sequence[list[Fraction]],
    headings: Sequence[Heading],
    is_money: bool,
    remarks: Remarks,
) -> dict[int, list[Fraction]]:
    """The pays per coin at each bet that has a column."""
    least = min(range(len(columns)), key=lambda at: sorted(columns[at])[len(entries) // 2])
    heading = headings[least]
    if len(columns) == MAX_COINS and not heading.bet:
        heading = Heading(True, 1)
    unit = unit_of(columns[least], heading, is_money, remarks)
    if len(columns) == 1:
        how = "per coin" if unit == 1 else f"for a bet of {pay_text(unit)}"
        remarks.notes.append(
            f"There is one column of pays, {how}. Every bet is paid in proportion."
        )
        return {MAX_COINS: [pay / unit for pay in columns[0]]}

    ratios = [_ratio(column, columns[least]) for column in columns]
    said = [heading.bet for heading in headings]
    bets = _bets(entries, columns, ratios, said, unit)
    if all(said) and said != bets:
        remarks.warnings.append(
            f"The headings give bets of {_listed(said)}, but the pays are those of {_listed(bets)}."
        )
    remarks.notes.append(f"The columns are for bets of {_listed(bets)} coins.")
    return {
        bet: [pay / (unit * ratio) for pay in column]
        for bet, ratio, column in zip(bets, ratios, columns, strict=True)
    }


def _ratio(column: Sequence[Fraction], base: Sequence[Fraction]) -> Fraction:
    """The proportion that most lines keep between two columns; 0 if there is none."""
    ratios = Counter(pay / other for pay, other in zip(column, base, strict=True) if other)
    ratio, count = ratios.most_common(1)[0] if ratios else (Fraction(0), 0)
    return ratio if count >= len(base) / 2 else Fraction(0)


def _bets(
    entries: Sequence[PayEntry],
    columns: Sequence[list[Fraction]],
    ratios: Sequence[Fraction],
    said: list[int],
    unit: Fraction,
) -> list[int]:
    if set(ratios) == {1}:
        # Columns that are all per coin can differ only in a jackpot.
        for entry, *pays in zip(entries, *columns, strict=True):
            if len(set(pays)) > 1 and entry.wording.line.kind not in _JACKPOTS:
                raise InputError(
                    f"{entry.row} seems to have the pays of several games side by side. Keep one."
                )
        rising = [1, MAX_COINS] if len(columns) == 2 else list(COINS)
        if len(set(said)) == len(said) and set(said) <= set(COINS):
            return said
        if len(columns) == len(rising):
            return rising if sum(columns[0]) <= sum(columns[-1]) else rising[::-1]
    for first in (unit, 1):
        bets = [ratio * first for ratio in ratios]
        if len(set(bets)) == len(bets) and all(bet in COINS for bet in bets):
            return [int(bet) for bet in bets]
    raise InputError(
        f"{entries[0].row} has {len(columns)} numbers that are not the pays for bets of 1 to "
        f"{MAX_COINS} coins. Keep only the pays, or put headings over the columns."
    )


def _filled(per_coin_by_bet: dict[int, Fraction]) -> tuple[Fraction, ...]:
    """A bet with no column pays per coin as the next smaller one that has."""
    given = sorted(per_coin_by_bet)
    nearest = [max((bet for bet in given if bet <= coins), default=given[0]) for coins in COINS]
    return tuple(per_coin_by_bet[bet] * coins for coins, bet in zip(COINS, nearest, strict=True))


def _irregular(
    entry: PayEntry, width: int, is_plain: bool, remarks: Remarks
) -> tuple[Fraction, ...]:
    """A jackpot line may have more numbers than the rest, or fewer."""
    values, kind = [amount.value for amount in entry.amounts], entry.wording.line.kind
    if min(values) < 0:
        raise InputError(f"{entry.row} has a negative pay.")
    if is_plain and kind in _JACKPOTS and not any(a.is_statistic for a in entry.amounts):
        if width == 1 and len(values) == MAX_COINS and values[1] == 2 * values[0]:
            return tuple(values)
        if width == 1 and len(values) == 2 and min(values) >= 25:
            low, high = sorted(values)
            top = high if high >= low * MAX_COINS else high * MAX_COINS
            remarks.warnings.append(
                f"{entry.row} was read as {pay_text(low)} per coin, and {pay_text(top)} for five."
            )
            return (*per_coin(low)[:-1], top)
        if width == MAX_COINS and len(values) == 1 and kind is Category.FIVE_WILDS:
            remarks.warnings.append(f"{entry.row} was read as paying only on a bet of five coins.")
            return (*per_coin(0)[:-1], values[0])
    raise InputError(
        f"{entry.row} has {counted(len(values), 'number')} where the other lines have {width}: "
        f"a pay is {'missing' if len(values) < width else 'unclear'}."
    )


def _check_proportions(
    entries: Sequence[PayEntry], pays: Sequence[tuple[Fraction, ...]], remarks: Remarks
) -> None:
    """A slip in copying shows as a pay out of step with its row."""
    for entry, row in zip(entries, pays, strict=True):
        even = per_coin(row[0])
        has_bonus = entry.wording.line.kind in _JACKPOTS and row[-1] > even[-1]
        if row[:-1] != even[:-1] or (row[-1] != even[-1] and not has_bonus):
            remarks.warnings.append(
                f"{entry.row} does not pay in proportion to the bet. It was read as given."
            )


def _listed(bets: Sequence[int]) -> str:
    return ", ".join(map(str, bets))
