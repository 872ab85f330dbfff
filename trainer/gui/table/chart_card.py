"""A chart beside the cards, as a player would hold it in a casino."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QProgressBar, QScrollArea, QWidget

from trainer.app.chart_card import PocketCard, card_for
from trainer.gui import theme
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import ElidedLabel, label
from trainer.gui.widgets.layout import boxed, clear, column, row, rule
from trainer.gui.widgets.painting import paint_box
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.gui.workers.runner import Runner, Task
from trainer.practice.questions import ShownLine
from trainer.practice.record import Mode
from trainer.practice.table import Table
from trainer.rules.cards import Deck

if TYPE_CHECKING:
    from trainer.rules.spot import Spot

_NUMBER_PX = 30
#: Examples at least this tall go beside their words, and smaller ones under them.
_BESIDE_PX = 40


class _Line(QWidget):
    def __init__(self, line: ShownLine, deck: Deck, example_px: int) -> None:
        super().__init__()
        self.number, self.is_lit = line.number, False
        self._mark = label(str(line.number), "muted")
        self._mark.setFixedWidth(_NUMBER_PX)
        self._mark.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop)
        self._mark.setContentsMargins(
            0, (example_px - 16) // 2 if example_px >= _BESIDE_PX else 0, 0, 0
        )
        words = column(spacing=3)
        for place, (text, deal, hold) in enumerate(line.examples if example_px else ()):
            phrase = f"or {text[0].lower()}{text[1:]}" if place else text
            hand = SmallHand(ShownHand(deal, deck, hold), example_px)
            if example_px < _BESIDE_PX:
                words.addLayout(column(label(phrase, wrap=True), row(hand, None), spacing=2))
            else:
                words.addLayout(row((label(phrase, "lead", wrap=True), 1), hand))
        if not words.count():
            words.addWidget(label(line.text, wrap=True))
        layout = row(self._mark, (words, 1))
        padding = 4 if example_px else 2
        layout.setContentsMargins(0, padding, 6, padding)
        self.setLayout(layout)

    def light(self, is_lit: bool) -> None:
        if is_lit != self.is_lit:
            self.is_lit = is_lit
            self._mark.setText(f"▸{self.number}" if is_lit else str(self.number))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.is_lit:
            with QPainter(self) as painter:
                fill, edge = theme.colour("selected"), theme.colour("accent")
                paint_box(painter, QRectF(self.rect()), 6, fill, edge, 1)


class ChartLines(QScrollArea):
    """Numbered lines, of which one can be lit. With a height for them, they have examples."""

    def __init__(self, name: str, example_px: int = 0) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.lines: Sequence[ShownLine] = ()
        self.lit: int | None = None
        self._example_px, self._rows = example_px, list[_Line]()
        self._column = column(spacing=example_px // 20)
        self.setWidget(boxed(column(self._column, None)))

    def show_lines(self, lines: Sequence[ShownLine], deck: Deck) -> None:
        if lines == self.lines:
            return
        clear(self._column)
        self.lines, self.lit, section = lines, None, ""
        self._rows = [_Line(line, deck, self._example_px) for line in lines]
        for line, widget in zip(lines, self._rows, strict=True):
            if line.section != section:
                section = line.section
                self._column.addWidget(label(section.upper(), "caption", wrap=True))
            elif self._example_px and widget is not self._rows[0]:
                self._column.addWidget(rule())
            self._column.addWidget(widget)

    def light(self, number: int | None) -> None:
        if number != self.lit:
            self.lit = number
            self.verticalScrollBar().setValue(0)
            for line in self._rows:
                line.light(line.number == number)
                if line.is_lit:
                    self.ensureWidgetVisible(line, 0, 0)


class ChartCard(QWidget):
    """The chart for the deal on a table. It lights the line that applied only after the choice."""

    def __init__(self, table: Table, prefs: Preferences, runner: Runner) -> None:
        super().__init__()
        self._table, self._prefs = table, prefs
        self._task = Task(runner, self)
        #: Paytables that pay alike are equal, but each game has a chart of its own.
        self._asked: tuple[Spot, str] | None = None
        self.title, self.lines = ElidedLabel("", "strong"), ChartLines("Your chart")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Working out the chart")
        self._how = label("Play the first line that fits.", "small")
        self.setLayout(column(self.title, self._how, self._bar, (self.lines, 1), spacing=4))

    def refresh(self) -> None:
        if not self.isVisible():
            return
        round_, card = self._table.round, self._task.answer
        spot = round_.stake.spot if round_ else self._prefs.spot
        machine = self._prefs.machine
        glass = machine.glass if spot.opening == machine.spot else spot.opening
        if self._asked != (glass, glass.game.id):
            self._ask(glass)
        elif isinstance(card, PocketCard):
            place = card.charts.place(spot)
            self.title.setText(card.titles[place])
            self.lines.show_lines(card.lines[place], spot.deck)
            play = None
            if round_ and round_.chosen is not None and round_.mode is not Mode.TEST:
                play = card.charts.at(spot).play(round_.deal)
            self.lines.light(play.line + 1 if play else None)

    def showEvent(self, event: QShowEvent) -> None:
        """The player may have kept another chart meanwhile."""
        self._asked = None
        self.refresh()

    def _ask(self, spot: "Spot") -> None:
        def advance(share: float) -> None:
            self._bar.show()
            self._bar.setValue(round(100 * share))

        def finish(found: PocketCard | Exception) -> None:
            self._bar.hide()
            self.title.setText(str(found) if isinstance(found, Exception) else "")
            self.refresh()

        self._asked = spot, spot.game.id
        self._bar.hide()
        self.title.setText("Getting your chart…")
        self.lines.show_lines((), spot.deck)
        self._task.ask(card_for, lambda: (spot,), finish, finish, advance)


class CardSlot(QWidget):
    """A place beside the machine that shows the chart when it is asked for, and else `usual`."""

    def __init__(self, usual: QWidget, table: Table, prefs: Preferences, runner: Runner) -> None:
        super().__init__()
        self._prefs, self._usual = prefs, usual
        self.card = ChartCard(table, prefs, runner)
        self.setLayout(column((usual, 1), (self.card, 1)))
        self.refresh()

    def refresh(self) -> None:
        """Call it when the table or the settings change."""
        is_shown = self._prefs.settings.show_card
        self._usual.setVisible(not is_shown)
        self.card.setVisible(is_shown)
        self.card.refresh()
