import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from trainer.gui import keys
from trainer.gui.keys import DEFAULTS, PRESETS, Action, Presses, action_for, bindings

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="These are X11's key codes")
#: As `xev` prints them.
ONE, TWO, FIVE, SIX, Q, W, Y, A, H, Z, COMMA, PAD_1, END = (
    10, 11, 14, 15, 24, 25, 29, 38, 43, 52, 58, 87, 115,
)  # fmt: skip


def key(typed, code, modifiers=Qt.KeyboardModifier.NoModifier, kind=QEvent.Type.KeyPress):
    return QKeyEvent(kind, ord(typed) if isinstance(typed, str) else typed, modifiers, code, 0, 0)


@pytest.mark.parametrize(
    ("preset", "typed", "code", "action"),
    [
        ("Number row", "&", ONE, "hold_1"),  # French
        ("Number row", "(", FIVE, "hold_5"),
        ("Number row", "W", Z, "why"),
        ("Number row", "A", Q, "all_holds"),
        ("Number row", "Q", A, None),
        ("Number row", ",", COMMA, None),
        ("Home row", "Q", A, "hold_1"),
        ("Home row", "A", Q, "all_holds"),
        ("Number row", "Ě", TWO, "hold_2"),  # Czech
        ("Number pad", "+", ONE, "hold_1"),
        ("Number row", "\N{CYRILLIC CAPITAL LETTER ER}", H, "hint"),  # Russian
        ("Number row", "Ц", W, "why"),
        ("Bottom row", "Y", Z, "hold_1"),  # German
        ("Bottom row", "Z", Y, None),
        ("Number row", "D", H, None),  # Dvorak
    ],
)
def test_keys_go_by_place_where_a_player_expects_it(preset, typed, code, action):
    assert action_for(key(typed, code), PRESETS[preset]) == action


def test_the_number_pad_needs_no_numlock_and_the_end_key_is_not_on_it():
    pad = Qt.KeyboardModifier.KeypadModifier
    assert action_for(key(Qt.Key.Key_End, PAD_1, pad), PRESETS["Number pad"]) is Action.HOLD_1
    assert action_for(key(Qt.Key.Key_Insert, 90, pad), PRESETS["Number pad"]) is Action.DEAL
    assert action_for(key(Qt.Key.Key_End, END), PRESETS["Number pad"]) is None


def test_keys_chosen_before_an_action_existed_are_kept():
    stored = {"hold_1": "&", "hint": "S", "why": "X"}
    bound = bindings(stored)
    assert stored.items() <= bound.items() and len(set(bound.values())) == len(DEFAULTS)
    assert action_for(key("&", ONE), bound) is Action.HOLD_1


def test_a_repeat_that_looks_like_a_new_press_is_known_by_its_time():
    presses = Presses()

    def at(ms, kind=QEvent.Type.KeyPress):
        event = key(" ", 65, kind=kind)
        event.setTimestamp(ms)
        return event

    assert presses.is_new(at(1000))
    assert not presses.is_new(at(1500))
    presses.note_release(at(1540, QEvent.Type.KeyRelease))
    assert not presses.is_new(at(1540))
    presses.note_release(at(1560, QEvent.Type.KeyRelease))
    assert presses.is_new(at(1600))


def test_a_mac_is_told_of_cmd(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert keys.shortcut_text("Ctrl+Z") == "Cmd+Z"
