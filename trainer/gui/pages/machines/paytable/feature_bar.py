"""The entries of a table's feature, and what multipliers left on the machine are worth."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer import figures
from trainer.app.paytable_draft import Draft
from trainer.errors import InputError
from trainer.gui.widgets.controls import as_tooltip, label, set_tone
from trainer.gui.widgets.layout import boxed, column, row
from trainer.paytables.feature_editing import CAPTIONS, entry_texts
from trainer.rules.features.base import FEATURE_COLUMN, MULTIPLIERS
from trainer.rules.spot import Spot

_MOST_ON_A_ROW = 3


class FeatureBar(QWidget):
    #: What is wrong with the entry being typed, or "".
    problem_changed = Signal(str)

    def __init__(self, draft: Draft, kind: QWidget) -> None:
        super().__init__()
        self._draft = draft
        self._placed: list[str] | None = None
        self._plain_return: Fraction | None = None
        self.fields: dict[str, QLineEdit] = {}
        self._boxes: dict[str, QWidget] = {}
        self._hint = label("Any table can have multipliers or levels.", "small")
        entries = row(kind, (self._hint, 1), spacing=10)
        for key, (caption, meaning) in CAPTIONS.items():
            self.fields[key] = field = QLineEdit()
            field.setToolTip(as_tooltip(meaning))
            field.setAccessibleName(caption)
            field.setMinimumWidth(62)
            field.textEdited.connect(partial(self._type, key))
            field.editingFinished.connect(self._finish)
            self._boxes[key] = boxed(row(label(caption, "muted"), (field, 1), spacing=6))
            entries.addWidget(self._boxes[key])
        self.left = QLineEdit(placeholderText="Those showing, such as 12, 3, 2")
        self.left.setAccessibleName("Multipliers left by another player")
        self.left.textChanged.connect(self._show_worth)
        self.worth = label("", wrap=True)
        self._calculator = boxed(row(label("Multipliers left", "muted"), (self.left, 1), spacing=6))
        self._rows = entries, row(spacing=10)
        self.setLayout(column(*self._rows, self.worth, spacing=4))
        self.setContentsMargins(0, 2, 0, 0)

    def show_game(self) -> None:
        texts = entry_texts(self._draft.game)
        has_awards = self._draft.hands is not None
        for key, field in self.fields.items():
            self._boxes[key].setVisible(key in texts)
            if not field.isModified() or not field.hasFocus():
                field.setText(texts.get(key, ""))
                field.setCursorPosition(0)
        if list(texts) != self._placed:
            self._place(texts)
        self._calculator.setVisible(has_awards)
        self._hint.setVisible(not texts)
        self.show_plain_return(None)

    def _place(self, texts: dict[str, str]) -> None:
        """Lay out another feature's entries, on two rows if there are many."""
        self._placed = list(texts)
        on_first_row = len(texts) if len(texts) <= _MOST_ON_A_ROW else len(texts) - _MOST_ON_A_ROW
        for at, (key, text) in enumerate(texts.items()):
            self._rows[at >= on_first_row].addWidget(self._boxes[key], 1 + len(text) // 12)
        self._rows[0].addWidget(self._calculator, 2)
        self.left.clear()

    def show_plain_return(self, value: Fraction | None) -> None:
        """That of a five-coin bet with no multipliers; None until it is known."""
        self._plain_return = value
        self._show_worth()

    def _type(self, key: str, text: str) -> None:
        try:
            self._draft.set_feature_entry(key, text)
            self.problem_changed.emit("")
        except InputError as error:
            self.problem_changed.emit(str(error))

    def _finish(self) -> None:
        """An entry that could not be read goes back to the last that could."""
        self._draft.end_step()
        for field in self.fields.values():
            field.setModified(False)
        value = self._plain_return
        self.show_game()
        self.show_plain_return(value)
        self.problem_changed.emit("")

    def _show_worth(self) -> None:
        is_asked = self._draft.hands is not None and bool(self.left.text().strip())
        self.worth.setVisible(is_asked)
        if is_asked:
            try:
                text, tone = self._verdict()
            except InputError as error:
                text, tone = f"⚠ {error}", "warn"
            self.worth.setText(text)
            set_tone(self.worth, tone)

    def _verdict(self) -> tuple[str, str]:
        """At five coins the multipliers showing still pay, and none is earned."""
        game, shown = self._draft.game, {MULTIPLIERS.name: self.left.text()}
        spot = Spot.of(game, FEATURE_COLUMN, self._draft.hands, shown)
        if self._plain_return is None:
            return "Working it out…", ""
        value, wager = spot.multiplier * self._plain_return, FEATURE_COLUMN * len(spot.state)
        return (
            f"{'Worth playing' if value > 1 else 'Not worth playing'}: with "
            f"{game.feature.describe(spot)}, one five-coin deal returns {figures.percent(value, 1)}"
            f", a mean {'gain' if value > 1 else 'loss'} of {float(abs(value - 1) * wager):,.1f} "
            f"coins on a bet of {wager}. Play it with ordinary strategy, then stop.",
            "good" if value > 1 else "bad",
        )
