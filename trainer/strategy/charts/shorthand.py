"""A chart's rules in the shorthand of players' strategy cards: `RF3`, `SF4i`, `QJs if no fp`."""

import re

from trainer.rules.cards import HAND_SIZE, RANK_LETTERS, ranks_in
from trainer.rules.lines import Royal
from trainer.strategy.charts.forms import DRAWS, QUICK, Form, Kept
from trainer.strategy.charts.limit_words import score_text
from trainer.strategy.charts.rank_words import runs_of
from trainer.strategy.charts.rules import (
    OPEN_ENDED,
    SURPLUS_ZERO,
    Chart,
    ChartLine,
    Clause,
    Limit,
    Pattern,
    Penalty,
    Trait,
)
from trainer.strategy.charts.wording import (
    PatQuads,
    choice_word,
    folded_list,
    high_cards,
    in_order,
    is_high,
    says_all_high,
    spoken,
    straight_side,
    top_first,
)

_FORMS = {
    Form.ROYAL: "RF",
    Form.WILD_ROYAL: "WRF",
    Form.STRAIGHT_FLUSH: "SF",
    Form.FULL_HOUSE: "FH",
    Form.FLUSH: "FL",
    Form.STRAIGHT: "ST",
    Form.TWO_PAIR: "2PR",
    Form.TO_ROYAL: "RF",
    Form.TO_STRAIGHT_FLUSH: "SF",
    Form.TO_FLUSH: "FL",
    Form.TO_STRAIGHT: "ST",
    Form.UNSUITED: "U",
}
_CHOICES = {"highest": "↑", "lowest": "↓", "better": "best"}
_ORDERS = {Royal.SEQUENTIAL: "pos", Royal.REVERSIBLE: "pos↔"}
_PENALTIES = {
    Penalty.FLUSH: "fp",
    Penalty.STRAIGHT: "sp",
    Penalty.STRAIGHT_FLUSH: "sfp",
    Penalty.PAIR: "pp",
    Penalty.ABOVE: "hp",
    Penalty.BELOW: "lp",
}
#: For each sign, what shows that a chart uses it, and its meaning.
_KEY = {
    "RF": (r"\bRF", "royal flush"),
    "WRF": ("WRF", "wild royal"),
    "SF": ("SF", "straight flush"),
    "FH": ("FH", "full house"),
    "FL": ("FL", "flush"),
    "ST": ("ST", "straight"),
    "3K": (r"\b[345]K\b", "three of a kind"),
    "pat": ("pat", "with the fifth card, if that is better"),
    "PR": ("PR", "pair"),
    "HP": ("HP", "high pair: {high}"),
    "HC": (r"HC|\bh\W?\d|h[>≥]", "high card: {high}"),
    "FL4": (r"[A-Z]{2}[234]", "4 to a flush"),
    "i/o": (r"4[io]\b", "inside, outside"),
    "s/u": (r"[\dTJQKAC)][su]\b", "suited, unsuited"),
    "U3": (r"\bU\d", "3 unsuited cards"),
    "T": (r"(?<!S)T", "ten"),
    "W": (r"W(?!RF)", "wild card"),
    "+k": (r"\+k", "with a kicker"),
    "+a": (r"\+a\b", "with a card that can add up"),
    "+aa": (r"\+aa", "with two cards that add up"),
    "½": ("½", "half the rank"),
    "a+b=c": ("b=c", "two cards add up to the third"),
    "pos": ("pos", "in position for 10-J-Q-K-A"),
    "↔": ("↔", "in either direction"),
    "h2": (r"\bh\W?[\dg]", "2 high cards"),
    "g1": (r"g\W?\d|[>≥]g", "1 gap"),
    "score": ("score", "high cards less insides"),
    "st2": (r"\bst\W?\d", "fits 2 straights"),
    "Q-hi": ("-hi", "highest card is a queen"),
    "(5–K)": (r"\(\w–", "all from 5 to K"),
    "fp": (r"\bfp", "you discard a card of that suit"),
    "sp": (r"\bsp", "you discard a card that fits the straight"),
    "sfp": ("sfp", "you discard a card that fits the straight flush"),
    "pp": ("pp", "you discard a rank that you hold"),
    "hp/lp": ("[hl]p", "you discard a higher card, a lower card"),
    "9p": (r"(?<!±)[\dTJQKA]\)?p", "you discard a 9"),
    "±2p": ("±", "you discard a card within 2 ranks"),
    "↑/↓": ("[↑↓]", "take the highest, the lowest"),
    "best": ("best", "take the hold worth most"),
    "›": ("›", "take the first that matches"),
}


def short_line(line: ChartLine, chart: Chart) -> str:
    phrases = (short_pattern(pattern, line.wilds, chart) for pattern in spoken(line))
    return (" › " if line.takes_first else "; ").join(phrases)


def short_key(charts: tuple[Chart, ...]) -> list[tuple[str, str]]:
    """The signs that these charts use."""
    text = "\n".join(short_line(line, chart) for chart in charts for line in chart.lines)
    return [
        (sign, meaning.format(high=high_cards(charts[0])))
        for sign, (used, meaning) in _KEY.items()
        if re.search(used, text)
    ]


def short_pattern(pattern: Pattern, wilds: int, chart: Chart) -> str:
    limits = dict(top_first(pattern))
    words = [_head(pattern, limits, wilds, chart), *(_limit(Limit(*x)) for x in limits.items())]
    if pattern.excluded:
        words.append(f"not {'/'.join(_letters(mask, pattern) for mask in pattern.excluded)}")
    if pattern.royal:
        words.append(_ORDERS.get(pattern.royal, pattern.royal.name.lower()))
    if pattern.kept is not Kept.ALL:
        words.append("toss W" if pattern.kept is Kept.NONE else "toss joker")
    if pattern.clauses:
        clauses = sorted(pattern.clauses, key=lambda clause: not clause.present)
        words.append("if " + (" or " if pattern.either else " & ").join(map(_if, clauses)))
    if pattern.two_ways:
        words.append(_CHOICES[choice_word(pattern)])
    return " ".join(words)


