"""Arithmetic as people write it: `E(1-F)(P+B)`, `30x`, `43/47`, `25%`, `3^4`.

The text is parsed by recursive descent and worked out in exact fractions as it is read.

    sum     = product {("+" | "-") product}
    product = signed {("*" | "/") signed | power}      side by side means times
    signed  = {"+" | "-"} power
    power   = atom ["%"] ["^" signed]
    atom    = number | name | "(" sum ")"
"""

import re
from collections.abc import Callable, Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from trainer.errors import InputError, quoted
from trainer.lab.polynomial import LARGEST, Formula

MAX_LENGTH = 500
MAX_DEPTH = 40
MAX_EXPONENT = 1000
MAX_DEGREE = 20
_MAX_BITS = 12_000

NAME = re.compile(r"[^\W\d_]\w*")
_NUMBER = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?![\d,])(?:\.\d*)?|\d+(?:\.\d*)?|\.\d+", re.ASCII)
_POWER_OF_TEN = re.compile(r"[eE]([+-]?\d+)", re.ASCII)
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_FROM_SUPERSCRIPT = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_PLAIN_SIGNS = str.maketrans("−–—×·⋅÷⁄[]", "---***//()", "$€£\u200b\ufeff")  # noqa: RUF001


class DivisionByZeroError(InputError):
    """An expression has no value because it divides by zero."""


class _Token(NamedTuple):
    kind: str  # "number", "name", "end", or the sign itself
    text: str


def evaluate(text: str, names: Collection[str], look_up: Callable[[str], Formula]) -> Formula:
    """The value of `text`, where `look_up` gives the value of each of `names`."""
    if len(text) > MAX_LENGTH:
        raise InputError(
            f"The expression is too long: {len(text):,} characters, and the limit is {MAX_LENGTH}."
        )
    tokens = list(_tokens(text, names))
    if not tokens:
        raise InputError("Enter a number or an expression.")
    try:
        return _Parser(tokens, look_up).whole()
    except ZeroDivisionError:
        raise DivisionByZeroError(f"{quoted(text)} divides by zero.") from None


def read_number(text: str, what: str) -> Fraction:
    """The value of an expression that has no names. `what` heads any message."""
    try:
        return evaluate(text, (), lambda name: Formula(())).at(Fraction(0))
    except InputError as error:
        raise InputError(f"{what}: {error}") from None


def read_percent(text: str, what: str) -> Fraction:
    """A share from a number of percent, with or without its sign: `0.5` and `0.5%` are 1/200."""
    return read_number(text.strip().removesuffix("%"), what) / 100


def within_limits(value: Formula) -> Formula:
    """Refuse a result so large or so intricate that working on with it could take for ever."""
    if value.degree > MAX_DEGREE:
        raise InputError(f"The unknown reaches a power above the limit of {MAX_DEGREE}.")
    for c in (*value.top, *value.bottom):
        if abs(c) > LARGEST:
            raise InputError("A number is too large: the limit is 10^100.")
        bits = max(c.numerator.bit_length(), c.denominator.bit_length())
        if bits * max(1, value.degree) > _MAX_BITS:
            raise InputError("A number has too many digits to work with. Use a smaller exponent.")
    return value


def _tokens(text: str, names: Collection[str]) -> Iterator[_Token]:
    text = text.translate(_PLAIN_SIGNS).replace("**", "^")
    text = _SUPERSCRIPT.sub(lambda m: f"^({m[0].translate(_FROM_SUPERSCRIPT)})", text)
    at = 0
    while at < len(text):
        if number := _NUMBER.match(text, at):
            digits, at = number[0].replace(",", ""), number.end()
            tens, word = _POWER_OF_TEN.match(text, at), NAME.match(text, at)
            # Where E is a value, as equity often is, 2E-1 is twice E less one.
            if tens and word and word[0] not in names:
                _check_exponent(Fraction(tens[1]))
                digits, at = digits + tens[0], tens.end()
            yield _Token("number", digits)
        elif word := NAME.match(text, at):
            yield from (_Token("name", name) for name in _names_in(word[0], names))
            at = word.end()
        else:
            sign, at = text[at], at + 1
            if sign in "+-*/^%()":
                yield _Token(sign, sign)
            elif sign == ",":
                raise InputError(f"{quoted(text)} has a stray comma. Write decimals as 0.5.")
            elif not sign.isspace():
                shown = quoted(sign) if sign.isprintable() else f"U+{ord(sign):04X}"
                raise InputError(f"{shown} has no meaning here. Use + - * / ^ % and parentheses.")


