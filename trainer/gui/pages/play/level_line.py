"""The player's level, as every other page has it."""

from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.app import level_words
from trainer.gui.level.current import CurrentLevel
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import ElidedLabel, as_tooltip, label
from trainer.gui.widgets.layout import column


class LevelLine(QWidget):
    """It is always two lines high, so nothing moves when the level changes."""

    def __init__(self, prefs: Preferences, levels: CurrentLevel) -> None:
        super().__init__()
        self._prefs, self._levels = prefs, levels
        self.caption, self.words = label("", "caption"), ElidedLabel("", "strong")
        self.setLayout(column(self.caption, self.words, spacing=1))
        for signal in (levels.changed, prefs.machine_changed, prefs.settings_changed):
            signal.connect(self._show)
        self._show()

    def _show(self) -> None:
        level, money = self._levels.value, (self._prefs.machine, self._prefs.settings.currency)
        self.caption.setText("YOUR LEVEL (A FORECAST)" if level and level.source else "YOUR LEVEL")
        if level is None:
            self.words.setText(self._levels.problem or "…")
            self.setToolTip(as_tooltip(self._levels.problem))
            return
        words = "Too few hands to know yet"
        if level.estimate:
            loss = level.estimate.loss
            hourly = level_words.hourly_words(loss, *money)
            words = f"Gives up {hourly} an hour ({figures.percent(loss)})"
        self.words.setText(words)
        sentences = (
            level_words.loss_sentence(level, *money),
            level_words.range_sentence(level, *money),
        )
        self.setToolTip(as_tooltip(" ".join(sentences)))
