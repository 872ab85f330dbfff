"""The level, the exam and the habit drills, through the history."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.app.level.evening import answer_plan, save
from tests.practice.level.players import (
    JACKS,
    START,
    Player,
    after,
    drops_a_card,
    follows,
    keeps_a_kicker,
    play,
    plays_for,
    spot_of,
)
from trainer.app import exam, habits, level_words
from trainer.app.charts import keep_chart, player_chart
from trainer.app.level import level_of
from trainer.practice.level.result import READY_LOSS, Readiness, Trend
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter

MACHINE, GAME_ID = Machine(JACKS.game), JACKS.game.id
KICKER = Player(keeps_a_kicker)


def level(history, machine=MACHINE):
    return level_of(history, machine, READY_LOSS)


def with_royal(dollars):
    return replace(MACHINE, meters=(Meter(JACKS.game.lines[0], Fraction(dollars)),))


def take_exam(history, player, start, most=10_000, more=False):
    plan = exam.start_exam(history, MACHINE, READY_LOSS, 1, more, now=start)
    answers = answer_plan(plan, player, start, most)
    save(history, answers)
    return plan, answers


def test_with_no_hands_there_is_no_level(history):
    assert level(history).estimate is None
    assert "play 80 hands" in level_words.too_few_words(level(history))


def test_an_exam_is_paused_resumed_and_filed_and_its_habit_reaches_the_list(history):
    _, first = take_exam(history, KICKER, START, most=25)
    assert exam.paused_hands(history, GAME_ID) == 25
    plan, second = take_exam(history, KICKER, after(first))
    assert plan.answered_before == 25 and len(first + second) == 80
    result = exam.finish_exam(history, MACHINE, READY_LOSS, after(second))
    assert result == level(history) and result.readiness is Readiness.NOT_READY
    assert result.due(START.astimezone().date())[0].choices[0].chosen.kickers == 1
    [past] = exam.past_exams(GAME_ID)
    assert (past.hands, past.estimate) == (80, result.estimate)
    assert exam.paused_hands(history, GAME_ID) is None
    assert len(exam.exam_records(history, GAME_ID)) == 80
    assert take_exam(history, KICKER, after(second), most=1, more=True)[0].answered_before == 80


def test_recent_play_shortens_the_exam_and_the_pass_is_forecast_to_a_near_game(history):
    played = play(Player(), JACKS, 400)
    save(history, played)
    _, answers = take_exam(history, Player(), after(played))
    assert len(answers) <= 100 and level(history).readiness is Readiness.READY

    eight_five = spot_of("jacks-or-better-8-5")
    forecast = level(history, Machine(eight_five.game))
    assert forecast.forecast_from == JACKS.game.name and forecast.readiness is Readiness.READY
    assert forecast.chart_loss == pytest.approx(Player(plays_for(JACKS)).loss(eight_five))
    save(history, play(Player(), eight_five, 100, start=after(answers)))
    assert level(history, Machine(eight_five.game)).readiness is Readiness.READY

    # The Wizard of Odds gives 98.98% for that game, and 98.44% with the strategy for Jacks.
    far = level(history, Machine(spot_of("double-double-bonus-9-6").game))
    assert far.chart_loss == pytest.approx(0.005385, abs=1e-6)
    assert far.readiness is Readiness.NOT_READY
    for other in "deuces-wild-nsud", "multi-strike-jacks-or-better-9-6":
        assert level(history, Machine(spot_of(other).game)).estimate is None


def test_a_player_who_failed_and_then_learned_passes_the_next_exam(history):
    beginner = Player(keeps_a_kicker, ((drops_a_card, 0.05),))
    _, first = take_exam(history, beginner, START)
    assert (
        exam.finish_exam(history, MACHINE, READY_LOSS, after(first)).readiness
        is Readiness.NOT_READY
    )
    start = after(first, hours=48)
    save(
        history,
        answer_plan(exam.start_exam(history, MACHINE, READY_LOSS, 2, now=start), Player(), start),
    )
    assert level(history).readiness is Readiness.READY and level(history).trend is Trend.IMPROVING


def test_a_forecast_gives_way_to_hands_that_contradict_it(history):
    played, eight_five = play(Player(), JACKS, 100), spot_of("jacks-or-better-8-5")
    save(history, played + play(KICKER, eight_five, 80, start=after(played)))
    assert level(history, Machine(eight_five.game)).source is None


def test_a_feature_game_has_a_level_of_its_own(history):
    spot, played = spot_of("super-times-pay-jacks-or-better-9-6"), play(KICKER, JACKS, 100)
    save(history, played)
    before = level(history)
    save(history, play(Player(lambda table: 0 * table.best), spot, 52, start=after(played)))
    assert level(history) == before
    assert level(history, Machine(spot.game, coins=spot.coins)).estimate is None


def test_following_the_chart_is_the_charts_part_and_no_habit(history):
    chart = player_chart(JACKS)
    keep_chart(chart.charts, chart.title, JACKS)
    player = Player(follows(chart.charts.charts[0]))
    _, answers = take_exam(history, player, START, most=100)
    assert level(history).chart_loss == pytest.approx(player.loss(JACKS))
    assert level(history).habits == ()
    save(
        history,
        answer_plan(
            exam.start_exam(history, MACHINE, READY_LOSS, 2, now=START),
            Player(),
            after(answers),
            300,
        ),
    )
    assert level(history).chart_loss < player.loss(JACKS)


def test_hands_under_one_meter_are_evidence_under_another_and_ignoring_it_is_priced(history):
    first, second, ignores = with_royal(2500), with_royal(3000), Player(plays_for(JACKS))
    save(history, play(ignores, first.spot, 300))
    found = level(history, second)
    assert found.answers == 300 and found.habits == ()
    assert found.chart_loss == pytest.approx(ignores.loss(second.spot))
    assert level(history).chart_loss == 0 and level(history).habits == ()


def test_a_player_who_follows_the_meter_is_not_charged_for_ignoring_it(history):
    machine = with_royal(3000)
    save(history, play(Player(), machine.spot, 300))
    assert level(history, machine).chart_loss < Player(plays_for(JACKS)).loss(machine.spot) / 5


def test_a_drilled_habit_is_put_off_and_a_muted_one_is_never_due(history):
    played, today = play(KICKER, JACKS, 100), START.astimezone().date()
    save(history, played)
    [habit] = level(history).due(today)
    habits.set_muted(GAME_ID, habit, True)
    assert level(history).due(today) == () and level(history).habit_loss == habit.loss
    habits.set_muted(GAME_ID, habit, False)
    plan = habits.habit_drill(history, JACKS, level(history).due(today), 10, seed=1)
    records = save(history, answer_plan(plan, Player(), after(played)))
    assert level(history).due(today) == ()
    assert habits.after_drill(level(history), records, today) == [
        f"{habit.text}: next due tomorrow."
    ]


def test_one_mistake_can_be_drilled(history):
    mistake = next(r for r in save(history, play(KICKER, JACKS, 20)) if r.verdict.is_mistake)
    plan = habits.habit_drill(history, JACKS, [habits.habit_of(mistake)], 10, seed=1)
    answers = answer_plan(plan, Player(), START)
    assert plan.title == "Low pair or low pair with a kicker?" and len(answers) == 10


def test_the_parts_add_up_to_the_cent(history):
    chart = player_chart(JACKS)
    keep_chart(chart.charts, chart.title, JACKS)
    save(history, play(Player(keeps_a_kicker, ((lambda table: table.best ^ 1, 0.05),)), JACKS, 200))
    found = level(history)

    def cents(text):
        return round(100 * float(text[1:].replace(",", "")))

    for pace in range(500, 540):
        machine = replace(MACHINE, pace=pace)
        parts = list(map(cents, level_words.parts_words(found, machine, "$")))
        assert sum(parts) == cents(level_words.hourly_words(found.estimate.loss, machine, "$"))
        assert sum(map(cents, level_words.habit_costs(found, machine, "$"))) == parts[1]
