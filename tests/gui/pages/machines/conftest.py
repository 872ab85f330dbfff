import pytest

from trainer.gui.links import Place


@pytest.fixture
def page(window, player):
    opened = window.open_page(Place.MACHINES)
    player.settle()
    return opened


@pytest.fixture
def retype(player):
    """Type over a field's text, as a player does."""

    def retype(field, text):
        field.setFocus()
        field.selectAll()
        field.del_()
        player.qtbot.keyClicks(field, text) if text.isascii() else field.insert(text)
        player.settle()

    return retype
