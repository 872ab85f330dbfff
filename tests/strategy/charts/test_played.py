from fractions import Fraction
from math import comb

import pytest

from tests.strategy.charts.support import PAIR, TO_FLUSH, chart_of, check_reading, custom, searched
from trainer.errors import InputError
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.charts import edit
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.misplays import misplays
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.rules import Chart, ChartLine, Pattern

DEALS = comb(52, 5)


def test_discarding_everything_returns_what_a_dealt_hand_pays(jacks):
    counts = (4, 36, 624, 3744, 5108, 10200, 54912, 123552, 337920)
    pays = (800, 50, 25, 9, 6, 4, 3, 2, 1)
    paid = sum(count * pay for count, pay in zip(counts, pays, strict=True))
    played = play_chart(chart_of(), Spot(jacks, 5))
    assert played.chart_return == Fraction(paid, DEALS)
    assert played.optimal_return == Fraction(1653526326983, 1661102543100)


def test_each_line_applies_as_often_as_the_textbook_says(jacks):
    made = (Pattern(Form.FULL_HOUSE, 5), Pattern(Form.FLUSH, 5), Pattern(Form.TWO_PAIR, 4))
    lines = play_chart(chart_of(*made), Spot(jacks, 5)).lines
    assert [line.frequency * DEALS for line in lines[:3]] == [3744, 5148, 123552]


def test_a_perfect_chart_for_a_game_that_pays_only_flushes_is_scored_as_perfect():
    draws = (Pattern(Form.TO_FLUSH, size) for size in (4, 3, 2))
    played = play_chart(chart_of(Pattern(Form.FLUSH, 5), *draws), Spot(custom({"flush": 5}), 5))
    assert played.loss == 0
    assert misplays(played) == []


def test_the_lines_and_the_misplays_each_account_for_the_whole_loss(deuces):
    played = searched(deuces)
    wrong = misplays(played)
    assert sum(line.frequency for line in played.lines) == 1
    assert sum(line.loss for line in played.lines) == sum(m.loss for m in wrong) == played.loss
    assert [m.loss for m in wrong] == sorted((m.loss for m in wrong), reverse=True)
    for misplay in wrong:
        solution = Solution(misplay.deal, Spot(deuces, 5))
        assert played.chart.play(misplay.deal).line == misplay.line
        assert solution[misplay.chart_hold].ev < solution[misplay.best_hold].ev
        assert solution[misplay.best_hold].ev == solution.best[0].ev


def test_a_line_says_which_to_take_only_when_it_can_match_two_ways(jacks):
    assert play_chart(chart_of(PAIR), Spot(jacks, 5)).lines[0].text == "Any pair (take the highest)"
    above = (Pattern(Form.TWO_PAIR, 4), Pattern(Form.KIND, 4))
    assert play_chart(chart_of(*above, PAIR), Spot(jacks, 5)).lines[2].text == "Any pair"


def test_patterns_that_compete_say_which_wins(jacks):
    played = play_chart(chart_of((TO_FLUSH, PAIR)), Spot(jacks, 5))
    assert played.lines[0].text.endswith("(if two match, take the first named)")
    check_reading(played, per_line=100)


def test_a_chart_turned_upside_down_still_reads_as_it_plays(deuces):
    chart = searched(deuces).chart
    lines = list(reversed(chart.lines))
    lines.sort(key=lambda line: (line.wilds, line.is_last_resort))
    played = play_chart(Chart(chart.deck, chart.high, tuple(lines)), Spot(deuces, 5))
    assert any(line.frequency == 0 for line in played.lines)
    check_reading(played, per_line=15)


def test_a_section_with_no_last_line_is_given_one(deuces):
    played = play_chart(Chart(deuces.deck, None, ()), Spot(deuces, 5))
    assert [line.text for line in played.lines[:3]] == [
        "Discard everything",
        "The deuce alone",
        "The two deuces alone",
    ]


def test_edits_keep_a_line_in_its_section_and_the_last_resort_last(deuces):
    chart = searched(deuces).chart
    last = next(number for number, line in enumerate(chart.lines) if line.is_last_resort)
    assert edit.moved(chart, 0, -1) == edit.moved(chart, last - 1, 1) == chart
    assert edit.moved(chart, last + 1, -1) == edit.removed(chart, last) == chart
    assert edit.moved(chart, 0, 1).lines[:2] == (chart.lines[1], chart.lines[0])
    assert edit.removed(chart, 0).lines == chart.lines[1:]


def test_a_chart_is_refused_for_another_deck(deuces):
    with pytest.raises(InputError, match="no wild cards"):
        play_chart(chart_of(), Spot(deuces, 5))


def test_a_new_line_stays_in_its_section_and_above_its_last_resort(deuces):
    chart, line = searched(deuces).chart, ChartLine(1, (TO_FLUSH,))
    section = [place for place, each in enumerate(chart.lines) if each.wilds == 1]
    assert edit.added(chart, 0, line).lines.index(line) == section[0]
    assert edit.added(chart, len(chart.lines), line).lines.index(line) == section[-1]


def test_a_retyped_line_takes_the_old_ones_place_unless_that_is_the_last_resort():
    line = ChartLine(0, (TO_FLUSH,))
    assert edit.replaced(chart_of(PAIR), 0, line) == chart_of(TO_FLUSH)
    assert edit.replaced(chart_of(PAIR), 1, line) == chart_of(PAIR, TO_FLUSH)


def test_a_full_chart_takes_no_more_lines():
    with pytest.raises(InputError, match="at most 150 lines"):
        edit.added(chart_of(*[PAIR] * 149), 0, ChartLine(0, (TO_FLUSH,)))
