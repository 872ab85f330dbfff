"""An outcome table's answer: its EV, or where it breaks even as its unknown varies."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from trainer.errors import InputError
from trainer.lab.expression import DivisionByZeroError
from trainer.lab.notation import decimal_text, exact_text, fraction_text, percent_text
from trainer.lab.outcomes import OutcomeTable, Worked, given_value, work_out
from trainer.lab.polynomial import LARGEST, Formula, Root, real_roots

Span = tuple[Fraction, Fraction]

# An irrational root is held to thirty digits, so a chance that is 0 or 1 there may be a hair out.
_ROUNDING = Fraction(1, 10**20)
_PLOT_POINTS = 200
_MAX_TOTAL_DEGREE = 500


@dataclass(frozen=True, slots=True)
class Answer:
    table: OutcomeTable
    general: Worked
    """In terms of the unknown, if there is one."""
    shown: Worked
    """At the unknown's listed value if it has one, and otherwise the same as `general`."""
    given: Fraction | None = None
    spans: tuple[Span, ...] = ()
    """The stretches of the unknown over which every chance is between 0 and 1."""
    break_even: tuple[Root, ...] = ()

    @property
    def always_even(self) -> bool:
        return self.general.ev.number == 0

    @property
    def unknown_is_chance(self) -> bool:
        return bool(self.spans) and self.spans[0][0] >= 0 and self.spans[-1][1] <= 1

    def verdict(self) -> str:
        """The break-even, or with no unknown the EV. Of two choices, first which is better."""
        name, gap = self.table.unknown, self.shown.ev.number
        said = [] if name is None else [self._break_even_text(name)]
        if self.table.compare and gap is not None:
            better = list(self.shown.choices)[gap < 0]
            said.insert(
                0, f"{better} is better by {decimal_text(abs(gap))}." if gap else "They tie."
            )
        return " ".join(said) or f"EV = {exact_text(self.general.ev.at(Fraction(0)))}."

    def _break_even_text(self, name: str) -> str:
        what = "difference" if self.table.compare else "EV"
        if self.always_even:
            return f"The {what} is 0 whatever {name} is: every value breaks even."
        if self.break_even:
            places = " and ".join(f"{name} = {self._root_text(r)}" for r in self.break_even)
            return f"Break-even at {places}."
        signs = {ev > 0 for _, ev in self.curve() if not math.isnan(ev)}
        side = "never 0" if len(signs) != 1 else "above 0" if True in signs else "below 0"
        return f"There is no break-even: the {what} is {side} for every possible {name}."

    def _root_text(self, root: Root) -> str:
        value = root.value
        rounded = percent_text(value) if self.unknown_is_chance else decimal_text(value)
        if root.exact and 10**4 % value.denominator and value.denominator < 10**9:
            return f"{fraction_text(value)} ({rounded})"
        return rounded

    def curve(self) -> list[tuple[float, float]]:
        """Points of EV against the unknown, with NaN for the EV where the line must break."""
        poles = [root.value for root in real_roots(self.general.ev.bottom)]
        marks = [root.value for root in self.break_even] + poles
        marks += [edge for span in self.spans for edge in span if abs(edge) < LARGEST]
        marks += [] if self.given is None else [self.given]
        low, high = min([Fraction(0), *marks]), max([Fraction(0), *marks])
        room = high - low or Fraction(10)
        low = max(self.spans[0][0], low - room if low < 0 else low)
        high = min(self.spans[-1][1], high + room)
        step = (high - low) / _PLOT_POINTS
        points = []
        for x in (low + step * i for i in range(_PLOT_POINTS + 1)):
            possible = any(start <= x <= end for start, end in self.spans)
            ev = math.nan
            if possible and all(abs(x - pole) > step / 2 for pole in poles):
                ev = float(max(Fraction(-LARGEST), min(Fraction(LARGEST), self.general.ev.at(x))))
            points.append((float(x), ev))
        return points


def answer(table: OutcomeTable) -> Answer:
    """Work a table out. A break-even counts only where every chance is between 0 and 1."""
    general = work_out(table)
    if table.unknown is None:
        return Answer(table, general, general)
    chances = list({row.chance for row in general.rows if row.chance.degree})
    if sum(chance.degree for chance in chances) > _MAX_TOTAL_DEGREE:
        raise InputError("Too many chances have high powers of the unknown to solve the table.")
    spans = _possible_spans(chances)
    if not spans:
        _refuse_impossible(table.unknown, general)
    roots = tuple(
        root
        for root in real_roots(general.ev.top)
        if _possible(chances, root) and (not root.exact or _defined(table, root.value))
    )
    given = given_value(table)
    shown = general if given is None else work_out(table, Formula.of(given))
    return Answer(table, general, shown, given, spans, roots)


def _possible(chances: list[Formula], at: Root) -> bool:
    slack = 0 if at.exact else _ROUNDING
    try:
        return all(-slack <= chance.at(at.value) <= 1 + slack for chance in chances)
    except ZeroDivisionError:
        return False


def _defined(table: OutcomeTable, value: Fraction) -> bool:
    """Whether the table as written has a value here: cancelling can hide a division by zero."""
    try:
        work_out(table, Formula.of(value))
    except InputError as error:
        return not isinstance(error, DivisionByZeroError)
    return True


def _possible_spans(chances: list[Formula]) -> tuple[Span, ...]:
    # The chances add up to 1, so none can pass 1 before another falls below 0.
    polynomials = {p for chance in chances for p in (chance.top, chance.bottom)}
    edges = sorted({root for p in polynomials for root in real_roots(p)})
    pieces = [(edge.value, edge.value) for edge in edges if _possible(chances, edge)]
    for low, high in pairwise([Fraction(-LARGEST), *(e.value for e in edges), Fraction(LARGEST)]):
        if _possible(chances, Root((low + high) / 2, exact=True)):
            pieces.append((low, high))
    spans: list[Span] = []
    for low, high in sorted(pieces):
        if spans and low <= spans[-1][1]:
            spans[-1] = (spans[-1][0], high)
        else:
            spans.append((low, high))
    return tuple(spans)


def _refuse_impossible(unknown: str, general: Worked) -> None:
    message = f"No value of {unknown} puts every chance between 0 and 1"
    for trial in (Fraction(1, 2), Fraction(1, 7)):
        try:
            lowest = min(row.chance.at(trial) for row in general.rows)
        except ZeroDivisionError:
            continue
        message += f": at {unknown} = {trial}, one is {decimal_text(-lowest)} below 0"
        break
    raise InputError(f"{message}.")
