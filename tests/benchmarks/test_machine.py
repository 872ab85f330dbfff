"""How long the machine takes to paint, with animation on and sound going to a null device."""

import statistics
import time
from functools import partial

import miniaudio
import pytest
from PySide6.QtWidgets import QApplication

from tests.support import cards
from trainer import load_game
from trainer.app.launch import Request
from trainer.gui.application import start
from trainer.gui.keys import HOLD_ACTIONS, Action
from trainer.gui.sound import output

DEALS = 25


def painted_ms(act):
    """The time that the window's thread works, so that other programs do not count."""
    started = time.thread_time()
    act()
    QApplication.processEvents()
    return 1000 * (time.thread_time() - started)


def frames_ms(seconds):
    """Let the animation run, timing each pass of the event loop."""
    end, passes = time.perf_counter() + seconds, []
    while time.perf_counter() < end:
        time.sleep(0.001)
        passes.append(painted_ms(tuple))
    return passes


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize(
    ("game", "hands"),
    [
        ("jacks-or-better-9-6", 1),
        ("jacks-or-better-9-6", 10),
        ("jacks-or-better-9-6", 100),
        ("ultimate-x-double-double-bonus-9-6", 10),
    ],
)
def test_a_deal_paints_within_a_frame(qtbot, clock, capsys, monkeypatch, game, hands, size):
    monkeypatch.setattr(output, "_backends", partial(list, [miniaudio.Backend.NULL]))
    window = start(Request(seed=1, mode="practice", game=load_game(game)), clock)
    context, play = window.context, window.play
    window.resize(*size)
    context.prefs.update_settings(theme="casino")
    context.prefs.set_stake(hands=hands)
    context.session.top_up()
    qtbot.waitUntil(lambda: context.runner.is_idle, timeout=300_000)
    frames_ms(0.5)
    times = {"deal": [], "hold": [], "draw": [], "frame": []}
    for _ in range(DEALS):
        for name, action in zip(times, (Action.DEAL, Action.HOLD_1, Action.DEAL), strict=False):
            times[name].append(painted_ms(partial(play.act, action)))
            times["frame"] += frames_ms(0.05)
            clock.advance(1)
    context.session.deal(cards("Th Jh Qh Kh Ah"))
    for action in HOLD_ACTIONS:
        play.act(action)
    times["royal"] = [painted_ms(partial(play.act, Action.DEAL)), *frames_ms(2)]
    assert play.machine.stage.win_sign.isVisible()
    window.close()
    with capsys.disabled():
        print(f"\n{game}, {hands} hands, {size[0]}x{size[1]}: median and longest, in ms")
        for name, each in times.items():
            print(f"  {name}: {statistics.median(each):.1f}, {max(each):.1f}")
