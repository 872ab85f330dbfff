"""A chart's lines in a player's words, and the hold that each phrase begins with."""

from collections.abc import Sequence
from dataclasses import fields, replace

from trainer.rules.cards import (
    ACE,
    DEUCE,
    HAND_SIZE,
    RANK_LABELS,
    RANK_PLURALS,
    RANK_WORDS,
    TEN,
    Deck,
    Rank,
    ranks_in,
)
from trainer.strategy.charts.discard_words import discards_text
from trainer.strategy.charts.forms import DRAWS, QUICK, Form, Kept, is_ace_low
from trainer.strategy.charts.limit_words import limit_text
from trainer.strategy.charts.rank_words import one_of, ranks_text
from trainer.strategy.charts.rules import (
    OPEN_ENDED,
    Chart,
    ChartLine,
    Limit,
    Pattern,
    Trait,
)
from trainer.strategy.hold_kind import NUMBERS, royal_words
from trainer.strategy.holds import rank_plural, rank_word

#: This many holds that differ only in their lowest card are named at once.
_FOLDED = 4
_FIRST = "if two match, take the first named"
_BETTER = "if two match, take the better"


class PatQuads(Pattern):
    """How a line names four of a kind when it takes the better of four cards and five."""

    __slots__ = ()


def spoken_as(line: ChartLine, place: int) -> Pattern:
    """A pattern as it is read out. Lists that differ only in their ranks are one list."""

    def rest(pattern: Pattern) -> Pattern | None:
        joins = pattern.only and not line.competing and not pattern.two_ways
        return replace(pattern, only=(), lowest=False, better=False) if joins else None

    pattern = line.patterns[place]
    four = replace(pattern, form=Form.KIND, size=4, better=True)
    five = replace(pattern, form=Form.KICKER, size=HAND_SIZE, better=False)
    if line.better and pattern in (four, five) and four in line.patterns and five in line.patterns:
        named = line.patterns[line.patterns.index(four)]
        return PatQuads(**{each.name: getattr(named, each.name) for each in fields(named)})
    alike = [other for other in line.patterns if rest(other) and rest(other) == rest(pattern)]
    if not alike[1:]:
        return pattern
    masks = {mask for other in alike for mask in other.only}
    return replace(alike[0], only=tuple(sorted(masks, reverse=True)))


def spoken(line: ChartLine) -> list[Pattern]:
    return list(dict.fromkeys(spoken_as(line, place) for place in range(len(line.patterns))))


def folded_list(masks: Sequence[int]) -> tuple[list[int], int]:
    """A long list of holds that differ only in their lowest card, as what they share and the
    choice of that card. Any other list as it is, and 0."""
    shared = {mask & mask - 1 for mask in masks}
    if len(shared) > 1 or len(masks) < _FOLDED:
        return list(masks), 0
    return list(shared), sum(mask & -mask for mask in masks)


def line_text(line: ChartLine, chart: Chart) -> str:
    first, *others = (pattern_text(pattern, line.wilds, chart) for pattern in spoken(line))
    text = "; or ".join([first, *(other[0].lower() + other[1:] for other in others)])
    return text + choice_note(line)


def choice_note(line: ChartLine) -> str:
    """What ends a line whose phrases compete, with its space and brackets. Otherwise empty."""
    is_open = line.competing and len(spoken(line)) > 1
    return f" ({_BETTER if line.better else _FIRST})" if is_open else ""


def choice_word(pattern: Pattern) -> str:
    """Which hold a pattern takes of two that it matches."""
    return "better" if pattern.better else "lowest" if pattern.lowest else "highest"


def top_first(pattern: Pattern) -> list[Limit]:
    """Its limits as they are written. After another rank, "Q or K high" would join its list."""
    return sorted(pattern.limits, key=lambda limit: limit.trait is not Trait.TOP)


