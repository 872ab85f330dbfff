"""The path, walked in the window."""

from functools import partial

import pytest

from tests.gui.player import Player
from trainer.app import course
from trainer.gui.pages.learn.chart_setup import ChartSetup
from trainer.gui.pages.learn.exam_setup import ExamSetup
from trainer.gui.pages.learn.path_setup import PathSetup
from trainer.gui.pages.play import welcome
from trainer.practice import course as path
from trainer.practice.exam.result import ExamState
from trainer.practice.table import Phase
from trainer.storage import learning
from trainer.storage.history.rows import select_records


@pytest.fixture(autouse=True)
def _short_steps(context, monkeypatch):
    context.prefs.update_settings(animation="none")
    monkeypatch.setattr(course, "Sheet", partial(ExamState, hands=6))
    for module in (path, welcome):
        monkeypatch.setattr(module, "CARD_HANDS", 2)


def click(player, button):
    button.click()
    player.settle()


def play_best(player, machine):
    player.hold(machine.table.round.solution.best[0].mask)
    player.press(" ")


def test_deal_deals_at_once_under_the_first_offer_which_then_stays_away(player, launch):
    play = player.window.open_page("play")
    assert play.welcome.isVisible()
    player.press(" ")
    assert play.machine.table.round.phase is Phase.HOLDING
    assert not play.welcome.isVisible()
    play_best(player, play.machine)
    assert not launch().open_page("play").welcome.isVisible()


def test_from_teach_me_to_the_exam(player, context):
    play = player.window.open_page("play")
    click(player, play.welcome.teach)
    page = player.window.open_page("learn")
    tour = page.tour
    while page.view is tour:
        assert not tour.next.isEnabled()
        if tour.puzzle.deal:
            play_best(player, tour.machine)
        else:
            assert len(tour.glasses[0].lettering.columns) == 5
            click(player, tour.options[[o.is_right for o in tour.puzzle.options].index(True)])
        player.press(" ")
    setup = page.menu.setup
    assert setup.headline.text() == "Next: a few lines of your chart."

    player.press(" ")
    assert [line.number for line in page.lesson.lines.lines] == [1, 2, 3]
    hints = []
    while page.view is page.lesson:
        player.press(" ")
        while page.view is page.sitting:
            hints.append(page.sitting.lesson.text())
            assert (page.sitting.taught.lit is not None) == bool(hints[-1])
            play_best(player, page.sitting.machine)
            player.press(" ")
        player.press(" ")
    assert hints[0].startswith("Line 1 fits: hold ")
    assert hints[3].endswith("Which cards are they?")
    assert not any(hints[6:18])
    assert page.menu.start.text() == "Play"

    player.press("  ")
    lines = play.card.card.lines
    assert (lines.isVisible(), len(lines.lines), lines.lit) == (True, 4, None)
    round_ = play.machine.table.round
    player.hold(round_.chart)
    player.press(" ")
    assert lines.lit and not round_.verdict.is_mistake
    assert play.path_count.text() == "Step 3: 1 of 2 hands ›"
    player.press(" ")
    assert lines.lit is None
    play_best(player, play.machine)
    player.press("c")
    assert not lines.isVisible()
    click(player, play.path_count)
    assert setup.headline.text() == "Next: the exam."
    context.prefs.update_settings(show_card=True)
    player.press(" ")
    assert page.exam.about.isVisible()
    page.show_menu()
    click(player, page.menu.tiles[ChartSetup])
    names = [each.text() for each in page.menu.setup.levels.buttons.values()]
    assert names == ["My chart", "Starter", "Easy", "Medium", "Advanced", "Expert"]


def test_the_path_leads_to_its_chart_even_if_strategy_was_opened_first(player):
    strategy = player.window.open_page("strategy")
    player.settle()
    assert strategy.desk.kept is None
    page = player.window.open_page("learn")
    click(player, page.menu.tiles[PathSetup])
    page.menu.setup.grid.pick(path.Step.CHART)
    player.press(" ")
    click(player, page.menu.setup.carry)
    assert strategy.side.keep.text() == "✓ This is my chart"
    assert strategy.side.grade.isChecked() and not strategy.side.grade.isEnabled()


def test_an_exam_gives_nothing_away_survives_a_restart_and_leads_to_a_drill(
    player, launch, qtbot, clock
):
    def start(player):
        page = player.window.open_page("learn")
        click(player, page.menu.tiles[ExamSetup])
        player.press(" ")
        return page

    page = start(player)
    first = page.exam.machine.table.round.deal
    player.press("1 m ")
    assert page.exam.machine.table.round.deal == first
    player.press(" wa")
    assert not page.exam.machine.buttons["why"].isEnabled()
    assert "cost" not in str(page.exam.machine.verdict.remark)
    player.press("  ")

    player = Player(launch(), qtbot, clock)
    context, page = player.window.context, start(player)
    assert page.exam.count.value.text() == "3 of 6"
    player.press("  " * 4)
    assert page.report.verdict.text() == "✗ Not ready yet"
    assert page.report.sentence.text().endswith("where perfect is 99.54%.")
    with context.logbook.history.reading() as db:
        assert not list(select_records(db, "true"))
    (result,) = learning.past_exams(context.prefs.spot)

    click(player, page.report.back)
    assert [row[1].shown for row in page.menu.setup.grid.rows] == ["Exam, 6 hands"]
    click(player, page.menu.tiles[PathSetup])
    page.menu.setup.grid.pick(path.Step.EXAM)
    assert page.menu.start.text() == "Drill my habits"
    player.press(" ")
    topics = {question.topic for question in page.sitting.run.drill.questions}
    assert len(topics) == len(result.leaks) > 0
    assert page.sitting.count.isVisible()
    player.press("c")
    assert page.sitting.card.card.isVisible() and not page.sitting.count.isVisible()
