"""The changes to a chart, and the two games' pays side by side."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.app.switching import GameSwitch
from trainer.gui.widgets.controls import button
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.paytables.export import grouped_pay
from trainer.strategy.charts.changes import Change, ChartChanges

_COLUMNS = (
    Column("Learn"),
    Column("The changes, in the order to learn them", stretch=True),
    Column("Without the change"),
    Column("With it, hold"),
    Column("Deals", figures=True, optional=True),
    Column("Saves an hour", figures=True),
)


class ChangeGrid(Grid):
    def __init__(self) -> None:
        super().__init__("The changes", _COLUMNS, row_px=48)
        self.setWordWrap(True)
        self._changes: list[Change] = []

    def show_changes(
        self, found: ChartChanges, count: int, hourly: Callable[[Fraction], str]
    ) -> None:
        """The first `count` are those that the player will learn."""

        def cells(change: Change, mark: str) -> list[Cell]:
            deal, hold = change.example
            return [
                Cell(mark, tone="accent", bold=True),
                Cell(change.text, tone="" if mark else "muted", tip=change.text),
                Cell(ShownHand(deal, found.spot.deck, change.old_hold)),
                Cell(ShownHand(deal, found.spot.deck, hold)),
                Cell(figures.one_in(change.frequency), tone="muted"),
                Cell(hourly(change.gain), tone="good" if mark else "muted", bold=bool(mark)),
            ]

        self._changes = [*found.choices, *found.changes]
        rows = [cells(each, "!") for each in found.choices]
        for number, change in enumerate(found.changes, 1):
            rows.append(cells(change, f"✓ {number}" if number <= count else ""))
        self.show_rows(rows)
        self.pick(len(found.choices) + count - 1 if count else 0)

    def current_change(self) -> Change | None:
        return None if (at := self.current()) is None else self._changes[at]


class PaysDialog(Dialog):
    def __init__(self, parent: QWidget, switch: GameSwitch) -> None:
        super().__init__(parent, "The pays side by side")

        def cell(pay: Fraction | None, differs: bool) -> Cell:
            text = "–" if pay is None else grouped_pay(pay)
            return Cell(text, tone="accent" if differs else "", bold=differs)

        games = [Column(spot.game.name[:40], figures=True) for spot in (switch.known, switch.new)]
        self.grid = Grid("Pays", [Column("Pays for each coin", stretch=True), *games], row_px=26)
        self.grid.show_rows(
            [[x.title, cell(a, a != b), cell(b, a != b)] for x, a, b in switch.pays]
        )
        self.set_body((self.grid, 1), row(None, button("Close", self.reject)))
        self.resize(760, min(parent.window().height() - 60, 140 + 26 * len(switch.pays)))
