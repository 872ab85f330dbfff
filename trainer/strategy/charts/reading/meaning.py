"""What a row's phrases mean in one section of a chart for one game: a line of patterns."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from trainer.rules.cards import (
    ACE,
    DEUCE,
    HAND_SIZE,
    RANKS,
    ROYAL,
    Rank,
    rank_mask,
    ranks_in,
)
from trainer.rules.classify import Category
from trainer.rules.lines import Group
from trainer.rules.paytable import Paytable
from trainer.strategy.charts.forms import (
    DRAWS,
    ROYAL_DRAWS,
    SUITED_DRAWS,
    Form,
    Held,
    Kept,
    gaps,
    most_straights,
    straights,
)
from trainer.strategy.charts.reading.grammar import DRAW_TO, Line
from trainer.strategy.charts.reading.phrase import ANY_COUNT, Kicker, Phrase, UnclearError, span
from trainer.strategy.charts.rules import (
    SURPLUS_ZERO,
    ChartLine,
    Clause,
    Limit,
    Pattern,
    Penalty,
    Trait,
    measure,
)
from trainer.strategy.holds import has_quick_quads

_ALL_RANKS = rank_mask(RANKS)
_TWO_THREE_FOUR = 0b111
#: The made hands from the lowest up, each as a form and a size.
_LADDER = (
    (Form.KIND, 2),
    (Form.TWO_PAIR, 4),
    (Form.KIND, 3),
    (Form.STRAIGHT, 5),
    (Form.FLUSH, 5),
    (Form.FULL_HOUSE, 5),
    (Form.KIND, 4),
    (Form.STRAIGHT_FLUSH, 5),
    (Form.KIND, 5),
    (Form.ROYAL, 5),
)
_LOWEST_PAYING = (Category.TWO_PAIR, Category.THREE_OF_A_KIND, Category.STRAIGHT)
#: The lowest and highest score of each type of 3 to a straight flush, in each numbering.
_THREE_TYPES = {1: (0, 5), 2: (-1, -1), 3: (-2, -2)}
_FOUR_TYPES = {1: (1, 5), 2: (0, 0), 3: (-1, -1), 4: (-2, -2)}
_COUNTS = (Trait.GAPS, Trait.STRAIGHTS, Trait.HIGH, Trait.SURPLUS, Trait.SCORE)
_SHAPES = (Trait.GAPS, Trait.STRAIGHTS, Trait.SURPLUS, Trait.SCORE)
#: The traits that mean something for a group or a made hand.
_OF_RANKS = (Trait.WITHIN, Trait.HAS, Trait.HAS_ANY, Trait.LACKS, Trait.TOP)


class Setting(NamedTuple):
    """The game, and how the chart as a whole uses the words that authors use differently."""

    game: Paytable
    #: The lowest high card.
    high: Rank | None
    #: Whether "four of a kind" is just the four cards, as it is in the trainer's own words.
    quads_are_four: bool = True
    has_type_four: bool = False
    has_double_inside: bool = False
    marks_gaps: bool = False

    def among(self, lines: Iterable[Line]) -> "Setting":
        """The setting for a chart of these lines."""
        phrases = [phrase for line in lines for phrase in line.phrases]
        kickers = (x.sizes == (4,) and x.kicker is not Kicker.UNSAID for x in phrases)
        return self._replace(
            quads_are_four=self.quads_are_four or any(kickers),
            has_type_four=any(phrase.types == 1 << 4 for phrase in phrases),
            has_double_inside=any(phrase.side == "double_inside" for phrase in phrases),
            marks_gaps=any(phrase.marks_gaps for phrase in phrases),
        )

    def high_ranks(self) -> int:
        if self.high is None:
            raise UnclearError(
                "No pair pays in this game, so which cards are high? Name the ranks."
            )
        return span(self.high, ACE)


class OtherSectionError(UnclearError):
    """The row speaks of another number of wild cards."""

    def __init__(self) -> None:
        super().__init__("This cannot be held with the wild cards of its section. What is meant?")


class BareDrawError(UnclearError):
    def __init__(self) -> None:
        super().__init__(
            "This chart marks gaps with i and di. Does this draw have no gaps, or any number?"
        )


def line_of(line: Line, wilds: int, setting: Setting) -> ChartLine:
    """Raises UnclearError if the line has no certain meaning there."""
    patterns: list[Pattern] = []
    for said in line.phrases:
        for phrase in _spelled_out(said, wilds, setting):
            try:
                patterns += _patterns(phrase, wilds, setting)
            except OtherSectionError:
                continue  # As "wild royal" in a list of made hands that serves every section.
    if not patterns:
        raise OtherSectionError
    unique = tuple(dict.fromkeys(patterns))
    return ChartLine(wilds, unique, better=len(unique) > 1 and not line.takes_first)


def _spelled_out(phrase: Phrase, wilds: int, setting: Setting) -> Iterator[Phrase]:
    """A phrase that stands for several, as each of them."""
    if phrase.paying or (phrase.or_better and _is_made_hand(phrase)):
        yield from _made_hands(phrase, wilds, setting)
    elif phrase.sizes[1:]:
        yield from (replace(phrase, sizes=(size,)) for size in phrase.sizes)
    elif phrase.kicker is Kicker.PAYING and not phrase.kickers:
        paid = [line for line in setting.game.lines if line.kickers != _ALL_RANKS]
        for line in paid:
            if ranks := line.ranks & (phrase.ranks or _ALL_RANKS):
                yield replace(phrase, ranks=ranks, kickers=line.kickers)
        if not any(line.ranks & (phrase.ranks or _ALL_RANKS) for line in paid):
            yield phrase
    elif phrase.form is Form.KIND and phrase.sizes == (4,) and phrase.kicker is Kicker.UNSAID:
        is_made = phrase.held is None and (phrase.is_made or not setting.quads_are_four)
        if phrase.held != HAND_SIZE:
            yield phrase
        if phrase.held == HAND_SIZE or is_made:
            yield replace(phrase, kicker=Kicker.ANY)
    else:
        yield phrase


def _is_made_hand(phrase: Phrase) -> bool:
    """Whether "or better" speaks of hands, and not of ranks as in "pair of jacks or better"."""
    is_ranked_pair = phrase.sizes == (2,) and phrase.ranks
    return phrase.form not in (*DRAWS, Form.SINGLE, Form.NOTHING) and not is_ranked_pair


def _made_hands(phrase: Phrase, wilds: int, setting: Setting) -> Iterator[Phrase]:
    """From the best down to the one named, or to the lowest that pays."""
    game = setting.game
    if phrase.paying:
        kinds = {line.kind for line, pays in zip(game.lines, game.pays, strict=True) if any(pays)}
        paid = [kind in kinds for kind in (Group.PAIR_OR_BETTER, *_LOWEST_PAYING)]
        rung = [*paid, True].index(True)
        form, size = _LADDER[rung]
        phrase = replace(phrase, form=form, sizes=(size,), height="" if rung else "high")
    else:
        rung = _rung(phrase.form, *phrase.sizes)
    above = [
        Phrase(form, (size,), wilds=phrase.wilds)
        for form, size in _LADDER[rung + 1 : _rung(*phrase.up_to) + 1]
        if (form, size) != (Form.KIND, 5) or wilds
        if form is not Form.TWO_PAIR or not wilds
    ]
    if has_quick_quads(game) and rung <= _LADDER.index((Form.KIND, 4)):
        above.append(Phrase(Form.KIND, (3,), adding=Form.ADDED))
    for each in (*reversed(above), replace(phrase, paying=False, or_better=False)):
        yield from _spelled_out(replace(each, is_made=True), wilds, setting)


def _rung(form: Form | None, size: int = HAND_SIZE) -> int:
    """A made hand's place on the ladder."""
    form = Form.ROYAL if form is Form.WILD_ROYAL else form
    rung = form, 4 if form is Form.TWO_PAIR else size
    if rung not in _LADDER:
        raise UnclearError
    return _LADDER.index(rung)


