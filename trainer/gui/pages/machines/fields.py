"""Entries that say, beside themselves, what is wrong with them. None erases what was typed."""

from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.errors import InputError, quoted
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, label
from trainer.gui.widgets.field import Field
from trainer.gui.widgets.layout import column, row
from trainer.lab.expression import read_number
from trainer.practice.record import Stake
from trainer.rules.machine import DENOMINATIONS_CENTS
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot

T = TypeVar("T")


def read_amount(text: str, symbol: str = "") -> Fraction:
    """A number, with or without the player's currency or a percent sign."""
    bare = text.strip().removeprefix(symbol.strip()).removesuffix(symbol.strip()).removesuffix("%")
    if not bare.strip():
        raise InputError("Type an amount.")
    if any(map(str.isalpha, bare)):
        raise InputError(f"Not an amount: {quoted(text.strip())}. Type it in figures.")
    return read_number(bare, "Not an amount")


def denominations(prefs: Preferences) -> list[tuple[int, str]]:
    costs = ((cents, prefs.cost(cents * figures.MICROS_PER_CENT)) for cents in DENOMINATIONS_CENTS)
    return [(cents, f"{cost.removesuffix('.00')} coins") for cents, cost in costs]


def captioned(caption: str, control: QWidget) -> QWidget:
    """A control under a caption, to line up with the fields beside it."""
    box = QWidget()
    box.setLayout(column(label(caption, "small"), control, None, spacing=3))
    return box


class AmountField(Field):
    def __init__(self, caption: str, text: str = "", blank: str = "") -> None:
        """With `blank`, the field may be left empty, and those words say what that means."""
        super().__init__(caption, text)
        self.edit.setPlaceholderText(blank)
        self.problem = label("", "small", wrap=True, tone="bad")
        self.problem.hide()
        if box := self.layout():
            box.addWidget(self.problem)
            box.setAlignment(Qt.AlignmentFlag.AlignTop)

    def read(self, check: Callable[[Fraction], T], symbol: str = "") -> T | None:
        """None if it is empty, or if it is wrong: then `is_wrong`, and it says why."""
        try:
            is_blank = self.edit.placeholderText() and not self.text()
            value = None if is_blank else check(read_amount(self.text(), symbol))
        except InputError as error:
            self.complain(str(error))
            return None
        self.complain("")
        return value

    @property
    def is_wrong(self) -> bool:
        return bool(self.problem.text())

    def complain(self, message: str) -> None:
        self.problem.setText(message and f"✕ {message}")
        self.problem.setVisible(bool(message))
        self.edit.setAccessibleDescription(message)


class BetChooser(QWidget):
    """The coins and the hands, among those that a game offers."""

    changed = Signal()

    def __init__(self, game: Paytable, coins: int, hands: int) -> None:
        super().__init__()
        self.coins_list: DropDown[int] = DropDown("Coins a hand")
        self.hands_list: DropDown[int] = DropDown("Hands at once")
        self.setLayout(row(self.coins_list, self.hands_list))
        self.coins_list.chosen.connect(lambda coins: self._choose(coins, self.hands))
        self.hands_list.chosen.connect(lambda hands: self._choose(self.spot.coins, hands))
        self.show_bet(game, coins, hands)

    def show_bet(self, game: Paytable, coins: int, hands: int) -> None:
        self.hands = hands if hands in game.feature.hand_counts else game.feature.usual_hands
        self.spot = Spot.of(game, coins if coins in game.bets else None, self.hands)
        counts = Stake.at(self.spot, hands=self.hands).hand_counts
        bets = [(bet, figures.counted(bet, "coin")) for bet in game.bets]
        self.coins_list.show_options(bets, self.spot.coins)
        self.hands_list.show_options([(n, figures.counted(n, "hand")) for n in counts], self.hands)

    def show_game(self, game: Paytable) -> None:
        """A player who was at the full bet, or the usual number of hands, still is."""
        was, coins, hands = self.spot.game, self.spot.coins, self.hands
        self.show_bet(
            game,
            game.bets[-1] if coins == was.bets[-1] else coins,
            game.feature.usual_hands if hands == was.feature.usual_hands else hands,
        )

    def _choose(self, coins: int, hands: int) -> None:
        self.show_bet(self.spot.game, coins, hands)
        self.changed.emit()
