"""Beside the chart: its length and cost, keeping it, and taking it away on paper."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from trainer import figures
from trainer.app.printing import chart_printout
from trainer.gui.notices import Notices
from trainer.gui.pages.strategy.chart_editor import ChartEditor
from trainer.gui.pages.strategy.length_slider import LengthSlider
from trainer.gui.preferences import Preferences
from trainer.gui.printing.dialog import PrintDialog
from trainer.gui.widgets.controls import as_tooltip, button, label, set_tone
from trainer.gui.widgets.dialogs import attempt, confirm
from trainer.gui.widgets.layout import GAP, Panel, Stat, column, row
from trainer.storage.charts import charts_in_use
from trainer.storage.learning import is_on_path
from trainer.strategy.charts import sheet
from trainer.strategy.charts.presets import ChartPreset

_HANDS = 1000


class Side(QWidget):
    def __init__(self, prefs: Preferences, notices: Notices, desk: ChartEditor) -> None:
        super().__init__()
        self._prefs, self._notices, self._desk = prefs, notices, desk
        self.lengths = LengthSlider()
        self.chart_return, self.loss = Stat("Chart’s return"), Stat("Loss")
        self.cost, self.status = label("", "small", wrap=True), label("", "small", wrap=True)
        self.keep = button("Keep this chart", self._ask_to_keep, "primary")
        self.open_kept = button("Open", lambda: desk.open(None), "quiet")
        self.forget = button("Forget", self._ask_to_forget, "quiet")
        self.grade = QCheckBox("Grade against my chart")
        self.grade.setToolTip(
            as_tooltip(
                "In Play, Review and drills, neither your chart’s hold nor the perfect one is "
                "flagged. The chart’s loss is shown apart from yours."
            )
        )
        self.card = button("Print or save a card…", self._offer_card)
        length = Panel(
            row(label("Short to exact", "heading"), None, label("loss in points", "small")),
            self.lengths,
            4,
            row((self.chart_return, 1), (self.loss, 1)),
            self.cost,
        )
        mine = Panel(
            row(label("My chart", "heading"), None, self.open_kept, self.forget, spacing=0),
            self.status,
            self.keep,
            self.grade,
        )
        self.setLayout(column(length, mine, self.card, None, spacing=GAP))
        self.lengths.chosen.connect(self._choose)
        self.grade.clicked.connect(lambda on: prefs.update_settings(grade_by_chart=on))
        prefs.settings_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        """Meanwhile the path may have given the player a chart, or been left."""
        desk = self._desk
        if desk.opened and not desk.kept and charts_in_use(desk.spot):
            desk.load()
        self.refresh()

    def refresh(self) -> None:
        desk = self._desk
        ready = desk.opened is not None and not desk.is_busy
        self.lengths.show_costs(desk.costs, desk.origin)
        if desk.opened and ready:
            played, many = desk.opened, len(desk.opened.bands) > 1
            self.chart_return.show_value(figures.percent(played.chart_return, 4))
            self.loss.show_value(sheet.loss_points(played.loss), tone="accent")
            cost = self._prefs.cost(played.loss * self._prefs.stake.wager_micros * _HANDS)
            perfect = f"Perfect play returns {figures.percent(played.optimal_return, 4)}."
            which = f"Following all {len(played.bands)} charts" if many else "This chart"
            plays = "deals" if desk.spot.wager == desk.spot.coins else "games"
            shared = (
                f" {sheet.loss_points(played.sharing_loss)} of the loss comes from playing many "
                f"{desk.spot.feature.stage_name}s by one chart, and the rest from the lines."
                if played.sharing_loss
                else ""
            )
            self.cost.setText(
                f"{perfect} {which} gives up {cost} in {_HANDS:,} {plays} at your bet.{shared}"
                if played.loss
                else f"{perfect} {which} plays every deal perfectly."
            )
        elif not desk.opened:
            self.chart_return.show_value("–")
            self.loss.show_value("–")
            self.cost.setText("The figures are exact: the chart is played on every deal.")
        self.status.setText(self._status())
        set_tone(self.status, "warn" if desk.kept_notice else "")
        if desk.opened and desk.opened.bands[1:]:
            self.keep.setText("✓ These are my charts" if desk.is_kept else "Keep these charts")
        else:
            self.keep.setText("✓ This is my chart" if desk.is_kept else "Keep this chart")
        self.keep.setEnabled(ready and not desk.is_kept)
        self.open_kept.setVisible(desk.can_open_kept and desk.length is not None)
        self.forget.setVisible(desk.kept is not None)
        is_fixed = is_on_path(desk.spot)  # The path always grades against the chart.
        self.grade.setChecked(is_fixed or self._prefs.settings.grade_by_chart)
        self.grade.setEnabled(not is_fixed)
        self.card.setEnabled(ready)

    def _status(self) -> str:
        desk = self._desk
        if desk.kept_notice:
            return f"⚠ {desk.kept_notice}"
        if not desk.kept:
            return "None for this game yet. Until you keep one, it is graded against perfect play."
        bet = f", made for {figures.counted(desk.kept.coins, 'coin')}"
        first, *others = desk.kept.charts.charts
        lines = f"{len(others) + 1} charts" if others else figures.counted(len(first.lines), "line")
        return f"{desk.kept.title}: {lines}{bet if desk.kept.coins != desk.spot.coins else ''}."

    def _choose(self, length: ChartPreset) -> None:
        if length != self._desk.length or not (self._desk.opened or self._desk.is_busy):
            self._desk.open(length)

    def _ask_to_keep(self) -> None:
        def keep() -> None:
            attempt(self, "The chart could not be kept", self._desk.keep)

        if self._desk.would_lose_edits:
            text = "The chart that you kept for this game has your own edits. They will be lost."
            confirm(self, "Replace your chart?", text, "Replace", keep)
        else:
            keep()

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            attempt(self, "The chart could not be removed", self._desk.forget)

        text = "This game will be graded against perfect play, and any edits will be lost."
        confirm(self, "Forget your chart?", text, "Forget", forget)

    def _offer_card(self) -> None:
        if self._desk.opened:
            chart = self._desk.opened, self._desk.title
            PrintDialog(
                self, self._desk._runner, self._notices, "A card to carry", chart_printout, chart
            ).open()
