"""A chart's rules in a player's words."""

from collections.abc import Sequence
from dataclasses import replace

from trainer.rules.cards import (
    ACE,
    DEUCE,
    HAND_SIZE,
    RANK_LABELS,
    RANK_PLURALS,
    RANK_WORDS,
    Deck,
    Rank,
    ranks_in,
)
from trainer.strategy.charts.forms import DRAWS, QUICK, Form, Kept, is_ace_low
from trainer.strategy.charts.rules import (
    SURPLUS_ZERO,
    Chart,
    ChartLine,
    Clause,
    Limit,
    Pattern,
    Penalty,
    Trait,
)
from trainer.strategy.hold_kind import NUMBERS, an, royal_words
from trainer.strategy.holds import rank_plural, rank_word

#: A count's limit with this bit set has no upper end.
OPEN_ENDED = 1 << 9
#: This many holds that differ only in their lowest card are named at once.
_FOLDED = 4
COMPETING = "if two match, take the first named"


def spoken_as(line: ChartLine, place: int) -> Pattern:
    """A pattern as it is read out. Lists that differ only in their ranks are one list."""

    def rest(pattern: Pattern) -> Pattern | None:
        joins = pattern.only and not line.competing and not pattern.two_ways
        return replace(pattern, only=(), lowest=False) if joins else None

    pattern = line.patterns[place]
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
    return f"{text} ({COMPETING})" if line.competing else text


def section_title(wilds: int, deck: Deck) -> str:
    """Empty for a game without wild cards."""
    if not deck.wild_count:
        return ""
    if not wilds:
        return f"No {_wild_noun(deck, deck.wild_count)}"
    return f"{NUMBERS[wilds].capitalize()} {_wild_noun(deck, wilds)}"


def pattern_text(pattern: Pattern, wilds: int, chart: Chart) -> str:
    limits = list(pattern.limits)
    head = _head(pattern, limits, wilds, chart)
    head += royal_words(pattern.royal, pattern.size) if pattern.royal else ""
    naturals = pattern.size - wilds if pattern.kept is Kept.ALL else pattern.size
    parts = [head, *(_limit(limit, naturals) for limit in limits)]
    if pattern.kept is Kept.NONE:
        parts.append(f"throwing the {_wild_noun(chart.deck, wilds)} away")
    elif pattern.kept is Kept.NOT_JOKERS:
        parts.append("only when there is a joker to throw away")
    if pattern.clauses:
        parts.append(_condition(pattern))
    text = ", ".join(parts)
    if pattern.two_ways:
        text += f" (take the {'lowest' if pattern.lowest else 'highest'})"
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
            return group
        kickers = take(Trait.KICKER)
        return f"{group} with {f'a kicker of {_ranks(kickers)}' if kickers else 'any kicker'}"
    if form in QUICK:
        ranks = take(Trait.WITHIN)
        if form is Form.QUICK_QUADS:
            return f"quick quads ({_ranks(ranks)})" if ranks else "quick quads"
        group = _group(size - (2 if form is Form.ADDED else 1), ranks, chart).removeprefix("any ")
        kickers = take(Trait.KICKER)
        return f"{group} {form.value}" + (f" ({_ranks(kickers)})" if kickers else "")
    if form not in DRAWS:
        return f"royal flush or {form.value}" if chart.hides_royal(pattern, wilds) else form.value

    unsuited, plain = form is Form.UNSUITED, form is Form.UNSUITED or size == 2
    suits = "unsuited" if unsuited else "suited"
    if pattern.only:
        shown = "" if plain or pattern.kept is not Kept.ALL else "W-" * wilds
        masks, others = folded_list(pattern.only)
        runs = ("-".join(RANK_LABELS[r] for r in in_order(mask, pattern)) for mask in masks)
        listed = _either([shown + run for run in runs])
        listed += f" with a card from {_ranks(others)}" if others else ""
        if plain:
            return f"{kept} and {suits} {listed}" if kept else f"{suits} {listed}"
        named = others and not kept and form is not Form.TO_STRAIGHT
        return f"suited {listed}" if named else f"{size} {form.value}: {listed}"
    if not kept and plain:
        all_high = Limit(Trait.HIGH, 2 * OPEN_ENDED - (1 << size))
        if all_high in limits:
            limits.remove(all_high)
            return f"{NUMBERS[size]} {suits} high cards"
    if unsuited or (plain and form is Form.TO_FLUSH):
        count = NUMBERS[size - wilds] if pattern.kept is Kept.ALL else "the" if kept else ""
        cards = f"{count or NUMBERS[size]} {suits} cards"
        if kept and pattern.kept is not Kept.ALL:
            return f"{NUMBERS[size]} cards in all: {kept} and unsuited cards"
        return f"{kept} and {cards}" if kept else cards
    if form is Form.TO_STRAIGHT and size == 4 and not kept and (ways := take(Trait.STRAIGHTS)):
        return f"4 to an {'inside' if ways & 2 else 'outside'} straight"
    return f"{size} {form.value}"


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
    return "one high card" if is_high(mask, chart) else f"one card: {_ranks(mask)}"


def _group(size: int, mask: int, chart: Chart) -> str:
    name = "pair" if size == 2 else f"{NUMBERS[size]} of a kind"
    if not mask:
        return "any pair" if size == 2 else name
    if size == 2 and is_high(mask, chart) and mask.bit_count() > 1:
        return f"high pair, {_ranks(mask)}"
    if mask.bit_count() > 1:
        return f"pair of {_ranks(mask, plural=True)}" if size == 2 else f"{name} ({_ranks(mask)})"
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


