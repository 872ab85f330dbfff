"""The three answers: a trip, unlimited play, and an hour."""

from trainer import figures
from trainer.gui.lab.plot_slot import PlotSlot
from trainer.gui.widgets.controls import ElidedLabel, label
from trainer.gui.widgets.layout import Panel, Stat, row
from trainer.solver.risk.report import Plan, Report, chance_text
from trainer.solver.risk.trip import Trip


def _short(plan: Plan, bets: float) -> str:
    """A result, without its cents once it is in the thousands."""
    units = bets * plan.bet_micros / figures.MICROS_PER_UNIT
    if abs(units) < 1000:
        return plan.money(bets, signed=True)
    return figures.money(round(units) * figures.MICROS_PER_UNIT, plan.symbol, signed=True)[:-3]


class TripPanel(Panel):
    def __init__(self) -> None:
        self.heading, self.method = ElidedLabel("", "heading"), label("", "small", wrap=True)
        self.broke, self.ahead = Stat("Going broke"), Stat("Ending ahead")
        self.mean, self.spread = Stat("Average result"), Stat("9 trips in 10 end between")
        self.plot = PlotSlot("Percentile bands of the result over the trip")
        stats = row((self.broke, 3), (self.ahead, 3), (self.mean, 3), (self.spread, 5))
        super().__init__(self.heading, stats, (self.plot, 1), self.method)

    def clear(self, message: str) -> None:
        self.heading.setText("A trip")
        self.method.clear()
        self.plot.say(message)
        for stat in (self.broke, self.ahead, self.mean, self.spread):
            stat.show_value("–", " ")

    def show_report(self, report: Report, trip: Trip) -> None:
        plan, margins = report.plan, trip.margins
        self.heading.setText(f"A trip of {plan.length()}")
        self.method.setText(f"{report.method()} Standard deviation: {report.sd:,.2f} bets a hand.")
        for stat, chance, margin in (
            (self.broke, trip.ruin, margins.ruin if margins else None),
            (self.ahead, trip.ahead, margins.ahead if margins else None),
        ):
            often = figures.one_in(chance) if chance >= 1e-9 else "next to never"
            figure, sign, error = chance_text(chance, margin).partition(" ± ")
            stat.show_value(figure, f"± {error}" if sign else often)
        low, lower, median, upper, high = (_short(plan, result) for result in trip.bands[-1])
        note = f"± {plan.money(margins.mean)}" if margins else f"median {median}"
        self.mean.show_value(_short(plan, trip.mean), note)
        self.spread.show_value(f"{low} and {high}", f"half end between {lower} and {upper}")
        self._plot(report, trip)

    def _plot(self, report: Report, trip: Trip) -> None:
        plan, plot = report.plan, self.plot.fresh()
        bet = float(plan.bet_micros / figures.MICROS_PER_UNIT)
        low, lower, median, upper, high = (
            [result * bet for result in band] for band in zip(*trip.bands, strict=True)
        )

        def money(amount: float) -> str:
            micros = amount * figures.MICROS_PER_UNIT
            return figures.money(micros, plan.symbol, signed=True).removesuffix(".00")

        plot.x_title.setText("Hands played" if plan.terms.play == 1 else "Deals played")
        plot.set_formats(lambda x: f"{x:,.0f}" if x == int(x) else "", money)
        plot.band(trip.marks, low, high, name="5th to 95th percentile", alpha=0.16)
        plot.band(trip.marks, lower, upper, name="25th to 75th", alpha=0.32)
        plot.marker(y=0)
        plot.line(trip.marks, median, name="Median")
        broke = -float(plan.terms.bankroll) * bet
        if broke >= 1.5 * min(low):
            plot.marker(y=broke, text="Broke", role="bad")
        plot.view.setXRange(0, trip.marks[-1], padding=0.04)


class ForeverPanel(Panel):
    def __init__(self) -> None:
        self.ruin, self.needed = Stat("Risk of ruin"), Stat("Bankroll needed")
        self.words = label("", "small", wrap=True)
        stats = row((self.ruin, 2), (self.needed, 3))
        super().__init__(stats, self.words, None, title="Unlimited play", spacing=6)

    def clear(self) -> None:
        self.ruin.show_value("–")
        self.needed.show_value("–")
        self.words.clear()

    def show_report(self, report: Report) -> None:
        bets = report.bankroll_needed
        self.ruin.show_value(chance_text(report.forever.ruin), tone="bad" if bets is None else "")
        self.needed.show_value("None is enough" if bets is None else report.plan.money(bets))
        self.words.setText(report.forever_text())


class HourPanel(Panel):
    def __init__(self) -> None:
        self.perfect, self.measured = Stat("Perfect play"), Stat("At your level")
        self.words = label("", "small", wrap=True)
        stats = row((self.perfect, 1), (self.measured, 1))
        super().__init__(stats, self.words, None, title="An hour, on average", spacing=6)

    def clear(self) -> None:
        self.perfect.show_value("–")
        self.measured.show_value("–")
        self.words.clear()

    def show_report(self, report: Report) -> None:
        costs = ((self.perfect, report.hourly_cost), (self.measured, report.hourly_cost_at_level))
        for stat, cost in costs:
            if cost is None:
                stat.show_value("–")
            else:
                stat.show_value(report.hourly_text(cost), tone="good" if cost < 0 else "")
        plan = report.plan
        wagered = plan.money(plan.pace * plan.terms.play)
        self.words.setText(f"You bet {wagered} an hour. {report.level_text()}")
