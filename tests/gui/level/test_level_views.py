"""The level's widgets, as Review shows them."""

from contextlib import closing

import pytest

from tests.app.level.evening import save
from tests.gui.fit import misfits
from tests.gui.player import Player as Typist
from tests.practice.level.players import JACKS, Player, confuses, keeps_a_kicker, play
from tests.practice.level.populations import together
from trainer.storage.history import History

TWO_HABITS = Player(
    together([keeps_a_kicker, confuses("set size=2 height=low", "flush-draw size=4")])
)


@pytest.fixture
def player(home, launch, qtbot, clock):
    with closing(History(home)) as history:
        save(history, play(TWO_HABITS, JACKS, 400))
    clock.advance(3600)
    player = Typist(launch(), qtbot, clock)
    player.window.resize(1080, 580)
    player.window.open_page("review")
    player.settle()
    return player


def column(grid, number):
    return [row[number].shown for row in grid.rows]


def test_the_headline_and_the_habits_fit_and_agree_with_the_command(player, run):
    page = player.window.pages["review"]
    assert misfits(player.window) == []
    words = run("progress")[1]
    assert page.headline.sentence.text() in words
    assert page.headline.verdict.value.text() == "✗ Not ready yet"
    assert column(page.habits.grid, 0) == [
        "Low pair with a kicker, when low pair was better",
        "Low pair, when 4 to a flush was better",
    ]
    assert all(cost in words for cost in column(page.habits.grid, 1))


def test_muting_takes_a_habit_off_the_count_due_and_drill_starts_its_drill(player):
    habits, levels = player.window.pages["review"].habits, player.window.context.levels
    assert levels.due_count == 2
    habits.mute_button.click()
    player.settle()
    assert levels.due_count == 1 and column(habits.grid, 4) == ["Today", "Muted"]
    habits.grid.pick(0)
    habits.drill_button.click()
    player.settle()
    assert player.window.context.session.run.plan.title == "4 to a flush or low pair?"


def test_the_level_follows_the_machine_and_the_pass_mark(player, deuces):
    headline, prefs = player.window.pages["review"].headline, player.window.context.prefs
    prefs.update_settings(ready_points=20)
    player.settle()
    assert headline.verdict.value.text() == "✓ Ready for the casino"
    prefs.set_game(deuces)
    assert player.window.context.levels.value is None
    player.settle()
    assert headline.sentence.text().startswith("Too few hands")
    assert not headline.verdict.isVisible()
