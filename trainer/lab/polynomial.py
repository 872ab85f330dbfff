"""Exact polynomials in one unknown, their quotients, and their real roots."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, zip_longest

Polynomial = tuple[Fraction, ...]
"""Coefficients, constant first, with no trailing zero. Zero is the empty tuple."""

ONE: Polynomial = (Fraction(1),)
LARGEST = 10**100
"""No number in the lab is larger than this, so every one can be shown as a float."""
_ROOT_PRECISION = Fraction(1, 10**30)


def _trimmed(coefficients: Iterable[Fraction]) -> Polynomial:
    kept = list(coefficients)
    while kept and not kept[-1]:
        kept.pop()
    return tuple(kept)


def _add(a: Polynomial, b: Polynomial) -> Polynomial:
    return _trimmed(x + y for x, y in zip_longest(a, b, fillvalue=Fraction(0)))


def _multiply(a: Polynomial, b: Polynomial) -> Polynomial:
    product = [Fraction(0)] * (len(a) + len(b))
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            product[i + j] += x * y
    return _trimmed(product)


def _divide(a: Polynomial, b: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder."""
    rest = list(a)
    quotient = []
    while len(rest) >= len(b):
        factor = rest.pop() / b[-1]
        quotient.append(factor)
        for back in range(1, len(b)):
            rest[-back] -= factor * b[-1 - back]
    return _trimmed(reversed(quotient)), _trimmed(rest)


def _primitive(a: Polynomial) -> Polynomial:
    """The positive multiple with the smallest whole coefficients, which keeps remainders short."""
    multiple = math.lcm(*(c.denominator for c in a))
    whole = [int(c * multiple) for c in a]
    common = math.gcd(*whole)
    return tuple(Fraction(c // common) for c in whole)


def _remainder_chain(a: Polynomial, b: Polynomial) -> list[Polynomial]:
    """Euclid's remainders with Sturm's signs. The last is the greatest common divisor."""
    chain = [_primitive(a)]
    while b:
        chain.append(_primitive(b))
        b = tuple(-c for c in _divide(chain[-2], chain[-1])[1])
    return chain


def _derivative(a: Polynomial) -> Polynomial:
    return tuple(power * c for power, c in enumerate(a))[1:]


def _value(a: Polynomial, x: Fraction) -> Fraction:
    total = Fraction(0)
    for c in reversed(a):
        total = total * x + c
    return total


def _sign(whole: Sequence[int], x: Fraction) -> int:
    total, scale = 0, 1
    for c in reversed(whole):
        total = total * x.numerator + c * scale
        scale *= x.denominator
    return (total > 0) - (total < 0)


@dataclass(frozen=True, slots=True, order=True)
class Root:
    """Where a polynomial is zero: exactly there, or to some thirty digits."""

    value: Fraction
    exact: bool


def real_roots(a: Polynomial) -> list[Root]:
    """Each distinct real root once, in order, including those where the curve only touches zero."""
    if len(a) < 2:
        return []
    simple = _primitive(_divide(a, _remainder_chain(a, _derivative(a))[-1])[0])
    if len(simple) == 2:
        only = -simple[0] / simple[1]
        return [Root(only, exact=True)] if abs(only) <= LARGEST else []
    chain = [[int(c) for c in p] for p in _remainder_chain(simple, _derivative(simple))]

    def sign_changes(x: Fraction) -> int:
        signs = [sign for p in chain if (sign := _sign(p, x))]
        return sum(left != right for left, right in pairwise(signs))

    cauchy = 1 + math.ceil(max(abs(c / simple[-1]) for c in simple))
    bound = Fraction(min(2 ** cauchy.bit_length(), LARGEST))
    roots = []
    # Sturm: the fall in sign changes from low to high counts the roots in (low, high].
    spans = [(-bound, sign_changes(-bound), bound, sign_changes(bound))]
    while spans:
        low, at_low, high, at_high = spans.pop()
        if at_low == at_high:
            continue
        if at_low - at_high == 1 or high - low < _ROOT_PRECISION:
            roots.append(_bisect(chain[0], low, high))
            continue
        middle = (low + high) / 2
        at_middle = sign_changes(middle)
        spans += [(low, at_low, middle, at_middle), (middle, at_middle, high, at_high)]
    return sorted(roots)


def _bisect(whole: Sequence[int], low: Fraction, high: Fraction) -> Root:
    at_high = _sign(whole, high)
    while at_high and high - low > _ROOT_PRECISION:
        middle = (low + high) / 2
        at_middle = _sign(whole, middle)
        if at_middle == -at_high:
            low = middle
        else:
            high, at_high = middle, at_middle
    if not at_high:
        return Root(high, exact=True)
    near = high.limit_denominator(10**14)
    if low < near <= high and not _sign(whole, near):
        return Root(near, exact=True)
    return Root(high, exact=False)


@dataclass(frozen=True, slots=True)
class Formula:
    """One polynomial over another, in lowest terms. A plain number is the simplest case."""

    top: Polynomial
    bottom: Polynomial = ONE

    @staticmethod
    def of(number: Fraction | int) -> "Formula":
        return Formula(_trimmed([Fraction(number)]))

    @staticmethod
    def _reduced(top: Polynomial, bottom: Polynomial) -> "Formula":
        if not top:
            return Formula(())
        if len(bottom) > 1:
            common = _remainder_chain(top, bottom)[-1]
            top, bottom = _divide(top, common)[0], _divide(bottom, common)[0]
        return Formula(tuple(c / bottom[-1] for c in top), tuple(c / bottom[-1] for c in bottom))

    @property
    def degree(self) -> int:
        return max(len(self.top), len(self.bottom)) - 1

    @property
    def number(self) -> Fraction | None:
        """The value, if it does not depend on the unknown."""
        return None if self.degree else _value(self.top, Fraction(0))

    def at(self, x: Fraction) -> Fraction:
        """The value at `x`. Raises ZeroDivisionError at a pole."""
        return _value(self.top, x) / _value(self.bottom, x)

    def __neg__(self) -> "Formula":
        return Formula(tuple(-c for c in self.top), self.bottom)

    def __add__(self, other: "Formula") -> "Formula":
        if self.bottom == other.bottom:
            return self._reduced(_add(self.top, other.top), self.bottom)
        top = _add(_multiply(self.top, other.bottom), _multiply(other.top, self.bottom))
        return self._reduced(top, _multiply(self.bottom, other.bottom))

    def __sub__(self, other: "Formula") -> "Formula":
        return self + -other

    def __mul__(self, other: "Formula") -> "Formula":
        return self._reduced(_multiply(self.top, other.top), _multiply(self.bottom, other.bottom))

    def __truediv__(self, other: "Formula") -> "Formula":
        if not other.top:
            raise ZeroDivisionError
        return self * Formula(other.bottom, other.top)


UNKNOWN = Formula((Fraction(0), Fraction(1)))
