"""The controls that narrow the log."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer.errors import InputError
from trainer.figures import MICROS_PER_CENT
from trainer.gui.pages.review.view import one_line
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import DropDown, Segments, as_tooltip, button
from trainer.gui.widgets.layout import row
from trainer.practice.grading import Severity
from trainer.rules.cards import MAX_JOKERS, Deck, Hand
from trainer.rules.notation import parse_cards
from trainer.storage.history.log import Choices, LogFilter, LogSource

_COSTS_CENTS = (1, 5, 25, 100, 500, 2500)
_TIMES_MS = {
    "Under 2 s": (0, 2000),
    "2 to 5 s": (2000, 5000),
    "5 to 15 s": (5000, 15_000),
    "15 s or more": (15_000, None),
}
_SOURCES = {
    LogSource.PLAY: "Play",
    LogSource.EXAMS: "Exams and real deals",
    LogSource.DRILLS: "Drills and retries",
    LogSource.WITH_HELP: "Hinted, shown or entered",
    LogSource.MISCLICKS: "Mis-clicks",
    LogSource.ANYWHERE: "Anywhere",
}


class Filter(DropDown[Any]):
    """A drop-down that shows its own name until something is chosen."""

    def __init__(self, name: str, everything: str, options: Sequence[tuple[Any, str]] = ()) -> None:
        super().__init__(name)
        self.value: Any = None
        self.everything = everything
        self.setMinimumWidth(64)
        self.menu().setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.offer(options)
        self.chosen.connect(self.select)

    def offer(self, options: Sequence[tuple[Any, str]]) -> None:
        """What is chosen stays on offer, so that the filter never changes by itself."""
        kept = [option for option in self._options[1:] if option[0] == self.value]
        lost = [] if self.value in dict(options) else kept
        self._show([(None, self.everything), *options, *lost])

    def select(self, value: Any) -> None:
        self.value = value
        self._show(self._options)

    def _show(self, options: Sequence[tuple[Any, str]]) -> None:
        self.show_options(options, self.value)
        if self.value is None:
            self.setText(self._name)
        elif len(self.text()) > 17:
            self.setText(f"{self.text()[:16]}…")
        font = self.font()
        font.setBold(self.value is not None)
        self.setFont(font)


class Filters(QWidget):
    changed = Signal()

    def __init__(self, prefs: Preferences) -> None:
        super().__init__()
        self._prefs = prefs
        self.text = QLineEdit(placeholderText="Cards or a note", clearButtonEnabled=True)
        self.text.setAccessibleName("Find cards, such as Ah Kh, or words in a note")
        self.text.setToolTip(as_tooltip(self.text.accessibleName()))
        self.text.setMaxLength(200)
        self.text.textChanged.connect(lambda: self.changed.emit())
        self.chosen, self.best = Filter("Your hold", "Any hold"), Filter("Best hold", "Any hold")
        self.cost, self.game = Filter("Cost", "Any cost"), Filter("Game", "Any game")
        sizes = [(size, size.text) for size in Severity if size is not Severity.NONE]
        self.severity = Filter("Size", "Any size", sizes)
        self.taken = Filter("Time", "Any time taken", [(ms, t) for t, ms in _TIMES_MS.items()])
        self.source = Filter("From", "Play and exams", list(_SOURCES.items()))
        self.starred = button("★ Starred", self.changed.emit)
        self.starred.setCheckable(True)
        self._filters = (
            self.chosen, self.best, self.cost, self.severity, self.taken, self.game, self.source,
        )  # fmt: skip
        for each in self._filters:
            each.chosen.connect(lambda: self.changed.emit())
        #: It is shown above the rest.
        self.listed = Segments("Hands to list", [(True, "Mistakes"), (False, "Every hand")])
        self.listed.chosen.connect(self._relist)
        self.setLayout(row((self.text, 1), *self._filters, self.starred, spacing=6))

    @property
    def is_narrowed(self) -> bool:
        return any((self.text.text(), self.starred.isChecked(), *(f.value for f in self._filters)))

    @property
    def _usual_source(self) -> LogSource:
        """A mistake that is retried would otherwise be listed twice."""
        return LogSource.PLAY_AND_EXAMS if self.listed.value() else LogSource.ANYWHERE

    def _relist(self) -> None:
        self.source.everything = _SOURCES.get(self._usual_source, "Play and exams")
        self.source.offer([each for each in _SOURCES.items() if each[0] is not self._usual_source])
        self.changed.emit()

    def offer(self, choices: Choices) -> None:
        for each, kinds in ((self.chosen, choices.chosen), (self.best, choices.best)):
            each.offer([(kind.id, kind.text.capitalize()) for kind in kinds])
        self.game.offer([(game, one_line(name)) for game, name in choices.games.items()])
        amounts = [cents * MICROS_PER_CENT for cents in _COSTS_CENTS]
        self.cost.offer([(micros, f"{self._prefs.cost(micros)} or more") for micros in amounts])

    def clear(self) -> None:
        for each in self._filters:
            each.select(None)
        self.starred.setChecked(False)
        self.text.clear()
        self._relist()

    def narrow(self, search: LogFilter) -> LogFilter:
        cards = _cards_in(self.text.text())
        min_taken_ms, max_taken_ms = self.taken.value or (0, None)
        return replace(
            search,
            mistakes_only=self.listed.value(),
            source=self.source.value or self._usual_source,
            cards=cards,
            words=self.text.text().strip(),
            chosen=self.chosen.value or "",
            best=self.best.value or "",
            game=self.game.value or "",
            severity=self.severity.value,
            min_cost_micros=self.cost.value or 0,
            min_taken_ms=min_taken_ms,
            max_taken_ms=max_taken_ms,
            starred_only=self.starred.isChecked(),
        )


def _cards_in(text: str) -> Hand:
    try:
        return parse_cards(text, Deck(jokers=MAX_JOKERS))
    except InputError:
        return ()
