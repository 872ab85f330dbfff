"""The Progressive tab: a machine's meters, the return that they make, and how to play for them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer import figures
from trainer.app.meters import meter_changes, meter_curves, meter_returns
from trainer.app.paytable_draft import Draft
from trainer.bankroll.trip import CASHBACK
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.pages.machines.fields import AmountField, BetChooser, captioned, denominations
from trainer.gui.pages.machines.meter_list import MeterList
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import DropDown, Segments, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import Panel, Stat, boxed, column, row, scrolled
from trainer.gui.widgets.plot_slot import PlotSlot
from trainer.gui.widgets.small_hand import ShownHand
from trainer.gui.workers.runner import Runner, Task
from trainer.paytables.export import grouped_pay
from trainer.rules.cards import hand_text
from trainer.rules.machine import DEFAULT_PACE, Machine
from trainer.rules.meters import (
    Meter,
    MeterCurve,
    StrategyChange,
    jackpot_of,
    metered,
    paid_coins,
    with_jackpots,
)
from trainer.rules.spot import Spot
from trainer.strategy.charts.sheet import loss_points

#: In place of a coin's value in cents: meters are counted in coins.
_IN_COINS = 0
_LOWER_PX = 220
_COLUMNS = (
    Column("From", figures=True, tip="The meter from which such deals are played the new way."),
    Column("Example", tip="One such deal, with the new hold."),
    Column("Change", stretch=True),
    Column("Cost", figures=True, tip="The return that the usual hold gives up at today's meter."),
)


class _Asked(NamedTuple):
    usual: Spot
    #: For each row's line: its meter in coins, or what the glass pays while the row is blank.
    jackpots: dict[int, Fraction]
    cashback: Fraction


class ProgressiveTab(QWidget):
    def __init__(
        self, prefs: Preferences, runner: Runner, notices: Notices, links: Links, draft: Draft
    ) -> None:
        super().__init__()
        self._prefs, self._links, self._draft = prefs, links, draft
        self._returns, self._curves, self._changes = (Task(runner, self) for _ in range(3))
        self._cents, self._plotted = prefs.settings.denomination_cents, 0
        self._typed: tuple[Meter, ...] = ()
        self.bet = BetChooser(prefs.game, prefs.stake.coins, prefs.stake.hands)
        self.bet.show_game(draft.game)
        self.unit: DropDown[int] = DropDown("What the meters count")
        self.cashback, self.meters = AmountField("Cash back (%)", "", "0"), MeterList(self.bet.spot)
        self.meters.add()
        self.use = button("Use in the table", self._use_meters)
        self.keep = button("Add to My machines…", self._keep_machine)
        self.now, self.glass = Stat("Return now"), Stat("As the glass pays")
        self.usual = Stat("The usual strategy costs")
        self.view = Segments("Show", [(0, "Strategy changes"), (1, "Return curve")])
        self.curve_line: DropDown[int] = DropDown("The meter to plot")
        self.drill = button("Drill these changes", self._drill, "primary")
        self.changes = Grid("Where the strategy changes", _COLUMNS, row_px=40)
        self.sentence, self.plot = (
            label("", "small", wrap=True),
            PlotSlot("Return against the meter"),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(boxed(column((self.changes, 1), self.sentence)))
        self._stack.addWidget(self.plot)
        stake = row(
            captioned("Meters in", self.unit), captioned("Bet", self.bet), self.cashback, None
        )
        upper = Panel(
            row((self.now, 1), (self.glass, 1), (self.usual, 1)), stake, self.meters,
            row(self.meters.add_button, None, self.use, self.keep), margin=12,
        )  # fmt: skip
        lower = Panel(
            row(self.view, self.curve_line, None, self.drill), (self._stack, 1), margin=10
        )
        lower.setMinimumHeight(_LOWER_PX)
        self.setLayout(column(scrolled(column(upper, (lower, 1)))))
        self.unit.chosen.connect(self._choose_unit)
        self.curve_line.chosen.connect(self._choose_curve)
        self.view.chosen.connect(self._draw)
        self.changes.picked.connect(self._explain)
        self.changes.opened.connect(self._open_example)
        for part in (self.bet, self.cashback, self.meters):
            part.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.bet.show_game(self._draft.game)
        self.unit.show_options([*denominations(self._prefs), (_IN_COINS, "Coins")], self._cents)
        usual, symbol = self.bet.spot, self._prefs.settings.currency if self._cents else ""
        cashback = self.cashback.read(lambda percent: CASHBACK(percent / 100)) or Fraction(0)
        typed = self.meters.read(usual, self._coin, symbol)
        self._clear("–" if typed is None or self.cashback.is_wrong else "…")
        if typed is None or self.cashback.is_wrong:
            return
        lines, shown = usual.game.lines, {m.line: m.amount for m in typed}
        jackpots = {
            lines.index(entry.line): jackpot_of(usual, shown[entry.line], self._coin)
            if entry.line in shown
            else usual.game.pay(lines.index(entry.line), usual.coins)
            for entry in self.meters.rows
        }
        self._typed, self._asked = typed, _Asked(usual, jackpots, cashback)
        self.use.setEnabled(bool(typed))
        self.keep.setEnabled(True)
        self._returns.ask(meter_returns, self._question, self._show_returns)

    @property
    def _coin(self) -> Fraction:
        return Fraction(self._cents, 100) if self._cents else Fraction(1)

    def _question(self) -> tuple[Spot, dict[int, Fraction]]:
        """With the table as it is now, which changes without a refresh while the tab is hidden."""
        return self._asked.usual._replace(game=self._draft.game), self._asked.jackpots

    def _clear(self, mark: str) -> None:
        for task in (self._returns, self._curves, self._changes):
            task.cancel()
        for stat in (self.now, self.glass, self.usual):
            stat.show_value(mark, " ")
        for control in (self.use, self.keep, self.drill):
            control.setEnabled(False)
        self.changes.show_rows([])
        self.sentence.setText("Working it out…" if mark == "…" else "Correct the marked entries.")
        self._draw()

    def _choose_unit(self, cents: int) -> None:
        self._cents = cents
        self.refresh()

    def _choose_curve(self, line: int) -> None:
        self._plotted = line
        self._draw()

    def _amount(self, coins: Fraction | int) -> str:
        if self._cents == _IN_COINS:
            return f"{grouped_pay(Fraction(coins))} coins"
        return self._prefs.money(coins * self._coin * figures.MICROS_PER_UNIT)

    def _per_coin(self, coins: int) -> str:
        return f"{ceil(Fraction(coins, paid_coins(self._asked.usual))):,} per coin"

    def _show_returns(self, returns: tuple[Fraction, Fraction]) -> None:
        cashback = self._asked.cashback
        glass, now = (value + cashback for value in returns)
        back = " and cash back" if cashback else ""
        note = f"With the meters{back}" if self._typed else "Type what the meters show."
        self.now.show_value(figures.percent(now, 4), note, "good" if now >= 1 else "accent")
        self.glass.show_value(figures.percent(glass, 4), "With cash back" if cashback else " ")
        self._curves.ask(meter_curves, lambda: (*self._question(), cashback), self._show_curves)

    def _show_curves(self, curves: dict[int, MeterCurve]) -> None:
        for entry, curve in zip(self.meters.rows, curves.values(), strict=True):
            if curve.break_even is None:
                entry.say("No meter on this line alone reaches 100%.")
            elif curve.break_even == 0:
                entry.say("The other lines alone return 100%.")
            else:
                even = f"{self._amount(curve.break_even)} ({self._per_coin(curve.break_even)})"
                entry.say(f"Breaks even at {even}", "accent")
        horizons = {line: curve.points[-1][0] for line, curve in curves.items()}
        self._changes.ask(meter_changes, lambda: (*self._question(), horizons), self._show_changes)
        self._draw()

    def _show_changes(self, found: tuple[Fraction, Sequence[StrategyChange]]) -> None:
        (loss, changes), usual = found, self._asked.usual
        note = "Of the return, at today's meters"
        if self._cents:
            bets = 1000 * self.bet.hands * usual.wager * self._coin * figures.MICROS_PER_UNIT
            note = f"{self._prefs.cost(loss * bets)} in 1,000 deals"
        self.usual.show_value(figures.percent(loss, 4), note if self._typed else " ")
        self.changes.show_rows([self._cells(change) for change in changes])
        self.drill.setEnabled(bool(changes))
        self.sentence.setText("No hold changes." if self.meters.rows else "Add a meter to begin.")
        if changes:
            self.changes.pick(0)

    def _cells(self, change: StrategyChange) -> list[Cell]:
        game, tone = self._asked.usual.game, "muted" if change.loss is None else ""
        start, words = (
            self._amount(change.jackpot),
            f"{change.new_name}\nnot {_lower(change.old_name)}",
        )
        spot = self._asked.usual._replace(state=change.state)
        if stage := spot.feature.stage(spot):
            words += f", at {spot.feature.stage_name} {stage}"
        if len(self._asked.jackpots) > 1:
            start += f"\n{game.lines[change.line].title}"
        cost = "not yet" if change.loss is None else f"{loss_points(change.loss)}%"
        return [
            Cell(start, tone=tone),
            Cell(ShownHand(change.example, game.deck, change.new_hold)),
            Cell(words, tone=tone, tip=words),
            Cell(cost, tone=tone),
        ]

    def _explain(self, at: int) -> None:
        if found := self._changes.answer:
            change = found[1][at]
            spot = self._asked.usual._replace(state=change.state)
            state = f", at {spot.feature.describe(spot)}" if spot.feature.stage(spot) else ""
            self.sentence.setText(
                f"From {self._amount(change.jackpot)} ({self._per_coin(change.jackpot)}), "
                f"{_lower(change.new_name)} beats {_lower(change.old_name)} in "
                f"{hand_text(change.example)}{state}."
            )

    def _open_example(self, at: int) -> None:
        if found := self._changes.answer:
            change, (usual, jackpots, _) = found[1][at], self._asked
            reached = {change.line: max(jackpots[change.line], Fraction(change.jackpot))}
            spot = with_jackpots(usual._replace(state=change.state), jackpots | reached)
            self._links.look_into(
                Decision(change.example, spot, change.old_hold), Action.ALL_HOLDS, self
            )

    def _drill(self) -> None:
        """The changes in force; if there are none yet, those that the first meter will bring."""
        if (found := self._changes.answer) and (curves := self._curves.answer):
            usual, meters, first = (
                self._asked.usual,
                {m.line: m.amount for m in self._typed},
                found[1][0],
            )
            if first.loss is None:
                meters[usual.game.lines[first.line]] = curves[first.line].points[-1][0] * self._coin
            self._links.to_learn().drill_changes(
                usual, metered(usual, [Meter(*m) for m in meters.items()], self._coin)
            )

    def _use_meters(self) -> None:
        usual, jackpots, _ = self._asked
        for line, pays in enumerate(with_jackpots(usual, jackpots).game.pays):
            self._draft.set_pays(line, pays)
        self._draft.end_step()

    def _keep_machine(self) -> None:
        (usual, _, cashback), settings = self._asked, self._prefs.settings
        cents, pace = (
            self._cents or settings.denomination_cents,
            settings.pace_per_hour or DEFAULT_PACE,
        )
        meters = tuple(Meter(m.line, m.amount / self._coin * cents / 100) for m in self._typed)
        game = self._draft.game
        game = replace(game, id="") if self._draft.is_changed else game
        bet = cents, usual.coins, self.bet.hands
        self._links.to_machines().add_machine(Machine(game, *bet, meters, cashback, pace))

    def _draw(self) -> None:
        curves: dict[int, MeterCurve] = self._curves.answer or {}
        self._stack.setCurrentIndex(self.view.value())
        self.curve_line.setVisible(len(curves) > 1 and bool(self.view.value()))
        if not (curves and self.view.value()):
            self.plot.say(self.sentence.text())
            return
        (usual, jackpots, _), plot = self._asked, self.plot.fresh()
        line = self._plotted if self._plotted in curves else next(iter(curves))
        self.curve_line.show_options([(n, usual.game.lines[n].title) for n in curves], line)
        curve, scale = curves[line], float(self._coin)
        symbol = self._prefs.settings.currency if self._cents else ""
        plot.set_formats(lambda x: f"{symbol}{x:,.10g}", lambda y: f"{y * 100:.6g}%")
        plot.x_title.setText(f"The meter on {usual.game.lines[line].title}")
        pays, returns = zip(*((float(x) * scale, float(y)) for x, y in curve.points), strict=True)
        plot.line(pays, returns, name="Best play for each")
        marks = {
            jackpots[line]: ("good", "Now"),
            usual.game.pay(line, usual.coins): ("info", "Glass"),
        }
        for pay, (role, name) in marks.items():
            plot.points([float(pay) * scale], [float(dict(curve.points)[pay])], role, name)
        if curve.break_even:
            plot.marker(y=1)
            plot.marker(x=curve.break_even * scale, text="Break-even")


def _lower(name: str) -> str:
    """A hold's name inside a sentence. A leading rank, as in "K-Q", keeps its capital."""
    return name[0].lower() + name[1:] if name[1:2].islower() else name
