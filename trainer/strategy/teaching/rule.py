"""What to do with a hand, as an instruction: "Keep just the pair."."""

from trainer.rules.cards import Hand, Hold, card_label, held_cards
from trainer.rules.paytable import Paytable
from trainer.strategy.hold_kind import HoldForm, HoldKind
from trainer.strategy.holds import name_hold, titles_apart

_SETS = (HoldForm.OF_A_KIND, HoldForm.TWO_PAIR)


def rule_for(deal: Hand, best: Hold, other: Hold, game: Paytable) -> str:
    """One sentence with no full stop, for a player who held `other`."""
    kind, other_kind = (name_hold(deal, hold, game).kind for hold in (best, other))
    title, other_title = titles_apart(deal, best, other, game)
    if kind._replace(wilds=()) != other_kind._replace(wilds=()):
        title, other_title = _shortened(kind, title), _shortened(other_kind, other_title)
    keep, instead = _phrase(kind, title), _phrase(other_kind, other_title)
    if not best:
        return "Throw away all five cards"
    if not other:
        return f"Keep {keep}, rather than draw five new cards"
    if best & other == best:
        if adds_only_kickers(kind, other_kind):
            is_pair = kind.form is HoldForm.OF_A_KIND and kind.size == 2 and not kind.kickers
            return f"Keep just {'the pair' if is_pair else keep}"
        if other_kind.form is HoldForm.MADE:
            return f"Break up {instead}, and keep {keep}"
        if other_kind.form is HoldForm.TWO_PAIR and kind.form is not HoldForm.ADDS_UP:
            return f"Break up the two pair, and keep {keep}"
        return f"Keep {keep}, and throw away {_cards(deal, other & ~best)}"
    if best & other == other:
        if adds_only_kickers(other_kind, kind):
            return f"Keep {_cards(deal, best & ~other)} as a kicker, beside {instead}"
        return f"Keep {keep}, not just {instead}"
    return f"Keep {keep}, not {instead}"


def adds_only_kickers(kind: HoldKind, larger: HoldKind) -> bool:
    """Whether the larger hold is the same pair, two pair or set, with more odd cards beside it."""
    same = larger._replace(kickers=kind.kickers) == kind
    return kind.form in _SETS and same and larger.kickers > kind.kickers


def _shortened(kind: HoldKind, title: str) -> str:
    """Two holds that each say "using a deuce" would make a sentence that is hard to read."""
    is_named_for_wilds = kind.form in (HoldForm.WILDS_ALONE, HoldForm.ONE_CARD)
    return kind._replace(wilds=()).text if kind.wilds and not is_named_for_wilds else title


def _phrase(kind: HoldKind, title: str) -> str:
    """A hold's title as it stands in a sentence: "the pair of queens", "3 to a royal"."""
    if kind.form is HoldForm.TWO_PAIR and not kind.kickers:
        return "both pairs"
    if kind.form is HoldForm.WILDS_ALONE:
        takes_the = len(set(kind.wilds)) == 1
    elif kind.form is HoldForm.ONE_CARD:
        takes_the = not kind.wilds
    else:
        takes_the = kind.form is not HoldForm.ALL_FIVE and not (kind.is_draw and kind.size > 2)
    words = title[0].lower() + title[1:]
    return f"the {words}" if takes_the else words


def _cards(deal: Hand, hold: Hold) -> str:
    *first, last = map(card_label, held_cards(deal, hold))
    return f"the {', '.join(first)} and {last}" if first else f"the {last}"
