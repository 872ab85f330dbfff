"""From each line's numbers to its pays at each bet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, product

from trainer.errors import InputError
from trainer.figures import counted
from trainer.rules.classify import Category
from trainer.rules.importer.aliases import has_word
from trainer.rules.importer.amounts import Notation, last_run, regrouped
from trainer.rules.importer.entries import PayEntry, Role, width_of
from trainer.rules.importer.headings import bets_over
from trainer.rules.importer.reading import IGNORED, Remarks
from trainer.rules.importer.values import holds_pays, is_jackpot, unit_of, values_of
from trainer.rules.lines import Group
from trainer.rules.paytable import COINS, LARGEST_BET, MAX_COINS, pay_text, rescaled

#: Quick Quads takes a sixth coin, which raises no usual pay.
_QUICK_QUADS_BET = 6
#: What a royal pays per coin on most machines, with five coins bet.
USUAL_JACKPOT = 800


class Columns:
    """The columns of numbers in a table. `read` gives each line its pays, or a question."""

    def __init__(self, table: Sequence[PayEntry], remarks: Remarks) -> None:
        self._table, self.remarks, self._width = table, remarks, width_of(table)
        self._is_quick = any(entry.line.kind is Group.QUICK_QUADS for entry in table)
        for entry in table:
            _fit(entry, self._width)
        self._regular = [e for e in table if len(e.amounts) == self._width and not e.question]
        #: Each column's bet, or `IGNORED`, or None if the player must say; and the game's bets.
        self.found: list[int | None] = []
        self.bets: tuple[int, ...] = COINS
        #: Whether the input told the pays at the largest bet apart from the others.
        self.has_top_bet = False

    def read(
        self, headings: Sequence[str], answers: Mapping[int, int], others: Sequence[PayEntry]
    ) -> None:
        """`others` are the entries round the table, which may give a jackpot."""
        if not (entries := self._regular):
            return
        said = bets_over(headings, self._width)
        for at, amounts in enumerate(zip(*(entry.amounts for entry in entries), strict=True)):
            is_pay = said[at] != IGNORED and (self._width == 1 or holds_pays(amounts))
            self.found.append(answers.get(at, None if is_pay else IGNORED))
        chosen = [at for at, bet in enumerate(self.found) if bet != IGNORED]
        if not chosen:
            raise InputError(f"{entries[0].row} has no number that can be a pay.")
        paid = self._by_bet(chosen, [said[at] or 0 for at in chosen], others)
        self.bets = tuple(sorted(paid)) if max(paid) > MAX_COINS else COINS
        self.has_top_bet = len(paid) > 1 and self.bets[-1] in paid
        for at, entry in enumerate(entries):
            entry.pays = rescaled({bet: column[at] for bet, column in paid.items()}, self.bets)
            self._check_proportion(entry)
        # Only pays that needed no scaling can explain a row with other numbers.
        last = entries[-1]
        written = last.pays if paid.keys() - {MAX_COINS} else last.pays[:1]
        is_as_written = last.amounts[0].value in written and len(chosen) == self._width
        for entry in self._table:
            self._irregular(entry, is_as_written, others)

    def _by_bet(
        self, chosen: list[int], said: list[int], others: Sequence[PayEntry]
    ) -> dict[int, list[Fraction]]:
        """The coins paid at each bet that has a column."""
        columns = [values_of(self._regular, at, self.remarks) for at in chosen]
        amounts = [entry.amounts[at] for entry in self._regular for at in chosen]
        is_money = sum(amount.notation is Notation.MONEY for amount in amounts) > len(amounts) / 2
        given = [self.found[at] or 0 for at in chosen]
        said = [bet or other for bet, other in zip(given, said, strict=True)]
        least = min(range(len(chosen)), key=lambda at: sorted(columns[at])[len(columns[at]) // 2])
        bet = min({amount.bet for amount in amounts} - {0}, default=said[least])
        bet = 0 if chosen[1:] and bet == 1 else bet
        unit = Fraction(given[least] * (not is_money))
        # Rows whose line is not known yet show the scale too.
        asked = [e.amounts[-1].value for e in others if e.question and e.is_paid and not chosen[1:]]
        unit = unit or unit_of(columns[least] + asked, self.remarks, bet, is_money)
        if chosen[1:] and all(given) and not is_money:
            bets, scales = given, [Fraction(1)] * len(given)
        elif chosen[1:]:
            stakes = [unit * _ratio(column, columns[least]) for column in columns]
            bets, scales = self._bets(columns, stakes, said if not is_money else given)
        else:
            bets, scales = [_QUICK_QUADS_BET if self._is_quick else MAX_COINS], [MAX_COINS / unit]
        if len(set(bets)) < len(bets):
            raise InputError("Two columns are for the same bet. Change one, or ignore it.")
        for at, bet in zip(chosen, bets, strict=True):
            self.found[at] = self.found[at] or (bet if chosen[1:] else max(int(unit), 1))
        note = f"The columns are for bets of {', '.join(map(str, bets))} coins."
        if not chosen[1:]:
            note = f"There is one column of pays, for a bet of {pay_text(unit)}."
            sixth = "Quick quads take a sixth coin, so these were read as the pays for six coins."
            self.remarks.warnings += [sixth] * self._is_quick
        self.remarks.notes.append(note)
        by_bet = zip(bets, scales, columns, strict=True)
        return {bet: [pay * scale for pay in column] for bet, scale, column in by_bet}

    def _bets(
        self, columns: Sequence[list[Fraction]], stakes: list[Fraction], said: list[int]
    ) -> tuple[list[int], list[Fraction]]:
        """Each column's bet, and what turns its numbers into coins."""
        is_headed = all(said) and len(set(said)) == len(said)
        if len(set(stakes)) == 1 and not self._is_quick:
            # Columns on one scale can differ only in a jackpot.
            for entry, *pays in zip(self._regular, *columns, strict=True):
                if len(set(pays)) > 1 and not is_jackpot(entry.line):
                    raise InputError(f"{entry.row} seems to have the pays of several games.")
            rising = [1, MAX_COINS] if len(columns) == 2 else list(COINS)
            bets = said if is_headed else rising[:: 1 if columns[0] <= columns[-1] else -1]
            if len(bets) == len(columns):
                return bets, [bet / stakes[0] for bet in bets]
        if self._is_quick and not is_headed and stakes.count(Fraction(MAX_COINS)) == 2:
            said, is_headed = list(map(int, stakes)), True
            said[-1 if stakes[-1] == MAX_COINS else 0] = _QUICK_QUADS_BET
        # A column may be per coin, and a last coin that buys a feature may raise no pay.
        pairs = list(zip(stakes, said, strict=True))
        if is_headed and all(stake in (1, bet, bet - 1) for stake, bet in pairs):
            return said, [Fraction(bet if stake == 1 else 1) for stake, bet in pairs]
        scales = (Fraction(1), Fraction(1, min(stakes) or 1))
        for most, scale in product((MAX_COINS, LARGEST_BET), scales):
            bets = [int(stake * scale) for stake in stakes if stake * scale in range(1, most + 1)]
            if len(set(bets)) == len(stakes):
                if said != bets if all(said) else max(bets) > len(bets) + 3:
                    self.remarks.warnings.append(f"The bets, {bets}, were told from the pays.")
                return bets, [scale] * len(bets)
        raise InputError(
            f"{self._regular[0].row} has {len(columns)} numbers that are not the pays for "
            "different bets. Keep only the pays, or put headings over the columns."
        )

    def _irregular(self, entry: PayEntry, is_as_written: bool, others: Sequence[PayEntry]) -> None:
        """A jackpot may have more numbers than other lines, or fewer, or its bonus in a remark."""
        values, width = [amount.value for amount in entry.amounts], self._width
        odd = {Notation.MONEY, Notation.STATISTIC} & {amount.notation for amount in entry.amounts}
        is_usable = is_as_written and not odd
        can_differ = is_usable and is_jackpot(entry.line) and width == 1 and self.bets == COINS
        is_last_only = entry.line.kind in (Category.FIVE_WILDS, Group.QUICK_QUADS)
        values += _bonus_in_remarks(entry, others) if can_differ and not values[1:] else []
        if can_differ and len(values) == MAX_COINS and values[1] == 2 * values[0]:
            entry.pays, self.has_top_bet = tuple(values), True
        elif can_differ and len(values) == 2 and min(values) >= 25:
            low, high = sorted(values)
            top = high if high >= low * MAX_COINS else high * MAX_COINS
            entry.warn(f"was read as {pay_text(low)} per coin, and {pay_text(top)} for five.")
            entry.pays, self.has_top_bet = rescaled({1: low, MAX_COINS: top}, self.bets), True
        elif is_usable and is_last_only and len(values) == 1 < width:
            entry.warn(f"was read as paying only on a bet of {self.bets[-1]} coins.")
            entry.pays = (*[Fraction(0)] * (len(self.bets) - 1), values[0])
        elif not entry.pays:
            fault = f"a pay is {'missing' if len(values) < width else 'unclear'}"
            entry.ask(f"has {counted(len(values), 'number')} where others have {width}: {fault}.")

    def _check_proportion(self, entry: PayEntry) -> None:
        """A slip in copying shows as a pay out of step with its row."""
        each = [(bet, pay / bet) for pay, bet in zip(entry.pays, self.bets, strict=True)]
        for (_, before), (bet, pay) in pairwise(each[: -1 if self._is_quick else None]):
            is_bonus = is_jackpot(entry.line) and pay > before and bet >= MAX_COINS
            if pay != before and not is_bonus and not entry.warning:
                entry.warn("does not pay in proportion to the bet. It was read as given.")


