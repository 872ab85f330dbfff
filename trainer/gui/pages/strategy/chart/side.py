"""Beside the chart: its length and cost, and the player's own chart."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from trainer.app.chart_editing.editor import OwnChart
from trainer.gui.pages.strategy.chart.length_slider import LengthSlider
from trainer.gui.pages.strategy.chart.open_chart import OpenChart
from trainer.gui.pages.strategy.keeping import keep_carefully
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import as_tooltip, button, label
from trainer.gui.widgets.dialogs import confirm
from trainer.gui.widgets.layout import GAP, Panel, boxed, column, row
from trainer.strategy.charts.presets import ChartPreset

_GRADING = (
    "A hold that your chart names is then never called a mistake, and neither is the perfect one. "
    "What the chart gives up is shown apart from what you do."
)


class Side(QWidget):
    def __init__(self, prefs: Preferences, opened: OpenChart, paste: Callable[[], object]) -> None:
        super().__init__()
        self._prefs, self._opened = prefs, opened
        self.lengths = LengthSlider(opened.hourly)
        self.status, self.notice = label("", "small", wrap=True), label(wrap=True, tone="warn")
        self.keep = button("Keep this chart", self._ask_to_keep, "primary")
        self.paste = button("Paste my own…", paste)
        self.open_kept = button("Open", lambda: opened.open(OwnChart.KEPT), "quiet")
        self.forget = button("Forget", self._ask_to_forget, "quiet")
        self.open_edits = button("Open", lambda: opened.open(OwnChart.EDITS), "quiet")
        self.discard = button("Discard", self._ask_to_discard, "quiet")
        unkept = label("Edits not kept yet", "small")
        self._edits = boxed(row(unkept, None, self.open_edits, self.discard, spacing=0))
        self.grade = QCheckBox("Judge my play by my chart")
        self.grade.setToolTip(as_tooltip(_GRADING))
        heading = row(label("How long a chart?", "heading"), None, label("cost an hour", "small"))
        mine = Panel(
            row(label("My chart", "heading"), None, self.open_kept, self.forget, spacing=0),
            self.status,
            self.notice,
            self._edits,
            row((self.keep, 1), self.paste),
            self.grade,
            margin=12,
            spacing=6,
        )
        self.setLayout(column(Panel(heading, self.lengths, margin=12), mine, None, spacing=GAP))
        self.lengths.chosen.connect(self._choose)
        self.grade.clicked.connect(lambda on: prefs.update_settings(grade_by_chart=on))

    def refresh(self) -> None:
        editor = self._opened.editor
        self.lengths.show_costs(self._opened.costs, editor.preset)
        self.status.setText(
            f"{editor.kept.title}. Learn teaches it, and Play can show it."
            if editor.kept
            else "None yet. Keep this one, or paste a card that you already know."
        )
        self.notice.setText(f"⚠ {editor.notice}")
        self.notice.setVisible(bool(editor.notice))
        self.keep.setText("✓ Kept" if editor.is_kept else "Keep this chart")
        self.keep.setEnabled(editor.is_priced and not editor.is_kept)
        self.open_kept.setVisible(bool(editor.kept) and editor.source is not OwnChart.KEPT)
        self.forget.setVisible(bool(editor.kept or editor.notice))
        self._edits.setVisible(editor.edits is not None)
        self.open_edits.setVisible(editor.source is not OwnChart.EDITS)
        self.grade.setChecked(self._prefs.settings.grade_by_chart)

    def _choose(self, preset: ChartPreset) -> None:
        opened = self._opened
        if preset != opened.editor.source or not (opened.editor.report or opened.is_busy):
            opened.open(preset)

    def _ask_to_keep(self) -> None:
        editor = self._opened.editor
        keep_carefully(self, editor.keeping_loses_own_work, lambda: self._opened.store(editor.keep))

    def _ask_to_forget(self) -> None:
        text = "Your play on this game will be judged against perfect play. This cannot be undone."
        forget = self._opened.editor.forget
        confirm(self, "Forget your chart?", text, "Forget", lambda: self._opened.store(forget))

    def _ask_to_discard(self) -> None:
        text, discard = "This cannot be undone.", self._opened.editor.discard_edits
        confirm(self, "Discard your edits?", text, "Discard", lambda: self._opened.store(discard))
