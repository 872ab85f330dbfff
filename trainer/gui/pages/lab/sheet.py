"""A table to type into. It reports each keystroke, and always ends in a blank row to add to."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from trainer.gui import theme
from trainer.gui.widgets.controls import as_tooltip
from trainer.gui.widgets.grid import Index
from trainer.gui.widgets.painting import LEFT, RIGHT, paint_box, paint_text

_ROW_PX = 30


class _Cells(QStyledItemDelegate):
    """Draws the cells that take typing as boxes."""

    def __init__(self, sheet: "TypingTable", prompt: str) -> None:
        super().__init__(sheet)
        self._sheet, self._prompt = sheet, prompt

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        sheet, text = self._sheet, " ".join((index.data() or "").split())
        typed, box = index.column() < sheet.typed, QRectF(option.rect).adjusted(2, 2, -2, -2)
        current = sheet.hasFocus() and index == sheet.currentIndex()
        painter.save()
        if typed or current:
            edge = theme.colour("accent" if current else "line")
            paint_box(painter, box, 6, theme.colour("window"), edge, 2 if current else 1)
        ink = "text" if typed or index.column() == sheet.columnCount() - 1 else "muted"
        if index.row() == sheet.rowCount() - 1 and index.column() == 0:
            text, ink = self._prompt, "muted"
        inner = box.adjusted(7, 0, -7, 0)
        paint_text(painter, inner, text, theme.colour(ink), theme.BASE_PX, LEFT if typed else RIGHT)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setAccessibleName(self._sheet.titles[index.column()])
        editor.textEdited.connect(lambda: self.commitData.emit(editor))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # Each keystroke comes back through here, and setting the text would move the cursor.
        if isinstance(editor, QLineEdit) and editor.text() != index.data():
            editor.setText(index.data())


class TypingTable(QTableWidget):
    """The first `typed` columns are the player's. The rest show results."""

    edited = Signal()

    def __init__(self, name: str, shares: dict[str, int], typed: int, prompt: str) -> None:
        super().__init__(0, len(shares))
        self.titles, self.typed, self._shares = list(shares), typed, list(shares.values())
        self.setAccessibleName(name)
        self.setAccessibleDescription("Type to edit a cell. Delete removes the row.")
        self.setItemDelegate(_Cells(self, prompt))
        self.setHorizontalHeaderLabels(self.titles)
        for number in range(len(shares)):
            if heading := self.horizontalHeaderItem(number):
                heading.setTextAlignment(LEFT if number < typed else RIGHT)
        self.setShowGrid(False)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_PX)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setSectionsClickable(False)
        self.clicked.connect(lambda: self._edit_current())
        self.itemChanged.connect(lambda: self._changed())
        self.set_entries([])

    def entries(self) -> list[list[str]]:
        """What is typed in each row that is not blank."""
        return [self._typed_in(row) for row in self._filled()]

    def set_entries(self, entries: Sequence[Sequence[str]]) -> None:
        self.setRowCount(0)
        for entry in [*entries, ()]:
            self._append(entry)

    def show_results(self, results: Sequence[Sequence[str]]) -> None:
        """One for each of `entries`, or none to clear them."""
        by_row = dict(zip(self._filled(), results, strict=False))
        self.blockSignals(True)
        for row in range(self.rowCount()):
            for place in range(self.columnCount() - self.typed):
                text = by_row[row][place] if row in by_row else ""
                self.cell(row, self.typed + place).setText(text)
                self.cell(row, self.typed + place).setToolTip(as_tooltip(text))
        self.blockSignals(False)

    def cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        assert item is not None
        return item

    def remove_current(self) -> None:
        if 0 <= self.currentRow() < self.rowCount() - 1:
            self.removeRow(self.currentRow())
            self.edited.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() is QTableWidget.State.EditingState
        if event.key() == Qt.Key.Key_Delete:
            self.remove_current()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not editing:
                self._edit_current()
        else:
            super().keyPressEvent(event)

    def moveCursor(
        self, action: QTableWidget.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Tab goes through the cells that take typing, and then out of the table."""
        step = {action.MoveNext: 1, action.MovePrevious: -1}.get(action)
        if step is None or not self.currentIndex().isValid():
            return super().moveCursor(action, modifiers)
        column = min(self.currentColumn(), self.typed - (step > 0))
        return self.model().index(
            *divmod(self.currentRow() * self.typed + column + step, self.typed)
        )

    def updateGeometries(self) -> None:
        super().updateGeometries()
        for number, share in enumerate(self._shares):
            self.setColumnWidth(number, self.viewport().width() * share // sum(self._shares))

    def _edit_current(self) -> None:
        editing = self.state() is QTableWidget.State.EditingState
        if not editing and 0 <= self.currentColumn() < self.typed:
            self.editItem(self.currentItem())

    def _typed_in(self, row: int) -> list[str]:
        return [self.cell(row, column).text().strip() for column in range(self.typed)]

    def _filled(self) -> list[int]:
        return [row for row in range(self.rowCount()) if any(self._typed_in(row))]

    def _append(self, entry: Sequence[str]) -> None:
        row = self.rowCount()
        self.blockSignals(True)
        self.insertRow(row)
        for column in range(self.columnCount()):
            item = QTableWidgetItem(entry[column] if column < len(entry) else "")
            if column >= self.typed:
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsEditable)
            self.setItem(row, column, item)
        self.blockSignals(False)

    def _changed(self) -> None:
        if any(self._typed_in(self.rowCount() - 1)):
            self._append(())
        self.edited.emit()
