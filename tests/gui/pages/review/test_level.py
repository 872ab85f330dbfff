from dataclasses import replace

import pytest

from tests.gui.fit import misfits
from tests.storage.players import Player, save_all
from trainer.storage.history.sessions import Scope


def test_review_opens_on_the_level_and_lists_a_mistake_that_repeats(context, jacks, window, player):
    scripted = Player(jacks)
    kickers = [scripted.play("Jh Jd 5c As 8s", "Jh Jd As") for _ in range(5)]
    save_all(context.logbook.history, [*scripted.play_many(200, slip_rate=0), *kickers])
    context.logbook.changed.emit()
    page = window.open_page("review")
    player.settle()
    assert page.headline.isVisible() and not page.picker.isVisible()
    assert "an hour" in page.headline.sentence.text()
    assert "kicker" in page.habits.grid.rows[0][0].shown


@pytest.mark.parametrize("view", ["Level", "Hands", "Sessions"])
def test_each_view_fits_the_smallest_window(records, window, page, show, view):
    prefs = window.context.prefs
    prefs.set_machine(replace(prefs.machine, name="By the escalator, third from the left " * 3))
    prefs.update_settings(currency="CHF ")
    page.picker.pick(Scope(session="late"), "A long weekend in Reno with everyone")
    window.resize(1080, 580)
    show(view)
    assert not misfits(window)