def _limit(limit: Limit, naturals: int) -> str:
    values = ranks_in(limit.values)
    low, high = values[0], values[-1]
    match limit.trait:
        case Trait.GAPS:
            return _count(limit.values, "gap")
        case Trait.HIGH:
            return "all high cards" if low == naturals else _count(limit.values, "high card")
        case Trait.STRAIGHTS if low == HAND_SIZE + 1 - naturals:  # No cards fit more.
            return f"fitting {NUMBERS[low]} straights"
        case Trait.STRAIGHTS:
            return f"fitting {_count(limit.values, 'straight')}"
        case Trait.SURPLUS:
            return {
                1: "more high cards than gaps",
                0: "at least as many high cards as gaps",
                -1: "at most one more gap than high cards",
            }[low - SURPLUS_ZERO]
        case Trait.TOP:
            return f"{_ranks(limit.values)} high" if low < high else f"{rank_word(low)} high"
        case Trait.HAS:
            return "with " + " and ".join(_a(rank) for rank in reversed(values))
        case Trait.LACKS:
            return "no " + " and no ".join(rank_word(rank) for rank in reversed(values))
        case Trait.HALF:
            return "not half its rank"
        case Trait.SUM:
            return "two adding up to the third"
        case Trait.JOKERS:
            return "no joker dealt" if limit.values == 1 else "a joker dealt"
    if high == ACE or low == DEUCE:
        return f"nothing below {_a(low)}" if high == ACE else f"nothing above {_a(high)}"
    return f"all from {RANK_LABELS[low]} to {RANK_LABELS[high]}"


def _count(values: int, noun: str) -> str:
    counts = ranks_in(values)
    low, high = counts[0], counts[-1]
    if values & OPEN_ENDED:
        return f"{NUMBERS[low]} or more {noun}s"
    many = noun if high == 1 else f"{noun}s"
    if low == high:
        return f"{'exactly ' if low else ''}{NUMBERS[low]} {many}"
    return f"at most {NUMBERS[high]} {many}"


def _condition(pattern: Pattern) -> str:
    clauses = pattern.clauses
    if not pattern.either:
        if len({(c.penalty, c.ranks) for c in clauses}) < len(clauses):
            fewer, more = sorted(clauses, key=lambda clause: clause.cards)
            if fewer.present and not more.present and (fewer.cards, more.cards) == (1, 2):
                return "if you discard exactly one" + _discard(fewer).removeprefix("a")
        return "if you discard " + " and ".join(map(_discard, sorted(clauses, key=_is_absent)))
    if all(map(_is_absent, clauses)):
        both = (_discard(clause._replace(present=True)) for clause in clauses)
        return "unless you discard " + " and ".join(both)
    return ", or ".join(f"if you discard {_discard(clause)}" for clause in clauses)


def _is_absent(clause: Clause) -> bool:
    return not clause.present


def _discard(clause: Clause) -> str:
    if clause.penalty is Penalty.RANK:
        ranks = ranks_in(clause.ranks)
        if len(ranks) == 1:
            return _a(ranks[0]) if clause.present else f"no {rank_word(ranks[0])}"
        edge = f"above {_a(ranks[0] - 1)}" if ACE in ranks else f"below {_a(ranks[-1] + 1)}"
        return f"{'a card' if clause.present else 'nothing'} {edge}"
    noun = {
        Penalty.FLUSH: "card{} of that suit",
        Penalty.STRAIGHT: "straight penalty card{}",
        Penalty.STRAIGHT_FLUSH: "straight flush penalty card{}",
        Penalty.PAIR: "card{} of a rank you hold",
        Penalty.NEAR: "card{} next to it in rank"
        if clause.ranks == 1
        else f"card{{}} within {NUMBERS[clause.ranks]} ranks of it",
        Penalty.ABOVE: "higher card{}",
        Penalty.BELOW: "lower card{}",
    }[clause.penalty]
    if clause.cards == 1:
        return f"{'a' if clause.present else 'no'} {noun.format('')}"
    if clause.present:
        return f"{NUMBERS[clause.cards]} or more {noun.format('s')}"
    return f"at most {NUMBERS[clause.cards - 1]} {noun.format('s' * (clause.cards > 2))}"


def runs_of(mask: int) -> list[list[Rank]]:
    runs: list[list[Rank]] = []
    for rank in ranks_in(mask):
        if runs and runs[-1][-1] == rank - 1:
            runs[-1].append(rank)
        else:
            runs.append([rank])
    return runs


def _ranks(mask: int, *, plural: bool = False) -> str:
    """`J to A`, `2, 3 or 4`, `2 to 5 or A`."""
    items: list[str] = []
    for run in runs_of(mask):
        labels = [rank_plural(r) if plural else RANK_LABELS[r] for r in run]
        items += [f"{labels[0]} to {labels[-1]}"] if len(run) > 3 else labels
    return _either(items)


def _either(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} or {items[-1]}" if len(items) > 1 else items[0]


def _a(rank: Rank) -> str:
    return an(rank_word(rank))


def high_cards(chart: Chart) -> str:
    """`J to A`; empty where no pair pays."""
    if chart.high is None:
        return ""
    return _ranks((2 << ACE) - (1 << chart.high))
