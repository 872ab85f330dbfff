"""The one sentence that opens Why: a reason that a beginner can use again, from the figures."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from trainer import figures
from trainer.paytables.export import grouped_pay
from trainer.rules.lines import Group, Line
from trainer.strategy.hold_kind import NUMBERS

_SUBJECTS = {"high pair": "a pair that pays", "discard everything": "drawing five new cards"}
#: Names that take "a", and plural ones, which are spoken of as one hold.
_COUNTABLE = re.compile(r"(?!two |four )(\w+ )?(pair|royal|flush|straight|full house)\b")
_PLURAL = re.compile(r".*(cards|s alone)\b")


class LineSplit(NamedTuple):
    """What one line of the paytable wins now for each of two holds, the best one first."""

    line: Line
    #: On the glass, per coin; and in bets, with any multiplier.
    pay: Fraction
    win: Fraction
    chances: tuple[Fraction, Fraction]

    @property
    def title(self) -> str:
        return self.line.title

    @property
    def values(self) -> tuple[Fraction, Fraction]:
        return self.chances[0] * self.win, self.chances[1] * self.win

    @property
    def edge(self) -> Fraction:
        """In bets, for the best hold."""
        return self.values[0] - self.values[1]


def summary_sentence(
    kinds: Sequence[str], titles: Sequence[str], lines: Sequence[LineSplit]
) -> str:
    """For two holds of which the first is worth more."""
    alike = kinds[0] == kinds[1]
    best, other = (f"“{title}”" for title in titles) if alike else map(_subject, kinds)
    wins = [sum(line.chances[side] for line in lines if line.pay) for side in (0, 1)]
    if (lead := sum(line.edge for line in lines)) <= 0:
        now = "more" if lead else "as much"
        return _sentence(f"{other} wins {now} now, but {best} is worth more in the hands to come")
    sure, sure_too = (
        min(x.pay for x in lines if x.chances[n]) if wins[n] == 1 else 0 for n in (0, 1)
    )
    if sure and not sure_too:
        hopes = [line for line in lines if line.pay > sure and line.edge < 0]
        rival = f"wins only {_often(wins[1])}" if wins[1] else "cannot win"
        if hope := min(hopes, key=lambda line: line.edge, default=None):
            rival = f"{_makes(other, hope.line)} only {_often(hope.chances[1])}"
        return _sentence(f"{best} is a sure win; {other} {rival}")
    if sure > sure_too:
        as_much = sum(line.chances[1] for line in lines if line.pay >= sure)
        rival = f"gets that far only {_often(as_much)}" if as_much else "never gets that far"
        return _sentence(
            f"{best} is sure to pay {grouped_pay(Fraction(sure))} a coin; {other} {rival}"
        )
    main = max(lines, key=lambda line: (line.edge > 0, line.pay > sure_too, line.edge))
    makes, (often, seldom) = _makes(best, main.line), map(_often, main.chances)
    if sure_too > sure:
        prize = f"{makes} {often}, for {grouped_pay(main.pay)} a coin"
        return _sentence(f"{other} is a sure win, but {best} is worth more: it {prize}")
    if often == seldom:
        return _sentence(f"{best} {makes} a little more often than {other}, about {often}")
    rival = f"does that only {seldom}" if main.chances[1] else "never does"
    return _sentence(f"{best} makes {_noun(main.line)} {often}; {other} {rival}")


def _subject(kind: str) -> str:
    if kind in _SUBJECTS:
        return _SUBJECTS[kind]
    words = re.sub(r"^[234]", lambda digit: NUMBERS[int(digit[0])], kind)
    words = re.sub(r", (all |both )?in position", " in position", words)
    if _COUNTABLE.match(words):
        return f"a {words}"
    return f"holding {words}" if _PLURAL.match(words) else words


def _noun(line: Line) -> str:
    if line.kind is Group.PAIR_OR_BETTER:
        return "a pair that pays"
    return f"a {line.name}" if _COUNTABLE.match(line.name) else line.name


def _makes(subject: str, line: Line) -> str:
    """A draw that is named for this line just "hits"."""
    goal = re.sub(r"^.* to an? (inside |outside )?| using .*", "", subject)
    aimed = " to a" in subject and line.name in (goal, f"{goal} flush" if goal == "royal" else "")
    return "hits" if aimed else f"makes {_noun(line)}"


def _often(chance: Fraction | int) -> str:
    if chance > Fraction(1, 2):
        return "every time" if chance == 1 else f"{figures.percent(chance, 0)} of the time"
    return figures.one_in(chance).replace("1 in", "1 time in", 1).removesuffix(".0")


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
