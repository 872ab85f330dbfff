"""Taking a chart that the player knows to another game."""

from functools import cache
from itertools import pairwise, permutations

import numpy as np
import pytest

from tests.strategy.charts.reading.support import case_text, cases, spot_of
from tests.strategy.charts.support import PAIR, TO_FLUSH, chart_of
from tests.support import cards, with_pays
from trainer.app.chart_changes import changes_from_charts, changes_from_game, mend
from trainer.app.charts import keep_chart, player_chart, price_charts
from trainer.errors import InputError
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values
from trainer.solver.hand import Solution
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.edit import moved
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.matching import follow
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.reading import read_strictly
from trainer.strategy.charts.rules import MAX_LINES, Pattern

JACKS, DOUBLE_DOUBLE = "jacks-or-better-9-6", "double-double-bonus-9-6"
CASES = [case for case in cases() if "after_changes" in case]
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["game"])


@cache
def changes_for(file, game):
    spot = spot_of(game)
    return changes_from_charts(read_strictly(case_text(file), spot).charts, spot, 5)


def check_each_is_one_line_added_or_moved(found):
    for change, (before, after) in zip(found.changes, pairwise(found.versions), strict=True):
        for place, (old, new) in enumerate(zip(before.charts, after.charts, strict=True)):
            assert (old != new) == (place in change.bands)
            assert [x for x in old.lines if x != change.line] == [
                x for x in new.lines if x != change.line
            ]
            if old != new:
                assert change.line in old.lines or len(change.line.patterns) == 1
                assert new.lines.index(change.line) in after.changed_lines(place)


@each_case
def test_each_number_of_changes_gains_nine_tenths_of_the_reference(case):
    found = changes_for(case["file"], case["game"])
    assert float(found.start_return) == pytest.approx(case["return"], abs=2e-5)
    for count, reference in enumerate(case["after_changes"], start=1):
        gained = float(found.return_after(count) - found.start_return)
        assert gained >= 0.9 * (reference - case["return"])


@each_case
def test_the_gains_add_up_to_what_the_changed_chart_returns(case):
    found = changes_for(case["file"], case["game"])
    check_each_is_one_line_added_or_moved(found)
    for count in (0, 2, 5):
        played = play_chart(found.after(count).charts[0], found.spot)
        assert played.chart_return == found.return_after(count)


@each_case
def test_a_change_followed_as_written_is_right_in_its_example_and_never_badly_wrong(case):
    found = changes_for(case["file"], case["game"])
    values = deal_values(found.spot)
    worths = [values.of(follow(each.at(found.spot))[1]) / values.unit for each in found.versions]
    for change, (before, after) in zip(found.changes, pairwise(worths), strict=True):
        solution = Solution(change.example.deal, found.spot)
        assert solution[change.old_hold].ev < solution[change.example.hold].ev
        assert (before - after).max() <= 1
        harm = np.maximum(before - after, 0) @ values.deals.weights / values.deals.total
        assert harm < change.gain


def test_only_aces_are_kept_from_two_pair_in_double_double_bonus():
    found = changes_for("jacks-in-words.txt", DOUBLE_DOUBLE)
    assert found.changes[0].text == "Add “Pair of aces” just above “Two pair”"
    chart = found.after(5).at(found.spot)
    assert chart.hold(cards("Ah Ad 5c 5s 9d")) == 0b00011
    assert chart.hold(cards("Kh Kd 5c 5s 9d")) == 0b01111


def test_fewer_changes_are_the_first_of_more():
    five = changes_for("jacks-in-words.txt", DOUBLE_DOUBLE)
    two = changes_from_charts(five.after(0), five.spot, 2)
    assert [change.text for change in two.changes] == [change.text for change in five.changes[:2]]


def test_a_chart_that_is_full_is_changed_only_by_the_best_move_of_all(jacks):
    useful = [TO_FLUSH, Pattern(Form.TO_ROYAL, 2), PAIR, Pattern(Form.KIND, 3)]
    chart, spot = chart_of(*useful, *[PAIR] * (MAX_LINES - 5)), Spot.of(jacks)
    short = chart_of(*useful)
    best = max(
        play_chart(moved(short, line, to - line), spot).chart_return
        for line, to in permutations(range(len(useful)), 2)
    )
    found = changes_from_charts(ChartSet((chart,)), spot, 3)
    assert found.return_after(1) == best
    assert len(found.after(3).charts[0].lines) == MAX_LINES


def test_the_choices_that_a_card_leaves_open_are_told_when_the_new_game_changes_them():
    jacks, new = spot_of(JACKS), spot_of(DOUBLE_DOUBLE)
    keep_chart(read_strictly(case_text("jacks-in-words.txt"), jacks).charts, "Mine", jacks)
    kicker, aces = changes_from_game(jacks, new, 0).choices
    assert "with a kicker" in kicker.text
    assert aces.text.endswith("now take “Three aces”")
    assert (aces.example.hold.bit_count(), aces.old_hold) == (3, 31)
    assert not changes_from_game(jacks, spot_of("jacks-or-better-8-5"), 0).choices


@pytest.mark.parametrize(
    ("game", "charts", "named"),
    [("ultimate-x-double-double-bonus-9-6", 3, "At sum"), (f"multi-strike-{JACKS}", 4, "At level")],
)
def test_a_plain_chart_is_changed_for_each_band_or_level(game, charts, named):
    found = changes_from_game(spot_of(JACKS), spot_of(game), 4)
    assert (len(found.changes), len(found.after(4).charts)) == (4, charts)
    check_each_is_one_line_added_or_moved(found)
    assert price_charts(found.after(4), found.spot).chart_return == found.return_after(4)
    for change in found.changes:
        assert change.gain > 0
        assert change.text.startswith(named) == (len(change.bands) < charts)


def test_a_chart_is_taken_to_a_game_with_a_sequential_royal(jacks):
    game = with_pays(jacks, {"sequential royal flush": 50_000})
    found = changes_from_game(Spot.of(jacks), Spot.of(game), 1)
    assert "in position" in found.changes[0].text


def test_a_game_with_other_wild_cards_gets_a_sentence(jacks, deuces):
    with pytest.raises(InputError, match=r"no wild cards and .* has deuces wild"):
        changes_from_game(Spot.of(jacks), Spot.of(deuces))


@pytest.mark.parametrize(
    ("deal", "hold", "speaks_of_discards"),
    [("Kh Qd Jc 8c 2c", 0b00111, False), ("Kc Tc 9d 3c 2h", 0b00001, True)],
)
def test_a_deal_is_mended_by_one_line_that_gains_in_all(deal, hold, speaks_of_discards):
    spot = spot_of(JACKS)
    chart = read_strictly(case_text("jacks-in-words.txt"), spot).charts.charts[0]
    mended = mend(chart, spot, cards(deal))
    assert mended.chart.play(cards(deal))[:2] == (hold, mended.place)
    assert len(mended.chart.lines) == len(chart.lines) + 1
    before, after = (play_chart(each, spot).chart_return for each in (chart, mended.chart))
    assert after - before == mended.gain > 0
    assert ("discard" in mended.text) == speaks_of_discards


def test_a_deal_that_is_played_rightly_needs_no_mending():
    spot = spot_of(JACKS)
    assert mend(player_chart(spot).charts.charts[0], spot, cards("Ah Ad 5c 7s 9d")) is None
