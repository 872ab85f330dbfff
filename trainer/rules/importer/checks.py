"""What is odd about a table that has been read: signs of a slip in copying it."""

from itertools import pairwise

from trainer.rules.cards import Deck
from trainer.rules.classify import ALL_RANKS, Category
from trainer.rules.importer.likeness import top_pays
from trainer.rules.lines import Group, Line, group_line, parse_line
from trainer.rules.paytable import Paytable, pay_text

#: What a royal pays per coin on most machines, with five coins bet.
_USUAL_JACKPOT = 800
#: A jackpot this large per coin is more likely to be the amount for five.
_FIVE_COIN_JACKPOT = 4000
_ROYAL, _WILD_ROYAL = parse_line("royal flush"), parse_line("wild royal flush")
#: Each of these pays at least as much as the next in any usual game.
_LADDER = (
    Category.ROYAL_FLUSH,
    Category.STRAIGHT_FLUSH,
    Category.FULL_HOUSE,
    Category.FLUSH,
    Category.STRAIGHT,
    Category.THREE_OF_A_KIND,
    Category.TWO_PAIR,
    Group.PAIR_OR_BETTER,
)


def jackpot_warnings(game: Paytable) -> list[str]:
    """For a table that gave one pay for each line, and so may have missed the five-coin bonus."""
    pays = top_pays(game)
    if _ROYAL not in pays:
        return []
    # Where a natural royal pays no more than a wild one, the jackpot is on another line.
    line = max(pays, key=pays.__getitem__) if pays[_ROYAL] == pays.get(_WILD_ROYAL) else _ROYAL
    start = f"The {line.name} was read as given: {pay_text(pays[line])} per coin at every bet."
    if pays[line] < _USUAL_JACKPOT:
        return [f"{start} Most machines pay 4,000 for five coins; check the five-coin column."]
    if pays[line] in (_FIVE_COIN_JACKPOT, 4700, 5000):
        return [f"{start} If that is the pay for five coins, divide it by five."]
    return []


def shape_warnings(game: Paytable) -> list[str]:
    """Usual lines that are absent, and lines that pay out of order."""
    pays = top_pays(game)
    warnings = []
    if missing := [f'"{line.name}"' for line in _missing(game)]:
        warnings.append(f"There is no row for {', '.join(missing)}. Check that none was left out.")
    ladder = [line for kind in _LADDER for line in game.lines if line.kind is kind]
    steps = [pair for pair in pairwise(ladder) if pair[0].kind is not pair[1].kind]
    house = [line for line in game.lines if line.kind is Category.FULL_HOUSE]
    above = [line for line in game.lines if line.kind not in _LADDER]
    for better, worse in [*steps, *((line, other) for line in above for other in house)]:
        if pays[better] < pays[worse]:
            warnings.append(
                f'"{worse.name}" pays more than "{better.name}" ({pay_text(pays[worse])} against '
                f"{pay_text(pays[better])} per coin). Check both rows."
            )
    return warnings


def _missing(game: Paytable) -> list[Line]:
    kinds = {line.kind for line in game.lines}
    missing = [parse_line(kind.value) for kind in _expected(game.deck) if kind not in kinds]
    natural = ALL_RANKS if game.deck.wild is None else ALL_RANKS ^ 1 << game.deck.wild
    groups = [(Group.FOUR, Category.FOUR_OF_A_KIND), (Group.FIVE, Category.FIVE_OF_A_KIND)]
    for group, category in groups[: 2 if game.deck.wild_count else 1]:
        unpaid = natural
        for line in game.lines:
            if line.kind is group and line.kickers == ALL_RANKS:
                unpaid &= ~line.ranks
        if unpaid and category not in kinds:
            is_whole = unpaid == natural
            missing.append(parse_line(category.value) if is_whole else group_line(group, unpaid))
    if game.deck.wild is not None and Group.FOUR not in kinds:
        missing.append(group_line(Group.FOUR, 1 << game.deck.wild))
    if not game.deck.wild_count and Group.PAIR_OR_BETTER not in kinds:
        missing.append(parse_line("jacks or better"))
    return missing


def _expected(deck: Deck) -> list[Category]:
    kinds = [kind for kind in _LADDER if isinstance(kind, Category)]
    if deck.wild is not None:
        kinds.remove(Category.TWO_PAIR)
    return kinds + ([Category.WILD_ROYAL_FLUSH] if deck.wild_count else [])
