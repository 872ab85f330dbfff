"""A chart's lines, each with its drawn examples, how often it applies and what it loses."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from trainer import figures
from trainer.gui import theme
from trainer.gui.widgets.grid import Index
from trainer.gui.widgets.painting import LEFT, RIGHT, paint_box, paint_text
from trainer.gui.widgets.small_hand import ShownHand, hand_width, paint_hand
from trainer.rules.cards import Deck
from trainer.strategy.charts.report import PlayedLine
from trainer.strategy.charts.sheet import shown_phrases, unbroken

_CARD_PX, _NUMBER_PX, _APPLIES_PX, _LOSES_PX, _PAD_PX, _TEXT_PX = 32, 42, 80, 92, 4, 14
_WRAP = LEFT | Qt.TextFlag.TextWordWrap


def _columns(box: QRectF) -> list[QRectF]:
    """The number, the example, the words, how often, and the loss."""
    widths = [_NUMBER_PX, hand_width(_CARD_PX) + 14, 0.0, _APPLIES_PX, _LOSES_PX]
    widths[2] = max(box.width() - sum(widths) - 10, 60)
    lefts = [box.x() + sum(widths[:number]) for number in range(len(widths))]
    return [QRectF(x, box.y(), px, box.height()) for x, px in zip(lefts, widths, strict=True)]


class LineList(QListWidget):
    def __init__(self, hourly: Callable[[figures.Number], str]) -> None:
        super().__init__()
        self.hourly = hourly
        self.setAccessibleName("The chart’s lines")
        self.setItemDelegate(_LineDelegate(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.deck = Deck()
        self.lines: Sequence[PlayedLine] = ()
        #: For each row, the index of its line or the title of its section.
        self.rows: list[int | str] = []
        #: Whether the figures are those from before an edit.
        self.stale = False
        #: The lines that are marked as changed.
        self.changed: set[int] = set()
        self.heading = _Heading(self)

    def show_lines(
        self, lines: Sequence[PlayedLine], deck: Deck, current: int, *, stale: bool = False
    ) -> None:
        scrolled = self.verticalScrollBar().value() if current >= 0 else 0
        self.clear()
        self.lines, self.deck, self.stale, self.rows = lines, deck, stale, []
        for number, line in enumerate(lines):
            if line.section and line.section not in self.rows:
                self.rows.append(line.section)
                QListWidgetItem(line.section, self).setFlags(Qt.ItemFlag.NoItemFlags)
            self.rows.append(number)
            facts = (
                f"Used {figures.one_in(line.frequency)}. Gives up {self.hourly(line.loss)} an hour."
            )
            self.addItem(f"{number + 1}. {line.text}. {facts}")
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if current >= 0:
            self.pick(current)

    def current(self) -> int:
        """The index of the line picked, or -1."""
        row = self.rows[self.currentRow()] if 0 <= self.currentRow() < len(self.rows) else -1
        return row if isinstance(row, int) else -1

    def pick(self, line: int) -> None:
        self.setCurrentRow(self.rows.index(min(line, len(self.lines) - 1)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Letters go to the page."""
        if event.text() and event.text().isprintable():
            event.ignore()
        else:
            super().keyPressEvent(event)


class _Heading(QWidget):
    def __init__(self, lines: LineList) -> None:
        super().__init__()
        self._list = lines
        self.setFixedHeight(26)
        lines.verticalScrollBar().rangeChanged.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        boxes = _columns(QRectF(0, 0, self._list.viewport().width(), self.height()))[1:]
        titles = ("Example", "Play the first line that matches", "Deals", "Cost an hour")
        with QPainter(self) as painter:
            for box, title, side in zip(boxes, titles, (LEFT, LEFT, RIGHT, RIGHT), strict=True):
                paint_text(painter, box, title, theme.colour("muted"), 12, side)
            painter.fillRect(0, self.height() - 1, self.width(), 1, theme.colour("line"))


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, lines: LineList) -> None:
        super().__init__(lines)
        self._list = lines

    def _heights(self, line: PlayedLine) -> list[int]:
        width = _columns(QRectF(self._list.viewport().rect()))[2].width() - 12
        box, metrics = QRect(0, 0, int(width), 0), QFontMetrics(theme.font(_TEXT_PX))
        wrapped = (
            metrics.boundingRect(box, _WRAP, unbroken(text)) for text, _ in shown_phrases(line)
        )
        return [max(words.height(), _CARD_PX) + _PAD_PX for words in wrapped]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = self._list.rows[index.row()]
        if isinstance(row, str):
            return QSize(1, 34)
        return QSize(1, sum(self._heights(self._list.lines[row])) + _PAD_PX + 1)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box = self._list.rows[index.row()], QRectF(option.rect)
        painter.save()
        if isinstance(row, str):
            band = box.adjusted(0, 6, 0, -2)
            paint_box(painter, band, 6, theme.colour("raised"))
            paint_text(
                painter, band.adjusted(12, 0, 0, 0), row, theme.colour("accent"), 13, bold=True
            )
        else:
            painter.fillRect(box.adjusted(0, box.height() - 1, 0, 0), theme.colour("line", 0.5))
            if row in self._list.changed and not self._list.stale:
                painter.fillRect(box.adjusted(0, 4, 3 - box.width(), -5), theme.colour("gold"))
            if option.state & QStyle.StateFlag.State_Selected:
                edge = theme.colour("accent" if self._list.hasFocus() else "edge")
                paint_box(painter, box, 6, theme.colour("selected"), edge)
            self._paint_line(painter, box, row)
        painter.restore()

    def _paint_line(self, painter: QPainter, box: QRectF, number: int) -> None:
        line, muted, y = self._list.lines[number], theme.colour("muted"), box.y() + _PAD_PX / 2
        heights = self._heights(line)
        label, _, _, applies, loses = _columns(QRectF(box.x(), y, box.width(), heights[0]))
        label.adjust(0, 0, -14, 0)
        mark = "*" if number in self._list.changed and not self._list.stale else "."
        paint_text(
            painter, label, f"{number + 1}{mark}", theme.colour("accent"), 13, RIGHT, bold=True
        )
        if not self._list.stale:
            often = muted if line.frequency else theme.colour("warn")
            paint_text(painter, applies, figures.one_in(line.frequency), often, 13, RIGHT)
            cost = self._list.hourly(line.loss) if line.loss else "–"
            paint_text(
                painter, loses, cost, theme.colour("warn") if line.loss else muted, 13, RIGHT
            )
        for (text, example), height in zip(shown_phrases(line), heights, strict=True):
            _, cards, words, *_ = _columns(QRectF(box.x(), y, box.width(), height))
            painter.setFont(theme.font(_TEXT_PX))
            painter.setPen(theme.colour("text"))
            painter.drawText(words.adjusted(0, 0, -12, 0), _WRAP, unbroken(text))
            if example:
                top = round(y + (height - _CARD_PX) / 2)
                shown = ShownHand(example.deal, self._list.deck, example.hold)
                paint_hand(painter, QRectF(cards.x(), top, cards.width(), _CARD_PX), shown)
            y += height
