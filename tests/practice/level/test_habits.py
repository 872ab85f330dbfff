"""Habits are named and priced as a teacher would."""

import random
from datetime import timedelta

import pytest

from tests.practice.level.players import (
    JACKS,
    START,
    Player,
    after,
    breaks_low_pairs,
    confuses,
    drops_a_card,
    is_pair,
    keeps_a_kicker,
    level_from,
    play,
    spot_of,
)
from tests.practice.level.populations import together
from tests.support import cards, mask
from trainer.practice.drills.disguise import identity
from trainer.practice.drills.topic import LATE, Source, Topic
from trainer.practice.level.answers import Answer
from trainer.practice.level.choice import Choice
from trainer.practice.level.drill import habit_questions
from trainer.practice.level.habit_names import common_name
from trainer.practice.level.result import Trend
from trainer.practice.record import HandOrigin
from trainer.solver.hand import Solution
from trainer.strategy.kind_names import kind_namer

LOW_PAIR, FLUSH_DRAW = "set size=2 height=low", "flush-draw size=4"
PAIR_OVER_FLUSH = confuses(LOW_PAIR, FLUSH_DRAW)


def held(hand, hold, time=START, **more):
    return Answer(time, JACKS, cards(hand), mask(hand, hold), **more)


def test_two_one_cent_misses_are_not_priced_above_a_real_habit():
    answers = play(Player(PAIR_OVER_FLUSH), JACKS, 600)
    answers[200] = held("Ad Jc Tc 6h 3s", "Ad Jc", answers[200].time)
    answers[400] = held("Kd Js Ts 6h 3c", "Kd Js", answers[400].time)
    real, cheap = level_from(answers).habits
    assert real.loss == pytest.approx(Player(PAIR_OVER_FLUSH).loss(JACKS), rel=0.25)
    assert cheap.misses == 2
    always = Player(confuses("high-cards size=2", "royal-draw size=2", reach=0.03)).loss(JACKS)
    assert cheap.loss < 2 * always < real.loss / 4


@pytest.mark.parametrize(
    ("way", "text"),
    [
        (breaks_low_pairs, "Breaking up a low pair"),
        (
            lambda table: keeps_a_kicker(table, is_pair),
            "Keeping a kicker: an extra card beside matching cards",
        ),
    ],
)
def test_a_broad_habit_is_one_row(way, text):
    player = Player(lapses=((way, 0.5),))
    [habit] = level_from(play(player, JACKS, 400)).habits
    assert habit.text == text
    assert habit.loss == pytest.approx(player.loss(JACKS), rel=0.4)


def test_overlooking_royal_draws_of_every_size_is_one_row():
    answers = [
        held("Qs Js 7d 4c 2h", "Qs"),
        held("Kh Qh Jh 4c 4d", "4c 4d"),
        held("Ad Kd Qd Jd Jc", "Jd Jc"),
        held("Kc Qc Tc 5d 5h", "5d 5h"),
    ]
    [habit] = level_from(answers).habits
    assert (habit.text, habit.misses) == ("Passing over a draw to a royal", 4)


@pytest.mark.parametrize(
    ("missed", "text"),
    [
        (
            [(LOW_PAIR, "outside-draw size=4"), ("nothing", "inside-draw size=4")],
            "Passing over a draw to a straight",
        ),
        (
            [(FLUSH_DRAW, "made category=straight"), (LOW_PAIR, "made category=full_house")],
            "Breaking up a made hand",
        ),
        (
            [(FLUSH_DRAW, "made category=straight"), ("flush-draw size=3", LOW_PAIR)],
            "Holding a draw to a flush too often",
        ),
        ([(FLUSH_DRAW, "made category=straight"), ("nothing", LOW_PAIR)], None),
    ],
)
def test_misses_are_named_for_a_family_of_holds_only_if_they_share_it(missed, text):
    name = common_name([Choice.with_ids(*ids) for ids in missed])
    assert (name and name.text) == text


def test_missing_both_ways_is_one_row():
    straight_draw = "outside-draw size=4"
    both = together([confuses(straight_draw, LOW_PAIR), confuses(LOW_PAIR, straight_draw)])
    answers = play(Player(both), JACKS, 1500)
    answers += [held("Tc Td Jh Qs Kc", "Tc Td", after(answers))]
    [habit] = level_from(answers).habits
    assert habit.text == "Mixing up 4 to an outside straight and low pair, both ways"
    assert len(habit.choices) == 2


