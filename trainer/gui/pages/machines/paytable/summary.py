"""The headline figures of the table being edited."""

from fractions import Fraction
from itertools import groupby, zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel

from trainer import figures
from trainer.gui.widgets.controls import ElidedLabel, as_tooltip, label, set_tone
from trainer.gui.widgets.layout import Panel, Stat, column, row
from trainer.rules.spot import Spot
from trainer.solver.appraisal import Appraisal
from trainer.solver.game import Analysis

#: With more columns than this there is no room for four decimals.
_MOST_EXACT = 3
_MOST_COLUMNS = 5


class ReturnSummary(Panel):
    def __init__(self) -> None:
        self.game_return, self.edge = Stat("Return"), Stat("House edge")
        self.variance, self.change = Stat("Swings"), ElidedLabel("", "small")
        self.edge.setToolTip(as_tooltip("What perfect play loses, as a share of all that is bet."))
        self.variance.setToolTip(
            as_tooltip("How widely results swing. Higher needs more money; 9/6 Jacks has 19.5.")
        )
        self._bets = [_cell("", "small") for _ in range(_MOST_COLUMNS)]
        self.returns, self.no_draw = ([_cell("") for _ in range(_MOST_COLUMNS)] for _ in range(2))
        by_bet = QGridLayout()
        by_bet.setHorizontalSpacing(14)
        by_bet.setVerticalSpacing(4)
        for number, (caption, cells) in enumerate(
            (("", self._bets), ("Perfect play", self.returns), ("Never drawing", self.no_draw))
        ):
            by_bet.addWidget(label(caption, "small"), number, 0)
            for bet, cell in enumerate(cells, start=1):
                by_bet.addWidget(cell, number, bet)
        top = Qt.AlignmentFlag.AlignTop
        stats = row(self.game_return, self.edge, self.variance, None, spacing=20)
        for stat in (self.game_return, self.edge, self.variance):
            stats.setAlignment(stat, top)
        self.feature = label("", wrap=True)
        self.note = label("", "small", wrap=True, tone="warn")
        self.feature.hide()
        headline = row((column(stats, self.change, spacing=0), 1), by_bet)
        super().__init__(headline, self.feature, self.note, spacing=4, margin=10)

    def show_note(self, note: str) -> None:
        self.note.setText(note)
        self.note.setVisible(bool(note))

    def show_waiting(self) -> None:
        for stat in (self.game_return, self.edge, self.variance):
            stat.show_value("–", tone="muted")
        for cell in (*self._bets, *self.returns, *self.no_draw, self.feature):
            cell.setText(" ")
        set_tone(self.change, "")
        self.change.setText("Working out the return…")

    def show_appraisal(
        self, appraisal: Appraisal, spot: Spot, origin: tuple[str, Fraction] | None
    ) -> None:
        """`origin` is the name and the return of the table that this one differs from."""
        value = appraisal.analysis.optimal_return
        self.game_return.show_value(figures.percent(value), tone="accent")
        self.edge.show_value(figures.percent(1 - value), tone="good" if value > 1 else "")
        self.variance.show_value(f"{float(appraisal.analysis.variance):,.1f}")
        self._show_bets(appraisal, spot)
        self._show_feature(appraisal.analysis)
        if origin:
            name, before = origin
            self.change.setText(f"{figures.percent(value - before, 4, signed=True)} from {name}")
            set_tone(self.change, "good" if value > before else "bad" if value < before else "")
        else:
            self.change.setText("Before any meter or cash back. Swings is the variance.")
            set_tone(self.change, "")

    def _show_feature(self, analysis: Analysis) -> None:
        said = []
        if (ordinary := analysis.ordinary_return) is not None:
            loss = figures.percent(analysis.optimal_return - ordinary)
            said += [f"Ordinary strategy would return {figures.percent(ordinary)}, or {loss} less."]
        if analysis.mean_multiplier is not None:
            said += [f"The mean multiplier is {float(analysis.mean_multiplier):.2f}."]
        self.feature.setText(" ".join(said))
        self.feature.setVisible(bool(said))

    def _show_bets(self, appraisal: Appraisal, spot: Spot) -> None:
        """Bets that return the same share a column, as 1 to 4 coins nearly always do."""
        pairs = zip(appraisal.returns, appraisal.no_draw_returns, strict=True)
        both = dict(zip(spot.game.bets, pairs, strict=True))
        runs = [list(bets) for _, bets in groupby(both, key=both.__getitem__)]
        # Of too many, the bet being played and the largest are shown.
        runs = sorted(sorted(runs, key=lambda bets: spot.coins in bets)[-_MOST_COLUMNS:])
        columns = zip(self._bets, self.returns, self.no_draw, strict=True)
        for cells, bets in zip_longest(columns, runs):
            texts = ["", "", ""]
            if bets:
                value, no_draw = both[bets[0]]
                texts = [
                    f"{bets[0]}–{bets[-1]} coins" if bets[1:] else figures.counted(bets[0], "coin"),
                    figures.percent(value, 4 if len(runs) <= _MOST_EXACT else 1),
                    figures.percent(no_draw, 2 if len(runs) <= _MOST_EXACT else 1),
                ]
                cells[1].setToolTip(figures.percent(value, 4))
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
                cell.setVisible(bool(text))
                set_tone(cell, "accent" if bets and spot.coins in bets else "")


def _cell(text: str, role: str = "") -> QLabel:
    cell = label(text, role)
    cell.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return cell
