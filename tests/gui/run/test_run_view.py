"""The one view and the one report, hosted as a page would host them."""

import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLabel

from tests.gui.fit import misfits
from tests.practice.test_run import Store
from tests.practice.test_session import HAND, QUEENS, ROYAL_DRAW, choose, play, queens
from tests.support import cards
from trainer.gui import theme
from trainer.gui.keys import Action
from trainer.gui.run.report import RunReport
from trainer.gui.run.view import RunView
from trainer.gui.widgets.controls import label
from trainer.practice.questions import Feedback, Question, QuestionList, RunPlan, ShownLine
from trainer.practice.record import HandOrigin, Stake
from trainer.practice.session import Options, Session
from trainer.rules.spot import Spot

#: What a page is given in the smallest window, and in one of 1366 × 768.
SMALLEST, LAPTOP = (960, 490), (1246, 678)


@pytest.fixture
def host(qtbot, player):
    def show(widget, size=SMALLEST):
        qtbot.addWidget(widget)
        theme.dress(widget)
        widget.setFixedSize(*size)
        widget.show()
        player.settle()
        return widget

    return show


@pytest.fixture
def view(context):
    return RunView(context.session, context.prefs, context.runner, context.notices, context.links)


def answer(view, player, hold):
    player.settle()
    choose(view.machine.table, player.clock, hold)
    view.machine.refresh()
    player.settle()


def test_a_lesson_appears_after_the_answer_and_moves_nothing(context, player, host, view, jacks):
    question = Question(Spot(jacks, 5), cards(HAND), lesson="A long lesson. " * 20)
    host(view).begin(context.session.start_run(RunPlan("Drill", QuestionList([question]), 1)))
    player.settle()
    place = view.machine.mapTo(view, QPoint())
    assert view.guide.text() == ""
    answer(view, player, ROYAL_DRAW)
    assert (view.guide.text(), view.machine.mapTo(view, QPoint())) == (question.lesson, place)
    assert misfits(view) == []


def test_the_exams_instructions_leave_sixteen_lines_of_a_chart_in_view(context, player, host, view):
    context.prefs.update_settings(show_card=True)
    plan = queens(5, feedback=Feedback.AT_THE_END, origin=HandOrigin.EXAMINED, note="Play. " * 40)
    host(view, LAPTOP).begin(context.session.start_run(plan))
    answer(view, player, ROYAL_DRAW)
    lines = view.panel.card.card.lines
    assert len(lines.lines) >= 14 and lines.lit is None
    assert view.guide.isVisible() and lines.verticalScrollBar().maximum() == 0
    assert view.machine.verdict.remark.headline == "Hold recorded"


@pytest.mark.parametrize("names_hands", [False, True])
def test_only_the_first_lesson_points_out_a_low_pair(context, host, view, jacks, names_hands):
    questions = QuestionList([Question(Spot(jacks, 5), cards("6h 6s Kc 4d 9s"))])
    taught = [ShownLine(1, "", "Low pair")]
    plan = RunPlan("Lesson", questions, 1, taught=taught, names_hands=names_hands)
    host(view).begin(context.session.start_run(plan))
    assert ("Pair of 6s" in view.machine.stage.result.text) is names_hands


def test_the_host_hears_once_of_a_run_that_ends_however_it_ends(context, player, host, view):
    finished = []
    host(view).finished.connect(lambda run: finished.append(run.is_complete))
    for end in (lambda: view.act(Action.DEAL), view.panel.end_button.click):
        view.begin(context.session.start_run(queens(1 + len(finished))))
        answer(view, player, QUEENS)
        end()
    view.begin(context.session.start_run(queens(2)))
    context.session.start_test()
    player.settle()
    assert finished == [True, False, False]


def test_the_report_lists_every_miss_under_its_hosts_heading(context, player, host, jacks):
    session = Session(Store(), random.Random(1), player.clock, Options(Stake(jacks)))
    holds = [ROYAL_DRAW, 0, QUEENS] * 110
    run = play(session, player.clock, session.start_run(queens(len(holds))), holds)
    report = RunReport(context.prefs, context.runner, context.links, player.clock)
    report.heading.addWidget(label("Not ready yet", "hero"))
    report.show_hands("The exam", run.records)
    host(report)
    assert report.summary.text().startswith("110 of 330 right, at 2.0 seconds a hand. 220 mistakes")
    assert [row[2].shown for row in report.grid.rows] == ["Discard everything"] * 110 + [
        "3 to a royal"
    ] * 110
    assert report.grid.rows[-1][-1].shown == "20¢"
    assert any(each.text() == "Not ready yet" for each in report.findChildren(QLabel))
    assert misfits(report) == []
    report.which.buttons[True].click()
    player.settle()
    assert len(report.grid.rows) == 330
