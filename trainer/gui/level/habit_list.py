"""The one list of habits, each with its cost, its due date and a way to drill it."""

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QStackedWidget

from trainer import figures
from trainer.app import level_words
from trainer.gui.level.current import CurrentLevel
from trainer.gui.level.view import TREND_MARKS, LevelView
from trainer.gui.links import Links
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, column, row, rule
from trainer.gui.widgets.marks import Marks
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.practice.level.result import Habit, Level

_COLUMNS = (
    Column("Habit", stretch=True),
    Column("An hour", figures=True, tip="What it costs you now, on this machine."),
    Column("Missed", figures=True, tip="Out of the hands in which it could have shown."),
    Column("Trend", optional=True),
    Column("Due", tip="When Learn will next drill it."),
    Column(""),
)


class HabitList(LevelView):
    def __init__(
        self,
        prefs: Preferences,
        levels: CurrentLevel,
        links: Links,
    ) -> None:
        super().__init__(prefs, levels)
        self._links = links
        self._listed: list[Habit] = []
        self.grid = Grid("Habits", _COLUMNS, row_px=32)
        self.grid.picked.connect(self._show_example)
        self.grid.opened.connect(self._drill)
        self.grid.clicked.connect(self._clicked)
        self._marks = Marks()
        self._held, self._better = SmallHand(height=36), SmallHand(height=36)
        self.drill_button = button("Drill this habit", self._drill, "primary")
        self.mute_button = button("Mute", self._toggle_mute)
        self.mute_button.setToolTip("A muted habit is never due. It still counts in your level.")
        example = row(
            column(label("YOU LAST HELD", "caption"), self._held, spacing=2),
            column(label("BETTER", "caption"), self._better, spacing=2),
            (column(label("LATEST CHANCES", "caption"), None, self._marks, None, spacing=2), 1),
            self.mute_button,
            self.drill_button,
            spacing=GAP,
        )
        self.empty = EmptyState("", "")
        self._stack = QStackedWidget()
        self._stack.addWidget(Panel(self.empty))
        self._stack.addWidget(Panel((self.grid, 1), rule(), example, margin=10))
        self.setLayout(column(self._stack))

    def refresh(self) -> None:
        level, picked = self.levels.value, self._picked()
        self._listed = sorted(level.habits, key=lambda habit: habit.is_muted) if level else []
        self._stack.setCurrentIndex(1 if self._listed else 0)
        if level is None or not self._listed:
            self.grid.show_rows([])
            self._show_empty(level)
            return
        machine, currency = self.prefs.machine, self.prefs.settings.currency
        costs = dict(
            zip(level.habits, level_words.habit_costs(level, machine, currency), strict=True)
        )
        self.grid.show_rows([self._cells(level, habit, costs[habit]) for habit in self._listed])
        same = (
            n
            for n, habit in enumerate(self._listed)
            if picked and picked.choices[0] in habit.choices
        )
        self.grid.pick(next(same, 0))

    def _show_empty(self, level: Level | None) -> None:
        hands = f"in {figures.counted(level.answers, 'hand')}" if level and level.answers else "yet"
        self.empty.title.setText(f"No habits {hands}" if level else "")
        self.empty.text.setText(
            "A habit is a mistake that repeats. Each one that shows in Play or in the exam will be "
            "listed here, with its cost and a drill to mend it."
        )

    def _cells(self, level: Level, habit: Habit, cost: str) -> list[Cell]:
        tone, today = "muted" if habit.is_muted else "", self.levels.today
        mark, trend_tone = TREND_MARKS[habit.trend]
        trend = Cell(mark + level_words.trend_words(habit.trend), tone=trend_tone)
        due = "–" if level.source else level_words.due_words(habit.due, today)
        return [
            Cell(habit.text, tone=tone, tip=habit.text),
            Cell(cost, tone=tone, bold=not habit.is_muted),
            Cell(f"{habit.misses:,} of {habit.chances:,}", tone=tone),
            Cell("✓ Mended", tone="good") if habit.is_mended else trend,
            Cell(
                due,
                tone="warn" if habit in level.due(today) else "muted",
            ),
            Cell("Drill ›", tone="accent", bold=True),
        ]

    def _picked(self) -> Habit | None:
        place = self.grid.current()
        return None if place is None else self._listed[place]

    def _show_example(self) -> None:
        if habit := self._picked():
            miss = habit.examples[-1]
            self._marks.show_marks(habit.latest)
            self._held.show_hand(ShownHand(miss.deal, miss.spot.deck, miss.chosen))
            self._better.show_hand(ShownHand(miss.deal, miss.spot.deck, miss.best))
            self.mute_button.setText("Unmute" if habit.is_muted else "Mute")

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == len(_COLUMNS) - 1:
            self._drill()

    def _drill(self) -> None:
        if (level := self.levels.value) and (habit := self._picked()):
            self._links.to_learn().drill_habit((level.source or level).spot, habit)

    def _toggle_mute(self) -> None:
        if habit := self._picked():
            self.levels.set_muted(habit, not habit.is_muted)
