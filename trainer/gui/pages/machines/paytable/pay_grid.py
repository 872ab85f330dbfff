"""The editor's table: pays are typed into it, and the analysis follows each keystroke."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from trainer.app.paytable_draft import Draft
from trainer.errors import InputError
from trainer.gui import theme
from trainer.gui.pages.machines.paytable.pay_model import (
    PayField,
    PayModel,
    fields_of,
    is_pay,
    with_pay,
)
from trainer.gui.widgets.grid import SELECTED, Index
from trainer.gui.widgets.painting import LEFT, RIGHT, paint_box, paint_kept
from trainer.solver.game import LineShare

_ROW_PX, _TALLEST_ROW_PX, _BET_PX, _SHARE_TEXT_PX = 24, 48, 66, 70
#: Set on a field that was left with Enter, which moves down a line as in a spreadsheet.
_ENTERED = "entered"


def _draw_slot(is_current: bool, painter: QPainter, slot: QRectF) -> None:
    paint_box(painter, slot, 5, theme.colour("accent" if is_current else "line"))
    inset = 2 if is_current else 1
    paint_box(painter, slot.adjusted(inset, inset, -inset, -inset), 4, theme.colour("window"))


class _PayDelegate(QStyledItemDelegate):
    """Draws pays as fields and shares as bars, and passes on each keystroke as it is typed."""

    def __init__(self, parent: QWidget, model: PayModel, say: Callable[[str], object]) -> None:
        super().__init__(parent)
        self._model, self._say = model, say
        self.problem = ""
        self.is_applying = False

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, field = self._model, self._model.fields[index.column()]
        box = QRectF(option.rect)
        row, view = index.row(), self.parent()
        assert isinstance(view, QTableView)
        cell = model.cell(row, field)
        if SELECTED in option.state:
            painter.fillRect(box, theme.colour("selected"))
        if model.is_field(row, field):
            is_current = view.hasFocus() and view.currentIndex() == index
            slot = partial(_draw_slot, is_current)
            paint_kept(painter, box.adjusted(3, 2, -1, -2), f"pay slot {is_current}", slot)
        elif field is PayField.SHARE:
            if cell.key:
                width = max(2.0, (box.width() - _SHARE_TEXT_PX - 8) * cell.key)
                bar = QRectF(box.x() + _SHARE_TEXT_PX, box.center().y() - 5, width, 10)
                gold = theme.colour("gold" if theme.look.theme == "dark" else "accent")
                paint_box(painter, bar, 2, gold)
            box.setWidth(_SHARE_TEXT_PX)
        painter.setFont(theme.font(bold=cell.bold))
        painter.setPen(theme.colour(cell.tone))
        align = LEFT if field is PayField.LINE else RIGHT
        painter.drawText(box.adjusted(8 if align == LEFT else 0, 0, -8, 0), align, str(cell.shown))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        row, field = index.row(), self._model.fields[index.column()]
        draft = self._model.draft
        game = draft.game
        editor = QLineEdit(index.data().replace(",", "").rstrip("×"), parent, alignment=RIGHT)
        noun = "Multiplier" if field is PayField.AWARD else "Pay"
        editor.setAccessibleName(f"{noun} for {self._model.lines[row].title}")
        self.problem = ""
        draft.end_step()

        def apply(text: str) -> None:
            self.is_applying = True
            try:
                if field is PayField.AWARD:
                    draft.set_award(row, text)
                else:
                    draft.set_pays(row, with_pay(game, row, field, text))
                self.problem = ""
            except InputError as error:
                self.problem = str(error) if text.strip() else "That cannot be left empty."
            finally:
                self.is_applying = False
            self._say(self.problem if text.strip() else "")

        editor.textEdited.connect(apply)
        editor.returnPressed.connect(partial(editor.setProperty, _ENTERED, True))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The editor starts with its text, and must not be rewritten under the player's fingers."""
        if isinstance(editor, QLineEdit) and not editor.isModified():
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        """Every keystroke has already gone to the draft."""


