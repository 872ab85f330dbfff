"""Each line's example shows what the line is about."""

import pytest

from tests.strategy.charts.support import searched
from trainer.rules.cards import JACK, held_cards
from trainer.rules.spot import Spot
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.reading import read_strictly


def example_ranks(text, game):
    """The ranks held in the example of a chart's one line, and those discarded."""
    spot = Spot.of(game)
    chart = read_strictly(f"Any paying hand\nAny pair\n{text}\nNothing", spot).charts.charts[0]
    deal, hold = play_chart(chart, spot).lines[2].example
    return [sorted(card >> 2 for card in held_cards(deal, mask)) for mask in (hold, hold ^ 31)]


@pytest.mark.parametrize(
    ("limit", "more_gaps"),
    [("at most one more gap than high cards", 1), ("at least as many high cards as gaps", 0)],
)
def test_a_line_about_gaps_and_high_cards_shows_both_at_its_limit(jacks, limit, more_gaps):
    held, _ = example_ranks(f"3 to a straight flush, {limit}", jacks)
    gaps, high_cards = held[-1] - held[0] - 2, sum(rank >= JACK for rank in held)
    assert high_cards > 0
    assert gaps == high_cards + more_gaps


def test_a_line_with_a_lowest_rank_shows_that_rank(jacks):
    held, _ = example_ranks("4 to an outside straight, nothing below a 5", jacks)
    assert held == [3, 4, 5, 6]


def test_a_line_that_takes_the_lowest_shows_a_higher_card_thrown_away(jacks):
    line = next(line for line in searched(jacks).lines if "take the lowest" in line.text)
    deal, hold = line.example
    assert max(held_cards(deal, hold ^ 31)) > max(held_cards(deal, hold))
