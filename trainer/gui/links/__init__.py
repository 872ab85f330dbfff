"""The ways from one place to another, and to the dialogs about a hand. No place imports another."""

from collections.abc import Callable
from enum import StrEnum
from typing import Protocol

from PySide6.QtWidgets import QWidget

from trainer.gui.keys import Action
from trainer.gui.links.lab import LabLink
from trainer.gui.links.learn import LearnLink
from trainer.gui.links.machines import MachinesLink
from trainer.gui.links.play import PlayLink
from trainer.gui.links.review import ReviewLink
from trainer.gui.links.strategy import StrategyLink
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.workers.runner import Runner
from trainer.rules.cards import Hand


class Place(StrEnum):
    """The values are stored in the settings."""

    PLAY = "play"
    LEARN = "learn"
    REVIEW = "review"
    STRATEGY = "strategy"
    MACHINES = "machines"
    LAB = "lab"


def stored_place(name: str) -> Place | None:
    """The place that a stored page's name stands for. Releases 1.0 and 1.1 had eight pages."""
    former = {"drill": "learn", "hand": "strategy", "paytables": "machines", "bankroll": "machines"}
    return next((place for place in Place if place == former.get(name, name)), None)


class Places(Protocol):
    """The window's pages. Each is built when it is first wanted."""

    def open(self, place: Place) -> object: ...
    @property
    def play(self) -> PlayLink: ...
    @property
    def learn(self) -> LearnLink: ...
    @property
    def review(self) -> ReviewLink: ...
    @property
    def strategy(self) -> StrategyLink: ...
    @property
    def machines(self) -> MachinesLink: ...
    @property
    def lab(self) -> LabLink: ...


class Links:
    """Each `to_` method goes to that place, and returns what may be asked of it."""

    #: Set by the window.
    places: Places

    def __init__(
        self, prefs: Preferences, runner: Runner, answer_shown: Callable[[Hand], None]
    ) -> None:
        self._prefs, self._runner = prefs, runner
        #: Call it when the player is shown some cards solved.
        self.answer_shown = answer_shown

    def to_play(self) -> PlayLink:
        self.places.open(Place.PLAY)
        return self.places.play

    def to_learn(self) -> LearnLink:
        self.places.open(Place.LEARN)
        return self.places.learn

    def to_review(self) -> ReviewLink:
        self.places.open(Place.REVIEW)
        return self.places.review

    def to_strategy(self) -> StrategyLink:
        self.places.open(Place.STRATEGY)
        return self.places.strategy

    def to_machines(self) -> MachinesLink:
        self.places.open(Place.MACHINES)
        return self.places.machines

    def to_lab(self) -> LabLink:
        self.places.open(Place.LAB)
        return self.places.lab

    def look_into(self, decision: Decision, action: Action, parent: QWidget) -> None:
        """Open Why or all 32 holds, if the action is one of those. Either gives the answer away."""
        from trainer.gui.why.dialog import WhyDialog
        from trainer.gui.why.holds_dialog import HoldsDialog

        if dialog := {Action.WHY: WhyDialog, Action.ALL_HOLDS: HoldsDialog}.get(action):
            self.answer_shown(decision.deal)
            dialog(self._prefs, self._runner, parent, decision).open()
