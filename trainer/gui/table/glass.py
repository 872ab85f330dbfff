"""The pay glass."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.table.lettering import Lettering, letter
from trainer.gui.table.pays import NO_METERS, PayWords
from trainer.gui.widgets.painting import (
    CENTRE,
    LEFT,
    RIGHT,
    paint_box,
    paint_kept,
    paint_narrowed,
    paint_text,
)
from trainer.gui.widgets.small_hand import ShownHand, hand_width, paint_hand
from trainer.gui.workers.runner import Runner, Task
from trainer.rules.cards import Hand
from trainer.rules.examples import example_hands
from trainer.rules.spot import Spot

_EXAMPLE_PX = 54


class Glass(QWidget):
    """The bet's column and the lines won are lit. Pointing at a line shows an example of it."""

    def __init__(self, runner: Runner, parent: QWidget) -> None:
        super().__init__(parent)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Pay glass")
        self.spot: Spot | None = None
        self.lit: Counter[int] = Counter()
        self.pointed: int | None = None
        self.examples: Sequence[Hand | None] = ()
        self._tallied, self._pays = False, NO_METERS
        self._task = Task(runner, self)

    def show_spot(
        self,
        spot: Spot,
        outcomes: Sequence[int],
        *,
        pays: PayWords = NO_METERS,
        tallied: bool = False,
    ) -> None:
        spot = spot.opening
        if spot != self.spot:
            self.examples, self.pointed = (), None
            self._task.cancel()
        shown = spot, Counter(outcomes), pays, tallied
        if shown != (self.spot, self.lit, self._pays, self._tallied):
            self.spot, self.lit, self._pays, self._tallied = shown
            self.update()

    @property
    def lettering(self) -> Lettering:
        assert self.spot
        return letter(self.spot, self._pays, self.width(), self.height())

    def line_box(self, line: int) -> QRectF:
        return self.lettering.rows[line]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.spot:
            return
        lettering, whole = self.lettering, QRectF(self.rect())
        with QPainter(self) as painter:
            paint_kept(painter, whole, f"glass {lettering.names} {lettering.columns}", self._draw)
            for line, box in enumerate(lettering.rows):
                if self.lit[line]:
                    bar = QRectF(box.toAlignedRect())
                    paint_box(painter, bar, 0 if theme.look.is_casino else 5, theme.colour("lit"))
                    self._paint_row(painter, box, line, lit=True)
                if line == self.pointed:
                    paint_box(painter, box, 5, None, theme.colour("info"), 2)
            if self.hasFocus():
                paint_box(painter, whole, 4, None, theme.colour("info"), 2)
            if self.pointed is not None and self.examples:
                self._paint_example(painter, self.pointed)

    def _draw(self, painter: QPainter, whole: QRectF) -> None:
        lettering, casino, rule = self.lettering, theme.look.is_casino, theme.colour("glass_edge")
        paint_box(painter, whole, 0 if casino else 12, theme.colour("glass"))
        for block in lettering.blocks:
            tall = QRectF(block.x(), 0, block.width(), whole.height()) if casino else block
            for column, cell in zip(lettering.columns, lettering.cells(tall), strict=True):
                if column.in_play:
                    painter.fillRect(cell.toRect(), theme.colour("bet_column"))
                if casino:
                    painter.fillRect(int(cell.x()) - 1, 0, 2, int(whole.height()), rule)
            if casino and block is not lettering.blocks[0]:
                painter.fillRect(int(block.x()) - 2, 0, 4, int(whole.height()), rule)
            if lettering.is_headed:
                top = QRectF(block.x(), block.y(), block.width(), lettering.rows[0].height())
                self._paint_row(painter, top, None)
        paint_box(painter, whole, 0 if casino else 12, None, rule, 3 if casino else 1)
        for line, box in enumerate(lettering.rows):
            self._paint_row(painter, box, line)

    def _paint_row(
        self, painter: QPainter, box: QRectF, line: int | None, *, lit: bool = False
    ) -> None:
        """A line, or with None the headings."""
        lettering = self.lettering
        name = "COINS BET" if line is None else lettering.names[line]
        if lit and self._tallied and line is not None:
            name = f"{name} ({self.lit[line]})"  # Not ×, which is for multipliers.
        cells, pad = lettering.cells(box), lettering.size_px / 2
        title = QRectF(box.x() + pad, box.y(), cells[0].x() - box.x() - 1.5 * pad, box.height())
        texts = [(title, name, "glass_name", LEFT)]
        for column, cell in zip(lettering.columns, cells, strict=True):
            words = column.heading if line is None else column.figures[line]
            ink = "on_bet" if column.in_play else "glass_pay"
            texts.append((cell.adjusted(pad / 2, 0, -pad, 0), words, ink, RIGHT))
        for room, words, ink, align in texts:
            colour = theme.colour("on_gold" if lit else "muted" if line is None else ink)
            share = lettering.narrowing if room is title else 1
            paint_narrowed(painter, room, words, colour, lettering.size_px, align, share)

    def _paint_example(self, painter: QPainter, line: int) -> None:
        assert self.spot
        row, hand = self.line_box(line), self.examples[line]
        card_px = min(_EXAMPLE_PX, (self.width() - 24) // 4)
        box = QRectF(0, 0, hand_width(card_px) + 16, card_px + 18)
        box.moveCenter(row.center())
        box.moveTop(
            row.bottom() if row.center().y() < self.height() / 2 else row.top() - box.height()
        )
        box.moveTop(max(2, min(box.top(), self.height() - box.height() - 2)))
        paint_box(painter, box, 10, theme.colour("rail"), theme.colour("accent"))
        if hand:
            paint_hand(painter, box.adjusted(10, 9, 0, -9), ShownHand(hand, self.spot.deck))
        else:
            paint_text(
                painter, box, "No hand is paid on this line", theme.colour("text"), 13, CENTRE
            )

    def _point(self, line: int | None) -> None:
        if line == self.pointed or not (spot := self.spot):
            return
        self.pointed = line
        if line is not None:
            pay = self._pays.on_glass(spot, line, spot.coins)
            self.setAccessibleDescription(f"{spot.game.lines[line].title} pays {pay}")
        if not self.examples and not self._task.is_running:
            self._task.ask(example_hands, lambda: (self.spot or spot).plain[:2], self._keep)
        self.update()

    def _keep(self, examples: Sequence[Hand | None]) -> None:
        self.examples = examples
        self.update()

    def _line_at(self, point: QPointF) -> int | None:
        rows = self.lettering.rows if self.spot else ()
        return next((line for line, box in enumerate(rows) if box.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._line_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key()))
        if step and self.spot:
            line = 0 if self.pointed is None else self.pointed + step
            self._point(line % len(self.spot.game.lines))
        else:
            super().keyPressEvent(event)
