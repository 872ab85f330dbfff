"""Review's three plots."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy

from trainer import figures
from trainer.gui.widgets.layout import Panel
from trainer.gui.widgets.plot import Plot
from trainer.storage.history.overview import Overview, RunningSums

#: With more sessions than this, each point stands for a run of them.
_MOST_POINTS = 80


class PlotPanel(Panel):
    """A titled plot that is built when it is first needed, as that takes a frame or two."""

    def __init__(self, title: str, x_title: str) -> None:
        super().__init__(title=title)
        self.body.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setMinimumHeight(205)
        self._titles = title, x_title

    @cached_property
    def plot(self) -> Plot:
        plot = Plot(*self._titles)
        plot.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.body.addWidget(plot, 1)
        self.body.setAlignment(Qt.AlignmentFlag(0))
        return plot


def _count(value: float) -> str:
    return f"{value:,.0f}" if value == round(value) and value >= 0 else ""


def _money(symbol: str) -> Callable[[float], str]:
    def write(micros: float) -> str:
        if 0 < micros < figures.MICROS_PER_CENT:
            return figures.cost(micros, symbol)
        return figures.money(micros, symbol).removesuffix(".00")

    return write


def _share(share: float) -> str:
    return f"{share * 100:.4f}".rstrip("0").rstrip(".") + "%" if share > -1e-9 else ""


def plot_result(plot: Plot, course: RunningSums, symbol: str) -> None:
    plot.clear()
    plot.set_formats(_count, _money(symbol))
    plot.line(course.deals, course.result, "accent", "Actual")
    plot.line(course.deals, course.expected, "info", "Expected, with no luck", dashed=True)
    if not (any(course.result) or any(course.expected)):
        plot.view.setYRange(-figures.MICROS_PER_UNIT, figures.MICROS_PER_UNIT)


def plot_loss(plot: Plot, course: RunningSums, symbol: str) -> None:
    plot.clear()
    plot.set_formats(_count, _money(symbol))
    plot.line(course.deals, course.loss, "bad", "Each step up is a mistake")
    plot.view.setYRange(0, course.loss[-1] or figures.MICROS_PER_UNIT)


def plot_sessions(plot: Plot, overview: Overview) -> None:
    plot.clear()
    plot.set_formats(_count, _share)
    graded = [totals for totals in overview.sessions if totals.graded_wager_micros]
    run = max(1, -(-len(graded) // _MOST_POINTS))
    places, shares = [], []
    for start in range(0, len(graded), run):
        sessions = graded[start : start + run]
        places.append(start + (len(sessions) + 1) / 2)
        lost = sum(totals.loss_micros for totals in sessions)
        shares.append(lost / sum(totals.graded_wager_micros for totals in sessions))
    if overview.skill:
        mean = float(overview.skill.given_up)
        plot.line([0.5, len(graded) + 0.5], [mean, mean], "info", "Overall", dashed=True)
        plot.points(places, shares, "accent", "One session" if run == 1 else f"{run} sessions")
    plot.view.setYRange(0, max(shares, default=0) * 1.05 or 0.01)
