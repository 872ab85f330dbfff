import json
from dataclasses import replace

import pytest

from tests.strategy.charts.support import PAIR, chart_of, searched
from tests.support import cards, with_pays
from trainer.app.charts import saved_chart_notice
from trainer.errors import InputError
from trainer.files import home_dir
from trainer.paytables.file_format import to_toml
from trainer.paytables.library import library_game
from trainer.rules.spot import Spot
from trainer.storage import damage
from trainer.storage.charts import (
    forget_chart,
    forget_edits,
    keep_chart,
    save_edits,
    saved_chart,
    saved_edits,
)
from trainer.strategy.charts.chart_set import ChangeMarks, ChartSet
from trainer.strategy.charts.rules import ChartLevel


def chart_path():
    """The name that every release has given to the chart for 9/6 Jacks or Better."""
    return home_dir() / "charts" / "jacks-or-better-9-6-2287b838.json"


def grading_chart(spot):
    kept = saved_chart(spot)
    return kept.charts.at(spot) if kept and kept.applies_to(spot.game) else None


def test_a_kept_chart_comes_back_whole(jacks):
    chart = searched(jacks, ChartLevel.EXPERT).chart
    keep_chart(ChartSet((chart,)), "Expert", Spot(jacks, 5))
    kept = saved_chart(Spot(jacks, 5))
    assert (repr(kept.charts.charts[0]), kept.title, kept.coins) == (repr(chart), "Expert", 5)
    assert saved_chart_notice(Spot(jacks, 5)) == ""


def test_a_format_1_file_is_read(jacks):
    pair = {"form": "of a kind", "size": 2, "kept": "all", "limits": [["within", 0x1E00]]}
    pair |= {"only": [], "clauses": [["flush", False, 1, 0]], "example": None}
    pair |= {"either": False, "lowest": False, "two_ways": False}
    line = {"wilds": 0, "competing": False, "patterns": [pair]}
    data = {"format": 1, "title": "Mine", "coins": 5, "paytable": to_toml(jacks), "high": 9}
    chart_path().parent.mkdir(parents=True)
    chart_path().write_text(json.dumps(data | {"lines": [line]}))
    assert grading_chart(Spot(jacks, 5)).hold(cards("Qh 2c Qs 5d 9h")) == 0b00101
    assert grading_chart(Spot(jacks, 5)).hold(cards("4h 2c 4s 5d 9h")) == 0


def test_each_game_has_its_own_chart_until_it_is_forgotten(jacks, deuces):
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", Spot(jacks, 5))
    assert grading_chart(Spot(jacks, 1)) == chart_of(PAIR)
    assert grading_chart(Spot(deuces, 5)) is None
    forget_chart(Spot(jacks, 5))
    assert grading_chart(Spot(jacks, 5)) is None


def test_a_kept_chart_says_when_its_paytable_has_changed(jacks, deuces):
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", Spot(jacks, 5))
    poorer = replace(with_pays(jacks, {"flush": 5}), id=jacks.id)
    assert "pays have changed" in saved_chart_notice(Spot(poorer, 5))
    wild = replace(deuces, id=jacks.id)
    assert "wild cards have changed" in saved_chart_notice(Spot(wild, 5))
    assert grading_chart(Spot(wild, 5)) is None


def test_any_game_name_makes_a_file_in_the_charts_folder(jacks, home):
    game = replace(jacks, id="", name="9/6 at the Café: 5¢")
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", Spot(game, 5))
    assert [path.parent for path in home.rglob("*.json")] == [home / "charts"]


@pytest.mark.parametrize(
    ("old", "new"), [("{", "["), ('"of a kind"', '"x"'), ('"size": 2', '"size": 9'), ("9,", "[],")]
)
def test_a_damaged_chart_is_not_used_and_is_set_aside_when_replaced(jacks, home, old, new):
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", Spot(jacks, 5))
    path = chart_path()
    path.write_text(damaged := path.read_text().replace(old, new))
    assert grading_chart(Spot(jacks, 5)) is None
    keep_chart(ChartSet((chart_of(),)), "New", Spot(jacks, 5))
    assert [copy.read_text() for copy in (home / "damaged").iterdir()] == [damaged]
    assert "cannot be used" in damage.notices(home)[0]


def test_a_chart_that_is_cut_short_is_never_played_without_its_last_lines(jacks):
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", Spot(jacks, 5))
    path = chart_path()
    path.write_text(path.read_text()[:-40])
    assert saved_chart(Spot(jacks, 5)) is None


def test_edits_and_marked_changes_are_stored_apart_from_the_kept_chart(jacks):
    spot, edited = Spot(jacks, 5), chart_of(PAIR)
    marked = ChartSet((edited,), (), (ChangeMarks(chart_of(), (edited.lines[0].key,), "Bonus"),))
    save_edits(marked, "Mine, edited", spot)
    assert (saved_edits(spot).charts, saved_chart(spot)) == (marked, None)
    forget_edits(spot)
    assert saved_edits(spot) is None


def test_a_newer_chart_is_refused_and_left_alone(jacks):
    chart_path().parent.mkdir(parents=True)
    chart_path().write_text('{"format": 2}')
    for action in (
        forget_chart,
        lambda spot: keep_chart(ChartSet((chart_of(),)), "", spot),
    ):
        with pytest.raises(InputError, match="newer"):
            action(Spot(jacks, 5))
    assert chart_path().read_text() == '{"format": 2}'


def test_ultimate_x_is_graded_by_the_kept_chart_for_its_sum_and_hands():
    game, few, many = library_game("ultimate-x-jacks-or-better-8-6"), chart_of(PAIR), chart_of()
    keep_chart(ChartSet((few, many), (25,)), "Mine", Spot.of(game))
    at = [grading_chart(Spot.of(game, shown={"multipliers": total})) for total in (10, 24, 25, 120)]
    assert at == [few, few, many, many]
    assert grading_chart(Spot.of(game, hands=3)) is None
    assert grading_chart(Spot.of(game, coins=5)) is None


def test_a_free_ride_is_graded_by_the_last_levels_chart():
    game, pairs, none = library_game("multi-strike-jacks-or-better-9-6"), chart_of(PAIR), chart_of()
    keep_chart(ChartSet((none, none, none, pairs), (2, 3, 4)), "Mine", Spot.of(game))
    assert grading_chart(Spot.of(game, shown={"strike": 2})) == none
    assert grading_chart(Spot.of(game, shown={"strike": 2, "free_ride": True})) == pairs
