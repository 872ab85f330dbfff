"""Numbers as they stand in a paytable: `4,000`, `800,00`, `$1.25`, `9 for 1`, `45 coins`."""

import re
from fractions import Fraction
from typing import NamedTuple


class Amount(NamedTuple):
    value: Fraction
    #: The digits and their marks, as written.
    digits: str
    #: Where it ends in its row's text.
    end: int = 0
    #: A percentage or a "1 in 40,391", which is never a pay.
    is_statistic: bool = False
    is_money: bool = False
    #: The bet that it is said to be for, as in "9 for 1"; 0 if none.
    bet: int = 0
    #: Written "9 to 1" or "9:1", which strictly leaves out the stake.
    is_odds: bool = False

    @property
    def is_two_way(self) -> bool:
        """Whether, like `4.000` and `4,000`, it could be thousands or have three decimals."""
        return bool(re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", self.digits))


_COINS = r"(?:coins?|credits?|units?|bets?|cr)"
#: Arrows, bullets, ticks and emoji.
_ORNAMENTS = "@»\u2190-\u21ff\u25a0-\u25ff✓✔\u2798-\u27bf\ufe0f\U0001f300-\U0001faff"
#: What may stand between a name and a pay, or between two pays.
_GAP = re.compile(
    rf"(?:[\s:=|;,/*~>()\[\]\"{_ORNAMENTS}]|\.(?!\d)|(?<=[a-z])\.|(?<=[\w).])-|-(?![$€£]?\.?\d)"
    r"|(?:pays?|paid|wins?|payout|returns?)\b(?: out| off)?(?: at)?|(?:or|and)(?= \d+\b)"
    rf"|[1-5] {_COINS} ?[:=](?= ?[$€£]?\d))*+",
    re.IGNORECASE,
)
_NUMBER = (
    r"\d{1,3}(?:,\d{3}){1,6}(?:\.\d{1,20})?(?!,?\d)|\d{1,3}(?:\.\d{3}){1,6}(?:,\d{1,20})?(?![.]?\d)"
    r"|\d{1,3}(?:'\d{3}){1,6}(?:\.\d{1,20})?|(?<![\d,])\d{1,20},\d{1,20}(?:e[-+]?\d\d?)?(?!,?\d)"
    r"|(?:\d{1,20}(?:\.\d{1,30})?|\.\d{1,30})(?:e[-+]?\d\d?)?"
)
_AMOUNT = re.compile(
    rf"(?P<even>even money|money back|push|evens?)\b|(?P<one_in>1 in |1:(?=\d\d|[2-9]|1\.))?"
    rf"(?:[x×] ?|\+)?(?P<minus>-)?(?P<money>[$€£] ?)?(?P<minus2>-)?(?P<digits>{_NUMBER})"
    r"(?P<unit> ?%| ?[€£$](?! ?\d)| ?(?:usd|eur|gbp|dollars?|euros?)\b)?"
    rf"(?: ?(?:[x×]|times)(?: (?:your |the )?(?:bet|stake))?(?![a-z\d])| ?{_COINS}\b)?"
    r"(?:(?P<odds>[ -]?to[ -]?| ?: ?)(?:1|one)\b(?![.,]\d)"
    rf"|[ -]?for[ -]?(?P<bet>[1-5]|one)\b(?: {_COINS}\b)?"
    rf"|(?P<each> (?:per|a|each) {_COINS}\b(?: bet| played)?)"
    rf"| (?:with|at|on|for|if) (?:a )?(?:5|five|max\w*)(?:[ -]{_COINS}\b)*(?: played)?)?"
    r"(?![^\W_]|'s|\.\d)",
    re.IGNORECASE,
)


def skip_gap(text: str, start: int) -> int:
    match = _GAP.match(text, start)
    return match.end() if match else start


def amounts_from(text: str, start: int = 0) -> list[Amount]:
    """The unbroken run of amounts that begins here."""
    found = []
    while match := _AMOUNT.match(text, skip_gap(text, start)):
        start = match.end()
        digits, unit = match["digits"] or "1", (match["unit"] or "").strip()
        bet = "1" if match["each"] else (match["bet"] or "0").lower().replace("one", "1")
        found.append(
            Amount(
                number(digits) * (-1 if match["minus"] or match["minus2"] else 1),
                digits,
                start,
                is_statistic=bool(match["one_in"]) or unit == "%",
                is_money=bool(match["money"]) or unit not in ("", "%"),
                bet=int(bet),
                is_odds=bool(match["odds"]),
            )
        )
    return found


def only_amounts(text: str) -> list[Amount]:
    """The amounts of a text that holds nothing else; otherwise none."""
    found = amounts_from(text)
    return found if found and skip_gap(text, found[-1].end) == len(text) else []


def number(digits: str) -> Fraction:
    """The value by English habit wherever that fits: `4,000` is thousands, `4.000` is not."""
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits) or digits.count(",") > 1:
        return Fraction(digits.replace(",", ""))
    if "," in digits or digits.count(".") > 1:
        return Fraction(digits.replace(".", "").replace(",", "."))
    return Fraction(digits.replace("'", ""))


def regrouped(amounts: list[Amount], width: int) -> list[Amount]:
    """Mend a row in which commas or spaces both grouped thousands and parted the columns."""
    if len(amounts) < width:
        split = [
            amount._replace(value=Fraction(part), digits=part) if part != amount.digits else amount
            for amount in amounts
            for part in (
                amount.digits.split(",")
                if re.fullmatch(r"\d+(,[1-9]\d+){2,}", amount.digits) and amount.value > 0
                else [amount.digits]
            )
        ]
        return split if len(split) == width else amounts
    joined: list[Amount] = []
    for amount in amounts:
        digits = f"{joined[-1].digits},{amount.digits}" if joined else ""
        if re.fullmatch(r"([1-9],\d{3}|[1-9]\d,\d00)(\.\d\d)?", digits) and (
            joined[-1].value > 0 and amount.value >= 0 and (digits[1] == "," or digits[3] == "0")
        ):
            joined[-1] = joined[-1]._replace(value=number(digits), digits=digits)
        else:
            joined.append(amount)
    return joined if len(joined) == width != len(amounts) else amounts
