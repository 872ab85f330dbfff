"""Review's three plots."""

from collections.abc import Callable

from trainer import figures
from trainer.app.review import Results
from trainer.gui.widgets.plot import Plot

#: With more sessions than this, each point stands for a run of them.
_MOST_POINTS = 80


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


def plot_result(plot: Plot, results: Results, symbol: str) -> None:
    running = results.running
    plot.set_formats(_count, _money(symbol))
    plot.line(running.deals, running.result, "accent", "Your result, deal by deal")
    plot.line(running.deals, running.expected, "info", "With average luck", dashed=True)
    if not (any(running.result) or any(running.expected)):
        plot.view.setYRange(-figures.MICROS_PER_UNIT, figures.MICROS_PER_UNIT)


def plot_loss(plot: Plot, results: Results, symbol: str) -> None:
    running = results.running
    plot.set_formats(_count, _money(symbol))
    plot.line(running.deals, running.loss, "bad", "Deal by deal: each step up is a mistake")
    plot.view.setYRange(0, running.loss[-1] or figures.MICROS_PER_UNIT)


def plot_sessions(plot: Plot, results: Results, _symbol: str) -> None:
    plot.set_formats(_count, _share)
    graded = [totals for totals in results.sessions if totals.graded_wager_micros]
    run = max(1, -(-len(graded) // _MOST_POINTS))
    places, shares = [], []
    for start in range(0, len(graded), run):
        sessions = graded[start : start + run]
        places.append(start + (len(sessions) + 1) / 2)
        lost = sum(totals.loss_micros for totals in sessions)
        shares.append(lost / sum(totals.graded_wager_micros for totals in sessions))
    if graded:
        mean = float(results.totals.return_given_up or 0)
        plot.line([0.5, len(graded) + 0.5], [mean, mean], "info", "Overall", dashed=True)
        each = "each session" if run == 1 else f"every {run} sessions"
        plot.points(places, shares, "accent", f"Share of your bets given up, {each}")
    plot.view.setYRange(0, max(shares, default=0) * 1.05 or 0.01)
