"""In the window: from a press to the start of a lesson or a drill, and to its next hand."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.conftest import context, launch, player, window  # noqa: F401
from trainer.gui.keys import Action
from trainer.practice.course import Step


@pytest.fixture
def page(player):  # noqa: F811
    player.window.context.prefs.update_settings(drill_hands=100)
    page = player.window.open_page("learn")
    page.drills.text.setPlainText("Jh Qh Qs Kd Ah")
    return page


@pytest.mark.parametrize("button", ["lines", "close_calls", "pasted"])
def test_starting_a_drill(benchmark, page, player, button):  # noqa: F811
    def choose():
        page.tabs.buttons["drills"].click()
        player.settle()

    def start():
        getattr(page.drills, button).click()
        player.settle()

    benchmark.pedantic(start, setup=choose, rounds=5, warmup_rounds=1)
    assert page.run_view.machine.table.round.solution


def test_starting_a_lesson(benchmark, page, player):  # noqa: F811
    def start():
        page.take_step(Step.LESSON)
        player.settle()

    benchmark.pedantic(start, rounds=5, warmup_rounds=1)
    assert page.view is page.lesson


def test_the_next_hand_is_dealt_and_painted(benchmark, page, player):  # noqa: F811
    page.drills.close_calls.click()
    player.settle()

    def deal():
        page.act(Action.DEAL)
        QApplication.processEvents()

    benchmark.pedantic(deal, setup=lambda: player.press("1 "), rounds=90)
    assert len(page.run_view.run.records) == (1 if benchmark.disabled else 90)
