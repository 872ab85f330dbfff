"""A read-only table whose cells are plain text or drawn hands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from trainer.gui import theme
from trainer.gui.widgets.controls import as_tooltip
from trainer.gui.widgets.painting import LEFT, RIGHT
from trainer.gui.widgets.small_hand import ShownHand, hand_width, paint_hand

Index: TypeAlias = QModelIndex | QPersistentModelIndex
# Qt's enums are slow to look up and combine, and these are needed for every cell.
SELECTED = QStyle.StateFlag.State_Selected
_FLAGS = [int(align | Qt.TextFlag.TextDontClip) for align in (LEFT, RIGHT)]
_DISPLAY, _TIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
_ALIGNMENT, _SPOKEN = (
    int(Qt.ItemDataRole.TextAlignmentRole),
    int(Qt.ItemDataRole.AccessibleTextRole),
)
_VERTICAL = Qt.Orientation.Vertical
_LINE_PX, _HEADING_PX = 16, 12
_ROOT = QModelIndex()
_PADDING, _ROWS_MEASURED = 20, 12
#: In percent of a font's usual width.
_NARROWEST = 40


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    #: Figures are aligned right.
    figures: bool = False
    #: Takes the spare width. Other columns fit their contents.
    stretch: bool = False
    tip: str = ""
    #: Left out when there is no room for every column.
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Cell:
    shown: str | ShownHand
    #: What to sort by, if not the text.
    key: Any = None
    tone: str = ""
    bold: bool = False
    tip: str = ""


#: For a row and a column: the cell, if it is known yet, and whether it is aligned as a figure.
CellSource: TypeAlias = Callable[[int, int], tuple[Cell | None, bool]]


class _CellPainter(QStyledItemDelegate):
    """Qt's own delegate asks the model seven questions of each cell, which is slow from Python."""

    def __init__(self, table: QTableView, cell_at: CellSource) -> None:
        super().__init__(table)
        self._table, self._cell_at = table, cell_at

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box = option.rect
        if SELECTED in option.state:
            painter.fillRect(box, theme.colour("selected"))
        cell, figures = self._cell_at(index.row(), index.column())
        if cell is None or not cell.shown:
            return
        box = box.adjusted(8, 3, -8, -3)
        if isinstance(cell.shown, ShownHand):
            paint_hand(painter, QRectF(box), cell.shown)
            return
        lines = max(1, (box.height() + 6) // _LINE_PX) if self._table.wordWrap() else 1
        font, text = _fitted(cell.shown, box.width() + 2, lines, cell.bold, figures)
        painter.setFont(font)
        painter.setPen(theme.colour(cell.tone or "text"))
        painter.drawText(box, _FLAGS[figures], text)


@lru_cache(maxsize=2048)
def _fitted(
    text: str, room_px: int, most_lines: int, bold: bool, figures: bool
) -> tuple[QFont, str]:
    """Words wrap, and then end in an ellipsis. A figure is narrowed, since cutting it would lie."""
    font, width = theme.font(bold=bold), _text_px(text, theme.BASE_PX, bold)
    if width <= room_px:
        return font, text
    if figures:
        # Glyphs snap to pixels, so the width is not in proportion to the stretch.
        for stretch in range(100 * room_px // width, _NARROWEST, -3):
            font.setStretch(stretch)
            if max(map(QFontMetrics(font).horizontalAdvance, text.split("\n"))) <= room_px:
                break
        return font, text
    metrics = QFontMetrics(font)
    lines = text.split("\n")
    if len(lines) == 1:
        first, *words = text.split(" ")
        lines = [first]
        for word in words:
            full = metrics.horizontalAdvance(f"{lines[-1]} {word}") > room_px
            if full and len(lines) < most_lines:
                lines.append(word)
            else:
                lines[-1] += f" {word}"
    elided = (
        line
        if metrics.horizontalAdvance(line) <= room_px
        else metrics.elidedText(line, Qt.TextElideMode.ElideRight, room_px)
        for line in lines
    )
    return font, "\n".join(elided)


def style_table(table: QTableView, row_px: int, cell_at: CellSource) -> None:
    """Rows of one height that are picked whole, with hands drawn."""
    table.setItemDelegate(_CellPainter(table, cell_at))
    table.setShowGrid(False)
    table.setWordWrap(False)
    table.setTabKeyNavigation(False)
    table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    table.verticalHeader().hide()
    table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    table.verticalHeader().setDefaultSectionSize(row_px)
    table.horizontalHeader().setHighlightSections(False)


def cell_data(cell: Cell | None, role: int) -> str | None:
    """A model's `data`, for tooltips and screen readers."""
    if cell and role == _TIP:
        return as_tooltip(cell.tip)
    return str(cell.shown) if cell and role in (_DISPLAY, _SPOKEN) else None


class _Model(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns: Sequence[Column] = ()
        self.rows: list[list[Cell]] = []
        self.order: list[int] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is _VERTICAL or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == _ALIGNMENT:
            return RIGHT if column.figures else LEFT
        if role == _TIP:
            return as_tooltip(column.tip)
        return column.title if role == _DISPLAY else None

    def cell_at(self, row: int, column: int) -> tuple[Cell, bool]:
        return self.rows[self.order[row]][column], self.columns[column].figures

    def data(self, index: Index, role: int = 0) -> object:
        return cell_data(self.cell_at(index.row(), index.column())[0], role)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        def key(row: int) -> Any:
            cell = self.rows[row][column]
            return str(cell.shown).casefold() if cell.key is None else cell.key

        self.beginResetModel()
        self.order = list(range(len(self.rows)))
        if 0 <= column < len(self.columns):
            self.order.sort(key=key, reverse=order is Qt.SortOrder.DescendingOrder)
        self.endResetModel()


class Grid(QTableView):
    """For up to a few thousand rows. Rows are always numbered as they were given, not as sorted."""

    #: The row that the player moved to, and the one that they double-clicked or pressed Enter on.
    picked = Signal(int)
    opened = Signal(int)

    def __init__(
        self, name: str, columns: Sequence[Column], *, row_px: int = 30, sortable: bool = False
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._model = _Model(self)
        self._model.columns = columns
        self._widths: list[int] = []
        self.setModel(self._model)
        style_table(self, row_px, self._model.cell_at)
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(sortable)
        self.doubleClicked.connect(lambda: self._emit_opened())
        self.selectionModel().currentRowChanged.connect(lambda: self._emit_picked())

    @property
    def rows(self) -> list[list[Cell]]:
        """In the order shown."""
        return [self._model.rows[row] for row in self._model.order]

    def show_rows(
        self, rows: Sequence[Sequence[Cell | str]], columns: Sequence[Column] | None = None
    ) -> None:
        model, header = self._model, self.horizontalHeader()
        model.beginResetModel()
        model.columns = model.columns if columns is None else columns
        model.rows = [[Cell(c) if isinstance(c, str) else c for c in row] for row in rows]
        model.order = list(range(len(rows)))
        model.endResetModel()
        if self.isSortingEnabled() and header.sortIndicatorSection() >= 0:
            model.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        self._widths = [self._measure(number) for number in range(len(model.columns))]
        self._fit_columns()

    def current(self) -> int | None:
        index = self.currentIndex()
        return self._model.order[index.row()] if index.isValid() else None

    def pick(self, row: int) -> None:
        self.setCurrentIndex(self._model.index(self._model.order.index(row), 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter opens a row, and Ctrl+Space sorts by the current column. Letters go to the page."""
        header, column = self.horizontalHeader(), self.currentIndex().column()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._emit_opened()
        elif event.key() == Qt.Key.Key_Space and event.modifiers() and self.isSortingEnabled():
            again = (
                header.sortIndicatorSection() == column and not header.sortIndicatorOrder().value
            )
            self.sortByColumn(column, Qt.SortOrder(int(again)))
            self.setCurrentIndex(self._model.index(0, column))
        elif event.text() and event.text().isprintable():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _measure(self, column: int) -> int:
        widths = [_heading_px(self._model.columns[column])]
        cells = [row[column] for row in self._model.rows]
        texts = dict.fromkeys((c.shown, c.bold) for c in cells if isinstance(c.shown, str))
        for text, bold in sorted(texts, key=lambda each: -len(each[0]))[:_ROWS_MEASURED]:
            widths.append(_text_px(text, theme.BASE_PX, bold))
        if any(isinstance(cell.shown, ShownHand) for cell in cells):
            widths.append(hand_width(self.verticalHeader().defaultSectionSize() - 6) - 8)
        return max(widths) + _PADDING

    def _fit_columns(self) -> None:
        """Columns that stretch have room for their headings, and share what is left."""
        sized = list(zip(self._model.columns, self._widths, strict=False))
        least = [_heading_px(column) + _PADDING if column.stretch else px for column, px in sized]
        if is_narrow := sum(least) > self.viewport().width():
            least = [
                0 if column.optional else px for (column, _), px in zip(sized, least, strict=True)
            ]
        spare = max(0, self.viewport().width() - sum(least))
        wanted = sum(px for column, px in sized if column.stretch)
        for number, (column, px) in enumerate(sized):
            self.setColumnHidden(number, is_narrow and column.optional)
            self.setColumnWidth(number, least[number] + (column.stretch and px * spare // wanted))

    def _emit_picked(self) -> None:
        if (row := self.current()) is not None:
            self.picked.emit(row)

    def _emit_opened(self) -> None:
        if (row := self.current()) is not None:
            self.opened.emit(row)


def _heading_px(column: Column) -> int:
    return _text_px(column.title, _HEADING_PX, False) - 2


@lru_cache(maxsize=2048)
def _text_px(text: str, size_px: int, bold: bool) -> int:
    metrics = QFontMetrics(theme.font(size_px, bold=bold))
    return max(map(metrics.horizontalAdvance, text.split("\n")))
