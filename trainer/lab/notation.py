"""How the lab writes its numbers and formulas."""

from decimal import Context
from fractions import Fraction

from trainer.lab.polynomial import ONE, Formula, Polynomial


def decimal_text(value: Fraction | float, places: int = 4, *, signed: bool = False) -> str:
    """Up to `places` decimals, or three significant digits for a value that those would hide."""
    exact = Fraction(value)
    size = abs(exact)
    if size >= 10**15 or 0 < size < Fraction(10, 10**places):
        rounded = Context(prec=3).divide(size.numerator, size.denominator)
        text = f"{rounded.normalize():g}"
    else:
        whole, part = divmod(int(size * 10**places + Fraction(1, 2)), 10**places)
        text = f"{whole:,}.{part:0{places}}".rstrip("0").rstrip(".")
    return ("−" if exact < 0 else "+" if signed and exact else "") + text


def percent_text(chance: Fraction | float) -> str:
    """A percentage that reads 0% or 100% only when it is."""
    places = 2
    while places < 12 and 0 < abs(1 - chance) * 10 ** (places + 2) < 1:
        places += 1
    return f"{decimal_text(chance * 100, places)}%"


def fraction_text(value: Fraction) -> str:
    """The exact fraction if it is short enough to read, and a decimal if not."""
    if max(abs(value.numerator), value.denominator) < 10**12:
        return str(value).replace("-", "−")
    return decimal_text(value, 6)


def exact_text(value: Fraction) -> str:
    """A decimal, after the exact fraction where the decimal is rounded: `1/3 (0.3333)`."""
    if 10**8 % value.denominator == 0:
        return decimal_text(value, 9)
    if value.denominator >= 10**9:
        return decimal_text(value)
    return f"{fraction_text(value)} ({decimal_text(value)})"


def formula_text(formula: Formula, unknown: str) -> str:
    """A formula with decimal coefficients, such as `44.6454x − 14.6454`."""
    top = _polynomial_text(formula.top, unknown)
    if formula.bottom == ONE:
        return top
    parts = (top, _polynomial_text(formula.bottom, unknown))
    return " / ".join(f"({part})" if " " in part else part for part in parts)


def _polynomial_text(coefficients: Polynomial, unknown: str) -> str:
    terms = [(power, c) for power, c in enumerate(coefficients) if c][::-1]
    if len(terms) == 2 and terms[0][1] < 0 < terms[1][1]:
        terms.reverse()
    text = ""
    for power, c in terms:
        size = "" if power and abs(c) == 1 else decimal_text(abs(c))
        letter = "" if power == 0 else unknown if power == 1 else f"{unknown}^{power}"
        gap = " " if size and letter and len(unknown) > 1 else ""
        sign = (" − " if c < 0 else " + ") if text else ("−" if c < 0 else "")
        text += sign + size + gap + letter
    return text or "0"
