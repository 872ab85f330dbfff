"""The Progressive tab: the return against the size of a jackpot."""

from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer import figures
from trainer.errors import InputError
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.paytables.draft import Draft, read_pay
from trainer.gui.preferences import Preferences
from trainer.gui.runner import Runner, Task
from trainer.gui.widgets.controls import DropDown, button, label
from trainer.gui.widgets.layout import Panel, Stat, column, row
from trainer.gui.widgets.plot import Plot
from trainer.rules.lines import Line
from trainer.rules.pay_export import grouped_pay
from trainer.rules.paytable import PARTS_PER_COIN
from trainer.rules.spot import Spot
from trainer.solver.progressive import Progressive, progressive, return_at, with_jackpot
from trainer.storage.settings import DENOMINATIONS_CENTS

#: In place of a coin's value in cents: jackpots are counted in coins.
_IN_COINS = 0


class ProgressiveTab(QWidget):
    def __init__(
        self, prefs: Preferences, runner: Runner, notices: Notices, links: Links, draft: Draft
    ) -> None:
        super().__init__()
        self._prefs, self._draft = prefs, draft
        self._task, self._meter_task = Task(runner, self), Task(runner, self)
        self._line: Line | None = None
        self._cents = _IN_COINS
        self._metered: tuple[Fraction, Fraction] | None = None
        self.line: DropDown[Line] = DropDown("The line with the jackpot")
        self.unit: DropDown[int] = DropDown("Count jackpots in")
        self.meter = QLineEdit(placeholderText="What it shows")
        self.meter.setMaximumWidth(130)
        self.meter.setAccessibleName("The jackpot on the meter")
        self.use = button("Use in the table", self._use_meter)
        self.now, self.even = Stat("As the table pays"), Stat("Breaks even at")
        self.at_meter = Stat("At the meter")
        self.plot = Plot("Return against the jackpot")
        controls = row(self.line, self.unit, None, label("Meter", "muted"), self.meter, self.use)
        stats = row((self.even, 1), (self.now, 1), (self.at_meter, 1), spacing=20)
        for stat in (self.even, self.now, self.at_meter):
            stats.setAlignment(stat, Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(Panel(controls, stats, spacing=12, margin=12), (Panel(self.plot), 1)))
        self.line.chosen.connect(lambda line: self._choose(line, self._cents))
        self.unit.chosen.connect(lambda cents: self._choose(self._line, cents))
        self.meter.textChanged.connect(self._read_meter)

    def refresh(self) -> None:
        game, at = self._draft.game, self._index()
        self.line.show_options([(line, line.title) for line in game.lines], game.lines[at])
        coins = ((c, self._prefs.cost(c * figures.MICROS_PER_CENT)) for c in DENOMINATIONS_CENTS)
        units = [(cents, f"In money, {coin} a coin") for cents, coin in coins]
        self.unit.show_options([(_IN_COINS, "In coins"), *units], self._cents)
        self._task.ask(progressive, self._question, self._show_progressive)
        self._read_meter()

    def _question(self) -> tuple[Spot, int]:
        return Spot(self._draft.game, self._prefs.settings.coins), self._index()

    def _index(self) -> int:
        """The chosen line; at first, the one that pays the most."""
        game = self._draft.game
        if self._line in game.lines:
            return game.lines.index(self._line)
        return game.precedence(self._prefs.settings.coins)[0]

    def _choose(self, line: Line | None, cents: int) -> None:
        self._line, self._cents = line, cents
        self.meter.clear()
        self.refresh()

    def _amount(self, coins: Fraction | int) -> str:
        if self._cents == _IN_COINS:
            return f"{grouped_pay(Fraction(coins))} coins"
        return self._prefs.money(Fraction(coins) * self._cents * figures.MICROS_PER_CENT)

    def _read_meter(self) -> None:
        self._meter_task.cancel()
        self._show_meter(None, "Type the jackpot that the machine shows.")
        text = self.meter.text().strip()
        if not text:
            return
        try:
            if self._cents == _IN_COINS and not text[0].isdigit() and text[1:2].isdigit():
                raise InputError("For an amount of money, choose the value of a coin first.")
            typed = read_pay(text.removeprefix(self._prefs.settings.currency))
        except InputError as error:
            self._show_meter(None, str(error))
            return
        in_coins = typed * 100 / self._cents if self._cents else typed
        jackpot = Fraction(round(in_coins * PARTS_PER_COIN), PARTS_PER_COIN)
        self._meter_task.ask(
            return_at,
            lambda: (*self._question(), jackpot),
            lambda value: self._show_meter((jackpot, value), f"With {self._amount(jackpot)}"),
            lambda error: self._show_meter(None, str(error)),
        )

    def _use_meter(self) -> None:
        if self._metered:
            at, coins = self._index(), self._prefs.settings.coins
            self._line = self._draft.game.lines[at]
            metered = with_jackpot(Spot(self._draft.game, coins), at, self._metered[0])
            self._draft.set_pays(at, metered.game.pays[at])
            self._draft.end_step()

    def _show_meter(self, metered: tuple[Fraction, Fraction] | None, note: str) -> None:
        had, self._metered = self._metered, metered
        self.use.setEnabled(metered is not None)
        tone = "good" if metered and metered[1] >= 1 else ""
        self.at_meter.show_value(figures.percent(metered[1]) if metered else "–", note, tone)
        if had or metered:
            self._draw()

    def _show_progressive(self, found: Progressive) -> None:
        bet = figures.counted(found.coins, "coin")
        pay = self._draft.game.pay(self._index(), found.coins)
        self.now.show_value(figures.percent(dict(found.curve)[pay]), f"With {self._amount(pay)}")
        if found.break_even is None:
            self.even.show_value("Never", "No pay on this line alone reaches 100%.")
        elif found.break_even == 0:
            self.even.show_value("Any pay", "The other lines alone return 100%.")
        else:
            note = f"{found.break_even_per_coin:,} per coin, on a bet of {bet}"
            self.even.show_value(self._amount(found.break_even), note, "accent")
        self._draw()

    def _draw(self) -> None:
        if not (found := self._task.answer):
            return
        scale = self._cents / 100 if self._cents else 1
        symbol = self._prefs.settings.currency if self._cents else ""
        pay = self._draft.game.pay(self._index(), found.coins)
        points = sorted([*found.curve, *([self._metered] if self._metered else [])])
        plot = self.plot
        plot.clear()
        plot.set_formats(lambda x: f"{symbol}{x:,.10g}", lambda y: f"{y * 100:.6g}%")
        plot.x_title.setText(f"The jackpot on a bet of {figures.counted(found.coins, 'coin')}")
        plot.line(
            [float(x) * scale for x, _ in points],
            [float(y) for _, y in points],
            name="Strategy solved for each jackpot",
        )
        plot.points([float(pay) * scale], [float(dict(found.curve)[pay])], "info", "This table")
        if self._metered:
            plot.points(
                [float(self._metered[0]) * scale], [float(self._metered[1])], "good", "Meter"
            )
        if found.break_even:
            plot.marker(y=1)
            plot.marker(x=found.break_even * scale, text="Break-even")
