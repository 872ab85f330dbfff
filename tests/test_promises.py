"""A player's work stays with their game, and a machine keeps its pays."""

from contextlib import closing
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.app.level.evening import answer_plan, save
from tests.practice.level.players import START, Player, after, keeps_a_kicker
from trainer.app import exam
from trainer.app.charts import keep_chart, player_chart, saved_player_chart
from trainer.app.games import find_game, save_game
from trainer.app.level import level_of
from trainer.app.machines import save_machine
from trainer.practice.level.result import READY_LOSS
from trainer.rules.lines import parse_line
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter, with_jackpots
from trainer.rules.spot import Spot
from trainer.solver.game import optimal_return
from trainer.storage.filing import filing_id
from trainer.storage.history import History
from trainer.storage.machines import saved_machines
from trainer.storage.paytables import delete_game


def jacks_paying(full_house, name):
    game = replace(find_game("9/6 JoB"), id="", name=name, nicknames=())
    line = game.lines.index(parse_line("full house"))
    return with_jackpots(Spot.of(game), {line: Fraction(5 * full_house)}).game


def before_and_after_a_meter_moves():
    game = find_game("8/5 Bonus")
    for amount in ("1687.43", "1702.10"):
        yield Machine(game, meters=(Meter(game.lines[0], Fraction(amount)),))


def before_and_after_a_pay_changes():
    yield Machine(game := save_game(jacks_paying(7, "Mine")))
    yield Machine(save_game(replace(jacks_paying(8, "Mine"), id=game.id)))


@pytest.mark.parametrize("change", [before_and_after_a_meter_moves, before_and_after_a_pay_changes])
def test_the_chart_the_habits_and_the_exam_stay_with_the_game(change, home):
    machines = change()
    first = next(machines)
    keep_chart(player_chart(first.spot).charts, "Kept", first.spot)
    with closing(History(home)) as history:
        plan = exam.start_exam(history, first, READY_LOSS, 1, now=START)
        save(history, answers := answer_plan(plan, Player(keeps_a_kicker), START, 100))
        exam.finish_exam(history, first, READY_LOSS, after(answers))
        second = next(machines)
        habits = level_of(history, second, READY_LOSS).habits
    assert second.spot != first.spot
    assert saved_player_chart(second.spot).title == "Kept"
    assert any(choice.chosen.kickers for habit in habits for choice in habit.choices)
    assert [past.hands for past in exam.past_exams(filing_id(second.game))] == [len(answers)]


@pytest.mark.parametrize("names", [["My Jacks or Better"] * 2, ["ジャックス", "Валеты"]])
def test_a_machine_keeps_its_return_when_its_game_is_deleted_and_another_is_saved(names):
    game = save_game(jacks_paying(7, names[0]))
    save_machine(Machine(game))
    delete_game(game.id)
    assert save_game(jacks_paying(10, names[1])).id != game.id
    [machine] = saved_machines()
    assert f"{float(optimal_return(machine.spot)):.2%}" == "97.24%"
