"""What a habit is called, from the kinds of hold in its misses."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from trainer.practice.level.choice import Choice, capitalized
from trainer.practice.level.sortings import SETS, STRAIGHT_DRAWS, idea_of, plain_kind
from trainer.strategy.hold_kind import DRAW_GOALS, HoldForm, HoldKind, an

#: A name must be true of this share of a habit's misses.
_NEARLY_ALL = 0.85


class Name(NamedTuple):
    text: str
    #: The title of its drill, which does not give the answer away.
    question: str


def theme_of(choice: Choice, missed: Collection[Choice]) -> Hashable:
    """The two kinds of hold that were confused, either way round. All kickers are one theme."""
    is_both_ways = Choice(choice.best, choice.chosen) in missed
    return "a kicker" if _adds_a_kicker(choice) and not is_both_ways else frozenset(choice)


def name_of(missed: Sequence[Choice]) -> Name:
    """`missed` has the choice of each miss."""
    first = _commonest(missed)
    is_both_ways = first.best != first.chosen and Choice(first.best, first.chosen) in missed
    if is_both_ways and _is_shared([frozenset(choice) for choice in missed]):
        one, other = sorted(kind.text for kind in first)
        return Name(f"Mixing up {one} and {other}, both ways", first.question)
    return common_name(missed) or Name(first.title, first.question)


def common_name(missed: Sequence[Choice]) -> Name | None:
    """For what nearly all these misses have in common, if there is anything."""
    first = _commonest(missed)
    best, chosen = plain_kind(first.best), plain_kind(first.chosen)
    if _is_shared(missed):
        return Name(first.title, first.question)
    if _adds_a_kicker(first) and _is_shared([_adds_a_kicker(choice) for choice in missed]):
        return Name("Keeping a kicker: an extra card beside matching cards", "A kicker, or none?")
    if _is_shared([plain_kind(choice.best) for choice in missed]):
        return Name(_too_seldom(best), _whether(best))
    if _is_shared([plain_kind(choice.chosen) for choice in missed]):
        doing = "Drawing five" if chosen.form is HoldForm.NOTHING else f"Holding {_noun(chosen)}"
        return Name(f"{doing} too often", _whether(chosen))
    held, better = idea_of(chosen), idea_of(best)
    if held != better and _is_shared([tuple(map(idea_of, choice)) for choice in missed]):
        question = " or ".join(sorted((held, better))) + "?"
        return Name(f"Holding {held} instead of {better}", capitalized(question))
    if family := _shared_family([choice.best for choice in missed]):
        doing = "Passing over" if best.is_draw else "Breaking up"
        return Name(f"{doing} {family}", capitalized(f"{family}, or not?"))
    if family := _shared_family([choice.chosen for choice in missed]):
        return Name(f"Holding {family} too often", capitalized(f"{family}, or not?"))
    return None


def _shared_family(kinds: Sequence[HoldKind]) -> str | None:
    families = [_family(kind) for kind in kinds]
    return Counter(families).most_common()[0][0] if _is_shared(families) else None


def _family(kind: HoldKind) -> str | None:
    """Such as "a draw to a royal", of however many cards. Loose cards have no family."""
    if kind.is_draw:
        form = HoldForm.STRAIGHT_DRAW if kind.form in STRAIGHT_DRAWS else kind.form
        return f"a draw to {DRAW_GOALS[form]}"
    return idea_of(kind) if kind.form in (*SETS, HoldForm.MADE) else None


def _commonest(missed: Sequence[Choice]) -> Choice:
    return Counter(missed).most_common()[0][0]


def _is_shared(traits: Sequence[Hashable]) -> bool:
    return max(Counter(traits).values()) >= _NEARLY_ALL * len(traits)


def _adds_a_kicker(choice: Choice) -> bool:
    is_same_idea = plain_kind(choice.chosen) == plain_kind(choice.best)
    return is_same_idea and choice.chosen.kickers > choice.best.kickers


def _too_seldom(kind: HoldKind) -> str:
    if kind.form is HoldForm.NOTHING:
        return "Holding cards when none is worth it"
    is_made = kind.form in (HoldForm.OF_A_KIND, HoldForm.TWO_PAIR, HoldForm.MADE)
    return f"{'Breaking up' if is_made else 'Passing over'} {_noun(kind)}"


def _whether(kind: HoldKind) -> str:
    if kind.form is HoldForm.NOTHING:
        return "Is anything worth holding?"
    return capitalized(f"{kind.text}, or not?")


def _noun(kind: HoldKind) -> str:
    """Such as "a low pair", "a flush" or "two pair"."""
    is_pair = kind.form is HoldForm.OF_A_KIND and kind.size == 2
    return an(kind.text) if is_pair or kind.form is HoldForm.MADE else kind.text
