"""Beside the chart: its length and cost, keeping it, and taking it away on paper."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from trainer import figures
from trainer.errors import InputError
from trainer.files import write_atomically
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.strategy.desk import Desk
from trainer.gui.strategy.length_slider import LengthSlider
from trainer.gui.strategy.paper import paint_pages, save_pdf
from trainer.gui.widgets.controls import as_tooltip, button, label, set_tone
from trainer.gui.widgets.dialogs import choose_file, confirm, tell
from trainer.gui.widgets.layout import GAP, Panel, Stat, column, row
from trainer.strategy.charts import sheet
from trainer.strategy.charts.shelf import Length

_KINDS = "PDF (*.pdf);;Web page (*.html);;Text (*.txt)"
_HANDS = 1000


class Side(QWidget):
    def __init__(self, prefs: Preferences, notices: Notices, desk: Desk) -> None:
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
        self.print = button("Print…", self._ask_to_print)
        self.save = button("Save as…", self._ask_to_save)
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
        self.setLayout(column(length, mine, row(self.print, self.save), None, spacing=GAP))
        self.lengths.chosen.connect(self._choose)
        self.grade.clicked.connect(lambda on: prefs.update_settings(grade_by_chart=on))
        prefs.settings_changed.connect(self.refresh)

    def refresh(self) -> None:
        desk = self._desk
        ready = desk.opened is not None and not desk.is_busy
        self.lengths.show_costs(desk.costs, desk.origin)
        if desk.opened and ready:
            played = desk.opened.played
            self.chart_return.show_value(figures.percent(played.chart_return, 4))
            self.loss.show_value(sheet.loss_points(played.loss), tone="accent")
            cost = self._prefs.cost(played.loss * self._prefs.stake.wager_micros * _HANDS)
            perfect = f"Perfect play returns {figures.percent(played.optimal_return, 4)}."
            self.cost.setText(
                f"{perfect} This chart gives up {cost} in {_HANDS:,} deals at your bet."
                if played.loss
                else f"{perfect} This chart plays every deal perfectly."
            )
        elif not desk.opened:
            self.chart_return.show_value("–")
            self.loss.show_value("–")
            self.cost.setText("The figures are exact: the chart is played on every deal.")
        self.status.setText(self._status())
        set_tone(self.status, "warn" if desk.kept_notice else "")
        self.keep.setText("✓ This is my chart" if desk.is_kept else "Keep this chart")
        self.keep.setEnabled(ready and not desk.is_kept)
        self.open_kept.setVisible(desk.can_open_kept and desk.length is not None)
        self.forget.setVisible(desk.kept is not None)
        self.grade.setChecked(self._prefs.settings.grade_by_chart)
        self.print.setEnabled(ready)
        self.save.setEnabled(ready)

    def _status(self) -> str:
        desk = self._desk
        if desk.kept_notice:
            return f"⚠ {desk.kept_notice}"
        if not desk.kept:
            return "None for this game yet. Until you keep one, it is graded against perfect play."
        bet = f", made for {figures.counted(desk.kept.coins, 'coin')}"
        lines = figures.counted(len(desk.kept.chart.lines), "line")
        return f"{desk.kept.title}: {lines}{bet if desk.kept.coins != desk.spot.coins else ''}."

    def _choose(self, length: Length) -> None:
        if length != self._desk.length or not (self._desk.opened or self._desk.is_busy):
            self._desk.open(length)

    def _ask_to_keep(self) -> None:
        def keep() -> None:
            self._attempt("The chart could not be kept", self._desk.keep)

        if self._desk.would_lose_edits:
            text = "The chart that you kept for this game has your own edits. They will be lost."
            confirm(self, "Replace your chart?", text, "Replace", keep)
        else:
            keep()

    def _ask_to_forget(self) -> None:
        def forget() -> None:
            self._attempt("The chart could not be removed", self._desk.forget)

        text = "This game will be graded against perfect play, and any edits will be lost."
        confirm(self, "Forget your chart?", text, "Forget", forget)

    def _attempt(self, failure: str, action: Callable[[], object]) -> None:
        try:
            action()
        except (InputError, OSError) as error:
            tell(self, failure, f"{error.strerror}." if isinstance(error, OSError) else str(error))

    def _ask_to_save(self) -> None:
        name = f"{self._desk.spot.game.id or 'strategy'}-chart"
        choose_file(self, "Save the chart", _KINDS, self.save_as, name)

    def save_as(self, path: Path) -> None:
        if not self._desk.opened:
            return
        played, title = self._desk.opened.played, self._desk.title

        def write() -> None:
            if path.suffix.lower() == ".pdf":
                save_pdf(played, title, path)
            else:
                write_atomically(path, sheet.as_file(played, title, path.suffix))
            self._notices.notify(f"Saved {path.name}.")

        self._attempt("The chart could not be saved", write)

    def _ask_to_print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        if not self._desk.opened:
            return
        played, title = self._desk.opened.played, self._desk.title
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(played.spot.game.name)
        dialog = QPrintDialog(printer, self)

        def send() -> None:
            paint_pages(played, title, printer)
            self._notices.notify("The chart was sent to the printer.")

        def finish(accepted: int) -> None:
            if accepted:
                self._attempt("The chart could not be printed", send)
            dialog.deleteLater()

        dialog.finished.connect(finish)
        QDialog.open(dialog)
