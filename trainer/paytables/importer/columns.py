"""From each line's numbers to its pays at each bet."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import gcd
from operator import contains

from trainer.errors import InputError
from trainer.figures import counted
from trainer.paytables.importer.aliases import has_word, other_words, pattern
from trainer.paytables.importer.amounts import Amount, Notation, numbers_in, regrouped
from trainer.paytables.importer.captions import bets_over
from trainer.paytables.importer.entries import PayEntry, width_of
from trainer.paytables.importer.reading import IGNORED, MULTIPLIERS, Answers, Remarks, Role
from trainer.paytables.importer.values import holds_pays, is_jackpot, unit_of, values_of
from trainer.paytables.names import brand_mentioned
from trainer.rules.classify import Category
from trainer.rules.lines import Group, Royal
from trainer.rules.paytable import COINS, LARGEST_BET, MAX_COINS, pay_text, rescaled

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
            _match_width(entry, table, entries)
        self._rows = rows = [entry for entry in table if not entry.question]
        if not rows:
            return
        self._is_quick = any(entry.line.kind is Group.QUICK_QUADS for entry in rows)
        above = entries[: entries.index(table[0])]
        self.headings = [entry.row.text for entry in above if entry.role is Role.HEADING]
        said = bets_over(self.headings, width_of(rows))
        self._sort_columns(said, entries, answers)
        chosen = [at for at, bet in enumerate(self.found) if bet not in (IGNORED, MULTIPLIERS)]
        if not chosen:
            raise InputError(f"{rows[0].row} has no number that can be a pay.")
        paid = self._pays_by_bet(chosen, [said[at] or 0 for at in chosen], entries)
        if max(paid) > MAX_COINS:
            self.bets = tuple(sorted({*paid, *COINS} if len(paid) + self._is_quick == 1 else paid))
        self.has_top_bet = (len(paid) > 1 and self.bets[-1] in paid) or any(e.pays for e in rows)
        for at, entry in enumerate(rows):
            own = dict(zip(COINS, entry.pays, strict=False))
            entry.pays = rescaled(own or {bet: pays[at] for bet, pays in paid.items()}, self.bets)
            self._check_proportion(entry)

    def _sort_columns(
        self, said: list[int | None], entries: list[PayEntry], answers: Answers
    ) -> None:
        """Tell the columns of pays from those of statistics and of Ultimate X's multipliers."""
        texts = [entry.row.text for entry in entries]
        plays = max((pattern("<hands_played>").findall(text) for text in texts), key=len)
        plays = plays or (["10"] if pattern("<multiplier_sign>").search(" ".join(texts)) else [])
        has_feature = bool(plays) or any(
            map(brand_mentioned, texts[: entries.index(self._rows[0])])
        )
        columns = list(zip(*(entry.amounts for entry in self._rows), strict=True))
        values = [[amount.value for amount in column] for column in columns]
        for at, column in enumerate(columns):
            is_pay = said[at] != IGNORED and (not said[1:] or holds_pays(column))
            # The coins that buy a feature raise no pay, so their column repeats the fifth.
            twins = [other for other, pays in enumerate(values) if pays == values[at]]
            is_fee = has_feature and at != min(twins, key=lambda other: said[other] or 0)
            self.found.append(answers.bets.get(at, None if is_pay and not is_fee else IGNORED))
            is_award = said[1:] and {*values[at]} <= _AWARDS and (at or holds_pays(column))
            if is_award and plays and at not in answers.bets:
                lines = (entry.line.name for entry in self._rows)
                self.multipliers[plays.pop(0)] = dict(zip(lines, values[at], strict=True))
                self.found[at] = MULTIPLIERS
        if hands := ", ".join(self.multipliers):
            self.remarks.warnings.append(f"Ultimate X's multipliers were read, for {hands} hands.")

    def _pays_by_bet(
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
        unit = Fraction(0 if is_money else given[least])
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
            self.remarks.notes.append("Quick quads take a sixth coin: these pays are for six.")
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
        is_headed = all(said) and len(set(said)) == len(said) and max(said) <= LARGEST_BET
        if len(set(stakes)) == 1 and not self._is_quick:
            # Columns on one scale can differ only in a jackpot.
            for entry, *row in zip(self._rows, *pays, strict=True):
                if len(set(row)) > 1 and not is_jackpot(entry.line):
                    raise InputError(f"{entry.row} seems to have the pays of several games.")
            rising = [1, MAX_COINS] if len(pays) == 2 else list(COINS)
            if is_headed or len(rising) == len(pays):
                guess = "The columns differ only in a jackpot, and were taken for different bets."
                self.remarks.warnings += [] if is_headed else [guess]
                return said if is_headed else rising[:: 1 if pays[0] <= pays[-1] else -1]
        if self._is_quick and not is_headed and stakes.count(Fraction(MAX_COINS)) == 2:
            said, is_headed = list(map(int, stakes)), True
            said[-1 if stakes[-1] == MAX_COINS else 0] = _SIXTH_COIN
        usual = [(1, bet, bet - (bet == _SIXTH_COIN)) for bet in said]
        if is_headed and all(map(contains, usual, stakes)):
            return said
        # Bets in money are counted in the largest coin that makes them all.
        largest_coin = Fraction(gcd(*(int(stake * 100) for stake in stakes)) or 1, 100)
        for most, coin in product((MAX_COINS, LARGEST_BET), (Fraction(1), largest_coin)):
            bets = [int(stake / coin) for stake in stakes if stake / coin in range(1, most + 1)]
            if len(set(bets)) == len(stakes):
                if coin == 1 and (
                    said != bets if all(said) else 1 in bets and max(bets) > len(bets) + 3
                ):
                    self.remarks.warnings.append(f"The bets, {bets}, were told from the pays.")
                return bets
        raise InputError(
            f"From {self._rows[0].row} the {len(pays)} columns of numbers are not the pays for "
            "different bets. Keep only the pays, or put headings over the columns."
        )

    def _check_proportion(self, entry: PayEntry) -> None:
        """A slip in copying shows as a pay out of step with its row."""
        each = [(bet, pay / bet) for pay, bet in zip(entry.pays, self.bets, strict=True)]
        for (_, before), (bet, pay) in pairwise(each[: -1 if self._is_quick else None]):
            is_bonus = is_jackpot(entry.line) and pay > before and bet >= MAX_COINS
            if pay != before and not is_bonus and not entry.cautions:
                entry.warn("does not pay in proportion to the bet. It was read as given.")


def _match_width(entry: PayEntry, table: Sequence[PayEntry], others: Sequence[PayEntry]) -> None:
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
    if min(values) < 0:
        entry.ask("has a negative pay.")
    elif can_differ and len(values) == MAX_COINS and values[1] == 2 * values[0]:
        entry.pays, entry.amounts = tuple(values), amounts[:1]
    elif can_differ and len(rates := _jackpot_rates(entry, others)) == 2:
        low, high = rates
        top = high if high >= low * MAX_COINS else high * MAX_COINS
        entry.warn(f"was read as {pay_text(low)} per coin, and {pay_text(top)} for five.")
        entry.pays, entry.amounts = rescaled({1: low, MAX_COINS: top}, COINS), amounts[:1]
        entry.remarks = []
    elif len(set(values)) == width == 1:
        entry.amounts = amounts[:1]
    elif len(outside) == width:
        entry.remarks += dict.fromkeys(amount.aside for amount in amounts if amount.aside)
        entry.amounts = outside
    elif entry.line.kind in _LAST_ONLY and len(values) == 1 < width:
        entry.warn("was read as paying only at the largest bet.")
        full = next(other.amounts for other in table if len(other.amounts) == width)
        step = 1 if full[0].value <= full[-1].value else -1
        entry.amounts = [*[Amount(Fraction(0), "0")] * (width - 1), *amounts][::step]
    elif entry.is_picked:
        # The player named the line, so numbers before its pays are a part of its name.
        entry.amounts = amounts[-width:]
    if len(entry.amounts) != width:
        fault = f"a pay is {'missing' if len(amounts) < width else 'unclear'}"
        entry.ask(f"has {counted(len(amounts), 'number')} where others have {width}: {fault}.")


def _jackpot_rates(entry: PayEntry, others: Sequence[PayEntry]) -> list[Fraction]:
    """What a jackpot pays at short bets and at five coins, by its row or by a footnote."""
    assert entry.name
    before, after = entry.row.text[: entry.name.start], entry.row.text[entry.name.end :]
    own = after if numbers_in(after) else before
    notes = [e for e in others if e.role is Role.REMARK and (not e.name or e.line == entry.line)]
    is_short_royal = "royal" in entry.line.name and entry.amounts[0].value < USUAL_JACKPOT
    for note in (entry, *(notes if is_short_royal else ())):
        text = own if note is entry else note.row.text
        rates = sorted(n for n in numbers_in(f"{own}\t{text}") if n > MAX_COINS)
        # The usual pair of rates is known in any language. Another must say it is for the bet.
        is_usual = rates in ([250, 800], [250, 4000]) and pattern("<five_coins>").search(text)
        is_told = not other_words(text, "about_bets", "royal")
        is_told = is_told and (note is entry or has_word("max_bet", text))
        if len(rates) == 2 and rates[0] >= 25 and (is_usual or is_told):
            note.cautions.clear()
            return rates
    return []


def _ratio(column: Sequence[Fraction], base: Sequence[Fraction]) -> Fraction:
    """The proportion that most lines keep between two columns; 0 if there is none."""
    ratios = Counter(pay / other for pay, other in zip(column, base, strict=True) if other)
    ratio, count = ratios.most_common(1)[0] if ratios else (Fraction(0), 0)
    return ratio if count >= ratios.total() / 2 else Fraction(0)
