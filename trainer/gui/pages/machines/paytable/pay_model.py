"""The cells of the editor's table: each line with its pays, and how often it comes."""

from enum import Enum
from fractions import Fraction
from functools import cache

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.app.paytable_draft import Draft, Pays, read_pay
from trainer.gui.widgets.controls import as_tooltip
from trainer.gui.widgets.grid import Cell, Index, cell_data
from trainer.gui.widgets.painting import LEFT, RIGHT
from trainer.paytables.export import grouped_pay
from trainer.rules.lines import NOTHING, Line
from trainer.rules.paytable import COINS, MAX_COINS, Paytable, per_coin, rescaled
from trainer.rules.spot import Spot
from trainer.solver.game import LineShare

_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class PayField(Enum):
    """A column, with its title, its width in pixels and its explanation. A bet's is its number."""

    LINE = ("Line", 130, "A hand is paid on the best-paying line that it meets.")
    PER_COIN = ("Per coin", 84, "The pay for each coin of a full bet, stake included.")
    FEWER = ("1–4 coins", 84, "The pay for each coin of a smaller bet.")
    AWARD = ("Multiplier", 84, "What this line earns for that hand's next deal.")
    FREQUENCY = ("Frequency", 112, "How often a hand ends on this line, with perfect play.")
    DEALT = ("On the deal", 116, "How often the first five cards meet this line.")
    SHARE = ("Share of the return", 130, "What this line adds to the return.")


_ANALYSIS = (PayField.FREQUENCY, PayField.DEALT, PayField.SHARE)


def fields_of(draft: Draft, each_bet: bool) -> tuple[PayField | int, ...]:
    columns = draft.game.columns
    fewer = [PayField.FEWER] if columns[0] < _full_bet(columns) else []
    pays = columns if each_bet else (PayField.PER_COIN, *fewer)
    award = [PayField.AWARD] if draft.hands else []
    return (PayField.LINE, *pays, *award, *_ANALYSIS)


def is_pay(field: PayField | int) -> bool:
    """Whether the player types in it."""
    return field is not PayField.LINE and field not in _ANALYSIS


def is_even(game: Paytable, row: int) -> bool:
    return game.pays[row] == per_coin(game.pays[row][0] / game.columns[0], game.columns)


def fits_per_coin(game: Paytable) -> bool:
    """Whether two pays per coin, for the full bet and for less, say all of each line."""
    ends = {bet: game.column(bet) for bet in (game.columns[0], _full_bet(game.columns))}
    return all(
        pays == rescaled({bet: pays[at] for bet, at in ends.items()}, game.columns)
        for pays in game.pays
    )


def shown_pay(game: Paytable, row: int, field: PayField | int) -> Fraction:
    if isinstance(field, int):
        return game.pay(row, field)
    bet = _full_bet(game.columns) if field is PayField.PER_COIN else game.columns[0]
    return game.pay(row, bet) / bet


def with_pay(game: Paytable, row: int, field: PayField | int, text: str) -> Pays:
    """A jackpot's pay at the full bet is set apart from its others; an even line stays even."""
    full, paid = _full_bet(game.columns), dict(zip(game.columns, game.pays[row], strict=True))
    if isinstance(field, int):
        return tuple((paid | {field: read_pay(text)}).values())
    if field is PayField.FEWER:
        pay, bets = (
            read_pay(text) if text.strip() else paid[full] / full,
            [b for b in paid if b < full],
        )
    else:
        pay = read_pay(text)
        alike = [bet for bet in paid if bet >= full and paid[bet] / bet == paid[full] / full]
        bets = list(paid) if is_even(game, row) else alike
    return tuple((paid | {bet: pay * bet for bet in bets}).values())


def _full_bet(columns: tuple[int, ...]) -> int:
    """The bet that pays per coin are quoted for."""
    return MAX_COINS if MAX_COINS in columns else columns[-1]


class PayModel(QAbstractTableModel):
    def __init__(self, parent: QWidget, draft: Draft) -> None:
        super().__init__(parent)
        self.draft, self.fields = draft, fields_of(draft, each_bet=False)
        self.lines: tuple[Line, ...] = draft.game.lines
        #: By the line's name. They lag an edit by the few milliseconds that solving takes.
        self.shares: dict[str, LineShare] = {}
        #: Kept until the table or its shares change, as each paint asks for every cell.
        self.cell = cache(self._cell)

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.fields)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if self.is_field(index.row(), self.fields[index.column()]) else _FIXED

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is Qt.Orientation.Vertical or section >= len(self.fields):
            return None
        field = self.fields[section]
        if role == _ROLE.TextAlignmentRole:
            return LEFT if field in (PayField.LINE, PayField.SHARE) else RIGHT
        if role == _ROLE.ToolTipRole and isinstance(field, PayField):
            return as_tooltip(field.value[2])
        if role == _ROLE.DisplayRole and field is PayField.FEWER:
            return "1–4 coins" if self.draft.game.columns[:5] == COINS else "Smaller bets"
        if role == _ROLE.DisplayRole:
            return figures.counted(field, "coin") if isinstance(field, int) else field.value[0]
        return None

    def data(self, index: Index, role: int = 0) -> object:
        return cell_data(self.cell(index.row(), self.fields[index.column()]), role)

    def is_field(self, row: int, field: PayField | int) -> bool:
        return row < len(self.lines) and is_pay(field)

    def _cell(self, row: int, field: PayField | int) -> Cell:
        """The key of a share of the return is its size against the largest."""
        if self.is_field(row, field):
            return self._pay_cell(row, field)
        is_line = row < len(self.lines)
        share = self.shares.get(self.lines[row].name if is_line else NOTHING)
        # A line that no hand is paid on stands out.
        tone = "warn" if share and not share.dealt_probability else "text" if is_line else "muted"
        if field is PayField.LINE:
            return Cell(self.lines[row].title if is_line else NOTHING.capitalize(), tone=tone)
        if share and field is PayField.SHARE and is_line:
            most = max(other.share_of_return for other in self.shares.values()) or 1
            part = share.share_of_return
            return Cell(figures.percent(part), float(part / most), tone)
        if share and field in (PayField.FREQUENCY, PayField.DEALT):
            chance = share.dealt_probability if field is PayField.DEALT else share.probability
            return Cell(figures.one_in(chance), tone=tone)
        return Cell("", tone=tone)

    def _pay_cell(self, row: int, field: PayField | int) -> Cell:
        """A pay stands out if it differs from that of the table that this was copied from."""
        game, origin, line = self.draft.game, self.draft.origin, self.lines[row]
        text = old = self._typed(game, row, field)
        if origin and line in origin.lines:
            old = self._typed(origin, origin.lines.index(line), field) or text
        elif origin:
            old = "no line"
        tip = "" if old == text else f"Was {old}"
        if field is PayField.FEWER and is_even(game, row):
            return Cell(text, tone="muted", tip=tip)
        return Cell(text, tone="accent" if tip else "text", bold=bool(tip), tip=tip)

    def _typed(self, game: Paytable, row: int, field: PayField | int) -> str:
        """A pay or a multiplier of any game; empty if it has no such bet or number of hands."""
        if field is not PayField.AWARD:
            has_it = not isinstance(field, int) or field in game.columns
            return grouped_pay(shown_pay(game, row, field)) if has_it else ""
        if self.draft.hands not in game.feature.hand_counts:
            return ""
        awards = game.feature.display(Spot.of(game, None, self.draft.hands)).awards
        return f"{awards[row]}×" if awards else ""
