"""An evening's play, after which every page and command gives the same level."""

import json
from contextlib import closing
from datetime import timedelta
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtWidgets import QLabel

from tests.app.level.evening import answer_plan, save
from tests.gui.pages.learn.learner import Learner
from tests.practice.level.players import JACKS, START, Player, after, keeps_a_kicker, play, table_of
from trainer.app.exam import start_exam
from trainer.app.ranking import ranking_losses
from trainer.app.trips import TripAims
from trainer.bankroll.plan import TripLength
from trainer.practice.course import Step
from trainer.practice.level.result import READY_LOSS
from trainer.rules.machine import Machine
from trainer.storage.history import History

KICKER = Player(keeps_a_kicker)


def words_on(window):
    return " ".join(each.text() for each in window.findChildren(QLabel) if each.isVisible())


def kicker_hold(round_):
    return KICKER.holds(table_of(JACKS, [round_.deal], np.random.default_rng(0)))[0]


def test_every_page_and_command_has_the_same_level(home, launch, qtbot, clock, run):
    with closing(History(home)) as history:
        earlier = play(KICKER, JACKS, 50, start=START - timedelta(hours=1))
        save(history, earlier)
        plan = start_exam(history, Machine(JACKS.game), READY_LOSS, 1, now=START)
        save(history, answer_plan(plan, KICKER, after(earlier), most=75))
    window = launch(mode="practice")
    player, context = Learner(window, qtbot, clock), window.context
    player.settle()
    for _ in range(5):
        player.press(" ")
        player.hold(kicker_hold(context.session.table.round))
        player.press(" ")
    player.open()
    player.take(Step.EXAM)
    while player.page.view is player.page.run_view:
        player.hold(kicker_hold(player.round))
        player.press("  ")

    [level] = json.loads(run("progress", "--json")[1])
    assert level["answers"] == 50 + 5 + 80
    assert level["low"] <= KICKER.loss(JACKS) <= level["high"]
    # Five quarters a deal, and 600 deals an hour.
    money, percent = f"${level['loss'] * 1.25 * 600:.2f} an hour", f"{level['loss']:.2%}"
    assert money in words_on(window) and percent in words_on(window)
    for place in "play", "review":
        window.open_page(place)
        player.settle()
        assert money in words_on(window) and percent in words_on(window)
    context.links.to_machines().show_trip()
    player.settle()
    assert f"You give up {percent}" in " ".join(each.text() for each in window.findChildren(QLabel))
    aims = TripAims(TripLength(Fraction(100)), Fraction(1, 20))
    ranked = ranking_losses([context.prefs.machine], aims, context.logbook.history, READY_LOSS)
    assert ranked == [pytest.approx(level["loss"])]
    assert money in run("progress")[1]
    assert f"You give up {percent}" in run("risk", "--hands", 100)[1]
