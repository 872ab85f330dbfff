"""From each line's numbers to its pays at each bet."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, product
from operator import contains

from trainer.errors import InputError
from trainer.figures import counted
from trainer.paytables.importer.aliases import has_word, pattern
from trainer.paytables.importer.amounts import Amount, Notation, last_run, regrouped
from trainer.paytables.importer.captions import bets_over
from trainer.paytables.importer.entries import PayEntry, width_of
from trainer.paytables.importer.reading import IGNORED, MULTIPLIERS, Answers, Remarks, Role
from trainer.paytables.importer.values import holds_pays, is_jackpot, unit_of, values_of
from trainer.rules.classify import Category
from trainer.rules.lines import Group, Royal
from trainer.rules.paytable import COINS, LARGEST_BET, MAX_COINS, pay_text, per_coin, rescaled

#: It buys a feature, such as Quick Quads, and raises no usual pay.
_SIXTH_COIN = 6
#: What a royal pays per coin on most machines, with five coins bet.
USUAL_JACKPOT = 800
_AWARDS = set(range(1, 21))
_LAST_ONLY = (Category.FIVE_WILDS, Group.QUICK_QUADS, *Royal)


class Columns:
    """The columns of numbers in a table. `read` gives each line its pays, or a question."""

    def __init__(self, remarks: Remarks) -> None:
        self.remarks, self.headings = remarks, list[str]()
        #: Each column's bet, or `IGNORED`, or None if the player must say; and the game's bets.
        self.found: list[int | None] = []
        self.bets: tuple[int, ...] = COINS
        #: Whether the input told the pays at the largest bet apart from the others.
        self.has_top_bet = False
        #: Ultimate X's, as in a paytable file.
        self.multipliers: dict[str, dict[str, Fraction]] = {}

    def read(self, table: list[PayEntry], entries: list[PayEntry], answers: Answers) -> None:
        """The entries round the table give its headings, and may give a jackpot."""
        for entry in table:
            _fit(entry, table, entries)
        self._rows = rows = [entry for entry in table if not entry.question]
        if not rows:
            return
        self._is_quick = any(entry.line.kind is Group.QUICK_QUADS for entry in rows)
        above = entries[: entries.index(table[0])]
        self.headings = [entry.row.text for entry in above if entry.role is Role.HEADING]
        said = bets_over(self.headings, width_of(rows))
        words = " ".join(e.row.text for e in entries)
        plays = pattern("<hands_played>").findall(words)
        plays = plays or ["10"] * bool(pattern("<multiplier_sign>").search(words))
        for at, amounts in enumerate(zip(*(entry.amounts for entry in rows), strict=True)):
            is_pay = said[at] != IGNORED and (not said[1:] or holds_pays(amounts))
            self.found.append(answers.bets.get(at, None if is_pay else IGNORED))
            awards = {entry.line.name: entry.amounts[at].value for entry in rows}
            if at and plays and at not in answers.bets and {*awards.values()} <= _AWARDS:
                self.multipliers[plays[0]], self.found[at] = awards, MULTIPLIERS
                read = f"Ultimate X's multipliers for {plays.pop(0)} hands"
                self.remarks.warnings.append(f"Column {at + 1} of numbers was read as {read}.")
        chosen = [at for at, bet in enumerate(self.found) if bet not in (IGNORED, MULTIPLIERS)]
        if not chosen:
            raise InputError(f"{rows[0].row} has no number that can be a pay.")
        paid = self._by_bet(chosen, [said[at] or 0 for at in chosen], entries)
        if max(paid) > MAX_COINS:
            self.bets = tuple(sorted({*paid, *COINS} if len(paid) + self._is_quick == 1 else paid))
        self.has_top_bet = (len(paid) > 1 and self.bets[-1] in paid) or any(e.pays for e in rows)
        for at, entry in enumerate(rows):
            own = dict(zip(COINS, entry.pays, strict=False))
            entry.pays = rescaled(own or {bet: pays[at] for bet, pays in paid.items()}, self.bets)
            self._check_proportion(entry)
        for entry in filter(self.is_short_royal, rows if answers.has_royal_bonus else ()):
            entry.pays = (*entry.pays[:-1], Fraction(USUAL_JACKPOT * MAX_COINS))
            self.has_top_bet = True

    def is_short_royal(self, entry: PayEntry) -> bool:
        """Whether it is a royal of 250 per coin, and nothing told its five-coin pay apart."""
        is_royal = entry.line.kind is Category.ROYAL_FLUSH
        return is_royal and not self.has_top_bet and entry.pays == per_coin(Fraction(250))

    def _by_bet(
        self, chosen: list[int], said: list[int], others: Sequence[PayEntry]
    ) -> dict[int, list[Fraction]]:
        """The coins paid at each bet that has a column."""
        columns = [values_of(self._rows, at, self.remarks) for at in chosen]
        amounts = [entry.amounts[at] for entry in self._rows for at in chosen]
        is_money = sum(amount.notation is Notation.MONEY for amount in amounts) > len(amounts) / 2
        given = [self.found[at] or 0 for at in chosen]
        said = [bet or other for bet, other in zip(given, said, strict=True)]
        least = min(range(len(chosen)), key=lambda at: sorted(columns[at])[len(columns[at]) // 2])
        bet = min({amount.bet for amount in amounts} - {0}, default=said[least])
        bet = 0 if chosen[1:] and bet == 1 else bet
        unit = Fraction(given[least] * (not is_money))
        # Rows whose line is not known yet show the scale too.
        asked = [e.amounts for e in others if e.question and len(e.amounts) == len(self.found)]
        lowest = columns[least] + [row[chosen[least]].value for row in asked]
        unit = unit or unit_of(lowest, self.remarks, bet, is_money)
        stakes = [unit * _ratio(column, columns[least]) for column in columns]
        note = f"There is one column of pays, for a bet of {pay_text(unit)}."
        if chosen[1:]:
            if len({*given} - {0}) < len(given) - given.count(0):
                raise InputError("Two columns are for the same bet. Change one, or ignore it.")
            stakes = list(map(Fraction, given)) if all(given) and not is_money else stakes
            bets = self._bets(columns, stakes, given if is_money else said)
            note = f"The columns are for bets of {', '.join(map(str, bets))} coins."
        elif self._is_quick:
            bets, stakes = [_SIXTH_COIN], [unit]
            self.remarks.warnings.append("Quick quads take a sixth coin: these pays are for six.")
        else:
            bets, stakes = [bet if MAX_COINS < bet == unit <= LARGEST_BET else MAX_COINS], [unit]
        self.remarks.notes.append(note)
        paid = {}
        for at, bet, stake, column in zip(chosen, bets, stakes, columns, strict=True):
            self.found[at] = self.found[at] or (bet if chosen[1:] else max(int(unit), 1))
            is_fee = bet == _SIXTH_COIN != stake and (self._is_quick or stake == MAX_COINS)
            paid[bet] = [pay * (bet - is_fee) / stake for pay in column]
        return paid

    def _bets(
        self, pays: list[list[Fraction]], stakes: list[Fraction], said: list[int]
    ) -> list[int]:
        """Each column's bet: its heading's if that fits its pays, or else what they show."""
        is_headed = all(said) and len(set(said)) == len(said)
        if len(set(stakes)) == 1 and not self._is_quick:
            # Columns on one scale can differ only in a jackpot.
            for entry, *row in zip(self._rows, *pays, strict=True):
                if len(set(row)) > 1 and not is_jackpot(entry.line):
                    raise InputError(f"{entry.row} seems to have the pays of several games.")
            rising = [1, MAX_COINS] if len(pays) == 2 else list(COINS)
            if is_headed or len(rising) == len(pays):
                guess = "The columns differ only in a jackpot, and were taken for different bets."
                self.remarks.warnings += [guess] * (not is_headed)
                return said if is_headed else rising[:: 1 if pays[0] <= pays[-1] else -1]
        if self._is_quick and not is_headed and stakes.count(Fraction(MAX_COINS)) == 2:
            said, is_headed = list(map(int, stakes)), True
            said[-1 if stakes[-1] == MAX_COINS else 0] = _SIXTH_COIN
        usual = [(1, bet, bet - (bet == _SIXTH_COIN)) for bet in said]
        if is_headed and all(map(contains, usual, stakes)):
            return said
        for most, coin in product((MAX_COINS, LARGEST_BET), (1, min(stakes) or 1)):
            bets = [int(stake / coin) for stake in stakes if stake / coin in range(1, most + 1)]
            if len(set(bets)) == len(stakes):
                if said != bets if all(said) else max(bets) > len(bets) + 3:
                    self.remarks.warnings.append(f"The bets, {bets}, were told from the pays.")
                return bets
        raise InputError(
            f"{self._rows[0].row} has {len(pays)} numbers that are not the pays for "
            "different bets. Keep only the pays, or put headings over the columns."
        )

    def _check_proportion(self, entry: PayEntry) -> None:
        """A slip in copying shows as a pay out of step with its row."""
        each = [(bet, pay / bet) for pay, bet in zip(entry.pays, self.bets, strict=True)]
        for (_, before), (bet, pay) in pairwise(each[: -1 if self._is_quick else None]):
            is_bonus = is_jackpot(entry.line) and pay > before and bet >= MAX_COINS
            if pay != before and not is_bonus and not entry.warning:
                entry.warn("does not pay in proportion to the bet. It was read as given.")


def _fit(entry: PayEntry, table: Sequence[PayEntry], others: Sequence[PayEntry]) -> None:
    """Give a row as many numbers as the rest, or a question. A jackpot may bring its own pays."""
    written, width = entry.amounts, width_of(table)
    amounts = entry.amounts = regrouped(written, width)
    is_joined = len(written) > len(amounts) == 1 and written[-1].value
    if is_joined and f" {written[1].digits}" in entry.row.text:
        entry.warn(f"was read as paying {amounts[0].digits}.")
    values, outside = [amount.value for amount in amounts], [a for a in amounts if not a.aside]
    is_coins = not {Notation.MONEY, Notation.STATISTIC} & {amount.notation for amount in amounts}
    is_per_coin = width == 1 and any(other.amounts[0].value == 1 for other in table)
    can_differ = is_coins and is_per_coin and is_jackpot(entry.line)
    values += _bonus_in_remarks(entry, others) if can_differ and not values[1:] else []
    if min(values) < 0:
        entry.ask("has a negative pay.")
    elif can_differ and len(values) == MAX_COINS and values[1] == 2 * values[0]:
        entry.pays, entry.amounts = tuple(values), amounts[:1]
    elif can_differ and len(values) == 2 and min(values) >= 25:
        low, high = sorted(values)
        top = high if high >= low * MAX_COINS else high * MAX_COINS
        entry.warn(f"was read as {pay_text(low)} per coin, and {pay_text(top)} for five.")
        entry.pays, entry.amounts = rescaled({1: low, MAX_COINS: top}, COINS), amounts[:1]
    elif len(outside) == width:
        entry.remarks += dict.fromkeys(amount.aside for amount in amounts if amount.aside)
        entry.amounts = outside
    elif entry.line.kind in _LAST_ONLY and len(values) == 1 < width:
        entry.warn("was read as paying only at the largest bet.")
        full = next(other.amounts for other in table if len(other.amounts) == width)
        step = 1 if full[0].value <= full[-1].value else -1
        entry.amounts = [*[Amount(Fraction(0), "0")] * (width - 1), *amounts][::step]
    elif entry.name and not entry.name.end:
        # The player named the line, so numbers before its pays are a part of its name.
        entry.amounts = amounts[-width:]
    if len(entry.amounts) != width:
        fault = f"a pay is {'missing' if len(amounts) < width else 'unclear'}"
        entry.ask(f"has {counted(len(amounts), 'number')} where others have {width}: {fault}.")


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
