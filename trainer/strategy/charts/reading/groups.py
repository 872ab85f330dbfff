"""What a phrase means that holds one natural card, or cards of one rank."""

from trainer.rules.cards import (
    HAND_SIZE,
    RANKS,
    rank_mask,
)
from trainer.strategy.charts.forms import (
    Form,
)
from trainer.strategy.charts.reading.phrase import (
    ALL_RANKS,
    Kicker,
    OtherSectionError,
    Phrase,
    UnclearError,
)
from trainer.strategy.charts.reading.setting import Setting
from trainer.strategy.charts.rules import (
    Clause,
    Limit,
    Pattern,
    Penalty,
    Trait,
)

#: The traits that mean something for a group.
_OF_RANKS = (Trait.WITHIN, Trait.HAS, Trait.HAS_ANY, Trait.LACKS, Trait.TOP)


def group_pattern(phrase: Phrase, kept: int, setting: Setting) -> Pattern:
    """With any kicker, or any cards that add up for Quick Quads."""
    ranks = phrase.stretched(phrase.ranks) or ALL_RANKS
    if phrase.height and not phrase.ranks:
        ranks &= setting.high_ranks() if phrase.height == "high" else ~setting.high_ranks()
    wild = setting.game.deck.wild
    if phrase.suited is not None or (wild is not None and phrase.ranks == 1 << wild):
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
    named = [Limit(Trait.WITHIN, ranks)] if ranks != ALL_RANKS else []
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