def says_all_high(pattern: Pattern, chart: Chart) -> bool:
    """Whether a draw of two cards, or of unsuited ones, is just so many high cards."""
    any_high = (
        pattern.form not in (Form.TO_ROYAL, Form.TO_STRAIGHT_FLUSH) or (chart.high or 0) >= TEN
    )
    return any_high and Limit(Trait.HIGH, 2 * OPEN_ENDED - (1 << pattern.size)) in pattern.limits


def straight_side(pattern: Pattern) -> str:
    """ "inside" or "outside", for four natural cards with a limit on their straights."""
    straights = dict(pattern.limits).get(Trait.STRAIGHTS, 0) & 0b110
    return {0b010: "inside", 0b100: "outside"}.get(straights, "")


def section_title(wilds: int, deck: Deck) -> str:
    """Empty for a game without wild cards."""
    if not deck.wild_count:
        return ""
    if not wilds:
        return f"No {_wild_noun(deck, deck.wild_count)}"
    return f"{NUMBERS[wilds].capitalize()} {_wild_noun(deck, wilds)}"


def pattern_text(pattern: Pattern, wilds: int, chart: Chart) -> str:
    limits = top_first(pattern)
    head = _head(pattern, limits, wilds, chart)
    head += royal_words(pattern.royal, pattern.size) if pattern.royal else ""
    naturals = pattern.size - pattern.kept.count_of(wilds)
    parts = [head, *(limit_text(limit, naturals) for limit in limits)]
    if pattern.excluded:
        parts.append(f"except {one_of([_run(mask, pattern) for mask in pattern.excluded])}")
    if pattern.kept is Kept.NONE:
        parts.append(f"throwing the {_wild_noun(chart.deck, wilds)} away")
    elif pattern.kept is Kept.NOT_JOKERS:
        parts.append("only when there is a joker to throw away")
    if pattern.clauses:
        parts.append(discards_text(pattern))
    text = ", ".join(parts)
    if pattern.two_ways:
        text += f" (take the {choice_word(pattern)})"
    return text[0].upper() + text[1:]


def _head(pattern: Pattern, limits: list[Limit], wilds: int, chart: Chart) -> str:
    """The phrase's subject. Limits that it expresses are taken out of `limits`."""

    def take(trait: Trait) -> int:
        found = next((limit for limit in limits if limit.trait is trait), None)
        if found is None:
            return 0
        limits.remove(found)
        return found.values

    form, size = pattern.form, pattern.size
    kept = _kept_wilds(pattern.kept, wilds, chart.deck)
    if form is Form.NOTHING:
        if size == HAND_SIZE:
            return "hold all five"
        return f"{kept} alone" if kept else "discard everything"
    if form is Form.SINGLE:
        card = _single(take(Trait.WITHIN), chart)
        return f"{kept} and {card}" if kept else card
    if form in (Form.KIND, Form.KICKER):
        group = _group(size - (form is Form.KICKER), take(Trait.WITHIN), chart)
        if form is Form.KIND:
            return f"pat {group}" if isinstance(pattern, PatQuads) else group
        kickers = take(Trait.KICKER)
        return f"{group} with {f'a kicker of {ranks_text(kickers)}' if kickers else 'any kicker'}"
    if form in QUICK:
        ranks = take(Trait.WITHIN)
        if form is Form.QUICK_QUADS:
            return f"quick quads ({ranks_text(ranks)})" if ranks else "quick quads"
        group = _group(size - (2 if form is Form.ADDED else 1), ranks, chart).removeprefix("any ")
        kickers = take(Trait.KICKER)
        return f"{group} {form.value}" + (f" ({ranks_text(kickers)})" if kickers else "")
    if form not in DRAWS:
        return f"royal flush or {form.value}" if chart.hides_royal(pattern, wilds) else form.value

    # These are named by their cards, and not by the hand that they draw to.
    unsuited = form in (Form.UNSUITED, Form.ANY_SUITS)
    plain = unsuited or size == 2
    suits = {Form.UNSUITED: "unsuited ", Form.ANY_SUITS: ""}.get(form, "suited ")
    any_suits = " of any suits" if form is Form.ANY_SUITS else ""
    if pattern.only:
        shown = "" if plain or pattern.kept is not Kept.ALL else "W-" * wilds
        masks, others = folded_list(pattern.only)
        listed = one_of([shown + _run(mask, pattern) for mask in masks])
        listed += f" with a card from {ranks_text(others)}" if others else ""
        if plain:
            cards = f"{suits or 'any '}{listed}"
            return f"{kept} and {cards}" if kept else cards
        named = others and not kept and form is not Form.TO_STRAIGHT
        return f"suited {listed}" if named else f"{size} {form.value}: {listed}"
    if not kept and plain and says_all_high(pattern, chart):
        take(Trait.HIGH)
        return f"{NUMBERS[size]} {suits}high cards{any_suits}"
    if unsuited or (plain and form is Form.TO_FLUSH):
        count = NUMBERS[size - wilds] if pattern.kept is Kept.ALL else "the" if kept else ""
        cards = f"{count or NUMBERS[size]} {suits}cards{any_suits}"
        if kept and pattern.kept is not Kept.ALL:
            return f"{NUMBERS[size]} cards in all: {kept} and unsuited cards"
        return f"{kept} and {cards}" if kept else cards
    if form is Form.TO_STRAIGHT and size == 4 and not kept and (side := straight_side(pattern)):
        take(Trait.STRAIGHTS)
        return f"4 to an {side} straight"
    return f"{size} {form.value}"


