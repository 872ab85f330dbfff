"""Above a feature's charts: which one is in view, and where each begins."""

from PySide6.QtWidgets import QLineEdit, QWidget

from trainer import figures
from trainer.errors import InputError
from trainer.gui.pages.strategy.chart.open_chart import OpenChart
from trainer.gui.widgets.controls import Segments, as_tooltip, label, set_tone
from trainer.gui.widgets.layout import boxed, clear, column, row
from trainer.strategy.charts.chart_set import MAX_BANDS, read_starts

#: With more charts than this, their buttons show only numbers.
_TITLES_FIT = 4


class BandBar(QWidget):
    def __init__(self, opened: OpenChart) -> None:
        super().__init__()
        self._opened, self._slot, self._titles = opened, row(), list[str]()
        self.bands: Segments[int] | None = None
        self.starts, self.note = QLineEdit(placeholderText="best"), label("", "small", wrap=True)
        self.starts.setFixedWidth(104)
        self.starts.setAccessibleName("Where each chart starts")
        tip = (
            f"Up to {MAX_BANDS} numbers, then Enter. Leave it empty for the bands that lose least."
        )
        self.starts.setToolTip(as_tooltip(tip))
        self._choosing = boxed(row(label("Charts start at", "small"), self.starts))
        body = column(row(self._slot, None, self._choosing), self.note, spacing=4)
        body.setContentsMargins(6, 4, 6, 2)
        self.setLayout(body)
        self.starts.editingFinished.connect(self._choose)

    def refresh(self) -> None:
        editor = self._opened.editor
        self.setVisible(bool(editor.report and editor.report.scope))
        if not (editor.report and editor.report.scope):
            return
        bands, feature = [each.band for each in editor.report.bands], editor.spot.feature
        titles = [band.title if len(bands) <= _TITLES_FIT else str(band.low) for band in bands]
        if titles != self._titles or not self.bands:
            clear(self._slot)
            self._titles, self.bands = titles, Segments("Chart", list(enumerate(titles)))
            self.bands.chosen.connect(self._opened.turn_to)
            self._slot.addWidget(self.bands)
        self.bands.set_value(editor.place)
        self._choosing.setVisible(feature.stages_share_charts)
        if not self.starts.isModified():
            self.starts.setText(", ".join(str(band.low) for band in bands))
            share = figures.percent(bands[editor.place].share, 0)
            self.note.setText(f"{feature.stage_help} Used on {share} of deals.")
            set_tone(self.note, "")

    def _choose(self) -> None:
        if not self.starts.isModified():
            return
        try:
            text = self.starts.text().strip()
            starts = read_starts(text, self._opened.editor.spot) if text else None
        except InputError as error:
            self.note.setText(str(error))
            set_tone(self.note, "warn")
        else:
            self.starts.setModified(False)
            self._opened.choose_bands(starts)
