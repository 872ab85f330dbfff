import random
from collections import Counter
from datetime import UTC, datetime

import pytest

from tests.practice.drills.charts import (
    ACES,
    FLUSH_DRAW,
    NOTHING,
    PAIR,
    SETS,
    SHORT_CHART,
    TWO_PAIR,
    WITH_ACES,
    chart_of,
)  # fmt: skip
from tests.practice.drills.student import FLUSH_DRAWS, questions_of
from tests.support import cards, mask
from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.practice.lessons.mastery import Attempt, LineMastery, mastery_of
from trainer.practice.lessons.syllabus import Syllabus
from trainer.practice.level.answers import Answer
from trainer.practice.record import HandOrigin
from trainer.rules.cards import ACE, rank_of
from trainer.rules.spot import Spot
from trainer.solver.hand import Solution
from trainer.strategy.charts.chart_set import ChangeMarks, ChartSet

JACKS = Spot.of(library_game("jacks-or-better-9-6"))
DOUBLE_DOUBLE = Spot.of(library_game("double-double-bonus-9-6"))
MARKED = ChartSet((WITH_ACES,), marks=(ChangeMarks(SHORT_CHART, (ACES.key,)),))
NOW = datetime(2026, 1, 1, tzinfo=UTC)


def syllabus(answers=(), chart=SHORT_CHART):
    return Syllabus(ChartSet((chart,)), JACKS, answers)


def line_of(found, rule):
    return next(line for line in found.lines if line.key == rule.key)


def played(hand, held, origin=HandOrigin.RANDOM, spot=JACKS):
    return Answer(NOW, spot, cards(hand), mask(hand, held), origin)


def answered_rightly(plan):
    return [
        Answer(NOW, q.spot, q.deal, Solution(q.deal, q.spot).best[0].mask, plan.origin, q.topic)
        for q in questions_of(plan)
        if not q.hint
    ]


def lines_matched(questions, chart=SHORT_CHART):
    return [[chart.lines[play.line] for play in chart.matches(q.deal)] for q in questions]


def test_low_pairs_come_first_and_hands_that_already_pay_come_last():
    order = [line.key for line in syllabus().to_learn]
    assert order[:2] == [PAIR.key, FLUSH_DRAW.key]
    assert set(order[2:]) == {SETS.key, TWO_PAIR.key, NOTHING.key}
    # 28% of deals have a low pair and no better, which is worth 0.82 of a bet against 0.32.
    assert line_of(syllabus(), PAIR).saving == pytest.approx(0.28 * 0.5, rel=0.06)
    assert line_of(syllabus(), TWO_PAIR).saving == 0


def test_a_lessons_hints_fade_and_no_hand_needs_a_line_that_has_not_been_met():
    plan = syllabus().lesson(random.Random(1))
    questions = questions_of(plan)
    assert ["fits: hold" in q.hint for q in questions[:4]] == [True, True, False, False]
    assert [q.hint.endswith("Which cards are they?") for q in questions[2:5]] == [True, True, False]
    assert len(questions) == plan.length == 4 + 3 * 4
    assert {q.line for q in questions} == {line.number for line in plan.taught}


def test_a_lesson_defines_the_hands_that_its_lines_name():
    terms = dict(syllabus().lesson(random.Random(1)).terms)
    assert terms["Flush"] == "Any five cards of one suit."
    assert "Pair" in terms and "Straight" not in terms


def test_two_lessons_played_rightly_teach_five_lines_and_only_the_first_names_hands():
    answers, plans = [], []
    for left in (2, 0):
        plans.append(syllabus(answers).lesson(random.Random(1)))
        answers += answered_rightly(plans[-1])
        assert len(syllabus(answers).to_learn) == left
    assert [plan.names_hands for plan in plans] == [True, False]


def test_a_line_that_is_played_rightly_in_ordinary_hands_is_skipped():
    pairs = [played("7c 7d 3h Js 9c", "7c 7d")] * 8
    assert line_of(syllabus(pairs[:7]), PAIR).mastery is LineMastery.LEARNING
    assert PAIR.key not in [line.key for line in syllabus(pairs).to_learn]


def test_a_miss_counts_against_the_line_that_should_have_been_played():
    found = syllabus([played(hand, hand[:5]) for hand in FLUSH_DRAWS])
    assert line_of(found, FLUSH_DRAW).mastery is LineMastery.LEARNING
    assert line_of(found, PAIR).mastery is LineMastery.NEW


def test_a_hold_that_beats_the_chart_is_no_miss():
    royal_draws = [played("Ah Kh Qh Jh 2h", "Ah Kh Qh Jh")] * 8
    assert line_of(syllabus(royal_draws), FLUSH_DRAW).mastery is LineMastery.LEARNED


