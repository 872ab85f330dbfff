import pytest
from PySide6.QtWidgets import QApplication

from tests.end_to_end.evening import Fidget


@pytest.mark.real_process
def test_a_restless_evening_logs_and_grades_every_hand_exactly_once(window, player, clock):
    evening = Fidget(window, clock, seed=8, restlessness=0.04)
    while evening.hands < 200:
        evening.step()
        QApplication.processEvents()
    player.settle()
    assert all(evening.interruptions[step] for step in ("key", "use", "tab", "open", "game"))
    assert evening.logged() == (evening.hands, evening.checksum)
    assert window.context.logbook.history.ungraded() == []
    assert not window.banner.isVisible()
