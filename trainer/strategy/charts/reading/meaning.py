"""What a row's phrases mean in one section of a chart for one game: a line of patterns."""

from collections.abc import Iterable
from dataclasses import replace

from trainer.rules.cards import (
    HAND_SIZE,
    ROYAL,
)
from trainer.strategy.charts.forms import (
    DRAWS,
    ROYAL_DRAWS,
    Form,
    Kept,
)
from trainer.strategy.charts.reading.draws import draw_patterns
from trainer.strategy.charts.reading.grammar import Line
from trainer.strategy.charts.reading.groups import group_pattern
from trainer.strategy.charts.reading.made_hands import spelled_out
from trainer.strategy.charts.reading.phrase import (
    ALL_RANKS,
    ANY_COUNT,
    DRAW_TO,
    OtherSectionError,
    Phrase,
    UnclearError,
)
from trainer.strategy.charts.reading.setting import Setting
from trainer.strategy.charts.rules import (
    ChartLine,
    Limit,
    Pattern,
    Penalty,
    Trait,
)

_COUNTED_TRAITS = (Trait.GAPS, Trait.STRAIGHTS, Trait.HIGH, Trait.SURPLUS, Trait.SCORE)


def line_of(line: Line, wilds: int, setting: Setting) -> ChartLine:
    """Raises UnclearError if the line has no certain meaning there."""
    patterns: list[Pattern] = []
    for said in line.phrases:
        for phrase in spelled_out(said, wilds, setting):
            try:
                patterns += _patterns(phrase, wilds, setting)
            except OtherSectionError:
                continue  # As "wild royal" in a list of made hands that serves every section.
    if not patterns:
        raise OtherSectionError
    unique = tuple(dict.fromkeys(patterns))
    return ChartLine(wilds, unique, better=len(unique) > 1 and not line.takes_first)


def _patterns(phrase: Phrase, wilds: int, setting: Setting) -> list[Pattern]:
    kept = phrase.kept.count_of(wilds)
    if (phrase.kept is not Kept.ALL and not wilds) or not phrase.wilds >> (kept or wilds) & 1:
        raise OtherSectionError
    is_draw = phrase.form in DRAWS and phrase.sizes != (HAND_SIZE,)
    if not is_draw and any(limit.trait in _COUNTED_TRAITS for limit in phrase.limits):
        raise UnclearError
    if phrase.form is Form.NOTHING:
        found = [_no_natural_cards(phrase, kept)]
    elif phrase.form in (Form.KIND, Form.SINGLE):
        found = [group_pattern(phrase, kept, setting)]
    elif is_draw:
        found = list(draw_patterns(phrase, kept, setting))
    else:
        found = [_made_hand(phrase, kept)]
    return [_with_discards_and_choice(pattern, phrase, kept, setting) for pattern in found]


def _no_natural_cards(phrase: Phrase, kept: int) -> Pattern:
    if phrase.limits or phrase.clauses:
        raise UnclearError
    if phrase.held == HAND_SIZE and kept == HAND_SIZE - 1:
        return Pattern(Form.SINGLE, HAND_SIZE)
    return Pattern(Form.NOTHING, kept)


def _made_hand(phrase: Phrase, kept: int) -> Pattern:
    assert phrase.form
    form = next((made for made, draw in DRAW_TO.items() if draw is phrase.form), phrase.form)
    if form in DRAWS or phrase.suited is not None or phrase.side:
        raise UnclearError
    if phrase.clauses and form is not Form.TWO_PAIR:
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


def _with_discards_and_choice(
    pattern: Pattern, phrase: Phrase, kept: int, setting: Setting
) -> Pattern:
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
        if values != (ANY_COUNT if trait in _COUNTED_TRAITS else ALL_RANKS)
    )
