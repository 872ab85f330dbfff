"""An outcome table's answer: the verdict, and a plot of where the EV comes from."""

import math
from fractions import Fraction
from itertools import groupby

from PySide6.QtCore import Qt

from trainer.app.lab import Shown
from trainer.gui.widgets.controls import label, set_tone
from trainer.gui.widgets.layout import Panel
from trainer.gui.widgets.plot import Plot
from trainer.gui.widgets.plot_slot import PlotSlot
from trainer.lab.break_even import Answer
from trainer.lab.notation import decimal_text, percent_text


class AnswerPanel(Panel):
    def __init__(self) -> None:
        self.verdict = label("", "heading", wrap=True)
        self.plot = PlotSlot("Expected value")
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        super().__init__(self.verdict, (self.plot, 1))
        self.verdict.setMinimumHeight(3 * 19)

    def show_message(self, text: str, tone: str) -> None:
        self.verdict.setText(text)
        set_tone(self.verdict, tone)
        self.plot.say("")

    def show_answer(self, shown: Shown) -> None:
        self.verdict.setText(shown.verdict)
        set_tone(self.verdict, "accent")
        plot = self.plot.fresh()
        plot.marker(y=0)
        if shown.answer.table.unknown:
            _plot_curve(plot, shown)
        else:
            _plot_shares(plot, shown.answer)


def _plot_curve(plot: Plot, shown: Shown) -> None:
    result = shown.answer
    what = "Difference" if result.table.compare else "EV"
    plot.x_title.setText(f"{what} against {(result.table.unknown or '')[:12]}")
    plot.set_formats(_tick_percent if result.unknown_is_chance else _tick, _tick)
    for missing, run in groupby(shown.curve, key=lambda point: math.isnan(point[1])):
        if not missing:
            xs, evs = zip(*run, strict=True)
            plot.line(xs, evs, "info")
    if roots := [float(root.value) for root in result.break_even]:
        plot.points(roots, [0] * len(roots), name="Break-even")
    if result.given is not None:
        plot.marker(x=float(result.given))


def _plot_shares(plot: Plot, result: Answer) -> None:
    evs = [float(row.ev.at(Fraction(0))) for row in result.shown.rows]
    plot.x_title.setText("EV of each outcome, by row")
    plot.set_formats(lambda x: f"{x:.0f}" if x == int(x) and x > 0 else "", _tick)
    for role, sign in (("good", 1), ("bad", -1)):
        if rows := [row for row, ev in enumerate(evs, 1) if ev * sign > 0]:
            plot.bars(rows, [evs[row - 1] for row in rows], role)


def _tick(value: float) -> str:
    return decimal_text(round(value, 12))


def _tick_percent(value: float) -> str:
    return percent_text(round(value, 12))
