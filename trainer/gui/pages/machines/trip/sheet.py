"""Choosing the machines for the trip sheet, and printing it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from trainer.app.trip_sheet import MAX_ON_A_SHEET, trip_sheet
from trainer.app.trips import TripAims
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.dialogs import Prompt
from trainer.gui.workers.runner import Runner
from trainer.rules.machine import Machine

_TICKED_AT_FIRST = 5
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class SheetChooser(Prompt):
    def __init__(
        self, parent: QWidget, machines: Sequence[Machine], use: Callable[[list[Machine]], object]
    ) -> None:
        self.list, self._machines = QListWidget(), machines
        self.list.setAccessibleName("The machines for the sheet")
        self.list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for at, machine in enumerate(machines):
            item = QListWidgetItem(machine.title, self.list)
            item.setData(Qt.ItemDataRole.UserRole, at)
            item.setCheckState(_TICKED if at < _TICKED_AT_FIRST else _UNTICKED)
        text = f"Check up to {MAX_ON_A_SHEET} machines. Drag them to change their order."
        super().__init__(
            parent, "The trip sheet", text, "Make the sheet", self.list, role="primary"
        )
        self.list.itemChanged.connect(
            lambda: self.yes.setEnabled(1 <= len(self._chosen()) <= MAX_ON_A_SHEET)
        )
        self.accepted.connect(lambda: use(self._chosen()))

    def _chosen(self) -> list[Machine]:
        items = map(self.list.item, range(self.list.count()))
        places = (i.data(Qt.ItemDataRole.UserRole) for i in items if i.checkState() is _TICKED)
        return [self._machines[at] for at in places]


class SheetPrinter:
    def __init__(
        self,
        parent: QWidget,
        prefs: Preferences,
        runner: Runner,
        notices: Notices,
        logbook: Logbook,
    ) -> None:
        self._parent, self._prefs, self._logbook = parent, prefs, logbook
        self._runner, self._notices = runner, notices

    def open(self, machines: Sequence[Machine], aims: TripAims) -> None:
        """Of several machines, the player first chooses which to take."""

        def show(chosen: Sequence[Machine]) -> None:
            from trainer.gui.printing.dialog import PrintDialog

            settings = self._prefs.settings
            asked = (
                tuple(chosen),
                aims,
                self._logbook.history,
                settings.ready_loss,
                settings.currency,
            )
            PrintDialog(
                self._parent, self._runner, self._notices, "The trip sheet", trip_sheet, asked
            ).open()

        if len(machines) > 1:
            SheetChooser(self._parent, machines, show).open()
        elif machines:
            show(machines)