@pytest.mark.parametrize(
    ("marks", "mastery"),
    [
        ("", LineMastery.NEW),
        ("✓✓✓✗✓✓✓", LineMastery.LEARNING),
        ("✗✓✓✓✓", LineMastery.LEARNED),
        ("✓✓✓✓✗✓✓✓✗", LineMastery.LEARNED),
        ("✓✓✓✓✗✓✗", LineMastery.LEARNING),
    ],
)
def test_four_in_a_row_learn_a_line_and_one_slip_does_not_undo_it(marks, mastery):
    assert mastery_of([Attempt(mark == "✓") for mark in marks]) is mastery


def test_a_line_is_drilled_against_the_lines_that_it_competes_with():
    found = syllabus()
    plan = found.drill(line_of(found, PAIR), 5, random.Random(1))
    matched = lines_matched(questions_of(plan))
    assert Counter(lines[0] for lines in matched) == {PAIR: 3, FLUSH_DRAW: 1, TWO_PAIR: 1}
    assert all(PAIR in lines for lines in matched)
    assert plan.title == "Chart drill: line 4"


def test_a_line_is_shown_beating_the_one_below():
    found = syllabus()
    plan = found.drill(line_of(found, FLUSH_DRAW), 5, random.Random(1))
    assert [FLUSH_DRAW, PAIR, NOTHING] in lines_matched(questions_of(plan))


def test_every_phrase_is_dealt_and_the_charts_answer_is_always_a_best_hold():
    found = syllabus()
    questions = questions_of(found.drill(line_of(found, SETS), 200, random.Random(1)))
    assert len(questions) == 200
    assert {(0, 0), (0, 1), (0, 2)} <= {SHORT_CHART.play(q.deal)[1:] for q in questions}
    for question in questions:
        solution = Solution(question.deal, JACKS)
        assert solution[SHORT_CHART.hold(question.deal)].ev == solution.best[0].ev


def test_a_line_that_is_never_played_is_not_taught():
    found = syllabus(chart=chart_of(PAIR, ACES))
    assert ACES.key not in [line.key for line in found.to_learn]
    with pytest.raises(InputError, match="never the best play"):
        found.drill(line_of(found, ACES), 5, random.Random(1))


def test_of_a_chart_with_marked_changes_only_those_are_taught():
    found = Syllabus(MARKED, DOUBLE_DOUBLE)
    assert [line.key for line in found.to_learn] == [ACES.key]
    plan = found.lesson(random.Random(1))
    assert [line.number for line in plan.taught] == [2]
    [(_, example, hold)] = plan.taught[0].examples
    assert WITH_ACES.hold(example) == hold != SHORT_CHART.hold(example)
    unaided = [q.deal for q in questions_of(plan) if not q.hint]
    changed = [deal for deal in unaided if WITH_ACES.hold(deal) != SHORT_CHART.hold(deal)]
    assert len(changed) == len(unaided) / 2
    assert all(list(map(rank_of, deal)).count(ACE) == 2 for deal in changed)
    answers = answered_rightly(found.lesson(random.Random(2)))
    assert not Syllabus(MARKED, DOUBLE_DOUBLE, answers).to_learn


def test_hands_that_the_old_chart_plays_alike_do_not_show_that_a_change_is_known():
    easy = [played("Ac Ad 3h 7s 9c", "Ac Ad", spot=DOUBLE_DOUBLE)] * 20
    assert line_of(Syllabus(MARKED, DOUBLE_DOUBLE, easy), ACES).mastery is LineMastery.NEW


def test_a_line_that_has_moved_down_is_taught_with_the_hands_that_it_no_longer_plays():
    known = chart_of(SETS, TWO_PAIR, PAIR, FLUSH_DRAW, NOTHING)
    marked = ChartSet((SHORT_CHART,), marks=(ChangeMarks(known, (PAIR.key,)),))
    found = Syllabus(marked, JACKS)
    plan = found.lesson(random.Random(1))
    assert [line.number for line in plan.taught] == [3, 4]
    assert plan.terms[0][1].startswith("It now comes after “4 to a flush")
    changed = [q for q in questions_of(plan) if SHORT_CHART.hold(q.deal) != known.hold(q.deal)]
    assert [q.hint[:6] for q in changed] == ["Line 3", "Line 3", "", ""]
    in_play = [played("5h 5c 9h Jh 2h", "5h 9h Jh 2h")] * 8
    assert not Syllabus(marked, JACKS, in_play).to_learn
