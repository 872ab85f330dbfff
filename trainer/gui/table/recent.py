"""The last few hands with their verdicts, so that a quick deal loses none."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.gui import theme
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import column
from trainer.gui.widgets.small_hand import ShownHand
from trainer.practice.grading import Severity
from trainer.practice.round import Round
from trainer.practice.table import Table

_ROW_PX = 34


class RecentHands(QWidget):
    def __init__(self, table: Table, prefs: Preferences, links: Links) -> None:
        super().__init__()
        self._prefs, self._links, self._table = prefs, links, table
        self._rounds: list[Round] = []
        self._shown: object = None
        self._next_turn = QTimer(self, singleShot=True, interval=0)
        self._next_turn.timeout.connect(self._show)
        columns = (Column(""), Column("", figures=True, stretch=True))
        self.grid = Grid("Recent hands", columns, row_px=_ROW_PX)
        self.grid.horizontalHeader().hide()
        self.grid.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.grid.setMinimumHeight(_ROW_PX)
        self.grid.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.grid.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.grid.opened.connect(self._open)
        self.grid.clicked.connect(lambda index: self._open(index.row()))
        self._empty = label("Your last hands will appear here.", "small", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._empty)
        self._stack.addWidget(self.grid)
        self.setLayout(column(label("RECENT HANDS", "caption"), (self._stack, 1), spacing=4))

    def refresh(self) -> None:
        """In the next turn of the event loop, so that the draw is on the screen first."""
        self._next_turn.start()

    def _show(self) -> None:
        self._rounds = [round_ for round_ in self._table.recent if round_.verdict]
        fitting = self._rounds[: max(1, self._stack.height() // _ROW_PX)]
        shown = ([(round_, round_.misclick) for round_ in fitting], self._prefs.settings)
        if shown != self._shown:
            self._shown = shown
            self.grid.show_rows([self._cells(round_) for round_ in fitting])
        self._stack.setCurrentWidget(self.grid if self._rounds else self._empty)

    def _cells(self, round_: Round) -> list[Cell]:
        verdict, stake = round_.verdict, round_.stake
        assert verdict and round_.chosen is not None
        severity = verdict.severity(self._prefs.settings.thresholds)
        words = theme.SEVERITY_MARKS[severity]
        if severity is not Severity.NONE:
            words = f"{self._prefs.cost(verdict.loss_bets * stake.wager_micros)}  {words}"
        return [
            Cell(ShownHand(round_.deal, stake.game.deck, round_.chosen), tip="Click to see why"),
            Cell("mis-click", tone="muted")
            if round_.misclick
            else Cell(words, tone=theme.SEVERITY_ROLES[severity], bold=True),
        ]

    def _open(self, row: int) -> None:
        self.grid.clearSelection()
        self._links.look_into(Decision.of(self._rounds[row]), Action.WHY, self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()
