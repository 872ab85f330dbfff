"""Choosing a pay line: the kind of hand, its ranks and its kickers."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QWidget

from trainer.app.paytable_draft import read_pay
from trainer.errors import InputError
from trainer.gui.widgets.controls import button, label, set_tone
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.layout import column, form, row
from trainer.rules.cards import ACE, JACK, RANK_LABELS, RANK_WORDS, RANKS, rank_mask, ranks_in
from trainer.rules.classify import ALL_RANKS, Category
from trainer.rules.lines import QUICK_RANKS, Group, Line, Royal, group_line, pair_line, parse_line

_KINDS: dict[Category | Group | Royal, str] = {
    Group.FOUR: "Four of a kind in chosen ranks",
    Group.FIVE: "Five of a kind in chosen ranks",
    Group.PAIR_OR_BETTER: "A pair, from a chosen rank up",
    **{category: category.value.capitalize() for category in Category},
    Group.QUICK_QUADS: "Quick quads in chosen ranks",
    **{royal: royal.value.capitalize() for royal in Royal},
}
_RANKED = (Group.FOUR, Group.FIVE, Group.QUICK_QUADS)


class RankPicker(QWidget):
    changed = Signal()

    def __init__(self, caption: str) -> None:
        super().__init__()
        self.caption = label(caption, "muted")
        self.buttons = [button(RANK_LABELS[rank]) for rank in RANKS]
        for rank, toggle in enumerate(self.buttons):
            toggle.setCheckable(True)
            toggle.setProperty("role", "segment")
            toggle.setAccessibleName(f"{caption}: {RANK_WORDS[rank]}")
            toggle.clicked.connect(self.changed)
        strip = QFrame()
        strip.setProperty("role", "segments")
        strip.setLayout(toggles := row(*self.buttons, spacing=2))
        toggles.setContentsMargins(2, 2, 2, 2)
        self.setLayout(column(self.caption, strip, spacing=4))

    @property
    def ranks(self) -> int:
        return rank_mask(rank for rank in RANKS if self.buttons[rank].isChecked())

    def show_ranks(self, ranks: int) -> None:
        for rank, toggle in enumerate(self.buttons):
            toggle.setChecked(bool(ranks >> rank & 1))


class LineDialog(Dialog):
    """With no `line`, asks for a new one and its pay. `on_done` may refuse with InputError."""

    def __init__(
        self, parent: QWidget, line: Line | None, on_done: Callable[[Line, Fraction], object]
    ) -> None:
        title = "Add a line" if line is None else "Change the line"
        super().__init__(parent, title)
        self._on_done = on_done
        self.kind, self.lowest = QComboBox(), QComboBox()
        self.kind.addItems(list(_KINDS.values()))
        self.lowest.addItems([pair_line(rank).title for rank in RANKS])
        self.lowest.setAccessibleName("The lowest pair that pays")
        self.ranks = RankPicker("Ranks")
        self.kickers = RankPicker("The fifth card, or kicker (choose none for any)")
        self.pay = QLineEdit(placeholderText="Such as 50")
        self.pay.setMaximumWidth(120)
        self.status = label("", "strong", wrap=True)
        self.yes = button("Add" if line is None else "Change", self._finish, "primary")
        self.yes.setDefault(True)
        self._is_new = line is None
        self.set_body(
            label(title, "heading"),
            form([("Hand", self.kind)]),
            self.lowest,
            self.ranks,
            self.kickers,
            *([form([("Pay per coin", self.pay)])] if line is None else []),
            None,
            row((self.status, 1), button("Cancel", self.reject), self.yes),
        )
        self.setMinimumWidth(600)
        self._show_line(line or group_line(Group.FOUR, 1 << ACE))
        for signal in (
            self.kind.currentIndexChanged,
            self.lowest.currentIndexChanged,
            self.ranks.changed,
            self.kickers.changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def _show_line(self, line: Line) -> None:
        self.kind.setCurrentIndex(list[object](_KINDS).index(line.kind))
        is_pair = line.kind is Group.PAIR_OR_BETTER
        self.lowest.setCurrentIndex(ranks_in(line.ranks)[0] if is_pair else JACK)
        self.ranks.show_ranks(line.ranks if line.kind in _RANKED else 0)
        self.kickers.show_ranks(0 if line.kickers == ALL_RANKS else line.kickers)

    def _kind(self) -> Category | Group | Royal:
        return list(_KINDS)[self.kind.currentIndex()]

    def _line(self) -> Line:
        kind = self._kind()
        if isinstance(kind, Category | Royal):
            return parse_line(kind.value)
        if kind is Group.PAIR_OR_BETTER:
            return pair_line(self.lowest.currentIndex())
        kickers = self.kickers.ranks if kind is Group.FOUR else 0
        return group_line(kind, self.ranks.ranks, kickers or ALL_RANKS)

    def _refresh(self) -> None:
        kind = self._kind()
        if kind is Group.QUICK_QUADS and self.ranks.ranks & ~QUICK_RANKS:
            self.ranks.show_ranks(self.ranks.ranks & QUICK_RANKS or QUICK_RANKS)
        self.lowest.setVisible(kind is Group.PAIR_OR_BETTER)
        self.ranks.setVisible(kind in _RANKED)
        self.kickers.setVisible(kind is Group.FOUR)
        try:
            self._say(self._line().title, "accent")
        except InputError as error:
            self._say(str(error), "warn")

    def _finish(self) -> None:
        try:
            if self._is_new and not self.pay.text().strip():
                self.pay.setFocus()
                raise InputError("Type what the line pays for each coin.")
            self._on_done(self._line(), read_pay(self.pay.text()) if self._is_new else Fraction())
        except InputError as error:
            self._say(str(error), "warn")
        else:
            self.accept()

    def _say(self, text: str, tone: str) -> None:
        self.status.setText(text)
        set_tone(self.status, tone)