def _run(mask: int, pattern: Pattern) -> str:
    return "-".join(RANK_LABELS[rank] for rank in in_order(mask, pattern))


def _wild_noun(deck: Deck, count: int) -> str:
    if deck.wild is None or deck.jokers:
        return ("joker" if deck.wild is None else "wild card") + ("s" if count > 1 else "")
    word = (RANK_PLURALS if count > 1 else RANK_WORDS)[deck.wild]
    return word if deck.wild == DEUCE else f"wild {word}"


def _kept_wilds(kept: Kept, wilds: int, deck: Deck) -> str:
    if not wilds or kept is Kept.NONE:
        return ""
    if kept is Kept.NOT_JOKERS:
        return f"the {_wild_noun(Deck(deck.wild), wilds - 1)}"
    return f"the {NUMBERS[wilds] + ' ' if wilds > 1 else ''}{_wild_noun(deck, wilds)}"


def is_high(mask: int, chart: Chart) -> bool:
    if chart.high is None:
        return False
    natural = {rank for rank in ranks_in(mask) if rank != chart.deck.wild}
    return natural == set(range(chart.high, ACE + 1)) - {chart.deck.wild}


def _single(mask: int, chart: Chart) -> str:
    if not mask:
        return "any one card"
    if mask.bit_count() == 1:
        return f"one {rank_word(ranks_in(mask)[0])}"
    return "one high card" if is_high(mask, chart) else f"one card: {ranks_text(mask)}"


def _group(size: int, mask: int, chart: Chart) -> str:
    name = "pair" if size == 2 else f"{NUMBERS[size]} of a kind"
    if not mask:
        return "any pair" if size == 2 else name
    if size == 2 and is_high(mask, chart) and mask.bit_count() > 1:
        return f"high pair, {ranks_text(mask)}"
    if mask.bit_count() > 1:
        return (
            f"pair of {ranks_text(mask, plural=True)}"
            if size == 2
            else f"{name} ({ranks_text(mask)})"
        )
    many = rank_plural(ranks_in(mask)[0])
    return f"pair of {many}" if size == 2 else f"{NUMBERS[size]} {many}"


def in_order(mask: int, pattern: Pattern) -> list[Rank]:
    """Straights are read upward, and all else from the top."""
    ranks = ranks_in(mask)
    if pattern.size == 2 or pattern.form not in (Form.TO_STRAIGHT, Form.TO_STRAIGHT_FLUSH):
        ranks.reverse()
    elif is_ace_low(mask):
        ranks.insert(0, ranks.pop())
    return ranks


def high_cards(chart: Chart) -> str:
    """`J to A`; empty where no pair pays."""
    if chart.high is None:
        return ""
    return ranks_text((2 << ACE) - (1 << chart.high))
