"""An outcome table as it is written, and what it works out to."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction

from trainer.errors import InputError, quoted
from trainer.lab.expression import NAME, evaluate, within_limits
from trainer.lab.notation import decimal_text, exact_text, formula_text
from trainer.lab.polynomial import UNKNOWN, Formula

LESSON = (
    "Expected value is what a choice earns on average. List everything that can happen, multiply "
    "each profit by its chance, and add. Count from now: money already in the pot is no longer "
    "yours. Leave one number unknown, and break-even tells you how large it has to be."
)
MAX_OUTCOMES = 200
MAX_VALUES = 100


@dataclass(frozen=True, slots=True)
class Outcome:
    name: str
    chance: str
    profit: str


@dataclass(frozen=True, slots=True)
class OutcomeTable:
    """Everything is the user's own text. The unknown may have a value too, to show the table at."""

    outcomes: tuple[Outcome, ...]
    values: dict[str, str] = field(default_factory=dict)
    unknown: str | None = None
    title: str = ""
    note: str = ""
    #: Whether it sets two choices side by side. Each outcome is then named "choice: outcome".
    compare: bool = False


@dataclass(frozen=True, slots=True)
class Row:
    """An outcome worked out, as formulas in the unknown or as plain numbers."""

    name: str
    chance: Formula
    profit: Formula
    ev: Formula


@dataclass(frozen=True, slots=True)
class Worked:
    rows: tuple[Row, ...]
    #: Of two choices, the first's EV less the second's.
    ev: Formula
    choices: dict[str, Formula]


def work_out(table: OutcomeTable, unknown_is: Formula = UNKNOWN) -> Worked:
    """Each outcome's EV and the total. Refuses chances outside 0 to 1 or not adding up to 1."""
    _check_shape(table)
    values = _Values(table, unknown_is)
    rows = []
    chances = dict.fromkeys(_choices(table), Formula.of(0))
    evs = dict(chances)
    for number, outcome in enumerate(table.outcomes, 1):
        label = quoted(outcome.name, 40) if outcome.name.strip() else f"outcome {number}"
        choice = _choice(outcome) * table.compare
        with _blaming(f"The chance of {label}"):
            chance = values.evaluate(outcome.chance)
            chances[choice] = within_limits(chances[choice] + chance)
        _check_chance(chance.number, label)
        with _blaming(f"The profit of {label}"):
            profit = values.evaluate(outcome.profit)
            ev = within_limits(chance * profit)
            evs[choice] = within_limits(evs[choice] + ev)
        rows.append(Row(outcome.name, chance, profit, ev))
    for choice, total in chances.items():
        _check_total(
            total, table.unknown or "", f" of {quoted(choice, 40)}" if table.compare else ""
        )
    if not table.compare:
        return Worked(tuple(rows), evs[""], {})
    first, second = evs.values()
    return Worked(tuple(rows), within_limits(first - second), evs)


def _choice(outcome: Outcome) -> str:
    choice, colon, _ = outcome.name.partition(":")
    return choice.strip() if colon else ""


def _choices(table: OutcomeTable) -> list[str]:
    choices = list(dict.fromkeys(_choice(outcome) * table.compare for outcome in table.outcomes))
    if table.compare and (len(choices) != 2 or "" in choices):
        raise InputError(
            'To compare two choices, start each outcome with one of the two, as in "Call: we win".'
        )
    return choices


def given_value(table: OutcomeTable) -> Fraction | None:
    """The value that the table lists for its unknown, if it lists one."""
    if table.unknown is None or table.unknown not in table.values:
        return None
    values = _Values(table, UNKNOWN)
    with _blaming(f"The value {quoted(table.unknown)}"):
        given = values.evaluate(table.values[table.unknown]).number
        if given is None:
            raise InputError("It is defined in terms of itself.")
    return given


def table_of_draws(
    hold: str, draws: Iterable[tuple[str, int, Fraction]], *, stake_included: bool
) -> OutcomeTable:
    """The table for a hold, from each result's name, number of ways, and pay in bets."""
    results = [result for result in draws if result[1]]
    outcomes = tuple(
        Outcome(name, f"{ways}/draws", _literal(pay if stake_included else pay - 1))
        for name, ways, pay in results
    )
    note = (
        "Amounts are in bets and include the stake, as a paytable does: an EV of 1 breaks even."
        if stake_included
        else "Amounts are in bets and do not include the stake: an EV of 0 breaks even."
    )
    total = sum(ways for _, ways, _ in results)
    return OutcomeTable(outcomes, {"draws": str(total)}, title=hold, note=note)


def _literal(value: Fraction) -> str:
    if 10**4 % value.denominator:
        return str(value)
    return decimal_text(value).replace("−", "-").replace(",", "")


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None


def check_size(table: OutcomeTable) -> None:
    if len(table.outcomes) > MAX_OUTCOMES or len(table.values) > MAX_VALUES:
        raise InputError(f"A table holds at most {MAX_OUTCOMES} outcomes and {MAX_VALUES} values.")


def _check_shape(table: OutcomeTable) -> None:
    if not table.outcomes:
        raise InputError("There are no outcomes. List at least one, with a chance and a profit.")
    check_size(table)
    for name in [*table.values, *([] if table.unknown is None else [table.unknown])]:
        if not NAME.fullmatch(name):
            raise InputError(
                f"{quoted(name)} cannot be a name. Start with a letter; use letters, digits and _."
            )


def _check_chance(chance: Fraction | None, label: str) -> None:
    if chance is not None and not 0 <= chance <= 1:
        excess, side = (-chance, "below 0") if chance < 0 else (chance - 1, "above 1")
        raise InputError(
            f"The chance of {label} is {exact_text(chance)}, which is {exact_text(excess)} {side}."
        )


def _check_total(total: Formula, unknown: str, whose: str) -> None:
    excess = total - Formula.of(1)
    if excess.number is None:
        raise InputError(
            f"The chances{whose} add up to {formula_text(total, unknown)}, not to 1 for every "
            f"{unknown}: they are off by {formula_text(excess, unknown)}."
        )
    if excess.number:
        raise InputError(
            f"The chances{whose} add up to {decimal_text(excess.number + 1, 12)}, which is "
            f"{exact_text(abs(excess.number))} {'more' if excess.number > 0 else 'less'} than 1."
        )


class _NotYetKnownError(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


class _Values:
    """The named values, which may use one another in any order."""

    def __init__(self, table: OutcomeTable, unknown_is: Formula) -> None:
        self._known = {} if table.unknown is None else {table.unknown: unknown_is}
        self._names = [*table.values, *self._known]
        for first in table.values:
            # An explicit stack, as a long chain of nested values would overflow Python's.
            waiting = [] if first in self._known else [first]
            while waiting:
                name = waiting[-1]
                with _blaming(f"The value {quoted(name)}"):
                    try:
                        self._known[name] = self.evaluate(table.values[name])
                        waiting.pop()
                    except _NotYetKnownError as needed:
                        if needed.name in waiting:
                            raise InputError("It is defined in terms of itself.") from None
                        waiting.append(needed.name)

    def evaluate(self, text: str) -> Formula:
        return evaluate(text, self._names, self._look_up)

    def _look_up(self, name: str) -> Formula:
        if name not in self._known:
            raise _NotYetKnownError(name)
        return self._known[name]