def _patterns(phrase: Phrase, wilds: int, setting: Setting) -> list[Pattern]:
    kept = phrase.kept.count_of(wilds)
    if (phrase.kept is not Kept.ALL and not wilds) or not phrase.wilds >> (kept or wilds) & 1:
        raise OtherSectionError
    if phrase.form is Form.NOTHING:
        found = [_nothing(phrase, kept)]
    elif phrase.form in (Form.KIND, Form.SINGLE):
        found = [_group(phrase, kept, setting)]
    elif phrase.form in DRAWS and phrase.sizes != (HAND_SIZE,):
        found = list(_draws(phrase, kept, setting))
    else:
        found = [_made(phrase, kept)]
    return [_completed(pattern, phrase, kept, setting) for pattern in found]


def _nothing(phrase: Phrase, kept: int) -> Pattern:
    if phrase.limits or phrase.clauses:
        raise UnclearError
    if phrase.held == HAND_SIZE and kept == HAND_SIZE - 1:
        return Pattern(Form.SINGLE, HAND_SIZE)
    return Pattern(Form.NOTHING, kept)


def _made(phrase: Phrase, kept: int) -> Pattern:
    assert phrase.form
    form = next((made for made, draw in DRAW_TO.items() if draw is phrase.form), phrase.form)
    if form in DRAWS or phrase.suited is not None or phrase.side:
        raise UnclearError
    if form is Form.ROYAL and kept and not phrase.natural:
        form = Form.WILD_ROYAL
    if (form is Form.WILD_ROYAL and not kept) or (form is Form.ROYAL and kept):
        raise OtherSectionError
    only = tuple(item.ranks for item in phrase.listed)
    if form is Form.WILD_ROYAL and kept == HAND_SIZE - 1:
        return Pattern(Form.SINGLE, HAND_SIZE, limits=(Limit(Trait.WITHIN, ROYAL), *phrase.limits))
    if only or (form is not Form.TWO_PAIR and kept >= HAND_SIZE - 1):
        raise UnclearError if only else OtherSectionError
    return Pattern(form, 4 if form is Form.TWO_PAIR else HAND_SIZE, limits=phrase.limits)


