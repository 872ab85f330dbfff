"""What a phrase means that holds natural cards of different ranks."""

from collections.abc import Iterator
from dataclasses import replace

from trainer.rules.cards import (
    ACE,
    HAND_SIZE,
    RANKS,
    ROYAL,
    Rank,
    rank_mask,
    ranks_in,
)
from trainer.strategy.charts.forms import (
    SUITED_DRAWS,
    Form,
    Held,
    Kept,
    gaps,
    most_straights,
    straights,
)
from trainer.strategy.charts.reading.phrase import (
    ALL_RANKS,
    ANY_COUNT,
    BareDrawError,
    OtherSectionError,
    Phrase,
    UnclearError,
    span,
)
from trainer.strategy.charts.reading.setting import Setting
from trainer.strategy.charts.rules import (
    SURPLUS_ZERO,
    Clause,
    Limit,
    Pattern,
    Penalty,
    Trait,
    measure,
)

_TWO_THREE_FOUR = 0b111
#: The lowest and highest score of each type of 3 to a straight flush, in each numbering.
_THREE_TYPES = {1: (0, 5), 2: (-1, -1), 3: (-2, -2)}
_FOUR_TYPES = {1: (1, 5), 2: (0, 0), 3: (-1, -1), 4: (-2, -2)}


def draw_patterns(phrase: Phrase, kept: int, setting: Setting) -> Iterator[Pattern]:
    """Natural cards of different ranks. A list gives a pattern for each length and suitedness."""
    naturals = _naturals(phrase, kept)
    if setting.marks_gaps and _is_bare(phrase):
        raise BareDrawError
    if not phrase.listed:
        if naturals is None:
            raise UnclearError("How many cards are held?")
        yield from _draw(phrase, naturals, kept, (), setting)
        return
    lists: dict[tuple[int, bool | None], list[int]] = {}
    for ranks, suited in phrase.listed:
        ends = ranks_in(ranks)
        if len(ends) == 2 != naturals and ends[1] - ends[0] + 1 == naturals:
            ranks = span(*ends)  # "5-7" for three cards is 5-6-7.
        if naturals not in (None, ranks.bit_count()):
            raise UnclearError(f"It lists {len(ends)} ranks for {naturals} natural cards. Which?")
        suited = phrase.suited if suited is None else suited
        lists.setdefault((ranks.bit_count(), suited), []).append(ranks)
    for (count, suited), masks in lists.items():
        each = replace(phrase, suited=suited)
        if phrase.or_better:
            shape = Limit(Trait.GAPS, 1 << gaps(masks[0]))
            each.limits += (shape, Limit(Trait.WITHIN, span(ranks_in(masks[0])[0], ACE)))
            masks = masks[1:]
        if phrase.or_lower or (phrase.or_better and masks):
            raise UnclearError
        yield from _draw(each, count, kept, tuple(dict.fromkeys(masks)), setting)


def _is_bare(phrase: Phrase) -> bool:
    """Whether it is written like `SF 4`, with nothing that speaks of its gaps."""
    runs = phrase.form in (Form.TO_STRAIGHT, Form.TO_STRAIGHT_FLUSH)
    return phrase.is_short and runs and not phrase.speaks_of_shape


def _naturals(phrase: Phrase, kept: int) -> int | None:
    """How many natural cards a draw holds, unless only its list says."""
    size = phrase.sizes[0] if phrase.sizes else None
    if size is None and not phrase.listed and phrase.naturals is None:
        size = 3 if phrase.types else None if phrase.form is Form.ANY_SUITS else 4
    if size is None:
        return phrase.naturals
    naturals = size if phrase.beside_wilds else size - kept
    if phrase.naturals not in (None, naturals):
        raise OtherSectionError
    return naturals


def _draw(
    phrase: Phrase, naturals: int, kept: int, only: tuple[int, ...], setting: Setting
) -> Iterator[Pattern]:
    form, clauses = _draw_form(phrase, only), []
    if phrase.chosen and phrase.chosen < naturals:
        if phrase.height != "high" or only:
            raise UnclearError
        naturals = phrase.chosen  # The lowest two of three high cards.
        clauses.append(Clause(Penalty.RANK, ranks=setting.high_ranks()))
    if naturals < 1 or naturals + kept >= HAND_SIZE:
        raise OtherSectionError if kept else UnclearError
    excluded = _excluded(phrase, naturals)
    limits = []
    possible = rank_mask(r for mask in only for r in ranks_in(mask)) or ALL_RANKS
    possible &= ROYAL if form is Form.TO_ROYAL else ALL_RANKS
    for limit in (*phrase.limits, *_shape(phrase, naturals, setting)):
        if limit.trait is Trait.LACKS and not limit.values & possible:
            clauses.append(Clause(Penalty.RANK, False, ranks=limit.values))  # "QJ, no 9"
        elif limit.trait in (Trait.HAS, Trait.HAS_ANY) and not limit.values & possible:
            raise UnclearError("Is that card held, or is it among the discards?")
        elif limit.trait is Trait.TOP and not phrase.listed:
            limits.append(Limit(Trait.TOP, phrase.stretched(limit.values)))
        else:
            limits.append(limit)
    has_top = any(limit.trait is Trait.TOP for limit in limits)
    if (phrase.or_better or phrase.or_lower) and not (phrase.listed or has_top):
        raise UnclearError
    if any(limit.trait in (Trait.HIGH, Trait.SURPLUS, Trait.SCORE) for limit in limits):
        setting.high_ranks()
    pattern = Pattern(
        form,
        naturals + kept,
        Kept.ALL,
        tuple(limits),
        only,
        tuple(clauses),
        excluded=excluded,
    )
    if naturals == 1:
        yield _one_card(pattern, kept, setting)
    elif phrase.types:
        yield from _typed(pattern, phrase.types, naturals, setting)
    else:
        yield pattern


