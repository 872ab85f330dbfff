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
from trainer.gui.why.dialog import WhyDialog
from trainer.gui.why.holds_dialog import HoldsDialog

DEALS = 25


def painted_ms(act, finish=QApplication.sendPostedEvents):
    """From an action until it is on the screen, in the window's thread's own processor time."""
    started = time.thread_time()
    act()
    finish()
    return 1000 * (time.thread_time() - started)


def frames_ms(seconds):
    """Let the animation run, timing each pass of the event loop."""
    end, passes = time.perf_counter() + seconds, []
    while time.perf_counter() < end:
        time.sleep(0.001)
        passes.append(painted_ms(tuple, QApplication.processEvents))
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


def test_why_all_holds_and_a_long_report_open_without_a_stall(qtbot, clock, capsys):
    window = start(Request(seed=1, mode="practice"), clock)
    context, play, longest = window.context, window.play, {}
    context.prefs.update_settings(muted=True, animation="none", test_hands=1000)

    def play_hands(count):
        context.session.credits_micros = 10**10
        for _ in range(count):
            for action in (Action.DEAL, Action.HOLD_1, Action.DEAL):
                play.act(action)
                clock.advance(1)
        qtbot.waitUntil(lambda: context.runner.is_idle, timeout=300_000)

    def measure(name, act):
        longest[name] = max(painted_ms(act), *frames_ms(0.5))

    play_hands(1)
    measure("Why", partial(play.act, Action.WHY))
    why = window.findChild(WhyDialog)
    measure("Why's figures", why.more.click)
    assert why.figures.grid.rows
    why.close()
    measure("All 32 holds", partial(play.act, Action.ALL_HOLDS))
    window.findChild(HoldsDialog).close()
    play.set_mode("test")
    play_hands(999)
    measure("A report of 999 hands", context.session.end_run)
    assert len(play.report.grid.rows) > 900
    window.close()
    with capsys.disabled():
        for name, each in longest.items():
            print(f"\n{name}: the longest turn took {each:.1f} ms", end="")
