"""Room for a plot, which is slow to build and so waits until there is something to draw."""

from functools import cached_property

from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.gui.widgets.controls import label
from trainer.gui.widgets.layout import column
from trainer.gui.widgets.painting import CENTRE
from trainer.gui.widgets.plot import Plot


class PlotSlot(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name
        self.message = label("", "muted", wrap=True)
        self.message.setAlignment(CENTRE)
        self._body = column(self.message)
        self.setLayout(self._body)
        self.setMinimumHeight(120)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @cached_property
    def _plot(self) -> Plot:
        plot = Plot(self._name)
        self._body.addWidget(plot)
        return plot

    def fresh(self) -> Plot:
        """The plot, in view and empty."""
        self.message.hide()
        self._plot.clear()
        self._plot.show()
        return self._plot

    def say(self, text: str) -> None:
        """Show words in place of the plot."""
        for plot in self.findChildren(Plot):
            plot.hide()
        self.message.setText(text)
        self.message.show()