def _names_in(word: str, names: Collection[str]) -> list[str]:
    """The name itself, or one-letter names run together, as in `FP`."""
    if word in names:
        return [word]
    if all(letter in names for letter in word):
        return list(word)
    if not names:
        raise InputError(f"{quoted(word)} is not a number or a named value.")
    alike = [name for name in names if name.casefold() == word.casefold()]
    hint = f"Did you mean {quoted(alike[0])}?" if alike else "Give it one, or make it the unknown."
    raise InputError(f"{quoted(word)} has no value. {hint}")


def _check_exponent(exponent: Fraction) -> None:
    if abs(exponent) > MAX_EXPONENT:
        raise InputError(f"An exponent is too large: the limit is {MAX_EXPONENT:,}.")


def _raised(base: Formula, exponent: Formula) -> Formula:
    times = exponent.number
    if times is None:
        raise InputError("The unknown cannot be part of an exponent.")
    _check_exponent(times)
    if times.denominator != 1:
        raise InputError("An exponent must be a whole number.")
    if times < 0:
        base = within_limits(Formula.of(1) / base)
    result = Formula.of(1)
    for bit in f"{abs(times.numerator):b}":
        result = within_limits(result * result)
        if bit == "1":
            result = within_limits(result * base)
    return result


class _Parser:
    def __init__(self, tokens: list[_Token], look_up: Callable[[str], Formula]) -> None:
        self._tokens = [*tokens, _Token("end", "")]
        self._look_up = look_up
        self._at = 0
        self._depth = 0

    def whole(self) -> Formula:
        value = self._sum()
        if self._next.kind == ")":
            raise InputError("A parenthesis is closed that was never opened.")
        if self._next.kind != "end":
            raise InputError(f"{quoted(self._next.text)} is out of place.")
        return value

    @property
    def _next(self) -> _Token:
        return self._tokens[self._at]

    def _take(self, *kinds: str) -> str | None:
        token = self._next
        if token.kind not in kinds:
            return None
        self._at += 1
        return token.text

    def _sum(self) -> Formula:
        value = self._product()
        while sign := self._take("+", "-"):
            term = self._product()
            value = within_limits(value + term if sign == "+" else value - term)
        return value

    def _product(self) -> Formula:
        value = self._signed()
        while True:
            before = self._tokens[self._at - 1]
            if sign := self._take("*", "/"):
                factor = self._signed()
                value = within_limits(value * factor if sign == "*" else value / factor)
            elif self._next.kind == "number" and before.kind != ")":
                raise InputError(
                    f"A sign is missing between {quoted(before.text)} "
                    f"and {quoted(self._next.text)}."
                )
            elif self._next.kind in ("number", "name", "("):
                value = within_limits(value * self._signed())
            else:
                return value

    def _signed(self) -> Formula:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise InputError(f"The expression is nested more than {MAX_DEPTH} deep.")
        negative = False
        while sign := self._take("+", "-"):
            negative ^= sign == "-"
        value = self._atom()
        if self._take("%"):
            value /= Formula.of(100)
        if self._take("^"):
            value = _raised(value, self._signed())
        self._depth -= 1
        return -value if negative else value

    def _atom(self) -> Formula:
        if digits := self._take("number"):
            return within_limits(Formula.of(Fraction(digits)))
        if name := self._take("name"):
            return self._look_up(name)
        if self._take("("):
            value = self._sum()
            if not self._take(")"):
                raise InputError("A parenthesis is opened and never closed.")
            return value
        if self._next.kind == "end":
            raise InputError(f"Something is missing after {quoted(self._tokens[-2].text)}.")
        raise InputError(f"A number or a name is missing before {quoted(self._next.text)}.")