class PayGrid(QTableView):
    #: What is wrong with the pay being typed, or "".
    problem_changed = Signal(str)
    #: A pay was abandoned because it could not be read.
    refused = Signal(str)
    #: The player asked to change the rule of the current line.
    line_opened = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.setAccessibleName("Lines and pays")
        self._model, self._game = PayModel(self, draft), draft.game
        self._each_bet = False
        self._delegate = _PayDelegate(self, self._model, self.problem_changed.emit)
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(
            QTableView.EditTrigger.AnyKeyPressed | QTableView.EditTrigger.EditKeyPressed
        )
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(_ROW_PX)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.clicked.connect(lambda index: self._open(index, rule=False))
        self.doubleClicked.connect(lambda index: self._open(index, rule=True))
        self.pick(0)

    def current_line(self) -> int | None:
        row = self.currentIndex().row()
        return row if 0 <= row < len(self._model.lines) else None

    def pick(self, row: int, column: int | None = None) -> None:
        column = max(self.currentIndex().column(), 1) if column is None else column
        self.setCurrentIndex(
            self._model.index(max(0, min(row, len(self._model.lines) - 1)), column)
        )

    def show_each_bet(self, each_bet: bool) -> None:
        self._each_bet = each_bet
        self.show_game()

    def show_game(self) -> None:
        shown, self._game = self._game, self._model.draft.game
        if shown is not self._game and not self._delegate.is_applying:
            self._delegate.problem = ""
            self.finish_typing()  # What was being typed belongs to a table that has gone.
        fields = fields_of(self._model.draft, self._each_bet)
        if (self._model.lines, self._model.fields) != (self._game.lines, fields):
            self._reset(fields)
        self._model.lines = self._model.draft.game.lines
        self._model.cell.cache_clear()
        self.viewport().update()

    def show_shares(self, shares: tuple[LineShare, ...]) -> None:
        self._model.shares = {share.line: share for share in shares}
        self._model.cell.cache_clear()
        self.viewport().update()

    def finish_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        had_focus = self.window().focusWidget() is editor
        super().closeEditor(editor, hint)
        if had_focus and self.state() is not QTableView.State.EditingState:
            self.setFocus()
        problem, self._delegate.problem = self._delegate.problem, ""
        is_cancelled = hint is QAbstractItemDelegate.EndEditHint.RevertModelCache
        self._model.draft.end_step(keep=not (problem or is_cancelled))
        self.problem_changed.emit("")
        if problem and not is_cancelled:
            self.refused.emit(f"{problem} It is back as it was.")
        elif editor.property(_ENTERED):
            self.pick(self.currentIndex().row() + 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_typing = self.state() is QTableView.State.EditingState
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_typing:
            self._open(self.currentIndex(), rule=True)
        elif event.text().isdigit() and not is_typing and not self._is_on_pay():
            self.pick(self.currentIndex().row(), 1)
            super().keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Typing never moves to another line."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _is_on_pay(self) -> bool:
        return is_pay(self._model.fields[self.currentIndex().column()])

    def _open(self, index: QModelIndex, *, rule: bool) -> None:
        if self._model.flags(index) & Qt.ItemFlag.ItemIsEditable:
            if self.state() is not QTableView.State.EditingState:
                self.edit(index)
        elif rule and self.current_line() is not None:
            self.line_opened.emit()

    def _reset(self, fields: tuple[PayField | int, ...]) -> None:
        row, column = self.currentIndex().row(), self.currentIndex().column()
        column = column if fields == self._model.fields else 1
        self._model.beginResetModel()
        self._model.fields, self._model.lines = fields, self._model.draft.game.lines
        self._model.endResetModel()
        self.pick(row, column)
        self._fit()

    def _fit(self) -> None:
        model, view = self._model, self.viewport()
        widths = [_BET_PX if isinstance(f, int) else f.value[1] for f in model.fields]
        names = (self.fontMetrics().horizontalAdvance(line.title) + 20 for line in model.lines)
        widths[0] = max(widths[0], *names)
        # In a narrow window, the least needed figures make room for the pays.
        for field in (PayField.DEALT, PayField.FREQUENCY, PayField.SHARE):
            if sum(widths) > view.width():
                widths[model.fields.index(field)] = 0
        spare = max(0, view.width() - sum(widths))
        if widths[-1]:
            widths[-1] += 3 * spare // 4
        widths[0] += max(0, view.width() - sum(widths))
        for number, width in enumerate(widths):
            self.setColumnHidden(number, not width)
            self.setColumnWidth(number, width)
        height = view.height() // model.rowCount()
        self.verticalHeader().setDefaultSectionSize(max(_ROW_PX, min(height, _TALLEST_ROW_PX)))
