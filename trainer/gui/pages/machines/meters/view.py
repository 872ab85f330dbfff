"""The Meters view: what a machine's meters are worth, and how to play for them."""

from trainer.app.machine_draft import MachineDraft
from trainer.app.meters import break_even_sentence, meter_curves, meters_hint
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.machines.meters.changes import ChangesPanel
from trainer.gui.pages.machines.meters.entries import MeterEntries
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, label
from trainer.gui.widgets.layout import Panel, column, row, scrolled
from trainer.gui.widgets.plot_slot import PlotSlot
from trainer.gui.workers.runner import Runner, Task
from trainer.rules.lines import Line
from trainer.rules.meters import MeterCurve

_LOWER_PX = 250


class MetersView(Page):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        notices: Notices,
        links: Links,
        logbook: Logbook,
        draft: MachineDraft,
    ) -> None:
        super().__init__()
        self._prefs, self._draft, self._curves = prefs, draft, Task(runner, self)
        self.to_correct = ""
        self._line: Line | None = None
        self.entries = MeterEntries(prefs, logbook.clock, draft)
        self.which: DropDown[Line] = DropDown("The meter to look at")
        self.plot = PlotSlot("Return against the meter")
        self.changes = ChangesPanel(prefs, runner, notices, links, draft)
        self.hint = label("", "small", wrap=True)
        upper = Panel(
            self.entries, row(self.entries.add_button, (self.hint, 1), self.which), margin=12
        )
        lower = Panel((self.plot, 1), title="The return at each amount", margin=12)
        lower.setMinimumHeight(_LOWER_PX)
        self.setLayout(column(scrolled(column(upper, self.changes, (lower, 1)))))
        self.which.chosen.connect(self._choose_line)

    def refresh(self) -> None:
        self._curves.cancel()
        self.changes.show_meter(None)
        self.hint.setText(meters_hint(self._draft.machine, self._prefs.settings.currency))
        if self.to_correct:
            self.plot.say("")
            return
        self.plot.say("Working it out…")
        self._curves.ask(
            meter_curves, lambda: (self._draft.machine, self.entries.lines), self._show_curves
        )

    def _choose_line(self, line: Line) -> None:
        self._line = line
        if curves := self._curves.answer:
            self._show_curves(curves)

    def _show_curves(self, curves: dict[Line, MeterCurve]) -> None:
        machine, symbol = self._draft.machine, self._prefs.settings.currency
        self.entries.show_notes(
            {line: break_even_sentence(machine, curve, symbol) for line, curve in curves.items()}
        )
        self.which.setVisible(len(curves) > 1)
        if not curves:
            self.plot.say("Add a meter to begin.")
            return
        line = self._line if self._line and self._line in curves else next(iter(curves))
        self.which.show_options([(each, f"Show {each.title}") for each in curves], line)
        self.changes.show_meter(next((m for m in machine.meters if m.line == line), None))
        self._draw(line, curves[line])

    def _draw(self, line: Line, curve: MeterCurve) -> None:
        machine, symbol, plot = (
            self._draft.machine,
            self._prefs.settings.currency,
            self.plot.fresh(),
        )
        plot.set_formats(lambda x: f"{symbol}{x:,.10g}", lambda y: f"{y * 100:.6g}%")
        plot.x_title.setText("The meter")
        returns = {pay: float(value) for pay, value in curve.points}
        plot.line(
            [float(pay * machine.coin) for pay in returns], list(returns.values()), name="Best play"
        )
        at = machine.game.lines.index(line)
        marks = {
            machine.spot.game.pay(at, machine.coins): ("good", "Now"),
            machine.game.pay(at, machine.coins): ("info", "Glass"),
        }
        for pay, (role, name) in marks.items():
            plot.points([float(pay * machine.coin)], [returns[pay]], role, name)
        if curve.break_even:
            plot.marker(y=1)
            plot.marker(x=float(curve.break_even * machine.coin), text="Break-even")
