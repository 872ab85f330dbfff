"""The Strategy page's state: which chart is open, the player's edits, and the work under way."""

from dataclasses import dataclass, field
from fractions import Fraction

from PySide6.QtCore import QObject, Signal

from trainer.errors import InputError
from trainer.gui.preferences import Preferences
from trainer.gui.runner import Runner, Task
from trainer.gui.strategy.jobs import Opened, cost_of, open_chart
from trainer.rules.spot import Spot
from trainer.storage.charts import KeptChart, forget_chart, keep_chart, kept_chart
from trainer.strategy.charts.rules import Chart
from trainer.strategy.charts.shelf import LENGTHS, SIMPLE, Length

_EDITED = ", edited"


@dataclass(slots=True)
class _Draft:
    """A chart as it was opened, and then after each edit."""

    name: str
    versions: list[Chart] = field(default_factory=list)
    first_loss: Fraction = Fraction(0)


class Desk(QObject):
    changed = Signal()
    progressed = Signal(float)

    def __init__(self, prefs: Preferences, runner: Runner, parent: QObject) -> None:
        super().__init__(parent)
        self._prefs, self._runner = prefs, runner
        self._task, self._survey = Task(runner, self), Task(runner, self)
        self._drafts: dict[tuple[str, Spot, Length | None], _Draft] = {}
        self._surveying = True
        self.spot = prefs.spot
        #: The stop of the slider; None for the kept chart.
        self.length: Length | None = SIMPLE
        #: The lines and the loss of each stop that is known.
        self.costs: dict[Length, tuple[int, Fraction]] = {}
        self.kept: KeptChart | None = None
        self.kept_notice = self.failure = ""
        #: None while a chart is being found. After an edit it is stale until `is_busy` ends.
        self.opened: Opened | None = None

    @property
    def is_busy(self) -> bool:
        return self._task.is_running

    @property
    def _draft(self) -> _Draft:
        name = self.length.name if self.length else self.kept.title if self.kept else ""
        key = (self.spot.game.id or self.spot.game.name, self.spot, self.length)
        return self._drafts.setdefault(key, _Draft(name))

    @property
    def chart(self) -> Chart | None:
        """With the latest edit, whether or not its cost is known yet."""
        return self._draft.versions[-1] if self.opened else None

    @property
    def is_edited(self) -> bool:
        return len(self._draft.versions) > 1

    @property
    def edit_cost(self) -> Fraction:
        return self.opened.played.loss - self._draft.first_loss if self.opened else Fraction(0)

    @property
    def title(self) -> str:
        name = self._draft.name
        return name.removesuffix(_EDITED) + _EDITED if self.is_edited else name

    @property
    def origin(self) -> Length | None:
        """The stop that the open chart came from, which for the kept one its title tells."""
        name = self.title.removesuffix(_EDITED)
        return next((length for length in LENGTHS if length.name == name), None)

    @property
    def can_open_kept(self) -> bool:
        return self.kept is not None and self.kept.chart.deck == self.spot.deck

    @property
    def is_kept(self) -> bool:
        """Whether keeping the open chart would change nothing."""
        return bool(self.kept and self.kept.chart == self.chart and not self.kept_notice)

    @property
    def would_lose_edits(self) -> bool:
        """Whether keeping the open chart would replace one that the player made."""
        return bool(self.length and self.kept and self.kept.title.endswith(_EDITED))

    def load(self) -> None:
        """Take up the current game, at the player's chart if there is one."""
        self._survey.cancel()
        self.spot = self._prefs.spot
        self.costs, before = {}, self.kept
        try:
            self.kept = kept_chart(self.spot.game)
            self.kept_notice = self.kept.change_notice(self.spot.game) if self.kept else ""
        except InputError as error:
            self.kept, self.kept_notice = None, str(error)
        if self.kept != before:
            self._drop_kept_drafts()
        self.open(None if self.can_open_kept else self.length or SIMPLE)

    def open(self, length: Length | None) -> None:
        self._survey.cancel()
        self.length, self.opened = length, None
        self._work_out()

    def cancel(self) -> None:
        self._task.cancel()
        self._survey.cancel()
        self.changed.emit()

    def set_surveying(self, surveying: bool) -> None:
        """The other stops are worked out only while the page is in view."""
        self._surveying = surveying
        self._survey.cancel()
        self._survey_next()

    def edit(self, chart: Chart) -> None:
        if self.opened and chart != self.chart:
            self._draft.versions.append(chart)
            self._work_out()

    def undo(self) -> None:
        if self.opened and self.is_edited:
            self._draft.versions.pop()
            self._work_out()

    def keep(self) -> None:
        """Raises InputError or OSError if the chart cannot be saved."""
        if self.opened and not self.is_busy:
            self.kept = keep_chart(self.opened.played.chart, self.title, self.spot)
            self.kept_notice = ""
            self._drop_kept_drafts()
            if self.length:
                self.changed.emit()
            else:
                self._work_out()

    def forget(self) -> None:
        forget_chart(self.spot.game)
        self.load()

    def _drop_kept_drafts(self) -> None:
        self._drafts = {key: draft for key, draft in self._drafts.items() if key[-1]}

    def _work_out(self) -> None:
        length, draft = self.length, self._draft
        if not draft.versions and not length and self.kept:
            draft.versions.append(self.kept.chart)
        known = draft.versions[-1] if draft.versions else None

        def done(opened: Opened) -> None:
            self.opened, played = opened, opened.played
            draft.versions[-1:] = [played.chart]
            if len(draft.versions) == 1:
                draft.first_loss = played.loss
                if length:
                    self.costs[length] = len(played.lines), played.loss
            self._survey_next()
            self.changed.emit()

        def failed(error: Exception) -> None:
            self.opened, self.failure = None, str(error)
            self.changed.emit()
            if not isinstance(error, InputError):
                self._runner.failed.emit(error)

        self.failure = ""
        self._task.ask(
            open_chart, lambda: (self.spot, self.length, known), done, failed, self.progressed.emit
        )
        self.progressed.emit(0)
        self.changed.emit()

    def _survey_next(self) -> None:
        length = next((length for length in LENGTHS if length not in self.costs), None)
        if not (length and self.opened and self._surveying) or self._survey.is_running:
            return

        def done(cost: tuple[int, Fraction]) -> None:
            self.costs[length] = cost
            self._survey_next()
            self.changed.emit()

        self._survey.ask(cost_of, lambda: (self.spot, length), done)
