import pytest

from tests.storage.players import Player, save_all
from trainer.practice.record import HandOrigin, Stake

QUEENS, FLUSH = "Jh Qh Qs Kd Ah", "2c 5c 8c Jc 5d"


@pytest.fixture
def player(player):
    """An answer can set off another read, so settling goes on until there are no more."""
    settle = player.settle
    player.settle = lambda: [settle() for _ in range(4)]
    return player


@pytest.fixture
def records(context, jacks, deuces):
    """Two sessions, two days apart. Four mistakes count; the hinted one does not."""
    scripted = Player(jacks, session="early")
    scripted.clock.advance(-2 * 86_400)
    played = [scripted.play(QUEENS, "Jh Qh Ah"), scripted.play(FLUSH, "5c 5d", taken_s=1)]
    played += scripted.play_many(6, slip_rate=0)
    scripted.session, scripted.stake = "late", Stake(deuces)
    scripted.clock.advance(2 * 86_400)
    played += [scripted.play("2c 2d 9h 4s Kc", held) for held in ("2c 2d Kc", "2c")]
    played.append(scripted.play(QUEENS, "", kind=HandOrigin.HINTED))
    return save_all(context.logbook.history, played)


@pytest.fixture
def page(window, player):
    opened = window.open_page("review")
    player.settle()
    return opened


@pytest.fixture
def show(page, player):
    """Go to one of Review's views."""

    def show_view(name):
        page.tabs.buttons[name].click()
        player.settle()
        return page.view

    return show_view


@pytest.fixture
def pick(player):
    """Choose from a drop-down by the words on offer."""

    def pick_option(choice, text):
        next(item for item in choice.menu().actions() if item.text() == text).trigger()
        player.settle()

    return pick_option
