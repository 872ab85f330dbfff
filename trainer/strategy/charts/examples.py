"""The deals that are shown beside a chart's lines."""

import zlib

from trainer.rules.cards import JOKER, Hand, Hold, held_cards
from trainer.strategy.charts.rules import Chart, Example


def tidy_example(deal: Hand, hold: Hold, chart: Chart) -> Example:
    """The same deal with its held cards first, in suits that vary from one example to the next."""
    if chart.royals:
        return Example(deal, hold)
    deck, turn = chart.deck, zlib.crc32(bytes(deal))
    held = held_cards(deal, hold)
    cards = sorted(deal, key=lambda card: (card not in held, not deck.is_wild(card), -card))
    renamed = tuple(card if card >= JOKER else card ^ turn & 3 for card in cards)
    return Example(renamed, (1 << len(held)) - 1)