def _group(phrase: Phrase, kept: int, setting: Setting) -> Pattern:
    """One natural card, or cards of one rank with any kicker."""
    ranks = _stretched(phrase.ranks, phrase) or _ALL_RANKS
    if phrase.height and not phrase.ranks:
        ranks &= setting.high_ranks() if phrase.height == "high" else ~setting.high_ranks()
    if phrase.suited is not None:
        raise UnclearError
    size = kept + 1 if phrase.form is Form.SINGLE else phrase.sizes[0]
    size += kept if phrase.form is Form.KIND and phrase.beside_wilds else 0
    limits, clauses = [], []
    for limit in phrase.limits:
        if limit.trait is Trait.LACKS and phrase.ranks and not limit.values & ranks:
            clauses.append(Clause(Penalty.RANK, False, ranks=limit.values))  # "Lone ace, no 10"
        elif limit.trait is Trait.TRIPLE:
            raise UnclearError
        elif limit.trait in _OF_RANKS:
            ranks &= rank_mask(rank for rank in RANKS if limit.admits(1 << rank))
        else:
            limits.append(limit)
    named = [Limit(Trait.WITHIN, ranks)] if ranks != _ALL_RANKS else []
    named += [Limit(Trait.KICKER, phrase.kickers)] if phrase.kickers else []
    form = Form.KIND if size - kept > 1 else Form.SINGLE if size > kept else Form.NOTHING
    if phrase.adding:
        form, size = phrase.adding, size + (2 if phrase.adding is Form.ADDED else 1)
        form = Form.QUICK_QUADS if size == HAND_SIZE and form is Form.ADDED else form
    elif phrase.kicker in (Kicker.ANY, Kicker.PAYING):
        if form is not Form.KIND:
            raise OtherSectionError
        form, size = Form.KICKER, size + 1
    if size < kept or size > HAND_SIZE or (form is Form.NOTHING and named):
        raise OtherSectionError
    return Pattern(form, size, limits=(*named, *limits), clauses=tuple(clauses))


def _stretched(ranks: int, phrase: Phrase) -> int:
    """With those that "or higher" or "or lower" adds."""
    if not ranks or not (phrase.or_better or phrase.or_lower):
        return ranks
    named = ranks_in(ranks)
    return span(named[0], ACE) if phrase.or_better else span(DEUCE, named[-1])


