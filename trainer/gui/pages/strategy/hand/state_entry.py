"""What the machine shows besides the cards: an entry for each field that its feature declares."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from trainer.gui.widgets.controls import as_tooltip, label
from trainer.gui.widgets.layout import clear, row
from trainer.rules.features.base import FieldType, StateField
from trainer.rules.spot import Spot


class StateEntry(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._row, self._fields = row(), tuple[StateField, ...]()
        self.setLayout(self._row)
        #: By the names of the fields.
        self.entries: dict[str, QLineEdit | QSpinBox | QCheckBox] = {}

    def show_for(self, spot: Spot) -> None:
        fields = tuple(spot.feature.state_fields)
        self.setVisible(bool(fields))
        if fields != self._fields:
            clear(self._row)
            self._fields, self.entries = fields, {field.name: self._add(field) for field in fields}
            self._row.addStretch(1)
        for entry in self.entries.values():
            if isinstance(entry, QSpinBox):
                entry.setMaximum(max(spot.feature.stages(spot)))

    def spot_from(self, spot: Spot) -> Spot:
        """The same game and bet in the state entered. Raises InputError if it has no such state."""
        shown = {name: _value(entry) for name, entry in self.entries.items()}
        return Spot.of(spot.game, spot.coins, spot.feature.hands(spot), shown)

    def _add(self, field: StateField) -> QLineEdit | QSpinBox | QCheckBox:
        entry: QLineEdit | QSpinBox | QCheckBox
        if field.type is FieldType.YES_OR_NO:
            entry = QCheckBox(field.caption)
            entry.toggled.connect(self.changed)
        else:
            is_stage = field.type is FieldType.STAGE
            entry = (
                QSpinBox(minimum=1) if is_stage else QLineEdit(placeholderText="None", maxLength=80)
            )
            entry.textChanged.connect(self.changed)
            self._row.addWidget(label(field.caption))
        entry.setAccessibleName(field.caption)
        entry.setToolTip(as_tooltip(field.help))
        self._row.addWidget(entry)
        return entry


def _value(entry: QLineEdit | QSpinBox | QCheckBox) -> object:
    if isinstance(entry, QCheckBox):
        return entry.isChecked()
    return entry.value() if isinstance(entry, QSpinBox) else entry.text()
