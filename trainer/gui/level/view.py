"""What the level's widgets have in common."""

from PySide6.QtGui import QShowEvent

from trainer.app.level_words import hourly_words
from trainer.gui.level.current import CurrentLevel
from trainer.gui.page import Page
from trainer.gui.preferences import Preferences
from trainer.practice.level.result import Readiness, Trend

#: The mark and the tone of each verdict and each trend. Neither is ever told by color alone.
VERDICT_MARKS = {
    Readiness.READY: ("✓", "good"),
    Readiness.NOT_READY: ("✗", "warn"),
    Readiness.NOT_SURE_YET: ("?", "info"),
}
TREND_MARKS = {
    Trend.UNKNOWN: ("", "muted"),
    Trend.STEADY: ("→ ", ""),
    Trend.IMPROVING: ("↓ ", "good"),
    Trend.WORSENING: ("↑ ", "bad"),
}


class LevelView(Page):
    """It is refreshed when the level or the money changes, and only while it is in view."""

    def __init__(self, prefs: Preferences, levels: CurrentLevel) -> None:
        super().__init__()
        self.prefs, self.levels = prefs, levels
        self.refresh_on(levels.changed, prefs.machine_changed, prefs.settings_changed)

    def an_hour(self, loss: float) -> str:
        return hourly_words(loss, self.prefs.machine, self.prefs.settings.currency)

    def showEvent(self, event: QShowEvent) -> None:
        self.levels.catch_up()
        super().showEvent(event)
