import random
from collections import Counter

import pytest

from tests.practice.drills.charts import (
    ACES,
    FLUSH_DRAW,
    NOTHING,
    PAIR,
    ROYAL_DRAW,
    SETS,
    SHORT_CHART,
    TWO_PAIR,
    WITH_ACES,
    chart_of,
)  # fmt: skip
from tests.practice.drills.student import questions_of
from tests.support import with_pays
from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.practice.drills.changes import ChangeToDrill, changes_drill
from trainer.rules.cards import ACE, rank_of
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution

DOUBLE_DOUBLE = Spot.of(library_game("double-double-bonus-9-6"))
ACES_CHANGE = ChangeToDrill("Add aces", ACES.key, DOUBLE_DOUBLE, SHORT_CHART, WITH_ACES)


def is_best(question, chart):
    best = Solution(question.deal, question.spot).best
    return chart.hold(question.deal) in [hold.mask for hold in best]


def test_a_change_is_drilled_among_look_alikes_in_which_the_old_play_holds():
    plan = changes_drill("Changes", [ACES_CHANGE], 20, random.Random(1))
    questions = questions_of(plan)
    assert all(is_best(question, WITH_ACES) for question in questions)
    assert Counter(is_best(question, SHORT_CHART) for question in questions) == {False: 12, True: 8}
    for question in questions:
        has_aces = list(map(rank_of, question.deal)).count(ACE) == 2
        assert has_aces != is_best(question, SHORT_CHART) == ("look-alike" in question.lesson)
        assert SHORT_CHART.lines[SHORT_CHART.play(question.deal).line] in (TWO_PAIR, FLUSH_DRAW)


def test_the_saved_charts_old_play_is_not_excused():
    assert changes_drill("Changes", [ACES_CHANGE], 5, random.Random(1)).against_chart is False


def test_every_change_gets_five_hands_however_short_the_drill():
    assert changes_drill("Changes", [ACES_CHANGE] * 3, 5, random.Random(1)).length == 15


def test_a_meters_change_is_also_dealt_with_the_meter_too_low_for_it(jacks):
    low, high = Spot.of(jacks), Spot.of(with_pays(jacks, {"royal flush": 2400}))
    before = chart_of(SETS, TWO_PAIR, PAIR, ROYAL_DRAW, NOTHING)
    after = chart_of(SETS, TWO_PAIR, ROYAL_DRAW, PAIR, NOTHING)
    change = ChangeToDrill("Move it up", ROYAL_DRAW.key, high, before, after, low)
    questions = questions_of(changes_drill("Meter", [change], 20, random.Random(1)))
    too_low = [question for question in questions if question.spot == low]
    assert len(too_low) == 4
    assert all(is_best(q, before) and not is_best(q, after) for q in too_low)
    assert all(is_best(q, after) for q in questions if q.spot == high)


def test_with_nothing_changed_the_drill_says_so():
    with pytest.raises(InputError, match="no changes to drill"):
        changes_drill("Changes", [ACES_CHANGE._replace(after=SHORT_CHART)], 5, random.Random(1))
