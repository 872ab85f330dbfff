"""The deals that are shown beside a chart's lines."""

import zlib

from trainer.rules.cards import ACE, DEUCE, JOKER, Hand, Hold, Rank, held_cards, rank_mask
from trainer.strategy.charts.forms import DRAWS, Held, forms_of, is_ace_low
from trainer.strategy.charts.rules import OPEN_ENDED, Chart, Example, Limit, Pattern, Trait, measure

_COUNTS = (Trait.GAPS, Trait.STRAIGHTS, Trait.HIGH, Trait.SURPLUS, Trait.SCORE)


def tidy_example(deal: Hand, hold: Hold, chart: Chart) -> Example:
    """The same deal with its held cards first, in suits that vary from one example to the next."""
    if chart.royals:
        return Example(deal, hold)
    deck, turn = chart.deck, zlib.crc32(bytes(deal))
    held = held_cards(deal, hold)
    cards = sorted(deal, key=lambda card: (card not in held, not deck.is_wild(card), -card))
    renamed = tuple(card if card >= JOKER else card ^ turn & 3 for card in cards)
    return Example(renamed, (1 << len(held)) - 1)


def vagueness_of(held: Held, pattern: Pattern, high: Rank | None) -> int:
    """How poorly a hold shows what a pattern is about. A good one only just meets each limit.

    8-7-6 meets "at most one more gap than high cards", but J-9-7 shows what that means.
    """
    has_better_name = pattern.form in forms_of(held)[1:]
    is_odd = pattern.form in DRAWS and is_ace_low(rank_mask(held.ranks))
    slack = sum(_slack(limit, held, pattern, high) for limit in pattern.limits)
    return 2 * slack + (has_better_name or is_odd)


def _slack(limit: Limit, held: Held, pattern: Pattern, high: Rank | None) -> int:
    """How far a hold is inside a limit."""

    def count(trait: Trait) -> int:
        return measure(trait, held, pattern.form, high).bit_length() - 1

    least, most = (limit.values & -limit.values).bit_length() - 1, limit.values.bit_length() - 1
    if limit.trait in _COUNTS:
        at_least = bool(limit.values & OPEN_ENDED)
        slack = count(limit.trait) - least if at_least else most - count(limit.trait)
        if limit.trait in (Trait.SURPLUS, Trait.SCORE):  # These speak of gaps and high cards.
            return 3 * slack + (not count(Trait.GAPS)) + (not count(Trait.HIGH))
        return 3 * slack
    if limit.trait is Trait.WITHIN and pattern.form in DRAWS:
        named_ends = {least, most} - {DEUCE, ACE}
        return len(named_ends - set(held.ranks))
    return 0