def _excluded(phrase: Phrase, naturals: int) -> tuple[int, ...]:
    """ "3 to a royal, except A-10" leaves out each draw that has both cards."""
    found: list[int] = []
    for ranks in phrase.excluded:
        if ranks.bit_count() == naturals:
            found.append(ranks)
        elif phrase.form is Form.TO_ROYAL and ranks.bit_count() == naturals - 1:
            found += [ranks | 1 << rank for rank in ranks_in(ROYAL & ~ranks)]
        else:
            raise UnclearError(
                f"An exception must list all {naturals} natural cards. Which are meant?"
            )
    return tuple(dict.fromkeys(found))


def _draw_form(phrase: Phrase, only: tuple[int, ...]) -> Form:
    """The most specific form that holds all that the phrase names."""
    form, are_royal = phrase.form, bool(only) and all(mask & ROYAL == mask for mask in only)
    assert form
    if form is Form.ANY_SUITS and phrase.suited is not None:
        form = Form.TO_FLUSH if phrase.suited else Form.UNSUITED
    elif form is Form.TO_STRAIGHT and phrase.suited:
        form = Form.TO_STRAIGHT_FLUSH
    elif form in SUITED_DRAWS and phrase.suited is False:
        raise UnclearError
    if form is Form.ANY_SUITS and phrase.kept is Kept.NOT_JOKERS:
        raise UnclearError("Are the cards suited or unsuited?")
    if (form is Form.TO_FLUSH and are_royal) or (phrase.royal and form in SUITED_DRAWS):
        return Form.TO_ROYAL
    needs_straight = form in (Form.TO_STRAIGHT, Form.TO_STRAIGHT_FLUSH)
    if (needs_straight and not all(map(straights, only))) or (
        form is Form.TO_ROYAL and only and not are_royal
    ):
        raise UnclearError("Those ranks cannot make that hand. Which are meant?")
    return form


def _shape(phrase: Phrase, naturals: int, setting: Setting) -> Iterator[Limit]:
    """The limits whose values depend on how many natural cards are held."""
    most, insides = most_straights(naturals), phrase.insides
    if phrase.side == "inside":
        insides = 0b10 if setting.has_double_inside else ANY_COUNT - 1
    elif phrase.side:
        insides = 0b1 if phrase.side == "outside" else 0b100
    if insides:
        counts = rank_mask(most - inside for inside in range(most) if insides >> inside & 1)
        yield Limit(Trait.STRAIGHTS, counts | (ANY_COUNT & -(1 << most) if insides & 1 else 0))
    if phrase.spread:
        yield Limit(Trait.GAPS, phrase.spread >> naturals)
    if phrase.height:
        yield Limit(Trait.HIGH, ANY_COUNT & -(1 << naturals))


def _one_card(pattern: Pattern, kept: int, setting: Setting) -> Pattern:
    """A draw with one natural card, such as 4 to a royal with three deuces."""

    def fits(rank: Rank) -> bool:
        held = Held(kept, 0, Kept.ALL, kept + 1, (rank,), True)
        measured = (
            x.admits(measure(x.trait, held, Form.SINGLE, setting.high)) for x in pattern.limits
        )
        return all(measured) and (pattern.form is not Form.TO_ROYAL or bool(ROYAL >> rank & 1))

    ranks = rank_mask(filter(fits, RANKS))
    limits = (Limit(Trait.WITHIN, ranks),) if ranks != ALL_RANKS else ()
    return replace(pattern, form=Form.SINGLE, limits=limits)


def _typed(pattern: Pattern, types: int, naturals: int, setting: Setting) -> Iterator[Pattern]:
    """3 to a straight flush by its type. In a chart with four types, 2-3-4 is of the fourth."""
    scores = _FOUR_TYPES if setting.has_type_four else _THREE_TYPES
    named = ranks_in(types)
    if not naturals == pattern.size == 3 or setting.high is None or not set(named) <= set(scores):
        raise UnclearError("Types differ from chart to chart. Say this one in gaps and high cards.")
    mask = 0
    for each in named:
        mask |= span(*(score + SURPLUS_ZERO for score in scores[each]))
    typed = replace(pattern, limits=(*pattern.limits, Limit(Trait.SCORE, mask)))
    if setting.has_type_four and 3 in named and 4 not in named:
        typed = replace(typed, excluded=(*typed.excluded, _TWO_THREE_FOUR))
    yield typed
    if 4 in named and 3 not in named:
        yield replace(pattern, only=(_TWO_THREE_FOUR,))
