"""What the keys do. Enter always deals and draws too, whatever else does."""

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


HOLD_ACTIONS = tuple(Action)[:5]
DESCRIPTIONS = {action: f"Hold card {n}" for n, action in enumerate(HOLD_ACTIONS, 1)} | {
    Action.DEAL: "Deal and draw",
    Action.HINT: "Hint",
    Action.ALL_HOLDS: "All 32 holds",
    Action.WHY: "Why",
    Action.MISCLICK: "Mark a mis-click",
    Action.BET: "Change the coins bet",
    Action.TOP_UP: "Top up the credits",
}
PRESETS = {
    name: dict(zip(Action, keys.split(), strict=True))
    for name, keys in {
        "Number row": "1 2 3 4 5 Space H A W M B T",
        "Home row": "A S D F G Space H Q W M B T",
        "Bottom row": "Z X C V B Space H A W M N T",
        "Number pad": "1 2 3 4 5 0 7 8 9 - * +",
    }.items()
}
DEFAULTS = PRESETS["Number row"]
RESERVED = ("Return", "Enter", "Esc", "Tab", "Backtab", "F1", "F11")
_COMMAND_MODIFIERS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


def bindings(changed: Mapping[str, str]) -> dict[Action, str]:
    """Each action's key. Changes that would leave two actions on one key are not used."""
    if not changed:
        return dict(DEFAULTS)
    keys = {action: changed.get(action) or key for action, key in DEFAULTS.items()}
    return keys if len(set(keys.values())) == len(keys) else dict(DEFAULTS)


def key_name(event: QKeyEvent) -> str:
    """Empty with Ctrl or Alt. Shift is ignored, as some layouts need it for digits."""
    return "" if event.modifiers() & _COMMAND_MODIFIERS else QKeySequence(event.key()).toString()


def action_for(event: QKeyEvent, keys: Mapping[Action, str]) -> Action | None:
    name = key_name(event)
    if name in ("Return", "Enter"):
        return Action.DEAL
    return next((action for action, key in keys.items() if key == name), None)
