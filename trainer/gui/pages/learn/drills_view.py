"""Drills of the player's own choosing: a chart's lines, close calls, and their own hands."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from trainer import figures
from trainer.app import drills
from trainer.app.drills import MARGINS_BETS, OWN_CHART, PRESETS_BY_SETTING, DrillChoices
from trainer.gui.keys import Action
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, KeyButton, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, boxed, column, row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.practice.lessons.mastery import LineMastery
from trainer.practice.lessons.syllabus import SyllabusLine

_LENGTHS, _CLOCKS_S = (5, 10, 20, 30, 50, 100, 200), (0, 3, 5, 8, 10, 15, 20, 30, 60)
_SIDE_PX = 320
_CLOSE = "Deals whose two best plays are worth nearly the same."
_COLUMNS = (
    Column("Line", figures=True),
    Column("Hold", stretch=True),
    Column("Example"),
    Column("Progress"),
)
_PROGRESS = {
    LineMastery.NEW: Cell("Not yet", tone="muted"),
    LineMastery.LEARNING: Cell("Learning", tone="warn"),
    LineMastery.LEARNED: Cell("✓ Learned", tone="good"),
    LineMastery.UNCHANGED: Cell(
        "Unchanged", tone="muted", tip="It was in the chart that you knew."
    ),
    LineMastery.UNUSED: Cell("Never best", tone="muted", tip="No deal is best played by it."),
}


class DrillsView(QWidget):
    #: With a `DrillBuilder` for the drill, and one for the drill that follows it.
    drill_requested = Signal(object, object)

    def __init__(self, prefs: Preferences) -> None:
        super().__init__()
        self._prefs, self._margin = prefs, drills.USUAL_MARGIN_BETS
        self._choices = DrillChoices([], 0, True, [], 0)
        self.chart: DropDown[str] = DropDown("Chart")
        self.chart.chosen.connect(lambda chart: prefs.update_settings(drill_chart=chart))
        self.length: DropDown[int] = DropDown("Hands in a drill")
        self.length.chosen.connect(lambda hands: prefs.update_settings(drill_hands=hands))
        self.clock: DropDown[int] = DropDown("Time for each hand")
        self.clock.chosen.connect(lambda seconds: prefs.update_settings(drill_clock_s=seconds))
        self.margin: DropDown[Fraction] = DropDown("How close the two plays are")
        self.margin.chosen.connect(self._choose_margin)
        self.grid = Grid("Lines of the chart", _COLUMNS, row_px=40)
        self.grid.setWordWrap(True)
        self.grid.opened.connect(self._drill_lines)
        self.lines = KeyButton("Drill from this line", self._drill_lines, "primary")
        self.close_calls = button(
            "Drill", lambda: self._ask(partial(drills.close_drill, self._margin))
        )
        self.starred = button("", lambda: self._ask(drills.starred_hands_drill))
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setPlaceholderText("Or paste hands, one to a line:\nJh Qh Qs Kd Ah")
        self.text.setAccessibleName("Hands, one to a line")
        self.pasted = button("Drill this list", self._drill_pasted)
        how = "Pick a line. It is drilled with those below it, among hands that look alike."
        lines = Panel(
            row(label("Line by line", "heading"), None, self.chart),
            (self.grid, 1),
            row((label(how, "small", wrap=True), 1), self.lines),
        )
        self._about_close = label(_CLOSE, "small", wrap=True)
        choose = row((self.margin, 1), self.close_calls)
        close = Panel(self._about_close, choose, title="Close calls")
        mine = Panel(self.starred, (self.text, 1), self.pasted, title="My hands")
        side = boxed(column(close, (mine, 1), spacing=GAP))
        side.setFixedWidth(_SIDE_PX)
        lead = label("Choose your own practice. Every drill has", "muted")
        top = row(lead, self.length, self.clock, None)
        self.setLayout(column(top, (row((lines, 1), side, spacing=GAP), 1), spacing=GAP))

    def show_choices(self, choices: DrillChoices) -> None:
        picked = self.grid.current() if choices.lines == self._choices.lines else None
        self._choices = choices
        self.grid.show_rows([self._cells(line) for line in choices.lines])
        self.grid.pick(choices.next_place if picked is None else picked)
        self.show_settings()

    def show_settings(self) -> None:
        settings, choices = self._prefs.settings, self._choices
        hands, seconds = settings.drill_hands, settings.drill_clock_s
        lengths, clocks = sorted({*_LENGTHS, hands}), sorted({*_CLOCKS_S, seconds})
        self.length.show_options([(n, figures.counted(n, "hand")) for n in lengths], hands)
        times = [(each, f"{each} seconds a hand" if each else "No clock") for each in clocks]
        self.clock.show_options(times, seconds)
        own = "My chart" if choices.has_own_chart else "The usual chart"
        presets = [(key, f"{preset.name} chart") for key, preset in PRESETS_BY_SETTING.items()]
        self.chart.show_options([(OWN_CHART, own), *presets], settings.drill_chart)
        bet = self._prefs.machine.wager_micros
        margins = [(each, f"Within {self._prefs.cost(each * bet)}") for each in MARGINS_BETS]
        self.margin.show_options(margins, self._margin)
        if choices.close_shares:
            odds = figures.one_in(choices.close_shares[MARGINS_BETS.index(self._margin)])
            self._about_close.setText(f"{_CLOSE} About {odds} is this close.")
        self.starred.setText(f"Drill my starred hands ({choices.starred:,})")
        self.lines.set_key(self._prefs.keys[Action.DEAL])

    def act(self, action: Action) -> None:
        if action is Action.DEAL:
            self._drill_lines()

    def _cells(self, line: SyllabusLine) -> list[Cell | str]:
        shown, text, deck = line.shown, line.text, self._prefs.spot.deck
        example = next((ShownHand(deal, deck, hold) for _, deal, hold in shown.examples), "")
        return [str(shown.number), Cell(text, tip=text), Cell(example), _PROGRESS[line.mastery]]

    def _choose_margin(self, margin: Fraction) -> None:
        self._margin = margin
        self.show_settings()

    def _drill_lines(self) -> None:
        place, drill = (
            self.grid.current(),
            partial(drills.chart_drill, self._prefs.settings.drill_chart),
        )
        line = None if place is None else self._choices.lines[place]
        self.drill_requested.emit(partial(drill, line), partial(drill, None))

    def _drill_pasted(self) -> None:
        self._ask(partial(drills.pasted_hands_drill, self.text.toPlainText()))

    def _ask(self, drill: drills.DrillBuilder) -> None:
        self.drill_requested.emit(drill, drill)