def _head(pattern: Pattern, limits: dict[Trait, int], wilds: int, chart: Chart) -> str:
    """Limits that it expresses are taken out of `limits`."""
    form, size = pattern.form, pattern.size
    kept = "W" * wilds if pattern.kept is Kept.ALL else ""
    if form is Form.NOTHING:
        return "W" * size or "Redraw"
    if form in (Form.SINGLE, Form.KIND, Form.KICKER):
        ranks, count = limits.pop(Trait.WITHIN, 0), size - (form is Form.KICKER)
        single, high = form is Form.SINGLE, ranks.bit_count() > 1 and is_high(ranks, chart)
        if single:
            card = "HC" if high else f"one {_ranks(ranks) or 'card'}"
            return f"{'W' * (size - 1)} + {card}".removeprefix(" + ")
        name = f"{count}K" if count > 2 else "PR"
        name = "HP" if high and count == 2 else f"{name} {_ranks(ranks)}".strip()
        kicker = f" +k {_ranks(limits.pop(Trait.KICKER, 0))}" if form is Form.KICKER else ""
        return f"pat {name}" if isinstance(pattern, PatQuads) else name + kicker.rstrip()
    if form in QUICK:
        group = "PR" if form is Form.ADDED or size == 3 else "3K"
        added = "+a" if form is Form.CAN_ADD else "+aa"
        main, kickers = (_ranks(limits.pop(trait, 0)) for trait in (Trait.WITHIN, Trait.KICKER))
        return " ".join(filter(None, (group, main, added, kickers)))
    if form not in DRAWS:
        return _FORMS[form] if not chart.hides_royal(pattern, wilds) else f"RF; {_FORMS[form]}"
    suits = {Form.UNSUITED: "u", Form.ANY_SUITS: ""}.get(form, "s")
    name = f"{_FORMS[form]}{size}" if suits else f"{size - len(kept)} of any suits"
    plain = size == 2 or suits != "s"
    if pattern.only:
        masks, others = folded_list(pattern.only)
        listed = [kept + _letters(mask, pattern) + _ranks(others) for mask in masks]
        return "/".join(x + suits for x in listed) if plain else f"{name} {'/'.join(listed)}"
    if plain and not wilds and says_all_high(pattern, chart):
        del limits[Trait.HIGH]
        return f"{size}HC{suits}"
    if size == HAND_SIZE - 1 and not (wilds or plain) and (side := straight_side(pattern)):
        del limits[Trait.STRAIGHTS]
        return name + side[0]
    return name


def _letters(mask: int, pattern: Pattern) -> str:
    return "".join(RANK_LETTERS[rank] for rank in in_order(mask, pattern))


def _limit(limit: Limit) -> str:
    values = ranks_in(limit.values)
    low, high = values[0], values[-1]
    match limit.trait:
        case Trait.GAPS | Trait.HIGH | Trait.STRAIGHTS:
            sign = {Trait.GAPS: "g", Trait.HIGH: "h", Trait.STRAIGHTS: "st"}[limit.trait]
            if limit.values & OPEN_ENDED:
                return f"{sign}{low}+"
            if low == high or values == list(range(high + 1)):
                return f"{sign}{'≤' if low < high else ''}{high}"
            return sign + "/".join(map(str, values))
        case Trait.SCORE:
            return f"score {score_text(limit.values)}"
        case Trait.ACE_LOW:
            return "A-low" if low else "not A-low"
        case Trait.TRIPLE:
            return "with 3 " + "/".join(f"{RANK_LETTERS[rank]}s" for rank in values)
        case Trait.HAS_ANY:
            return "with " + " or ".join(RANK_LETTERS[rank] for rank in values)
        case Trait.SURPLUS:
            return {1: "h>g", 0: "h≥g", -1: "h≥g−1"}[low - SURPLUS_ZERO]
        case Trait.TOP:
            return "/".join(RANK_LETTERS[rank] for rank in values) + "-hi"
        case Trait.HAS | Trait.LACKS:
            word = "with" if limit.trait is Trait.HAS else "no"
            return f"{word} {'&'.join(RANK_LETTERS[rank] for rank in reversed(values))}"
        case Trait.HALF | Trait.SUM:
            return "not ½" if limit.trait is Trait.HALF else "a+b=c"
        case Trait.JOKERS:
            return "no joker" if limit.values == 1 else "with joker"
    return _ranks(limit.values)


def _if(clause: Clause) -> str:
    if clause.penalty is Penalty.RANK:
        ranks = ranks_in(clause.ranks)
        sign = f"{RANK_LETTERS[ranks[0]] if len(ranks) == 1 else _ranks(clause.ranks)}p"
    else:
        sign = _PENALTIES.get(clause.penalty, f"±{clause.ranks}p")
    if clause.cards == 1:
        return sign if clause.present else f"no {sign}"
    return f"{clause.cards}+ {sign}" if clause.present else f"≤{clause.cards - 1} {sign}"


def _ranks(mask: int) -> str:
    """`(2–4,A)`; empty for none."""
    ends = (dict.fromkeys(RANK_LETTERS[rank] for rank in (r[0], r[-1])) for r in runs_of(mask))
    return f"({','.join('–'.join(run) for run in ends)})" if mask else ""
