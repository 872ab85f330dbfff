"""All 32 holds of a deal."""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from trainer import figures
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.small_hand import ShownHand
from trainer.practice.grading import solve
from trainer.rules.cards import Hand, Hold
from trainer.rules.spot import Spot
from trainer.strategy.holds import name_hold
from trainer.strategy.measure import Measure

if TYPE_CHECKING:
    from trainer.solver.hand import HoldValue, Solution

_COLUMNS = (Column("Hold"), Column("Name of the hold", stretch=True), Column(""))
_SHORTER = {
    "Royal Flush": "Royal",
    "Sequential": "Seq.",
    "Reversible": "Rev.",
    "Straight Flush": "Str. Flush",
    "Three ": "3 ",
    "Four ": "4 ",
    "Five ": "5 ",
    "with ": "+",
    "or Better": "up",
}


class HoldsTable(NamedTuple):
    solution: "Solution"
    holds: tuple["HoldValue", ...]
    columns: tuple[Column, ...]
    rows: list[list[Cell]]
    chosen: Hold | None
    measure: Measure


def tabulate(deal: Hand, spot: Spot, chosen: Hold | None, measure: Measure) -> HoldsTable:
    """Best first, with the player's hold marked. For worker threads only."""
    solution = solve(deal, spot)
    holds = solution.holds
    lines = (Column(_heading(line.title), figures=True, tip=line.title) for line in spot.game.lines)
    values = (
        Column("Average\nreturn", figures=True, tip=f"The hold’s EV ({measure.noun})"),
        Column("Gives\nup", figures=True, tip=f"Against the best hold ({measure.noun})"),
    )
    rows = [_cells(solution, h, holds[0].ev - h.ev, h.mask == chosen, measure) for h in holds]
    return HoldsTable(solution, holds, (*_COLUMNS, *values, *lines), rows, chosen, measure)


class HoldsGrid(Grid):
    def __init__(self) -> None:
        super().__init__("All 32 holds", _COLUMNS, row_px=36, sortable=True)
        self.setWordWrap(True)
        self.holds: tuple[HoldValue, ...] = ()

    def show_table(self, table: HoldsTable) -> None:
        self.holds = table.holds
        self.show_rows(table.rows, table.columns)
        masks = [hold.mask for hold in self.holds]
        self.pick(0 if table.chosen is None else masks.index(table.chosen))

    def current_hold(self) -> Hold | None:
        return None if (row := self.current()) is None else self.holds[row].mask


def _cells(
    solution: "Solution", hold: "HoldValue", loss: Fraction, yours: bool, measure: Measure
) -> list[Cell]:
    marks = [mark for mark, applies in (("★ Best", not loss), ("◀ Yours", yours)) if applies]
    tip = f"Exactly {hold.ev * measure.per_bet}"
    if not solution.is_exact:
        tip = f"Wins {measure.value(hold.win_now)} now, and carries {measure.value(hold.carried)}"
    cells = [
        Cell(ShownHand(solution.deal, solution.game.deck, hold.mask), hold.mask.bit_count()),
        Cell(name_hold(solution.deal, hold.mask, solution.game).title, bold=bool(marks)),
        Cell("\n".join(marks), -len(marks), tone="warn" if loss else "good"),
        Cell(measure.value(hold.ev), hold.ev, bold=bool(marks), tip=tip),
        Cell(measure.figure(loss) if loss else "–", loss),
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
