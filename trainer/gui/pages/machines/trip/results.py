"""The answers: what to bring, how the trip goes, an hour, and unlimited play."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer import figures
from trainer.bankroll.report import Report, chance_text
from trainer.bankroll.trip import Trip
from trainer.gui.widgets.controls import label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, Stat, row
from trainer.gui.widgets.plot_slot import PlotSlot

_RARE = (Column("At least one", stretch=True), Column("Chance", figures=True))
_RARE_PX, _PLOT_PX = 245, 170


def _stats(*captions: str) -> list[Stat]:
    """Figures that wrap, as a large stake makes long ones."""
    stats = [Stat(caption) for caption in captions]
    for stat in stats:
        stat.value.setWordWrap(True)
        stat.body.addStretch()
    return stats


class BringPanel(Panel):
    def __init__(self, sheet_button: QWidget) -> None:
        self.headline, self.details = label("", "figure", wrap=True), label("", "muted", wrap=True)
        super().__init__(self.headline, row((self.details, 1), sheet_button), spacing=2, margin=10)

    def say(self, message: str) -> None:
        self.headline.setText(message)
        self.details.setText(" ")

    def show_report(self, report: Report, *, is_own_bankroll: bool) -> None:
        """The headline is about the same bankroll as every figure below it."""
        plan, trip = report.plan, report.perfect.trip
        advice, details = report.headline(), f"{report.bring_details()} {report.own_bring_text()}"
        if is_own_bankroll and trip:
            brought, chance = plan.round_money(plan.terms().bankroll), chance_text(trip.ruin)
            self.headline.setText(f"With {brought}, your chance of going broke is {chance}")
            details = f"{advice}. {details}"
        else:
            self.headline.setText(advice)
        self.details.setText(details.strip())


class TripPanel(Panel):
    def __init__(self, big_win_field: QWidget) -> None:
        self.method = label("", "small", wrap=True)
        self.broke, self.ahead = _stats("Going broke", "Ending ahead")
        self.mean, self.spread = _stats("Average result", "9 trips in 10 end between")
        self.plot = PlotSlot("Percentile bands of the result over the trip")
        self.plot.setMinimumHeight(_PLOT_PX)
        self.rare = Grid("The chance of at least one of each rare line", _RARE, row_px=24)
        self.rare.setFixedWidth(_RARE_PX)
        self.rare.setMinimumHeight(_PLOT_PX)
        self.rare.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)
        self.stake, self.big_wins = label("", "strong", wrap=True), label("", wrap=True)
        stats = row((self.broke, 2), (self.ahead, 2), (self.mean, 3), (self.spread, 5))
        lower = row((self.plot, 1), self.rare, spacing=GAP)
        super().__init__(
            self.stake,
            stats,
            (lower, 1),
            row((self.big_wins, 1), big_win_field),
            self.method,
            spacing=4,
        )

    def clear(self) -> None:
        for words in (self.stake, self.big_wins, self.method):
            words.clear()
        self.plot.say("")
        self.rare.show_rows([])
        for stat in (self.broke, self.ahead, self.mean, self.spread):
            stat.show_value("–", " ")

    def show_report(self, report: Report, trip: Trip) -> None:
        plan, own = report.plan, report.own.trip if report.own else None
        self.stake.setText(report.bankroll_text())
        self.method.setText(report.method())

        def figures_of(trip: Trip) -> list[str]:
            ruin, ahead, mean = trip.margins or (None, None, None)
            low, *_, high = (plan.round_money(result, signed=True) for result in trip.bands[-1])
            return [
                chance_text(trip.ruin, ruin),
                chance_text(trip.ahead, ahead),
                plan.round_money(trip.mean, signed=True) + plan.margin(mean),
                f"{low} and {high}",
            ]

        notes = [
            " ",
            " ",
            f"the middle trip: {plan.round_money(trip.spread[50], signed=True)}",
            " ",
        ]
        if own:
            notes = [f"{text.partition(' ± ')[0]} at your level" for text in figures_of(own)]
        stats = (self.broke, self.ahead, self.mean, self.spread)
        for stat, text, note in zip(stats, figures_of(trip), notes, strict=True):
            figure, sign, margin = text.partition(" ± ")
            stat.show_value(figure, f"± {margin}\n{note}" if sign else note)
        self.rare.show_rows(
            [
                [Cell(line.title, tip=line.title), Cell(chance_text(line.at_least_one, digits=3))]
                for line in report.rare_lines
            ]
        )
        self.big_wins.setText(report.big_wins_text())
        self._plot(report, trip)

    def _plot(self, report: Report, trip: Trip) -> None:
        plan, plot = report.plan, self.plot.fresh()
        bet = float(plan.bet)
        low, lower, median, upper, high = (
            [result * bet for result in band] for band in zip(*trip.bands, strict=True)
        )

        def money(amount: float) -> str:
            micros = amount * figures.MICROS_PER_UNIT
            return figures.money(micros, plan.symbol, signed=True).removesuffix(".00")

        plot.x_title.setText(f"{plan.trip_noun.title()}s")
        plot.set_formats(lambda x: f"{x:,.0f}" if x == int(x) else "", money)
        plot.band(trip.marks, low, high, name="9 in 10", alpha=0.16)
        plot.band(trip.marks, lower, upper, name="1 in 2", alpha=0.32)
        plot.marker(y=0)
        plot.line(trip.marks, median, name="Middle")
        if report.own and (own := report.own.trip):
            plot.line(own.marks, [band[2] * bet for band in own.bands], name="Yours", dashed=True)
        broke = -float(plan.terms().bankroll) * bet
        if broke >= 1.5 * min(low):
            # Named in the legend, as the median runs along this line when most trips go broke.
            plot.line([0, trip.marks[-1]], [broke, broke], "bad", "Broke", dashed=True)
        plot.view.setXRange(0, trip.marks[-1], padding=0.04)


class ForeverPanel(Panel):
    def __init__(self) -> None:
        self.ruin, self.needed = _stats("Risk of ruin", "Bankroll needed")
        self.words = label("", "small", wrap=True)
        stats = row((self.ruin, 2), (self.needed, 3))
        super().__init__(stats, self.words, None, title="Unlimited play", spacing=6)

    def clear(self) -> None:
        self.ruin.show_value("–")
        self.needed.show_value("–")
        self.words.clear()

    def show_report(self, report: Report) -> None:
        bets = report.forever.bankroll_for(report.plan.risk)
        self.ruin.show_value(report.forever_ruin_text(), tone="bad" if bets is None else "")
        self.needed.show_value("No amount lasts" if bets is None else report.plan.round_money(bets))
        self.words.setText(report.forever_text())


class HourPanel(Panel):
    def __init__(self) -> None:
        self.perfect, self.measured = _stats("Perfect play", "At your level")
        self.words = label("", "small", wrap=True)
        stats = row((self.perfect, 1), (self.measured, 1))
        super().__init__(stats, self.words, None, title="An hour, on average", spacing=6)

    def clear(self) -> None:
        self.perfect.show_value("–")
        self.measured.show_value("–")
        self.words.clear()

    def show_report(self, report: Report, why_no_level: str) -> None:
        for stat, forecast in ((self.perfect, report.perfect), (self.measured, report.own)):
            if forecast is None:
                stat.show_value("–")
            else:
                figure, before, what = report.hourly_text(forecast.hourly_cost).partition(" before")
                tone = "good" if forecast.hourly_cost < 0 else ""
                stat.show_value(figure, f"{before}{what}".strip(), tone)
        plan = report.plan
        wagered = plan.round_money(plan.pace * plan.play)
        self.words.setText(f"You bet {wagered} an hour. {why_no_level or report.level_text()}")
