"""The end of a drill: the score, what it changed, and every hand again."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.app import drills
from trainer.gui import theme
from trainer.gui.keys import Action
from trainer.gui.pages.learn.setup import Services
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import ElidedLabel, KeyButton, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, Stat, column, row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.gui.workers.runner import Task
from trainer.practice.drills.drill import LATE, Drill
from trainer.practice.drills.score import Score, cost_micros
from trainer.practice.record import HandOrigin, HandRecord
from trainer.strategy.holds import titles_apart

_COLUMNS = (
    Column("Verdict"),
    Column("You held"),
    Column("", stretch=True),
    Column("Best"),
    Column("", stretch=True),
    Column("Time", figures=True),
    Column("Cost", figures=True),
)
#: The key that ended the drill must not also start the next one.
_GUARD_S = 1.0
_ROWS_SHOWN, _OUTCOMES_SHOWN = 200, 4


class Summary(QWidget):
    again_requested = Signal()
    menu_requested = Signal()
    retry_requested = Signal(object)

    def __init__(self, kit: Services) -> None:
        super().__init__()
        self._prefs, self._logbook, self._links = kit.prefs, kit.logbook, kit.links
        self._task = Task(kit.runner, self)
        self._listed: list[HandRecord] = []
        self._shown_s = 0.0
        self.score = Score()
        self.heading = ElidedLabel("", "title")
        self.back = button("All drills", self.menu_requested.emit)
        self.retry = button(
            "Retry the misses", lambda: self.retry_requested.emit(self.score.mistakes)
        )
        self.again = KeyButton("Keep going", self.again_requested.emit, "primary")
        self.stats = {name: Stat(name) for name in ("Right", "Accuracy", "Cost", "Time a hand")}
        self.outcome, self._how = label("", wrap=True, tone="info"), label("", "small")
        self.grid = Grid("Hands in the drill", _COLUMNS, row_px=40)
        self.grid.opened.connect(lambda: self.act(Action.ALL_HOLDS))
        listing = Panel(row(label("Hands, costliest first", "heading"), None, self._how), self.grid)
        self.setLayout(
            column(
                row((self.heading, 1), self.back, self.retry, self.again),
                Panel(row(*self.stats.values()), self.outcome),
                (listing, 1),
                spacing=GAP,
            )
        )

    def show_drill(self, drill: Drill, records: Sequence[HandRecord]) -> None:
        keys = self._prefs.keys
        self.score = score = Score().plus(records)
        self._shown_s = self._logbook.clock.seconds()
        length = len(drill.questions)
        ending = "" if len(records) == length else f" · ended after {len(records):,} of {length:,}"
        self.heading.setText(drill.title + ending)
        values = (
            f"{score.right:,} of {score.hands:,}",
            figures.accuracy(Fraction(score.right, max(1, score.hands))),
            self._prefs.cost(score.cost_micros),
            f"{score.taken_ms / 1000 / max(1, score.hands):.1f} s",
        )
        for stat, value in zip(self.stats.values(), values, strict=True):
            stat.show_value(value if score.hands else "–")
        self.back.setText("My path" if drill.taught else "All drills")
        self.retry.setVisible(bool(score.mistakes))
        self.again.setText("Keep going" if drill.kind is HandOrigin.DRILLED else "Again")
        self.again.set_key(keys[Action.DEAL])
        self._how.setText(
            f"{keys[Action.ALL_HOLDS]} opens all 32 holds; {keys[Action.WHY]} explains why."
        )
        graded = [record for record in records if record.verdict]
        self._listed = sorted(graded, key=lambda r: (r.misclick, -cost_micros(r)))[:_ROWS_SHOWN]
        self.grid.show_rows([self._cells(record) for record in self._listed])
        if self._listed:
            self.grid.pick(0)
        self.say("")
        self._task.ask(
            drills.outcome,
            lambda: (self._logbook.history, self._logbook.clock, records),
            self._told,
        )

    def say(self, text: str) -> None:
        self._task.cancel()
        self.outcome.setText(text)
        self.outcome.setVisible(bool(text))

    def act(self, action: Action) -> None:
        picked = self.grid.current()
        if action is Action.DEAL and self._logbook.clock.seconds() >= self._shown_s + _GUARD_S:
            self.again_requested.emit()
        elif picked is not None:
            self._links.look_into(Decision.of(self._listed[picked]), action, self)

    def _told(self, lines: list[str]) -> None:
        more = len(lines) - _OUTCOMES_SHOWN
        rest = [f"Review lists the other {figures.counted(more, 'leak')}."] if more > 0 else []
        self.say("\n".join([*lines[:_OUTCOMES_SHOWN], *rest]))

    def _cells(self, record: HandRecord) -> list[Cell | str]:
        verdict, game = record.verdict, record.stake.game
        assert verdict
        severity = verdict.severity(self._prefs.settings.thresholds)
        words = severity.capitalize() if verdict.is_mistake else "Right"
        if verdict.is_mistake and record.topic.endswith(LATE):
            words = "Out of time"
        marked = Cell(
            f"{theme.SEVERITY_MARKS[severity]} {words}", tone=theme.SEVERITY_ROLES[severity]
        )
        yours, best = titles_apart(record.deal, record.chosen, verdict.best, game)
        wrong = verdict.is_mistake
        return [
            Cell("Mis-click", tone="muted") if record.misclick else marked,
            Cell(ShownHand(record.deal, game.deck, record.chosen)),
            Cell(yours, tip=game.name),
            Cell(ShownHand(record.deal, game.deck, verdict.best) if wrong else ""),
            best if wrong else "",
            f"{record.taken_ms / 1000:.1f} s",
            self._prefs.cost(cost_micros(record)) if wrong else "",
        ]
