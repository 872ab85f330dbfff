"""The first step of the course: the machine, learned by trying it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from trainer.gui import theme
from trainer.gui.keys import HOLD_ACTIONS, Action
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.run.view import SIDE_PX
from trainer.gui.table.glass import Glass
from trainer.gui.table.view import TableView
from trainer.gui.widgets.controls import KeyButton, button, label, set_tone
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, boxed, clear, column, row, rule, scrolled
from trainer.gui.widgets.painting import CENTRE, paint_text
from trainer.gui.widgets.small_hand import ShownHand, hand_width, paint_hand
from trainer.gui.workers.runner import Runner
from trainer.practice.course import TOUR_STOPS
from trainer.practice.questions import Question
from trainer.practice.record import Mode
from trainer.practice.round import Phase
from trainer.practice.session import Session
from trainer.practice.tour import Option, Puzzle
from trainer.rules.cards import Deck

_CARD_PX, _KEY_PX = 42, 32
#: With taller lines the type grows, and the glass has no room for all its bets.
_LINE_PX = 32
_HAND_COLUMNS = (Column("Winning hand"), Column("Example"), Column("What it is", stretch=True))


class _OptionButton(KeyButton):
    """Words, or else cards with any words under them."""

    def __init__(self, option: Option, deck: Deck, choose: partial[None]) -> None:
        super().__init__("" if option.deal else option.text, choose)
        self.setCheckable(True)
        self._hand = ShownHand(option.deal, deck, option.hold) if option.deal else None
        self._words = option.text
        self.setAccessibleName(option.text or str(self._hand))
        self.setMinimumHeight(_CARD_PX + (42 if option.text else 20) if self._hand else 48)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._hand:
            room, ink = self.width() - _KEY_PX, theme.colour("text")
            with QPainter(self) as painter:
                box = QRectF((room - hand_width(_CARD_PX)) / 2 + 4, 10, 0, _CARD_PX)
                paint_hand(painter, box, self._hand)
                paint_text(
                    painter, QRectF(4, box.bottom() + 4, room, 20), self._words, ink, 13, CENTRE
                )


class TourView(QWidget):
    #: With the game, and how many of the tour's stops are behind the player.
    stops_passed = Signal(object, int)
    finished = Signal()

    def __init__(
        self, session: Session, prefs: Preferences, runner: Runner, notices: Notices, links: Links
    ) -> None:
        super().__init__()
        self._session, self._prefs = session, prefs
        self._puzzles, self._place = list[Puzzle](), 0
        self.machine = TableView(session.spare_table(), prefs, runner, notices, links)
        self.machine.names_hands = True
        self.machine.set_deal_caption("Try again")
        for action in (Action.CARD, Action.MISCLICK):
            self.machine.buttons[action].hide()
        self.glasses = [Glass(runner, self) for _ in range(2)]
        self.hands = Grid("Winning hands", _HAND_COLUMNS, row_px=42)
        self.hands.setWordWrap(True)
        self.options: list[QPushButton] = []
        self._options = row(spacing=GAP)
        stand = column(*((glass, 100) for glass in self.glasses), self._options, None, spacing=GAP)
        self._stage = QStackedWidget()
        self._stand = boxed(stand)
        for view in (self.machine, self._stand, self.hands):
            self._stage.addWidget(view)
        self._part, self.title = label("", "caption"), label("", "title", wrap=True)
        self.prompt, self.reply = label("", "lead", wrap=True), label("", "lead", wrap=True)
        self.next = KeyButton("Next", self._go_on, "primary")
        self.next.setMinimumHeight(44)
        words = scrolled(column(self.prompt, rule(), self.reply, None, spacing=GAP))
        words.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        leave = button("Finish later", self.finished.emit)
        side = Panel(self._part, self.title, (words, 1), self.next, leave)
        side.setFixedWidth(SIDE_PX)
        self.setLayout(row((self._stage, 1), side, spacing=GAP + 4))
        self.machine.deal_requested.connect(self._deal)
        self.machine.changed.connect(self._show_hand)
        session.watch(self.machine.refresh)

    @property
    def puzzle(self) -> Puzzle:
        return self._puzzles[self._place]

    def begin(self, puzzles: Sequence[Puzzle], stop: int) -> None:
        """From this stop, or from the top if all have been seen."""
        self._puzzles = list(puzzles)
        self.next.set_key(self._prefs.keys[Action.DEAL])
        self._place = next((n for n, each in enumerate(puzzles) if each.stop >= stop), 0) - 1
        self._go_on()

    def act(self, action: Action) -> None:
        """The keys that hold cards pick options too."""
        if action is Action.DEAL and self.next.isEnabled():
            self.next.click()
        elif self.puzzle.deal:
            self.machine.act(action)
        elif action in HOLD_ACTIONS[: len(self.options)]:
            self.options[HOLD_ACTIONS.index(action)].click()

    def _go_on(self) -> None:
        self.setFocus()
        self.machine.table.clear()
        game = self._puzzles[0].glasses[0].game
        if self._place + 1 == len(self._puzzles):
            self.stops_passed.emit(game, len(TOUR_STOPS))
            self.finished.emit()
            return
        self._place += 1
        puzzle = self.puzzle
        self.stops_passed.emit(game, puzzle.stop)
        self._part.setText(f"THE MACHINE · PART {puzzle.stop + 1} OF {len(TOUR_STOPS)}")
        self.title.setText(TOUR_STOPS[puzzle.stop])
        self.prompt.setText(puzzle.prompt)
        self.next.setText("Next" if self._puzzles[self._place + 1 :] else "Done")
        self.next.setEnabled(bool(puzzle.winning_hands))
        self._say("", is_right=False)
        self.options = []
        if puzzle.deal:
            self._deal()
        elif puzzle.options:
            self._show_options(puzzle)
        else:
            self._show_winning_hands(puzzle)

    def _show_winning_hands(self, puzzle: Puzzle) -> None:
        deck = puzzle.glasses[0].deck
        self._stage.setCurrentWidget(self.hands)
        self.hands.show_rows(
            [
                [Cell(title, bold=True), Cell(ShownHand(example, deck)), Cell(meaning, tip=meaning)]
                for title, meaning, example in puzzle.winning_hands
            ]
        )

    def _show_options(self, puzzle: Puzzle) -> None:
        self._stage.setCurrentWidget(self._stand)
        self.glasses[1].setVisible(len(puzzle.glasses) > 1)
        for glass, spot in zip(self.glasses, puzzle.glasses, strict=False):
            glass.setMaximumHeight(_LINE_PX * (len(spot.game.lines) + 1))
            glass.show_spot(spot, ())
        clear(self._options)
        deck, keys = puzzle.glasses[0].deck, self._prefs.keys
        for place, option in enumerate(puzzle.options):
            made = _OptionButton(option, deck, partial(self._choose, place))
            if place < len(HOLD_ACTIONS):
                made.set_key(keys[HOLD_ACTIONS[place]])
            self.options.append(made)
            self._options.addWidget(made, 1)

    def _choose(self, place: int) -> None:
        option = self.puzzle.options[place]
        for number, made in enumerate(self.options):
            made.setChecked(number == place)
        lit = () if option.lit is None else (option.lit,)
        self.glasses[0].show_spot(option.spot or self.puzzle.glasses[0], lit)
        self._say(option.reply, is_right=option.is_right)

    def _deal(self) -> None:
        self._say("", is_right=False)
        self._stage.setCurrentWidget(self.machine)
        question = Question(self.puzzle.glasses[0], self.puzzle.deal)
        self._session.pose(self.machine.table, question, Mode.PRACTICE)

    def _show_hand(self) -> None:
        round_ = self.machine.table.round
        if round_ and round_.phase is Phase.DRAWN and (verdict := round_.verdict):
            again = "Try again, and hold just the cards named above."
            self._say(again if verdict.is_mistake else self.puzzle.moral, not verdict.is_mistake)

    def _say(self, text: str, is_right: bool) -> None:
        self.reply.setText(f"✓ {text}" if is_right else text)
        set_tone(self.reply, "good" if is_right else "info")
        self.next.setEnabled(is_right or self.next.isEnabled())
        # Once the hand is right, Next is the only way on.
        self.machine.buttons[Action.DEAL].setVisible(not self.next.isEnabled())
