"""What the keys do. Enter always deals and draws too, whatever else does."""

import sys
from collections.abc import Mapping
from enum import StrEnum

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence


class Action(StrEnum):
    HOLD_1 = "hold_1"
    HOLD_2 = "hold_2"
    HOLD_3 = "hold_3"
    HOLD_4 = "hold_4"
    HOLD_5 = "hold_5"
    DEAL = "deal"
    HINT = "hint"
    ALL_HOLDS = "all_holds"
    WHY = "why"
    MISCLICK = "misclick"
    BET = "bet"
    TOP_UP = "top_up"
    BET_MAX = "bet_max"
    MUTE = "mute"
    CARD = "card"


HOLD_ACTIONS = tuple(Action)[:5]
DESCRIPTIONS = {action: f"Hold card {n}" for n, action in enumerate(HOLD_ACTIONS, 1)} | {
    Action.DEAL: "Deal and draw",
    Action.HINT: "Hint",
    Action.ALL_HOLDS: "All 32 holds",
    Action.WHY: "Why",
    Action.MISCLICK: "Mark a mis-click",
    Action.BET: "Bet one more",
    Action.TOP_UP: "Top up the credits",
    Action.BET_MAX: "Bet the most, and deal",
    Action.MUTE: "Sound on or off",
    Action.CARD: "Show my chart beside the cards",
}
PRESETS = {
    name: dict(zip(Action, keys.split(), strict=True))
    for name, keys in {
        "Number row": "1 2 3 4 5 Space H A W M B T X S C",
        "Home row": "A S D F G Space H Q W M B T X P C",
        "Bottom row": "Z X C V B Space H A W M N T P S K",
        "Number pad": "1 2 3 4 5 0 7 8 9 - * + X S /",
    }.items()
}
DEFAULTS = PRESETS["Number row"]
RESERVED = ("Return", "Enter", "Esc", "Tab", "Backtab", "F1", "F11")
_ROWS_OF_HOLDS = [[preset[hold] for hold in HOLD_ACTIONS] for preset in PRESETS.values()]
#: A key that has been silent for longer came up unseen, perhaps in a menu.
_SLOWEST_REPEAT_MS = 1000
_SPARE_KEYS = "PLOIUYJKNREDFGZXCVQ"
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)
#: What an American keyboard has at each of the PC's scan codes, and at each of the Mac's.
_PC_PLACES = "  1234567890    QWERTYUIOP    ASDFGHJKL     ZXCVBNM"
_MAC_PLACES = "ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"
#: X11 and Wayland number the keys as the PC does, from 8.
_FIRST_SCAN_CODE = 0 if sys.platform == "win32" else 8
#: The number pad's 0 to 9 with NumLock off. A Mac has none, and calls its arrows pad keys.
_UNLOCKED_PAD = "Ins End Down PgDown Left Clear Right Home Up PgUp".split()  # noqa: SIM905


def bindings(changed: Mapping[str, str]) -> dict[Action, str]:
    """Each action's key. One whose usual key the player has given to another gets a spare one."""
    if not changed:
        return dict(DEFAULTS)
    chosen = {action: changed[action] for action in Action if changed.get(action)}
    taken = set(chosen.values())
    if len(taken) < len(chosen):
        return dict(DEFAULTS)
    spare = (key for key in _SPARE_KEYS if key not in taken and key not in DEFAULTS.values())
    return {
        action: chosen.get(action) or (next(spare, "") if key in taken else key)
        for action, key in DEFAULTS.items()
    }


def key_name(event: QKeyEvent) -> str:
    """Empty with Ctrl or Alt. Digits and non-Latin letters are named by where they are."""
    if event.modifiers() & _COMMAND_MODIFIERS:
        return ""
    typed, place = _typed(event), place_of(event)
    return place if place and (place.isdigit() or not typed.isascii()) else typed


def place_of(event: QKeyEvent) -> str:
    """The letter or digit that an American keyboard has where this key is, or else nothing."""
    if sys.platform == "darwin":
        code = event.nativeVirtualKey()
        is_real = code or event.nativeModifiers()  # 0 is both the A key and no key.
        return _MAC_PLACES[code].strip() if is_real and code < len(_MAC_PLACES) else ""
    if event.modifiers() & Qt.KeyboardModifier.KeypadModifier and _typed(event) in _UNLOCKED_PAD:
        return str(_UNLOCKED_PAD.index(_typed(event)))
    code = event.nativeScanCode() - _FIRST_SCAN_CODE
    return _PC_PLACES[code].strip() if 0 <= code < len(_PC_PLACES) else ""


def action_for(event: QKeyEvent, keys: Mapping[Action, str]) -> Action | None:
    """A row of hold keys is found by its place. Any other key is first found by what it types."""
    if not (name := key_name(event)):
        return None
    if name in ("Return", "Enter"):
        return Action.DEAL
    names, place = [_typed(event), name], place_of(event)
    holds = [keys[hold] for hold in HOLD_ACTIONS]
    if place and holds in _ROWS_OF_HOLDS and (place in holds or name in holds):
        names = [place]
    actions = {key: action for action, key in keys.items()}
    return next((actions[name] for name in names if name in actions), None)


def shortcut_text(keys: str) -> str:
    """A shortcut such as `Ctrl+Z`, as this system writes it."""
    return keys.replace("Ctrl", "Cmd") if sys.platform == "darwin" else keys


def _typed(event: QKeyEvent) -> str:
    return QKeySequence(event.key()).toString()


class Presses:
    """Tells a new press from the repeats of a key that is being held down.

    X11 sends a repeat as a release and a press with one timestamp. Qt marks them as a repeat only
    if both have arrived when it looks, which on a busy machine they often have not.
    """

    def __init__(self) -> None:
        #: For each key that is down, when it last said so; for each that is up, when it came up.
        self._down_ms: dict[int, int] = {}
        self._up_ms: dict[int, int] = {}

    def is_new(self, press: QKeyEvent) -> bool:
        key, at_ms = _identity(press), press.timestamp()
        is_held = key in self._down_ms and at_ms - self._down_ms[key] < _SLOWEST_REPEAT_MS
        self._down_ms[key] = at_ms
        return not (is_held or press.isAutoRepeat() or 0 < at_ms == self._up_ms.get(key))

    def note_release(self, release: QKeyEvent) -> None:
        if not release.isAutoRepeat():
            self._down_ms.pop(_identity(release), None)
            self._up_ms[_identity(release)] = release.timestamp()

    def forget(self) -> None:
        """The focus has moved, so the releases of the keys now down may go elsewhere."""
        self._down_ms.clear()


def _identity(event: QKeyEvent) -> int:
    """The same for a press and its release, even if Shift changes in between."""
    return event.nativeScanCode() or event.key()
