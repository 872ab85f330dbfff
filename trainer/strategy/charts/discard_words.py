"""The clauses on a hold's discards in a player's words, such as "if you discard no 9"."""

from trainer.rules.cards import (
    ACE,
    DEUCE,
    ranks_in,
)
from trainer.strategy.charts.rank_words import a_rank, one_of, runs_of
from trainer.strategy.charts.rules import (
    Clause,
    Pattern,
    Penalty,
)
from trainer.strategy.hold_kind import NUMBERS, an
from trainer.strategy.holds import rank_word


def discards_text(pattern: Pattern) -> str:
    clauses = pattern.clauses
    if not pattern.either:
        if len(clauses) == 2 and len({(c.penalty, c.ranks) for c in clauses}) == 1:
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
        if len(ranks) == 1 or runs_of(clause.ranks)[1:] or (ACE in ranks) == (DEUCE in ranks):
            named = one_of([rank_word(rank) for rank in ranks])
            return an(named) if clause.present else f"no {named}"
        edge = f"above {a_rank(ranks[0] - 1)}" if ACE in ranks else f"below {a_rank(ranks[-1] + 1)}"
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
    return f"at most {NUMBERS[clause.cards - 1]} {noun.format('s' if clause.cards > 2 else '')}"