def test_dropped_cards_are_slips_and_no_habit():
    level = level_from(play(Player(lapses=((drops_a_card, 0.02),)), JACKS, 1000))
    assert level.habits == ()
    assert level.slip_loss == pytest.approx(0.012, rel=0.5)


def test_never_holding_a_card_is_a_habit_and_no_slip():
    level = level_from(play(Player(lambda table: 0 * table.best), JACKS, 100))
    assert level.habits[0].text == "Drawing five too often"
    assert level.habit_loss > 0.9 * level.estimate.loss


def test_three_misses_in_sixteen_and_then_twenty_four_right_is_improving():
    answers, with_kickers = play(Player(), JACKS, 400), play(Player(keeps_a_kicker), JACKS, 400)
    chances = [place for place, each in enumerate(with_kickers) if each != answers[place]]
    for place in chances[4], chances[9], chances[15]:
        answers[place] = with_kickers[place]
    assert level_from(answers[: chances[39] + 1]).habits[0].trend is Trend.IMPROVING
    assert level_from(answers[: chances[18]]).habits[0].trend is Trend.STEADY


def test_a_hold_cut_off_by_the_clock_is_no_evidence():
    late = held("5h 5d Kc 8s 2d", "5h", origin=HandOrigin.DRILLED, topic=f"close||run{LATE}")
    answers = play(Player(), JACKS, 10)
    assert level_from([*answers, late, late._replace(time=after(answers))]).answers == 10


def test_the_habit_that_is_missed_in_a_drill_is_due_and_no_other():
    way = together([lambda table: keeps_a_kicker(table, is_pair), PAIR_OVER_FLUSH])
    played = play(Player(way), JACKS, 500)
    kicker, flush = habits = level_from(played).habits
    tomorrow, drilled = after(played, hours=24), []
    for number, question in enumerate(habit_questions(JACKS, habits, 20, random.Random(0))):
        hold = Solution(question.deal, JACKS).best[0].mask
        time = tomorrow + timedelta(seconds=number)
        drilled.append(Answer(time, JACKS, question.deal, hold, HandOrigin.DRILLED, question.topic))
    # The kicker is kept in a hand that was dealt for the other habit.
    topic = Topic(Source.HABIT, flush.choices[0].subject, Topic.read(drilled[0].topic).run).text
    drilled.insert(
        0, held("Jh 5h Jd As Qs", "Jh Jd As", tomorrow, origin=HandOrigin.DRILLED, topic=topic)
    )
    due = level_from(played + drilled).due(tomorrow.astimezone().date())
    assert [habit.text for habit in due] == [kicker.text]


def test_a_drill_deals_fresh_hands_like_those_missed_among_look_alikes():
    close = confuses("high-cards size=2", "royal-draw size=2", reach=0.02)
    [habit] = level_from(play(Player(close), JACKS, 1500)).habits
    first = habit_questions(JACKS, [habit], 20, random.Random(0))
    seen = [identity(question.deal) for question in first]
    questions = habit_questions(JACKS, [habit], 20, random.Random(0), seen)
    assert len({identity(question.deal) for question in questions} - set(seen)) == 20
    posed = [question for question in questions if question.lesson.startswith("Your habit")]
    assert len(posed) == 12
    for question in posed:
        kinds, losses = (
            kind_namer(JACKS.game).kinds(question.deal),
            Solution(question.deal, JACKS).losses,
        )
        tempting = [
            loss
            for kind, loss in zip(kinds, losses, strict=True)
            if kind == habit.choices[0].chosen
        ]
        assert 0 < min(tempting) <= 0.03


def test_a_habit_is_posed_in_the_very_state_that_is_dealt():
    [habit] = level_from(play(Player(PAIR_OVER_FLUSH), JACKS, 600)).habits
    spot = spot_of("multi-strike-jacks-or-better-9-6")
    questions = habit_questions(spot, [habit], 30, random.Random(2))
    assert len({question.spot for question in questions}) > 2
    for question in questions:
        best = Solution(question.deal, question.spot).best
        kinds = {kind_namer(spot.game).kind(question.deal, hold.mask).id for hold in best}
        assert (FLUSH_DRAW in kinds) == question.lesson.startswith("Your habit")
