"""All 32 holds of a deal."""

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.gui.context import AppContext, solve
from trainer.gui.keys import Action
from trainer.gui.runner import Task
from trainer.gui.widgets.controls import ElidedLabel, button, label
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import Panel, row
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.rules.cards import Hand, Hold
from trainer.rules.paytable import Paytable
from trainer.strategy.holds import name_hold

if TYPE_CHECKING:
    from PySide6.QtGui import QKeyEvent

    from trainer.solver.hand import HoldValue, Solution

_COLUMNS = (
    Column("Hold"),
    Column("Name", stretch=True),
    Column(""),
    Column("EV", figures=True, tip="What the hold returns on average, in bets"),
    Column("Loss", figures=True, tip="What it gives up against the best hold, in bets"),
)
_SHORTER = {
    "Royal Flush": "Royal",
    "Straight Flush": "Str. Flush",
    "Three ": "3 ",
    "Four ": "4 ",
    "Five ": "5 ",
    "with ": "+",
    "or Better": "up",
}


class HoldsGrid(Grid):
    def __init__(self) -> None:
        super().__init__("All 32 holds", _COLUMNS, row_px=36, sortable=True)
        self.setWordWrap(True)
        self.holds: tuple[HoldValue, ...] = ()

    def show_solution(self, solution: "Solution", chosen: Hold | None = None) -> None:
        """Best first, with the player's hold marked and in view."""
        self.holds = solution.holds
        lines = [
            Column(_heading(line.title), figures=True, tip=line.title)
            for line in solution.game.lines
        ]
        rows = [self._cells(solution, hold, chosen) for hold in self.holds]
        self.show_rows(rows, (*_COLUMNS, *lines))
        masks = [hold.mask for hold in self.holds]
        self.pick(0 if chosen is None else masks.index(chosen))

    def current_hold(self) -> Hold | None:
        return None if (row := self.current()) is None else self.holds[row].mask

    def _cells(self, solution: "Solution", hold: "HoldValue", chosen: Hold | None) -> list[Cell]:
        loss, yours = self.holds[0].ev - hold.ev, hold.mask == chosen
        marks = ["★ Best"] * (not loss) + ["◀ Yours"] * yours
        cells = [
            Cell(ShownHand(solution.deal, solution.game.deck, hold.mask), hold.mask.bit_count()),
            Cell(name_hold(solution.deal, hold.mask, solution.game).title, bold=bool(marks)),
            Cell("\n".join(marks), -len(marks), tone="warn" if loss else "good"),
            Cell(f"{float(hold.ev):,.4f}", hold.ev, bold=bool(marks), tip=f"Exactly {hold.ev}"),
            Cell(figures.bets(loss, 4) if loss else "–", loss),
        ]
        draws = hold.draws
        return cells + [_chance_cell(count, draws) for count in hold.outcomes.values()][:-1]


@lru_cache(maxsize=512)
def _chance_cell(count: int, draws: int) -> Cell:
    chance = count / draws
    tip = f"{count:,} of {figures.counted(draws, 'draw')}: {figures.one_in(chance)}"
    return Cell(_chance(chance), chance, tone="muted", tip=tip)


def _chance(chance: float) -> str:
    if chance in (0, 1):
        return "100%" if chance else "·"
    if chance < 0.0001:
        return "<.01%"
    return figures.percent(chance, 1 if chance >= 0.1 else 2)


def _heading(title: str) -> str:
    """A line's name in two short rows, so that thirteen columns fit a small window."""
    for long, short in _SHORTER.items():
        title = title.replace(long, short)
    words = title.split()
    splits = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words) + 1)]
    return "\n".join(min(splits, key=lambda rows: max(map(len, rows)))).strip()


def explain(
    context: AppContext,
    parent: QWidget,
    deal: Hand,
    game: Paytable,
    coins: int,
    chosen: Hold | None,
) -> None:
    """Open Why for a deal."""
    from trainer.gui.why.dialog import WhyDialog

    context.answer_shown.emit(deal)
    WhyDialog(context, parent, deal, game, coins, chosen).open()


class HoldsDialog(Dialog):
    def __init__(
        self,
        context: AppContext,
        parent: QWidget,
        deal: Hand,
        game: Paytable,
        coins: int,
        chosen: Hold | None,
    ) -> None:
        super().__init__(parent, "All 32 holds")
        self._context = context
        self._hand = (deal, game, coins)
        self.grid = HoldsGrid()
        self.grid.opened.connect(self._explain)
        about = ElidedLabel(f"{game.name}, {figures.counted(coins, 'coin')}", "muted")
        # The player's hold may be far down the list, so the best one is named above it too.
        self.best, self._best_cards = label("", "strong", tone="good"), SmallHand()
        self.set_body(
            row(
                label("All 32 holds", "heading"),
                (about, 1),
                self.best,
                self._best_cards,
                spacing=12,
            ),
            (Panel(self.grid, margin=6), 1),
            row(
                label("EV is the average return in bets. Each line shows its chance.", "small"),
                None,
                button("Why?", self._explain),
                button("Close", self.accept, "primary"),
            ),
        )
        window = parent.window()
        self.resize(min(window.width() - 50, 1400), min(window.height() - 70, 860))
        self.grid.setFocus()
        Task(context.runner, self, grading=True).start(
            lambda _job: solve(deal, game, coins), lambda s: self._show(s, chosen)
        )

    def _show(self, solution: "Solution", chosen: Hold | None) -> None:
        self.grid.show_solution(solution, chosen)
        best = solution.best[0]
        title = name_hold(solution.deal, best.mask, solution.game).title
        self.best.setText(f"★ Best: {title}, {float(best.ev):,.4f}")
        self._best_cards.show_hand(ShownHand(solution.deal, solution.game.deck, best.mask))

    def _explain(self) -> None:
        explain(self._context, self, *self._hand, self.grid.current_hold())

    def keyPressEvent(self, event: "QKeyEvent") -> None:
        action = None if event.isAutoRepeat() else self._context.action_for(event)
        if action is Action.WHY:
            self._explain()
        elif action is Action.ALL_HOLDS or (action is Action.DEAL and self.grid.hasFocus()):
            self.accept()
        else:
            super().keyPressEvent(event)
