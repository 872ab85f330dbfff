"""The headline figures of the table being edited."""

from fractions import Fraction
from itertools import groupby, zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel

from trainer import figures
from trainer.gui.widgets.controls import ElidedLabel, as_tooltip, label, set_tone
from trainer.gui.widgets.layout import Panel, Stat, column, row
from trainer.rules.paytable import COINS
from trainer.solver.appraisal import Appraisal

#: With more columns than this there is no room for four decimals.
_MOST_EXACT = 3


class ReturnSummary(Panel):
    def __init__(self) -> None:
        self.game_return, self.edge = Stat("Return", "hero"), Stat("House edge")
        self.variance, self.change = Stat("Variance"), ElidedLabel("", "small")
        self.edge.setToolTip(as_tooltip("What perfect play loses, as a share of all that is bet."))
        self.variance.setToolTip(
            as_tooltip("How widely results swing, in bets squared. Higher needs more bankroll.")
        )
        self._bets = [_cell("", "small") for _ in COINS]
        self.returns, self.no_draw = ([_cell("") for _ in COINS] for _ in range(2))
        by_bet = QGridLayout()
        by_bet.setHorizontalSpacing(14)
        by_bet.setVerticalSpacing(4)
        for number, (caption, cells) in enumerate(
            (("", self._bets), ("Perfect play", self.returns), ("No draw", self.no_draw))
        ):
            by_bet.addWidget(label(caption, "small"), number, 0)
            for bet, cell in enumerate(cells, start=1):
                by_bet.addWidget(cell, number, bet)
        top = Qt.AlignmentFlag.AlignTop
        stats = row(self.game_return, self.edge, self.variance, None, spacing=20)
        for stat in (self.game_return, self.edge, self.variance):
            stats.setAlignment(stat, top)
        super().__init__(row((column(stats, self.change, spacing=0), 1), by_bet), margin=12)

    def show_appraisal(
        self, appraisal: Appraisal, coins: int, origin: tuple[str, Fraction] | None
    ) -> None:
        """`origin` is the name and the return of the table that this one differs from."""
        value = appraisal.analysis.optimal_return
        self.game_return.show_value(figures.percent(value), tone="accent")
        self.edge.show_value(figures.percent(1 - value), tone="good" if value > 1 else "")
        self.variance.show_value(f"{float(appraisal.analysis.variance):,.2f}")
        self._show_bets(appraisal, coins)
        if origin:
            name, before = origin
            self.change.setText(f"{figures.percent(value - before, 4, signed=True)} from {name}")
            set_tone(self.change, "good" if value > before else "bad" if value < before else "")
        else:
            self.change.setText(f"With perfect play at {figures.counted(coins, 'coin')}")
            set_tone(self.change, "")

    def _show_bets(self, appraisal: Appraisal, coins: int) -> None:
        """Bets that return the same share a column, as 1 to 4 coins nearly always do."""
        both = list(zip(appraisal.returns, appraisal.no_draw_returns, strict=True))
        runs = [list(bets) for _, bets in groupby(COINS, key=lambda bet: both[bet - 1])]
        columns = zip(self._bets, self.returns, self.no_draw, strict=True)
        for cells, bets in zip_longest(columns, runs):
            texts = ["", "", ""]
            if bets:
                value, no_draw = both[bets[0] - 1]
                texts = [
                    f"{bets[0]}–{bets[-1]} coins" if bets[1:] else figures.counted(bets[0], "coin"),
                    figures.percent(value, 4 if len(runs) <= _MOST_EXACT else 1),
                    figures.percent(no_draw, 2 if len(runs) <= _MOST_EXACT else 1),
                ]
                cells[1].setToolTip(figures.percent(value, 4))
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
                cell.setVisible(bool(text))
                set_tone(cell, "accent" if bets and coins in bets else "")


def _cell(text: str, role: str = "") -> QLabel:
    cell = label(text, role)
    cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return cell
