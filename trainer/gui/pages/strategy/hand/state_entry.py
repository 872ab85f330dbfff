"""What the machine shows besides the cards: the fields that the game's feature takes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from trainer.gui.widgets.controls import DropDown, label
from trainer.gui.widgets.layout import boxed, row
from trainer.rules.features.base import Showing
from trainer.rules.spot import Spot, read_multipliers


class StateEntry(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.multipliers = QLineEdit(placeholderText="None", maxLength=80)
        self.multipliers.setAccessibleName("The multipliers showing")
        self.multipliers.setToolTip("One for each hand, such as 12,1,3, or just their sum")
        self.strike, self.free_ride = DropDown[int]("Level"), QCheckBox("Free ride")
        self._level, self._levels = 1, [1]
        self._fields = {
            "multipliers": boxed(row(label("Multipliers, or their sum"), self.multipliers)),
            "strike": self.strike,
            "free_ride": self.free_ride,
        }
        self.setLayout(row(*self._fields.values(), None, spacing=12))
        self.multipliers.textChanged.connect(self.changed)
        self.free_ride.clicked.connect(self.changed)
        self.strike.chosen.connect(self._choose)

    def show_for(self, spot: Spot) -> None:
        options = spot.feature.options
        self.setVisible(bool(options))
        for option, field in self._fields.items():
            field.setVisible(option in options)
        self._levels = list(spot.feature.stages(spot)) if "strike" in options else [1]
        self._level = min(self._level, self._levels[-1])
        self.strike.show_options([(level, f"Level {level}") for level in self._levels], self._level)
        self.free_ride.setEnabled(self._level < self._levels[-1])

    def spot_from(self, spot: Spot) -> Spot:
        """The same game and bet in the state entered. Raises InputError if it has no such state."""
        feature = spot.feature
        typed = self.multipliers.text() if "multipliers" in feature.options else ""
        showing = Showing(
            read_multipliers(typed),
            self._level if "strike" in feature.options else None,
            self.free_ride.isChecked() and self.free_ride.isEnabled(),
        )
        return Spot.of(spot.game, spot.coins, feature.hands(spot), showing)

    def _choose(self, level: int) -> None:
        self._level = level
        self.changed.emit()
