"""What the player says of a trip. It is kept in the settings, as it was typed."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from trainer.app.trips import TripAims
from trainer.bankroll import trip as bounds
from trainer.bankroll.plan import TripLength
from trainer.gui.pages.machines.fields import AmountField, captioned
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import Segments
from trainer.gui.widgets.layout import row

_FIELD_PX, _TYPING_PAUSE_MS = 116, 250


class TripForm(QWidget):
    """The Trip and the Ranking each have one, and both show the same entries.

    Its owner refreshes when the settings change, which they do after a pause in the typing.
    """

    #: An entry is being changed, so the figures in view are about to be replaced.
    typed = Signal()

    def __init__(self, prefs: Preferences, **extra_fields: AmountField) -> None:
        super().__init__()
        self._prefs = prefs
        self.deals, self.hours = AmountField("Deals", "1,600"), AmountField("Hours", "4")
        self.risk = AmountField("Risk of going broke (%)", "5")
        self.loss = AmountField("You give up (%)", "", "Your level")
        self.unit = Segments("Count the trip in", [("hours", "Hours"), ("hands", "Deals")])
        own = {"hours": self.hours, "deals": self.deals, "risk": self.risk, "loss": self.loss}
        self._fields = own | extra_fields
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.remember)
        self.setLayout(row(captioned("Your trip, in", self.unit), *self._fields.values(), None))
        for field in self._fields.values():
            field.setFixedWidth(max(_FIELD_PX, field.caption.sizeHint().width()))
            field.edit.textEdited.connect(self._wait_for_more)
        self.unit.chosen.connect(self.remember)
        self._shown: dict[str, str] | None = None

    @property
    def length(self) -> AmountField:
        return self.hours if self.unit.value() == "hours" else self.deals

    def aims(self) -> TripAims | None:
        """None if an entry is wrong, which is then marked."""
        self._follow_settings()
        in_hours = self.length is self.hours
        count = self.length.read(bounds.HOURS if in_hours else bounds.WHOLE)
        risk = self.risk.read_percent(bounds.RISK)
        loss = self.loss.read_percent(bounds.LOSS)
        if count is None or risk is None or self.loss.is_wrong:
            return None
        return TripAims(TripLength(count, in_hours), risk, loss)

    def remember(self) -> None:
        self._pause.stop()
        texts = {name: field.text() for name, field in self._fields.items()}
        texts |= {"unit": self.unit.value(), "level": "typed" if self.loss.text() else "measured"}
        self._shown = self._prefs.settings.bankroll | texts
        self._prefs.update_settings(bankroll=self._shown)
        self._prefs.settings_changed.emit()  # Even if the typing has ended where it began.

    def _wait_for_more(self) -> None:
        self._pause.start()
        self.typed.emit()

    def _follow_settings(self) -> None:
        stored = self._prefs.settings.bankroll
        if stored != self._shown:
            self._shown = stored
            for name, field in self._fields.items():
                field.edit.setText(stored.get(name, field.text()))
            if stored.get("level") != "typed":
                self.loss.edit.clear()
            self.unit.set_value("hands" if stored.get("unit") == "hands" else "hours")
        for field in (self.deals, self.hours):
            field.setVisible(field is self.length)