def _fit(entry: PayEntry, width: int) -> None:
    """Mend a row with too many numbers or too few, where that can be done."""
    written, entry.amounts = entry.amounts, regrouped(entry.amounts, width)
    amounts, outside = entry.amounts, [amount for amount in entry.amounts if not amount.aside]
    is_joined = len(written) > len(amounts) == 1 and written[-1].value
    if is_joined and f" {written[1].digits}" in entry.row.text:
        entry.warn(f"was read as paying {amounts[0].digits}.")
    lowest = min(amount.value for amount in amounts)
    is_bonus = is_jackpot(entry.line) and (width, len(amounts)) == (1, 2) and lowest >= 25
    if lowest < 0:
        entry.ask("has a negative pay.")
    elif len(outside) == width < len(amounts) and not is_bonus:
        entry.remarks += dict.fromkeys(amount.aside for amount in amounts if amount.aside)
        entry.amounts = outside
    elif entry.name and not entry.name.end and not is_bonus:
        # The player named the line, so numbers before its pays are a part of its name.
        entry.amounts = amounts[-width:]


def _bonus_in_remarks(entry: PayEntry, others: Sequence[PayEntry]) -> list[Fraction]:
    """The jackpot that words in its row, or under the table, give for the largest bet."""
    pay, texts = entry.amounts[0].value, list(entry.remarks)
    for other in others if pay < USUAL_JACKPOT else ():
        is_about_it = other.line == entry.line if other.name else "royal" in entry.line.name
        texts += [other.row.text] * (is_about_it and other.role is Role.REMARK)
    words = [word for text in texts if has_word("max_bet", text) for word in text.split()]
    found = (amount.value for word in words for amount in last_run(word))
    return [value for value in found if value > pay and value >= USUAL_JACKPOT][:1]


def _ratio(column: Sequence[Fraction], base: Sequence[Fraction]) -> Fraction:
    """The proportion that most lines keep between two columns; 0 if there is none."""
    ratios = Counter(pay / other for pay, other in zip(column, base, strict=True) if other)
    ratio, count = ratios.most_common(1)[0] if ratios else (Fraction(0), 0)
    return ratio * (count >= ratios.total() / 2)
