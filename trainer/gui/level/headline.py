"""The level in one sentence, with its verdict, its range, its parts and its trend."""

from trainer.app import level_words
from trainer.gui.level.current import CurrentLevel
from trainer.gui.level.view import TREND_MARKS, VERDICT_MARKS, LevelView
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, label
from trainer.gui.widgets.layout import GAP, Panel, Stat, boxed, column, row
from trainer.practice.level.result import Level

_PASS_MARKS_PERCENT = (0.05, 0.1, 0.2, 0.3, 0.5, 1.0)


class LevelHeadline(LevelView):
    def __init__(self, prefs: Preferences, levels: CurrentLevel) -> None:
        super().__init__(prefs, levels)
        self.sentence, self.basis = label("", "heading", wrap=True), label("", "small", wrap=True)
        self.verdict, self.trend = Stat("Verdict", "strong"), Stat("Trend", "strong")
        self.chart, self.habits, self.slips = (
            Stat(f"{part}, an hour", "strong") for part in ("Chart", "Habits", "Slips")
        )
        self.chart.setToolTip("What your chart leaves out, or else what ignoring the meters costs.")
        self.habits.setToolTip("Mistakes that repeat.")
        self.slips.setToolTip("Mistakes that have not repeated, such as a key not pressed.")
        self.pass_mark: DropDown[float] = DropDown("The most that a ready player gives up")
        self.pass_mark.chosen.connect(lambda points: prefs.update_settings(ready_points=points))
        parts = ((each, 2) for each in (self.chart, self.habits, self.slips))
        self._details = boxed(row((self.verdict, 3), *parts, (self.trend, 3), spacing=GAP))
        words = column(self.sentence, self.basis, spacing=2)
        top = row((words, 1), self.pass_mark, spacing=GAP)
        self.setLayout(column(Panel(top, self._details, margin=12)))

    def refresh(self) -> None:
        level, settings, machine = self.levels.value, self.prefs.settings, self.prefs.machine
        marks = sorted({*_PASS_MARKS_PERCENT, settings.ready_points})
        options = [(each, f"Pass mark {each:g}%") for each in marks]
        self.pass_mark.show_options(options, settings.ready_points)
        self._details.setVisible(bool(level and level.estimate))
        if level is None:
            self.sentence.setText(self.levels.problem or "Working out your level…")
            self.basis.setText("")
            return
        self.sentence.setText(level_words.loss_sentence(level, machine, settings.currency))
        self.basis.setText(level_words.range_sentence(level, machine, settings.currency))
        if level.estimate:
            self._show_details(level)

    def _show_details(self, level: Level) -> None:
        mark, tone = VERDICT_MARKS[level.readiness]
        self.verdict.show_value(f"{mark} {level_words.verdict_words(level)}", tone=tone)
        parts = level_words.parts_words(level, self.prefs.machine, self.prefs.settings.currency)
        for stat, words in zip((self.chart, self.habits, self.slips), parts, strict=True):
            stat.show_value(words)
        mark, tone = TREND_MARKS[level.trend]
        was = "" if level.earlier_loss is None else f", from {self.an_hour(level.earlier_loss)}"
        self.trend.show_value(f"{mark}{level_words.trend_words(level.trend)}{was}", tone=tone)