def _draws(phrase: Phrase, kept: int, setting: Setting) -> Iterator[Pattern]:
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
    shaped = phrase.listed or phrase.side or phrase.types or phrase.insides or phrase.spread
    shaped = shaped or any(x.trait in _SHAPES for x in phrase.limits) or phrase.any_shape
    runs = phrase.form in (Form.TO_STRAIGHT, Form.TO_STRAIGHT_FLUSH)
    return phrase.is_short and runs and not shaped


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
    if any(ranks.bit_count() != naturals for ranks in phrase.excluded):
        raise UnclearError(f"An exception must list all {naturals} natural cards. Which are meant?")
    limits = []
    possible = rank_mask(r for mask in only for r in ranks_in(mask)) or _ALL_RANKS
    possible &= ROYAL if form is Form.TO_ROYAL else _ALL_RANKS
    for limit in (*phrase.limits, *_shape(phrase, naturals, setting)):
        if limit.trait is Trait.LACKS and not limit.values & possible:
            clauses.append(Clause(Penalty.RANK, False, ranks=limit.values))  # "QJ, no 9"
        elif limit.trait in (Trait.HAS, Trait.HAS_ANY) and not limit.values & possible:
            raise UnclearError("Is that card held, or is it among the discards?")
        elif limit.trait is Trait.TOP and not phrase.listed:
            limits.append(Limit(Trait.TOP, _stretched(limit.values, phrase)))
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
        excluded=phrase.excluded,
    )
    if naturals == 1:
        yield _one_card(pattern, kept, setting)
    elif phrase.types:
        yield from _typed(pattern, phrase.types, naturals, setting)
    else:
        yield pattern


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
    limits = (Limit(Trait.WITHIN, ranks),) if ranks != _ALL_RANKS else ()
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


def _completed(pattern: Pattern, phrase: Phrase, kept: int, setting: Setting) -> Pattern:
    """With what any phrase may say: its discards, its choice, and a royal to reach."""
    if phrase.held not in (None, pattern.size) and not (
        pattern.form is Form.NOTHING and not phrase.held
    ):
        raise UnclearError(f"That names {pattern.size} cards, yet holds {phrase.held}. Which?")
    if phrase.royal and phrase.royal not in setting.game.special_royals:
        raise UnclearError(f"This game does not pay for a {phrase.royal.value}. What is meant?")
    if (phrase.royal and pattern.form not in ROYAL_DRAWS) or (pattern.clauses and phrase.either):
        raise UnclearError
    clauses = (*pattern.clauses, *phrase.clauses)
    of_one_card = (Penalty.NEAR, Penalty.ABOVE, Penalty.BELOW)
    if pattern.form is not Form.SINGLE and any(each.penalty in of_one_card for each in clauses):
        raise UnclearError
    if pattern.form is Form.NOTHING:
        return replace(pattern, kept=phrase.kept)
    has_choice = pattern.size < HAND_SIZE and pattern.form is not Form.TWO_PAIR
    return replace(
        pattern,
        kept=phrase.kept,
        limits=_merged(pattern.limits),
        clauses=clauses,
        either=phrase.either,
        lowest=phrase.choice == "lowest",
        better=has_choice and phrase.choice in ("", "better"),
        royal=phrase.royal,
    )


def _merged(limits: Iterable[Limit]) -> tuple[Limit, ...]:
    """One limit for each trait, and none that allows everything."""
    merged: dict[Trait, int] = {}
    for trait, values in limits:
        if trait is Trait.HAS_ANY and trait in merged:
            raise UnclearError
        adds = trait in (Trait.HAS, Trait.LACKS)
        merged[trait] = (
            merged.get(trait, 0) | values if adds else merged.get(trait, values) & values
        )
    if not all(merged.values()):
        raise UnclearError("No cards can meet all of that. What is meant?")
    return tuple(
        Limit(trait, values)
        for trait, values in merged.items()
        if values != (ANY_COUNT if trait in _COUNTS else _ALL_RANKS)
    )
