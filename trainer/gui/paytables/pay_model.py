"""The cells of the editor's table: each line with its pays, and how often it comes."""

from enum import Enum
from fractions import Fraction

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtWidgets import (
    QWidget,
)

from trainer import figures
from trainer.gui import theme
from trainer.gui.paytables.draft import Draft, Pays, read_pay
from trainer.gui.widgets.controls import as_tooltip
from trainer.gui.widgets.grid import Index
from trainer.gui.widgets.painting import LEFT, RIGHT
from trainer.rules.lines import NOTHING, Line
from trainer.rules.pay_export import grouped_pay
from trainer.rules.paytable import COINS, MAX_COINS, per_coin
from trainer.solver.game import LineShare

_ROOT = QModelIndex()
_ROLE = Qt.ItemDataRole


class PayField(Enum):
    """A column, with its title, its width in pixels and its explanation. A bet's is its number."""

    LINE = ("Line", 130, "A hand is paid on the best-paying line that it meets.")
    PER_COIN = ("Per coin", 84, "The pay for each coin of a five-coin bet, stake included.")
    FEWER = ("1–4 coins", 84, "The pay for each coin of a smaller bet.")
    FREQUENCY = ("Frequency", 112, "How often a hand ends on this line, with perfect play.")
    DEALT = ("On the deal", 116, "How often the first five cards meet this line.")
    SHARE = ("Share of the return", 130, "What this line adds to the return.")


_ANALYSIS = (PayField.FREQUENCY, PayField.DEALT, PayField.SHARE)
PER_COIN: tuple[PayField | int, ...] = (
    PayField.LINE,
    PayField.PER_COIN,
    PayField.FEWER,
    *_ANALYSIS,
)
EACH_BET: tuple[PayField | int, ...] = (PayField.LINE, *COINS, *_ANALYSIS)


def is_pay(field: PayField | int) -> bool:
    return field is not PayField.LINE and field not in _ANALYSIS


def is_even(pays: Pays) -> bool:
    return pays == per_coin(pays[0])


def shown_pay(pays: Pays, field: PayField | int) -> Fraction:
    if isinstance(field, int):
        return pays[field - 1]
    return pays[-1] / MAX_COINS if field is PayField.PER_COIN else pays[0]


def with_pay(pays: Pays, field: PayField | int, text: str) -> Pays:
    """A jackpot's five-coin pay is set apart from its others; an even line stays even."""
    if field is PayField.FEWER and not text.strip():
        return per_coin(pays[-1] / MAX_COINS)
    pay = read_pay(text)
    if isinstance(field, int):
        return (*pays[: field - 1], pay, *pays[field:])
    if field is PayField.FEWER:
        return (*per_coin(pay)[:-1], pays[-1])
    return per_coin(pay) if is_even(pays) else (*pays[:-1], pay * MAX_COINS)


class PayModel(QAbstractTableModel):
    def __init__(self, parent: QWidget, draft: Draft) -> None:
        super().__init__(parent)
        self.draft, self.fields = draft, PER_COIN
        self.lines: tuple[Line, ...] = draft.game.lines
        #: By the line's name. They lag an edit by the few milliseconds that solving takes.
        self.shares: dict[str, LineShare] = {}

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.lines) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.fields)

    def flags(self, index: Index) -> Qt.ItemFlag:
        can_edit = index.row() < len(self.lines) and is_pay(self.fields[index.column()])
        plain = super().flags(index)
        return plain | Qt.ItemFlag.ItemIsEditable if can_edit else plain

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is Qt.Orientation.Vertical or section >= len(self.fields):
            return None
        field = self.fields[section]
        if role == _ROLE.TextAlignmentRole:
            return LEFT if field in (PayField.LINE, PayField.SHARE) else RIGHT
        if role == _ROLE.ToolTipRole and isinstance(field, PayField):
            return as_tooltip(field.value[2])
        if role == _ROLE.DisplayRole:
            return figures.counted(field, "coin") if isinstance(field, int) else field.value[0]
        return None

    def data(self, index: Index, role: int = 0) -> object:
        row, field = index.row(), self.fields[index.column()]
        if role == _ROLE.DisplayRole:
            return self._text(row, field)
        if role == _ROLE.TextAlignmentRole:
            return LEFT if field is PayField.LINE else RIGHT
        if role == _ROLE.ForegroundRole:
            share = self.share(row)
            if share and not share.dealt_probability:
                return theme.colour("warn")
            return theme.colour("muted" if row == len(self.lines) else "text")
        if role == _ROLE.ToolTipRole and self.was(row, field) is not None:
            return as_tooltip(f"Was {self.was(row, field)}")
        return None

    def share(self, row: int) -> LineShare | None:
        return self.shares.get(self.lines[row].name if row < len(self.lines) else NOTHING)

    def was(self, row: int, field: PayField | int) -> str | None:
        """What a pay was in the table that this was copied from, if it has changed."""
        origin = self.draft.origin
        if not origin or row >= len(self.lines) or not is_pay(field):
            return None
        if self.lines[row] not in origin.lines:
            return "no line"
        old = shown_pay(origin.pays[origin.lines.index(self.lines[row])], field)
        if old == shown_pay(self.draft.game.pays[row], field):
            return None
        return grouped_pay(old)

    def _text(self, row: int, field: PayField | int) -> str:
        is_line, share = row < len(self.lines), self.share(row)
        if field is PayField.LINE:
            return self.lines[row].title if is_line else NOTHING.capitalize()
        if is_pay(field):
            return grouped_pay(shown_pay(self.draft.game.pays[row], field)) if is_line else ""
        if share is None or (field is PayField.SHARE and not is_line):
            return ""
        if field is PayField.SHARE:
            return figures.percent(share.pay * share.probability)
        return figures.one_in(
            share.dealt_probability if field is PayField.DEALT else share.probability
        )
