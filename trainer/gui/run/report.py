"""The results of any run: its sums, and every miss."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer import figures
from trainer.gui import theme
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import KeyButton, Segments, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, column, row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.practice.clock import Clock
from trainer.practice.drills.topic import LATE
from trainer.practice.record import HandOrigin, HandRecord
from trainer.practice.score import Score, cost_micros
from trainer.storage.settings import Settings
from trainer.strategy.holds import titles_apart

_Row: TypeAlias = list[Cell]
_COLUMNS = (
    Column("Verdict"),
    Column("You held"),
    Column("", stretch=True),
    Column("Best"),
    Column("", stretch=True),
    Column("Time", figures=True, optional=True),
    Column("Cost", figures=True, tip="What the hold gives up on average, whatever was drawn."),
)
#: Deal is ignored for this long, or a player in a rhythm would never see the report.
_READING_S = 1.5


class RunReport(QWidget):
    #: The main button was pressed, or the Deal key.
    continued = Signal()
    #: With the records of the misses.
    retry_requested = Signal(object)

    def __init__(self, prefs: Preferences, runner: Runner, links: Links, clock: Clock) -> None:
        super().__init__()
        self._prefs, self._links, self._clock = prefs, links, clock
        self._task = Task(runner, self, Lane.THREAD)
        self._records: Sequence[HandRecord] = ()
        self._listed: list[HandRecord] = []
        self._shown_s = 0.0
        self.score = Score()
        self.title, self.summary = label("", "title", wrap=True), label("", "strong", wrap=True)
        self.retry = button(
            "Retry the misses", lambda: self.retry_requested.emit(self.score.mistakes)
        )
        self.go_on = KeyButton("", self.continued.emit, "primary")
        #: The host adds its own buttons here, and puts its heading in `heading`.
        self.buttons, self.heading = row(), column()
        self.which = Segments("Hands listed", [(False, "Misses"), (True, "All hands")])
        self.which.chosen.connect(self._list_hands)
        self.grid = Grid("Hands, costliest first", _COLUMNS, row_px=40)
        self.grid.opened.connect(lambda: self.act(Action.WHY))
        self.empty = EmptyState("✓ No mistakes", "")
        self.look_ups = {
            action: KeyButton(text, partial(self.act, action))
            for action, text in ((Action.WHY, "Why?"), (Action.ALL_HOLDS, "All 32 holds"))
        }
        self._listing = QStackedWidget()
        self._listing.addWidget(self.grid)
        self._listing.addWidget(self.empty)
        over = row((self.summary, 1), *self.look_ups.values(), self.which)
        hands = Panel(over, (self._listing, 1))
        top = row((self.title, 1), self.buttons, self.retry, self.go_on)
        self.setLayout(column(top, self.heading, (hands, 1), spacing=GAP))

    def show_hands(
        self, title: str, records: Sequence[HandRecord], planned: int = 0, go_on: str = "Continue"
    ) -> None:
        """Give the `planned` length if the title should say that the run was cut short."""
        keys, played = self._prefs.keys, len(records)
        self._records, self._shown_s = records, self._clock.seconds()
        self.score = Score().plus(records)
        ending = f" · ended after {played:,} of {planned:,} hands" if played < planned else ""
        self.title.setText(title + ending)
        self.summary.setText(self._summary())
        self.retry.setVisible(bool(self.score.mistakes))
        self.go_on.setText(go_on)
        self.go_on.set_key(keys[Action.DEAL])
        self.which.set_value(False)
        self._show_rows(([], []))
        self._list_hands()

    def act(self, action: Action) -> None:
        if action is Action.DEAL and self._clock.seconds() >= self._shown_s + _READING_S:
            self.continued.emit()
        elif (picked := self.grid.current()) is not None:
            self._links.look_into(Decision.of(self._listed[picked]), action, self)

    def _summary(self) -> str:
        score = self.score
        if not score.hands:
            return "No hand counted. Mis-clicks are left out."
        seconds = score.taken_ms / 1000 / score.hands
        words = f"{score.right:,} of {score.hands:,} right, at {seconds:.1f} seconds a hand."
        if not score.mistakes:
            return words
        mistakes = figures.counted(len(score.mistakes), "mistake")
        cost = self._prefs.cost(score.cost_micros)
        # Chosen deals are harder than real ones, so a share of their bets would mislead.
        if score.bet_micros and all(each.kind is HandOrigin.RANDOM for each in self._records):
            cost += f", or {figures.percent(score.cost_micros / score.bet_micros)} of what you bet"
        return f"{words} {mistakes} cost {cost}."

    def _list_hands(self) -> None:
        """On a worker, as a run can be a thousand hands long."""
        hands = self._records if self.which.value() else self.score.mistakes
        self.empty.title.setText("✓ No mistakes" if self.score.hands else "No hands counted")
        self._listing.setCurrentWidget(self.grid if hands else self.empty)
        for action, look_up in self.look_ups.items():
            look_up.set_key(self._prefs.keys[action])
            look_up.setVisible(bool(hands))
        settings = self._prefs.settings
        self._task.ask(_rows, lambda: (hands, settings), self._show_rows)

    def _show_rows(self, found: tuple[list[HandRecord], list[_Row]]) -> None:
        self._listed, rows = found
        self.grid.show_rows(rows)
        if rows:
            self.grid.pick(0)


def _rows(hands: Sequence[HandRecord], settings: Settings) -> tuple[list[HandRecord], list[_Row]]:
    """The hands that have a verdict, the costliest first, and a row for each."""
    judged = (record for record in hands if record.verdict)
    listed = sorted(judged, key=lambda record: (record.misclick, -cost_micros(record)))
    return listed, [_cells(record, settings) for record in listed]


def _cells(record: HandRecord, settings: Settings) -> _Row:
    verdict, game = record.verdict, record.stake.game
    assert verdict
    severity, wrong = verdict.severity(settings.thresholds), verdict.is_mistake
    words = "Out of time" if wrong and record.topic.endswith(LATE) else severity.text
    marked = Cell(f"{theme.SEVERITY_MARKS[severity]} {words}", tone=theme.SEVERITY_ROLES[severity])
    yours, best = titles_apart(record.deal, record.chosen, verdict.best, game)
    return [
        Cell("Mis-click", tone="muted") if record.misclick else marked,
        Cell(ShownHand(record.deal, game.deck, record.chosen)),
        Cell(" · ".join(filter(None, (yours, record.stake.state_words))), tip=game.name),
        Cell(ShownHand(record.deal, game.deck, verdict.best) if wrong else ""),
        Cell(best if wrong else ""),
        Cell(f"{record.taken_ms / 1000:.1f} s"),
        Cell(figures.cost(cost_micros(record), settings.currency) if wrong else ""),
    ]
