"""Settings. Each change takes effect at once."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QLineEdit,
    QPushButton,
    QSlider,
    QWidget,
)

from trainer.gui.keys import DEFAULTS, DESCRIPTIONS, PRESETS, RESERVED, Action, key_name
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.sound.cues import Cue
from trainer.gui.widgets.controls import DropDown, Segments, as_caption, button, label
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.layout import GAP, Panel, boxed, column, form, row
from trainer.storage.settings import ANIMATION_MS, MAX_CURRENCY_LENGTH, THEMES

_MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class KeyField(QPushButton):
    """Press it, and then the key that is wanted."""

    def __init__(self, on_key: Callable[[str], object]) -> None:
        super().__init__()
        self._on_key, self._key = on_key, ""
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.setMinimumWidth(120)
        self.setStyleSheet("padding: 2px")
        self.toggled.connect(lambda: self.show_key(self._key))

    def show_key(self, key: str) -> None:
        self._key = key
        self.setText("Press a key…" if self.isChecked() else as_caption(key))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.isChecked():
            super().keyPressEvent(event)
        elif event.key() not in _MODIFIER_KEYS:
            self.setChecked(False)
            if (name := key_name(event)) and name not in RESERVED:
                self._on_key(name)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.setChecked(False)
        super().focusOutEvent(event)


class SettingsDialog(Dialog):
    def __init__(self, prefs: Preferences, notices: Notices, parent: QWidget) -> None:
        super().__init__(parent, "Settings")
        self._prefs = prefs
        settings, update = prefs.settings, prefs.update_settings
        self.theme = self._segments("theme", THEMES)
        self.animation = self._segments("animation", tuple(ANIMATION_MS))
        self.four_colours = QCheckBox("Four colors")
        self.four_colours.setChecked(settings.four_colours)
        self.four_colours.toggled.connect(lambda on: update(four_colours=on))
        self.volume = QSlider(Qt.Orientation.Horizontal)
        self.volume.setRange(0, 100)
        self.volume.setValue(settings.volume)
        self.volume.setMinimumWidth(150)
        self.volume.setSingleStep(5)
        self.volume.setTracking(False)
        self.volume.setAccessibleName("Volume")
        self.volume.valueChanged.connect(lambda volume: update(volume=volume))
        self.volume.valueChanged.connect(lambda: notices.sounded.emit(Cue.SMALL_WIN))
        self.muted = QCheckBox("Mute")
        self.muted.setChecked(settings.muted)
        self.muted.toggled.connect(lambda on: update(muted=on))
        self.currency = QLineEdit(settings.currency, maxLength=MAX_CURRENCY_LENGTH)
        self.currency.setFixedWidth(70)
        self.currency.textChanged.connect(lambda symbol: update(currency=symbol))
        self.error, self.blunder, self.stop = map(
            self._share_of_bet, ("error_bets", "blunder_bets", "stop_bets")
        )
        self.preset: DropDown[str] = DropDown("Key layout")
        self.preset.chosen.connect(lambda name: self._set_keys(PRESETS[name]))
        self.key_fields = {action: KeyField(partial(self._rebind, action)) for action in Action}

        look = form(
            [
                ("Look", self.theme),
                ("Deck", self.four_colours),
                ("Animation", self.animation),
                ("Volume", boxed(row(self.volume, self.muted))),
                ("Currency symbol", self.currency),
            ]
        )
        grading = form(
            [
                ("No longer small from", self.error),
                ("Big from", self.blunder),
                ("Coach stops from", self.stop),
            ]
        )
        note = label(
            "By what a mistake costs.\nThese change only the wording and the stops.",
            "small",
        )
        keys = form([(DESCRIPTIONS[action], field) for action, field in self.key_fields.items()], 2)
        left = column(
            Panel(look, title="Look and sound"),
            (Panel(grading, note, None, title="Mistakes"), 1),
            spacing=GAP,
        )
        right = Panel(row(label("Keys", "heading"), None, self.preset), keys, None)
        self.set_body(
            row(left, right, spacing=GAP), row(None, button("Done", self.accept, "primary"))
        )
        prefs.settings_changed.connect(self._refresh)
        self._refresh()
        self.theme.buttons[settings.theme].setFocus()

    def _segments(self, setting: str, values: Sequence[str]) -> Segments[str]:
        made = Segments(setting.capitalize(), [(value, value.capitalize()) for value in values])
        made.set_value(getattr(self._prefs.settings, setting))
        made.chosen.connect(lambda value: self._prefs.update_settings(**{setting: value}))
        return made

    def _share_of_bet(self, setting: str) -> QDoubleSpinBox:
        field = QDoubleSpinBox(decimals=1, maximum=10_000, singleStep=0.5, suffix="% of a bet")
        field.setKeyboardTracking(False)
        field.setFixedWidth(160)
        field.setValue(100 * getattr(self._prefs.settings, setting))
        field.valueChanged.connect(
            lambda percent: self._prefs.update_settings(**{setting: round(percent / 100, 3)})
        )
        return field

    def _rebind(self, action: Action, key: str) -> None:
        """An action that had the key takes this one's old key, so every action keeps one."""
        keys = self._prefs.keys
        swapped = {other: keys[action] for other in keys if keys[other] == key}
        self._set_keys(keys | swapped | {action: key})

    def _set_keys(self, keys: dict[Action, str]) -> None:
        changed = {action.value: key for action, key in keys.items() if key != DEFAULTS[action]}
        self._prefs.update_settings(keys=changed)

    def _refresh(self) -> None:
        keys = self._prefs.keys
        for action, field in self.key_fields.items():
            field.show_key(keys[action])
        current = next((name for name, preset in PRESETS.items() if preset == keys), "Your own")
        self.preset.show_options([(name, name) for name in PRESETS], current)
        self.blunder.setMinimum(self.error.value())
