"""The log's table. It may be a million rows long, so rows are read as they come in view."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QTableView

from trainer import figures
from trainer.gui import theme
from trainer.gui.pages.review.view import one_line, when
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.grid import Cell, Index, cell_data, style_table
from trainer.gui.widgets.painting import LEFT, RIGHT
from trainer.gui.widgets.small_hand import ShownHand, hand_width
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.practice.record import HandOrigin, HandRecord
from trainer.rules.cards import Hold
from trainer.storage.history.log import Entry, Found, LogOrder
from trainer.strategy.holds import name_hold

#: How many rows are read at a time.
BLOCK = 60
_KEPT_BLOCKS, _ROW_PX = 12, 44
_HAND_PX = hand_width(_ROW_PX - 6) + 10
#: Each column's title, what it sorts by, its least width, and its share of any spare width.
_COLUMNS = (
    ("★", LogOrder.STAR, 34, 0),
    ("When", LogOrder.TIME, 104, 0),
    ("Cards you held", LogOrder.CARDS, _HAND_PX, 0),
    ("Your hold", LogOrder.CHOSEN, 100, 3),
    ("Best cards", LogOrder.BEST, _HAND_PX, 0),
    ("Best hold", LogOrder.BEST, 100, 3),
    ("Cost", LogOrder.COST, 68, 0),
    ("Verdict", LogOrder.SEVERITY, 120, 0),
    ("Time", LogOrder.TAKEN, 60, 0),
    ("Game", LogOrder.GAME, 90, 3),
    ("Note", LogOrder.NOTE, 56, 2),
)
_FIGURES = (LogOrder.COST, LogOrder.TAKEN)
#: Left out when there is no room for every column.
_OPTIONAL = (LogOrder.TAKEN,)
_ROOT = QModelIndex()
_ORIGINS = {
    HandOrigin.RANDOM: "",
    HandOrigin.HINTED: "with a hint",
    HandOrigin.SHOWN: "in Show",
    HandOrigin.ENTERED: "entered",
    HandOrigin.RETRIED: "in a retry",
    HandOrigin.DRILLED: "in a drill",
    HandOrigin.EXAMINED: "in an exam",
    HandOrigin.SAMPLED: "in an exam",
}


def _cells(prefs: Preferences, entry: Entry) -> list[Cell]:
    record, verdict = entry.record, entry.record.verdict
    judged = [Cell(""), Cell(""), Cell(""), Cell("Not yet checked", tone="muted")]
    if verdict:
        size = verdict.severity(prefs.settings.thresholds)
        origin = _ORIGINS[record.kind] or ("then corrected" if verdict.saved_bets > 0 else "")
        if record.kind is HandOrigin.SAMPLED and not record.topic:  # An exam's hands have one.
            origin = "in Real deals"
        words = f"{theme.SEVERITY_MARKS[size]} {size.text}\n"
        words += "a mis-click" if record.misclick else origin
        cost = prefs.cost(record.stake.micros(verdict.loss_bets)) if verdict.is_mistake else ""
        best = _hold_cells(record, verdict.best) if verdict.loss_bets else judged[:2]
        judged = [*best, Cell(cost), Cell(words.strip(), tone=theme.SEVERITY_ROLES[size])]
    return [
        Cell("★" if entry.starred else "☆", tone="accent" if entry.starred else "muted"),
        Cell(when(record.time, "\n"), tone="muted"),
        *_hold_cells(record, record.chosen),
        *judged,
        Cell(f"{record.taken_ms / 1000:,.1f} s", tone="muted"),
        _game_cell(record),
        Cell(one_line(entry.note), tip=entry.note),
    ]


def _hold_cells(record: HandRecord, hold: Hold) -> list[Cell]:
    title = name_hold(record.deal, hold, record.stake.game).title
    return [Cell(ShownHand(record.deal, record.stake.game.deck, hold)), Cell(title, tip=title)]


def _game_cell(record: HandRecord) -> Cell:
    stake, feature = record.stake, record.stake.game.feature
    bet = f"{figures.counted(stake.coins, 'coin')} on {figures.counted(stake.hands, 'hand')}"
    tip = [stake.game.name, bet, feature.describe(stake.spot).capitalize()]
    if record.verdict and record.verdict.is_ordinary:
        tip.append(f"{feature.name} changes this hand.")
    shown = "\n".join(filter(None, (one_line(stake.game.name), feature.summarize(stake.spot))))
    return Cell(shown, tone="muted", tip="\n".join(filter(None, tip)))


class LogModel(QAbstractTableModel):
    def __init__(
        self, prefs: Preferences, runner: Runner, failed: Callable[[Exception], object]
    ) -> None:
        super().__init__()
        self.found: Found | None = None
        self._prefs, self._failed = prefs, failed
        self._blocks: dict[int, list[tuple[Entry, list[Cell] | None]]] = {}
        self._wanted: set[int] = set()
        self._reading = Task(runner, self, Lane.THREAD)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._read_wanted)

    def show_found(self, found: Found | None, first: Sequence[Entry]) -> None:
        self.beginResetModel()
        self._reading.cancel()
        self.found, self._blocks = found, {0: [(entry, None) for entry in first]}
        self._wanted.clear()
        self.endResetModel()

    def entry(self, row: int) -> Entry | None:
        """None until the row has been read."""
        block = self._blocks.get(row // BLOCK)
        return block[row % BLOCK][0] if block else None

    def update(self, entry: Entry) -> None:
        """Show a new star or note."""
        for number, block in self._blocks.items():
            for place, (old, _) in enumerate(block):
                if old.record.uid == entry.record.uid:
                    block[place] = entry, None
                    self._announce(number)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() or self.found is None else len(self.found)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _alignment(section)
        return _COLUMNS[section][0] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        return cell_data(self.cell_at(index.row(), index.column())[0], role)

    def cell_at(self, row: int, column: int) -> tuple[Cell | None, bool]:
        number, place = divmod(row, BLOCK)
        if number not in self._blocks:
            self._wanted.add(number)
            self._timer.start()
            return None, False
        entry, cells = self._blocks[number][place]
        if cells is None:
            cells = _cells(self._prefs, entry)
            self._blocks[number][place] = entry, cells
        return cells[column], _COLUMNS[column][1] in _FIGURES

    def _read_wanted(self) -> None:
        found, wanted = self.found, self._wanted - self._blocks.keys()
        if found is None or not wanted or self._reading.is_running:
            return
        self._wanted = set()
        self._reading.ask(
            lambda _found: {n: found.entries(n * BLOCK, (n + 1) * BLOCK) for n in wanted},
            lambda: (self.found,),
            self._take,
            self._failed,
        )

    def _take(self, blocks: dict[int, list[Entry]]) -> None:
        # Rows that are still in view ask again when they are repainted.
        self._wanted.clear()
        self._blocks = dict(list(self._blocks.items())[-_KEPT_BLOCKS:])
        self._blocks |= {n: [(entry, None) for entry in entries] for n, entries in blocks.items()}
        for number in blocks:
            self._announce(number)

    def _announce(self, number: int) -> None:
        last = number * BLOCK + len(self._blocks[number]) - 1
        self.dataChanged.emit(self.index(number * BLOCK, 0), self.index(last, len(_COLUMNS) - 1))


def _is_typed(text: str) -> bool:
    return bool(text) and text.isprintable()


def _alignment(column: int) -> Qt.AlignmentFlag:
    return RIGHT if _COLUMNS[column][1] in _FIGURES else LEFT


class LogTable(QTableView):
    reordered = Signal()
    opened = Signal()
    starred = Signal()

    def __init__(self, model: LogModel) -> None:
        super().__init__()
        model.setParent(self)
        self.setAccessibleName("Hands")
        self.setModel(model)
        style_table(self, _ROW_PX, model.cell_at)
        self.setWordWrap(True)
        header = self.horizontalHeader()
        header.setMinimumSectionSize(20)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(1, Qt.SortOrder.DescendingOrder)
        header.sortIndicatorChanged.connect(lambda: self.reordered.emit())
        self.clicked.connect(lambda index: None if index.column() else self.starred.emit())
        self.doubleClicked.connect(lambda index: self.opened.emit() if index.column() else None)

    @property
    def order(self) -> tuple[LogOrder, bool]:
        """What the rows are sorted by, and whether the largest come first."""
        header = self.horizontalHeader()
        descending = header.sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
        return _COLUMNS[header.sortIndicatorSection()][1], descending

    def sort_by(self, order: LogOrder) -> None:
        """The largest first."""
        column = [column[1] for column in _COLUMNS].index(order)
        self.horizontalHeader().setSortIndicator(column, Qt.SortOrder.DescendingOrder)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter opens a row, and Ctrl+Space sorts by the current column. Letters go to the page."""
        column = self.currentIndex().column()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif event.key() == Qt.Key.Key_Space and event.modifiers() and column >= 0:
            again = self.order == (_COLUMNS[column][1], True)
            self.horizontalHeader().setSortIndicator(column, Qt.SortOrder(int(not again)))
        elif event.matches(QKeySequence.StandardKey.Copy) or _is_typed(event.text()):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        room = self.viewport().width()
        is_narrow = room < sum(column[2] for column in _COLUMNS)
        shown = [column for column in _COLUMNS if not (is_narrow and column[1] in _OPTIONAL)]
        spare, shares = room - sum(column[2] for column in shown), sum(c[3] for c in shown)
        for number, column in enumerate(_COLUMNS):
            self.setColumnHidden(number, column not in shown)
            self.setColumnWidth(number, column[2] + spare * column[3] // shares)
