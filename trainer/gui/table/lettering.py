"""How a paytable is set on a glass of a given size, in one size of type."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF

from trainer.gui.table.pays import PayWords
from trainer.gui.widgets.painting import text_width
from trainer.rules.paytable import COINS
from trainer.rules.spot import Spot

_MARGIN_PX, _LEAST_TYPE_PX, _MOST_COLUMNS = 4, 10, 10
#: A row's height and a cell's padding, in sizes of type; and how far a name may be narrowed.
_LEADING, _PADDING, _NARROWEST = 1.2, 1.1, 0.72


class PayColumn(NamedTuple):
    heading: str
    figures: tuple[str, ...]
    in_play: bool = False


class Lettering(NamedTuple):
    names: tuple[str, ...]
    columns: list[PayColumn]
    widths: list[float]
    size_px: int
    #: What share of their natural width all the names are drawn at.
    narrowing: float
    is_headed: bool
    #: Lines run down the glass, and on into a further block if they would be too small.
    blocks: list[QRectF]
    rows: list[QRectF]

    def cells(self, row: QRectF) -> list[QRectF]:
        """A row's, or a block's, part in each column."""
        lefts = (row.right() - sum(self.widths[place:]) for place in range(len(self.widths)))
        sides = zip(lefts, self.widths, strict=True)
        return [QRectF(left, row.y(), width, row.height()) for left, width in sides]


@lru_cache(maxsize=4)
def letter(spot: Spot, words: PayWords, width: int, height: int) -> Lettering:
    """As many bets as fit, around the one in play, and then the multipliers that lines earn."""
    game, awards = spot.game, spot.feature.display(spot).awards
    lines = range(len(game.lines))
    names = tuple(line.title.upper() for line in game.lines)
    pays = [
        PayColumn(
            str(coins), tuple(words.on_glass(spot, n, coins) for n in lines), coins == spot.coins
        )
        for coins in game.bets
    ]
    earned = [PayColumn("NEXT", tuple(f"{award}×" for award in awards))] if awards else []
    inner = QRectF(0, 0, width, height).adjusted(_MARGIN_PX, _MARGIN_PX, -_MARGIN_PX, -_MARGIN_PX)
    is_headed = game.bets != COINS or bool(awards)
    most_rows = max(1, int(inner.height() / (_LEAST_TYPE_PX * _LEADING)) - is_headed)
    block_count = ceil(len(names) / most_rows)
    row_count, block_px = ceil(len(names) / block_count), inner.width() // block_count
    row_px = min(inner.height() / (row_count + is_headed), max(56, block_px / 8))
    size = min(row_px / _LEADING, 10 + row_px / 2)

    # Widths are measured in sizes of type, so that they hold at any size.
    name_ems = max(map(_ems, names)) + _PADDING
    column_ems = {
        column: max(map(_ems, (column.heading, *column.figures))) + _PADDING
        for column in pays + earned
    }
    in_play = game.bets.index(spot.coins)
    for count in range(min(len(pays), _MOST_COLUMNS), 0, -1):
        first = min(in_play // count * count, len(pays) - count)
        columns = pays[first : first + count] + earned
        figure_ems = sum(column_ems[column] for column in columns)
        fitting = block_px / (name_ems * _NARROWEST + figure_ems + _PADDING / 2)
        # With no headings, a column is known by its place: so all five, or else the one in play.
        all_fit = count == len(pays) and width > height and fitting >= _LEAST_TYPE_PX
        if fitting >= size * 0.85 if is_headed else all_fit:
            break
    size = max(_LEAST_TYPE_PX, int(min(size, fitting)))
    widths = [column_ems[column] * size for column in columns]
    if (even := min((block_px - name_ems * size) / len(columns), block_px / 7.5)) > max(widths):
        widths = [even] * len(columns)

    narrowing = min(1, (block_px - sum(widths) - _PADDING * size) / (name_ems - _PADDING) / size)

    top = inner.center().y() - (row_count + is_headed) * row_px / 2
    blocks = [
        QRectF(inner.x() + n * block_px, top, block_px, (row_count + is_headed) * row_px)
        for n in range(block_count)
    ]
    rows = [
        QRectF(
            blocks[n // row_count].x(), top + (n % row_count + is_headed) * row_px, block_px, row_px
        )
        for n in lines
    ]
    return Lettering(names, columns, widths, size, narrowing, is_headed, blocks, rows)


def _ems(text: str) -> float:
    return text_width(text, 100, bold=True) / 100
