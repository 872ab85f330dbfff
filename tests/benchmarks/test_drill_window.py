"""In the window: from the key to the start of a drill, and to its next hand."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.conftest import context, launch, player, window  # noqa: F401
from tests.practice.drills.student import Student
from trainer.gui.keys import Action
from trainer.gui.pages.learn.exam_setup import ExamSetup
from trainer.gui.pages.learn.menu import SETUPS
from trainer.gui.pages.learn.path_setup import PathSetup

DRILLS = [kind for kind in SETUPS if kind not in (PathSetup, ExamSetup)]


@pytest.fixture
def page(player, clock, jacks):  # noqa: F811
    player.window.context.prefs.update_settings(drill_hands=100)
    Student(player.window.context.logbook.history, clock).keep_the_pair(jacks)
    return player.window.open_page("learn")


@pytest.mark.parametrize("kind", DRILLS, ids=lambda kind: kind.TITLE)
def test_starting_a_drill(benchmark, page, player, kind):  # noqa: F811
    def choose():
        page.show_menu()
        setup = page.menu.choose(kind)
        if hasattr(setup, "text"):
            setup.text.setPlainText("Jh Qh Qs Kd Ah")
            setup.source.set_value("pasted")
        player.settle()

    def start():
        page.act(Action.DEAL)
        player.settle()

    benchmark.pedantic(start, setup=choose, rounds=5)
    assert page.sitting.machine.table.round.solution


def test_the_next_hand_is_dealt_and_painted(benchmark, page, player):  # noqa: F811
    page.menu.choose(next(kind for kind in DRILLS if kind.TITLE == "Close calls"))
    player.settle()
    player.press(" ")

    def deal():
        page.act(Action.DEAL)
        QApplication.processEvents()

    benchmark.pedantic(deal, setup=lambda: player.press("1 "), rounds=90)
    assert len(player.window.context.session.drill.records) == (1 if benchmark.disabled else 90)
