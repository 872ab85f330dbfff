"""The hands of poker, for a player who does not know them."""

from collections.abc import Iterable

from trainer.rules.classify import ALL_RANKS, Category
from trainer.rules.lines import Group, Line, Royal, ranks_text
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.rules import ChartLine, Pattern

_PAIR = "Two cards of one rank, such as two 7s."
_MEANINGS = {
    Category.FIVE_WILDS: "Five wild cards.",
    Category.ROYAL_FLUSH: "10, J, Q, K and A, all of one suit.",
    Category.WILD_ROYAL_FLUSH: "10, J, Q, K and A of one suit, with a wild card standing in.",
    Category.FIVE_OF_A_KIND: "Five cards of one rank, with a wild card standing in.",
    Category.STRAIGHT_FLUSH: "Five ranks in a row, all of one suit.",
    Category.FOUR_OF_A_KIND: "Four cards of one rank.",
    Category.FULL_HOUSE: "Three cards of one rank, and two of another.",
    Category.FLUSH: "Any five cards of one suit.",
    Category.STRAIGHT: "Five ranks in a row, in any suits. An ace can be high or low.",
    Category.THREE_OF_A_KIND: "Three cards of one rank.",
    Category.TWO_PAIR: "Two cards of one rank, and two of another.",
}
#: The hand that each form of a chart's phrase names, or draws to.
_NAMED_BY = {
    Form.ROYAL: Category.ROYAL_FLUSH,
    Form.TO_ROYAL: Category.ROYAL_FLUSH,
    Form.WILD_ROYAL: Category.WILD_ROYAL_FLUSH,
    Form.STRAIGHT_FLUSH: Category.STRAIGHT_FLUSH,
    Form.TO_STRAIGHT_FLUSH: Category.STRAIGHT_FLUSH,
    Form.FULL_HOUSE: Category.FULL_HOUSE,
    Form.FLUSH: Category.FLUSH,
    Form.TO_FLUSH: Category.FLUSH,
    Form.STRAIGHT: Category.STRAIGHT,
    Form.TO_STRAIGHT: Category.STRAIGHT,
    Form.TWO_PAIR: Category.TWO_PAIR,
}
_OF_A_KIND = {3: Category.THREE_OF_A_KIND, 4: Category.FOUR_OF_A_KIND, 5: Category.FIVE_OF_A_KIND}


def line_meaning(line: Line) -> str:
    """What it takes to win on one line of the glass."""
    if isinstance(line.kind, Category):
        return _MEANINGS[line.kind]
    if isinstance(line.kind, Royal):
        order = (
            "in order, either way" if line.kind is Royal.REVERSIBLE else "in order from the left"
        )
        which = order if line.kind.is_ordered else f"in {line.kind.name.lower()}"
        return f"10, J, Q, K and A of one suit, {which}."
    ranks = ranks_text(line.ranks)
    return {
        Group.PAIR_OR_BETTER: f"Two cards of one rank, from {ranks.replace('-', ' to ')}. "
        "Lower pairs pay nothing.",
        Group.FOUR: f"Four cards of one rank: {ranks}."
        + (f" The fifth card is {ranks_text(line.kickers)}." if line.kickers != ALL_RANKS else ""),
        Group.FIVE: f"Five cards of one rank, with a wild card standing in: {ranks}.",
        Group.QUICK_QUADS: "Three of a kind, whose other two cards add up to its rank.",
    }[line.kind]


def rank_terms(lines: Iterable[ChartLine]) -> list[tuple[str, str]]:
    """The hands that these lines of a chart speak of, each with its meaning."""
    terms = (_term(pattern) for line in lines for pattern in line.patterns)
    return list(dict.fromkeys(term for term in terms if term))


def _term(pattern: Pattern) -> tuple[str, str] | None:
    category = _NAMED_BY.get(pattern.form)
    if pattern.form in (Form.KIND, Form.KICKER):
        matching = pattern.size - (pattern.form is Form.KICKER)
        if matching == 2:
            return "Pair", _PAIR
        category = _OF_A_KIND.get(matching)
    return (category.value.capitalize(), _MEANINGS[category]) if category else None
