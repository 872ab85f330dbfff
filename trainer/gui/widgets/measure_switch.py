"""How values are written: one choice for a looked-up hand, Why and all 32 holds."""

from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import Segments, as_tooltip
from trainer.rules.spot import Spot
from trainer.strategy.measure import Measure


class MeasureSwitch(Segments[bool]):
    def __init__(self, prefs: Preferences) -> None:
        super().__init__("Show values in", [(False, "Per coin bet"), (True, "In coins")])
        self._prefs = prefs
        self.setToolTip(
            as_tooltip("What comes back for each coin that you bet, or for one hand’s whole bet.")
        )
        self.chosen.connect(lambda in_coins: prefs.update_settings(values_in_coins=in_coins))
        prefs.settings_changed.connect(self._follow)
        self._follow()

    def measure(self, spot: Spot) -> Measure:
        return Measure.of(spot, self._prefs.settings.values_in_coins)

    def _follow(self) -> None:
        self.set_value(self._prefs.settings.values_in_coins)
