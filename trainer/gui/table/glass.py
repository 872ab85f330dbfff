"""The pay glass."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.runner import Runner, Task
from trainer.gui.widgets.painting import CENTRE, RIGHT, paint_box, paint_kept, paint_text
from trainer.gui.widgets.small_hand import ShownHand, hand_width, paint_hand
from trainer.practice.record import Stake
from trainer.rules.cards import Hand
from trainer.rules.examples import example_hands
from trainer.rules.pay_export import grouped_pay
from trainer.rules.paytable import COINS

_MARGIN, _SHORTEST_ROW, _TALLEST_ROW, _EXAMPLE_PX = 6, 15, 36, 54
#: A block of lines narrower than this shows the bet's column alone.
_ALL_COLUMNS_PX = 380


class Glass(QWidget):
    """The bet's column and the lines won are lit. Pointing at a line shows an example of it."""

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Pay glass")
        self.stake: Stake | None = None
        self.lit: Counter[int] = Counter()
        self.pointed: int | None = None
        self.examples: Sequence[Hand | None] = ()
        self._tallied = False
        self._task = Task(runner, self)

    def show_stake(self, stake: Stake, outcomes: Sequence[int], *, tallied: bool = False) -> None:
        if self.stake is None or (stake.spot) != (self.stake.spot):
            self.examples, self.pointed = (), None
            self._task.cancel()
        if (stake, Counter(outcomes), tallied) != (self.stake, self.lit, self._tallied):
            self.update()
        self.stake, self.lit, self._tallied = stake, Counter(outcomes), tallied

    def line_box(self, line: int) -> QRectF:
        """Lines run down the glass, and on into a further block if they would be too small."""
        assert self.stake
        inner = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        count = len(self.stake.game.lines)
        blocks = ceil(count / max(1, int(inner.height() / _SHORTEST_ROW)))
        rows = ceil(count / blocks)
        width, height = inner.width() // blocks, min(inner.height() // rows, _TALLEST_ROW)
        top = int(inner.center().y() - rows * height / 2)
        return QRectF(inner.x() + line // rows * width, top + line % rows * height, width, height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            edge = theme.colour("accent" if self.hasFocus() else "line")
            paint_box(painter, QRectF(self.rect()), 12, theme.colour("panel"), edge)
            for line in range(len(self.stake.game.lines)) if self.stake else ():
                box = self.line_box(line)
                paint_kept(painter, box, self._look_of(line), partial(self._paint_line, line))
            if self.pointed is not None and self.examples:
                self._paint_example(painter, self.pointed)

    def _look_of(self, line: int) -> str:
        """All that decides how a line is drawn."""
        assert self.stake
        game, state = self.stake.game, (self.lit[line], self._tallied, line == self.pointed)
        pays = [bet[line] for bet in game.parts]
        return f"{game.lines[line].name} {pays} {self.stake.coins} {state}"

    def _paint_line(self, line: int, painter: QPainter, box: QRectF) -> None:
        assert self.stake
        game, lit = self.stake.game, self.lit[line]
        size = min(box.height() * 0.72, 13 + box.height() / 7, 19)
        columns = COINS if box.width() >= _ALL_COLUMNS_PX else [self.stake.coins]
        if len(columns) == 1:
            size = min(size, box.width() / 22)
        width = box.width() * (0.118 if len(columns) > 1 else 0.22)
        left = box.right() - width * len(columns)
        bet = QRectF(left + width * columns.index(self.stake.coins), box.y(), width, box.height())
        painter.fillRect(bet.toRect(), theme.colour("selected"))
        if lit or line == self.pointed:
            paint_box(painter, box, 5, theme.colour("gold" if lit else "selected"))
        name = game.lines[line].title.upper()
        name = f"{lit} × {name}" if lit and self._tallied else name
        title = QRectF(box.x() + 10, box.y(), left - box.x() - 14, box.height())
        paint_text(
            painter, title, name, theme.colour("on_gold" if lit else "text"), size - 1, bold=True
        )
        for place, coins in enumerate(columns):
            cell = QRectF(left + place * width + 2, box.y(), width - 10, box.height())
            in_play = coins == self.stake.coins
            ink = theme.colour("on_gold" if lit else "accent" if in_play else "muted")
            paint_text(
                painter, cell, grouped_pay(game.pay(line, coins)), ink, size, RIGHT, bold=in_play
            )

    def _paint_example(self, painter: QPainter, line: int) -> None:
        assert self.stake
        row, hand = self.line_box(line), self.examples[line]
        box = QRectF(0, 0, hand_width(_EXAMPLE_PX) + 16, _EXAMPLE_PX + 18)
        box.moveCenter(row.center())
        if row.width() < 2 * _ALL_COLUMNS_PX:  # No room beside the name: go above or below it.
            below = row.center().y() < self.height() / 2
            box.moveTop(row.bottom() if below else row.top() - box.height())
        box.moveTop(max(2, min(box.top(), self.height() - box.height() - 2)))
        paint_box(painter, box, 10, theme.colour("rail"), theme.colour("accent"))
        if hand:
            paint_hand(painter, box.adjusted(10, 9, 0, -9), ShownHand(hand, self.stake.game.deck))
        else:
            paint_text(
                painter, box, "No hand is paid on this line", theme.colour("text"), 13, CENTRE
            )

    def _point(self, line: int | None) -> None:
        if line == self.pointed or not (stake := self.stake):
            return
        self.pointed = line
        if line is not None:
            pay = grouped_pay(stake.game.pay(line, stake.coins))
            self.setAccessibleDescription(f"{stake.game.lines[line].title} pays {pay}")
        if not self.examples and not self._task.is_running:
            self._task.ask(example_hands, lambda: (self.stake or stake).spot[:2], self._keep)
        self.update()

    def _keep(self, examples: Sequence[Hand | None]) -> None:
        self.examples = examples
        self.update()

    def _line_at(self, point: QPointF) -> int | None:
        lines = range(len(self.stake.game.lines)) if self.stake else ()
        return next((line for line in lines if self.line_box(line).contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._line_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key()))
        if step and self.stake:
            line = 0 if self.pointed is None else self.pointed + step
            self._point(line % len(self.stake.game.lines))
        else:
            super().keyPressEvent(event)
