"""Whole charts in different people's styles, and rows whose meaning depends on their place."""

import pytest

from tests.strategy.charts.reading.support import DEUCES, JACKS, JOKER, KICKERS, case_text, spot_of
from tests.support import cards, mask
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.reading import read_chart


def read(text, game=JACKS):
    return read_chart(text, spot_of(game))


def check_holds(reading, deal, held):
    assert not reading.questions
    assert reading.charts.charts[0].hold(cards(deal)) == mask(deal, held)


#: Each file, its game, that game's published return, and the most that so detailed a chart loses.
CHARTS = [
    ("jacks-shorthand.txt", JACKS, 99.54, 0.01),
    ("jacks-forum-post.txt", JACKS, 99.54, 0.1),
    ("jacks-table.md", JACKS, 99.54, 0.1),
    ("bonus-page.html", "bonus-poker-8-5", 99.17, 0.05),
    ("double-bonus-shorthand.txt", "double-bonus-10-7-5", 100.17, 0.05),
    ("double-double-bullets.txt", KICKERS, 98.98, 0.1),
    ("deuces-headings.md", DEUCES, 100.76, 0.1),
    ("deuces-with-w.txt", DEUCES, 100.76, 0.2),
    ("nsud-a-row-to-a-section.txt", "deuces-wild-nsud", 99.73, 0.1),
    ("nsud-table.md", "deuces-wild-nsud", 99.73, 0.2),
    ("joker-numbered.txt", JOKER, 100.65, 0.1),
    ("joker-lettered.txt", JOKER, 100.65, 0.3),
]


@pytest.mark.parametrize(("name", "game", "perfect", "loss"), CHARTS, ids=[x[0] for x in CHARTS])
def test_an_ordinary_chart_is_read_whole_and_plays_nearly_perfectly(name, game, perfect, loss):
    reading = read(case_text(f"as_typed/{name}"), game)
    assert not reading.questions
    assert not reading.warnings
    returned = play_chart(reading.charts.charts[0], spot_of(game)).chart_return
    assert 100 * returned > perfect - loss


def test_a_chart_that_marks_only_inside_draws_means_outside_by_the_rest():
    rows = ["4-card straight, 3 high cards", "Low pair", "4-card straight, 1 high card"]
    reading = read("\n".join([*rows, "4-card inside straight, 3 high cards", "1 high card"]))
    check_holds(reading, "9c Jd Qh Ks 9d", "9c 9d")
    check_holds(reading, "7c 8d 9h Js 2d", "Js")
    check_holds(reading, "8c 9d Th Js 2d", "8c 9d Th Js")
    assert "rows 1 and 3" in reading.warnings[0]


def test_a_hand_to_break_is_asked_about_only_if_it_is_ranked_higher():
    aces = "Three aces (break up a full house)"
    check_holds(read(f"{aces}\nFull house"), "Ac Ad Ah 9s 9d", "Ac Ad Ah")
    assert "exception" in read(f"Full house\n{aces}").questions[0].question


def test_any_pat_hand_leaves_out_the_hands_that_are_ranked_lower():
    reading = read("Any pat hand\nTrips\n4 to a straight flush\nHigh pair")
    check_holds(reading, "8h 9h Th Jh Jd", "8h 9h Th Jh")


def test_ranks_with_commas_are_one_hold_only_above_other_high_cards():
    deal = "Ac Kd Qh Js 3d"
    check_holds(read("A, K, Q, J\nTwo high cards"), deal, "Ac Kd Qh Js")
    assert read("A, K, Q, J\nNothing").charts.charts[0].hold(cards(deal)).bit_count() == 1


def test_a_copied_table_loses_its_whole_values_with_the_others():
    rows = ["Straight 4", "4 to a SF 2.3 to 3.5", "Two pair 2.6", "High pair 1.54"]
    rows += ["4 to a flush 1.2", "Low pair 0.82"]
    reading = read("\n".join(["Hand Expected Return", *rows]))
    check_holds(reading, "5h 6h 7h 8h 9d", "5h 6h 7h 8h 9d")
    assert len(reading.charts.charts[0].lines) == len(rows)


def test_cards_that_may_be_an_example_are_asked_about():
    (asked,) = read("Low pair\n4 to an outside straight (5-6-7-8)").questions
    assert "4 to an outside straight" in asked.suggestions
    assert not read("4 to an outside straight (10-J-Q-K)\n4 to an outside straight").questions


def test_a_list_that_wraps_after_a_comma_stays_a_list():
    wrapped = read("1. 3 to a flush: A-9-4, A-9-3,   [A♥ 9♥ 3♥] K♣ J♠\n     A-7-3 or A-7-2")
    check_holds(wrapped, "Ah 7h 3h Kc Js", "Ah 7h 3h")
