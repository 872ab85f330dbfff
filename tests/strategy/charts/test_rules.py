import random

import pytest

from tests.strategy.charts.support import PAIR, TO_FLUSH, chart_of, shuffled
from tests.support import cards, mask
from trainer.rules.cards import ACE, JACK, QUEEN, TEN, Deck, held_cards, rank_mask
from trainer.strategy.charts.forms import Form, Kept, gaps
from trainer.strategy.charts.rules import Chart, ChartLine, Clause, Limit, Pattern, Penalty, Trait
from trainer.strategy.charts.wording import line_text, section_title

JACK_TEN = (rank_mask([JACK, TEN]),)
NO_FLUSH_CARD, NO_NINE = Clause(Penalty.FLUSH, False), Clause(Penalty.RANK, False, ranks=1 << 7)
HIGH_CARDS = (Limit(Trait.WITHIN, rank_mask(range(JACK, ACE + 1))),)


def test_the_first_line_that_matches_is_the_play():
    hand = "5h 5c 9h Jh 2h"
    assert chart_of(PAIR, TO_FLUSH).hold(cards(hand)) == mask(hand, "5h 5c")
    assert chart_of(TO_FLUSH, PAIR).hold(cards(hand)) == mask(hand, "5h 9h Jh 2h")
    assert [play.line for play in chart_of(PAIR, TO_FLUSH).matches(cards(hand))] == [0, 1, 2]


@pytest.mark.parametrize(("lowest", "held"), [(True, "Kd Jc"), (False, "As Kd")])
def test_a_pattern_that_matches_two_ways_takes_the_one_it_names(lowest, held):
    hand = "As 4h Kd 7h Jc"
    chart = chart_of(Pattern(Form.UNSUITED, 2, limits=HIGH_CARDS, lowest=lowest))
    assert chart.hold(cards(hand)) == mask(hand, held)


@pytest.mark.parametrize(
    ("either", "hand", "line"),
    [
        (False, "Jh Th 2c 4d 6s", 0),
        (False, "Jh Th 2h 4d 6s", 1),
        (False, "Jh Th 9c 4d 2s", 1),
        (True, "Jh Th 2h 4d 6s", 0),
        (True, "Jh Th 2h 9d 4s", 1),
    ],
)
def test_penalty_clauses_look_at_the_discards(either, hand, line):
    clauses = (NO_FLUSH_CARD, NO_NINE)
    chart = chart_of(Pattern(Form.TO_ROYAL, 2, only=JACK_TEN, clauses=clauses, either=either))
    assert chart.play(cards(hand)).line == line


@pytest.mark.parametrize(
    ("ranks", "missing"), [("5c 6c 9c", 2), ("Ac 2c 4c", 1), ("Jc Qc Ac", 1), ("2c 3c 4c", 0)]
)
def test_gaps_are_counted_with_the_ace_at_either_end(ranks, missing):
    assert gaps(rank_mask(card >> 2 for card in cards(ranks))) == missing


def test_wild_cards_choose_the_section_and_count_toward_a_hand():
    lines = (
        ChartLine(1, (Pattern(Form.TO_ROYAL, 4, Kept.NONE),)),
        ChartLine(1, (Pattern(Form.KIND, 3),)),
    )
    chart = Chart(Deck(wild=5), None, lines)
    assert chart.play(cards("7c 9d 9h 2s Kc"))[:2] == (0b00111, 1)
    assert chart.play(cards("7c Ah Kh Qh Jh"))[:2] == (0b11110, 0)
    assert line_text(lines[0], chart) == "4 to a royal, throwing the wild seven away"
    assert section_title(2, chart.deck) == "Two wild sevens"


def test_the_order_of_the_cards_never_changes_which_are_held():
    chart, rng = chart_of(Pattern(Form.TO_STRAIGHT, 4), PAIR), random.Random(1)
    for text in ("5c 6d 7h 8s 8c", "9c 9d 9h 2c 2d", "5c 6c 7c 8c 8d"):
        deals = [tuple(rng.sample(cards(text), 5)) for _ in range(20)]
        assert len({frozenset(held_cards(deal, chart.hold(deal))) for deal in deals}) == 1


def test_between_the_same_ranks_the_shorter_suit_is_held_whatever_its_name():
    chart, rng = chart_of(Pattern(Form.TO_ROYAL, 2)), random.Random(2)
    for _ in range(20):
        deal = shuffled(cards("Jh Th Js Ts 3h"), rng)
        three = next(card for card in deal if card >> 2 == 1)
        assert all(card % 4 != three % 4 for card in held_cards(deal, chart.hold(deal)))


def test_a_line_keeps_its_key_wherever_it_stands_and_loses_it_when_its_rule_changes():
    queens = Pattern(Form.KIND, 2, limits=(Limit(Trait.WITHIN, 1 << QUEEN),))
    assert chart_of(PAIR).lines[0].key == chart_of(TO_FLUSH, PAIR).lines[1].key
    assert chart_of(PAIR).lines[0].key != chart_of(queens).lines[0].key
