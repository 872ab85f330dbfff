"""Phrases that stand for several: "full house or better", "pat quads", "with a low kicker"."""

from collections.abc import Iterator
from dataclasses import replace

from trainer.rules.cards import ACE, HAND_SIZE
from trainer.rules.classify import Category
from trainer.rules.lines import Group
from trainer.strategy.charts.forms import (
    DRAWS,
    Form,
)
from trainer.strategy.charts.reading.phrase import (
    ALL_RANKS,
    Kicker,
    Phrase,
    UnclearError,
)
from trainer.strategy.charts.reading.setting import Setting
from trainer.strategy.holds import has_quick_quads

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


def spelled_out(phrase: Phrase, wilds: int, setting: Setting) -> Iterator[Phrase]:
    """A phrase that stands for several, as each of them."""
    if phrase.paying or (phrase.or_better and _is_made_hand(phrase)):
        yield from _made_hands(phrase, wilds, setting)
    elif phrase.sizes[1:]:
        yield from (replace(phrase, sizes=(size,)) for size in phrase.sizes)
    elif phrase.kicker is Kicker.PAYING and not phrase.kickers:
        paid = [line for line in setting.game.lines if line.kickers != ALL_RANKS]
        for line in paid:
            if ranks := line.ranks & (phrase.ranks or ALL_RANKS):
                yield replace(phrase, ranks=ranks, kickers=line.kickers)
        if not any(line.ranks & (phrase.ranks or ALL_RANKS) for line in paid):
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
    is_of_ranks = phrase.ranks and (phrase.sizes == (2,) or phrase.ranks != 1 << ACE)
    return phrase.form not in (*DRAWS, Form.SINGLE, Form.NOTHING) and not is_of_ranks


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
        yield from spelled_out(replace(each, is_made=True), wilds, setting)


def _rung(form: Form | None, size: int = HAND_SIZE) -> int:
    """A made hand's place on the ladder."""
    form = Form.ROYAL if form is Form.WILD_ROYAL else form
    rung = form, 4 if form is Form.TWO_PAIR else size
    if rung not in _LADDER:
        raise UnclearError
    return _LADDER.index(rung)
