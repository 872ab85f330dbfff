"""The Strategy page's state: which chart is open, the player's edits, and the work under way."""

from dataclasses import dataclass, field
from fractions import Fraction

from PySide6.QtCore import QObject, Signal

from trainer.app.charts import cost_of, open_charts
from trainer.errors import InputError
from trainer.gui.preferences import Preferences
from trainer.gui.workers.runner import Runner, Task
from trainer.rules.spot import Spot
from trainer.storage.charts import SavedChart, forget_chart, keep_chart, saved_chart
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import PRESETS, SIMPLE, ChartPreset, length_named
from trainer.strategy.charts.report import BandReport, ChartReport
from trainer.strategy.charts.rules import Chart

_EDITED = ", edited"


@dataclass(slots=True)
class _Draft:
    """A game's charts as they were opened, and then after each edit."""

    name: str
    versions: list[ChartSet] = field(default_factory=list)
    first_loss: Fraction = Fraction(0)


class ChartEditor(QObject):
    changed = Signal()
    progressed = Signal(float)

    def __init__(self, prefs: Preferences, runner: Runner, parent: QObject) -> None:
        super().__init__(parent)
        self._prefs, self._runner = prefs, runner
        self._task, self._survey = Task(runner, self), Task(runner, self)
        self._drafts: dict[tuple[str, Spot, object, ChartPreset | None], _Draft] = {}
        self._surveying = True
        self.spot = prefs.spot
        #: The stop of the slider; None for the kept chart.
        self.length: ChartPreset | None = SIMPLE
        #: The bands that the player chose, or None for the best; and the place of the one in view.
        self.starts: tuple[int, ...] | None = None
        self.place = 0
        #: The lines and the loss of each stop that is known.
        self.costs: dict[ChartPreset, tuple[int, Fraction]] = {}
        self.kept: SavedChart | None = None
        self.kept_notice = self.failure = ""
        #: None while a chart is being found. After an edit it is stale until `is_busy` ends.
        self.opened: ChartReport | None = None

    @property
    def is_busy(self) -> bool:
        return self._task.is_running

    @property
    def _draft(self) -> _Draft:
        name = self.length.name if self.length else self.kept.title if self.kept else ""
        key = (
            self.spot.game.id or self.spot.game.name,
            self.spot,
            self.length and self.starts,
            self.length,
        )
        return self._drafts.setdefault(key, _Draft(name))

    @property
    def band(self) -> BandReport | None:
        return self.opened.bands[self.place] if self.opened else None

    @property
    def chart(self) -> Chart | None:
        """The one in view with its latest edit, whether or not its cost is known yet."""
        return self._draft.versions[-1].charts[self.place] if self.opened else None

    @property
    def is_edited(self) -> bool:
        return len(self._draft.versions) > 1

    @property
    def edit_cost(self) -> Fraction:
        return self.opened.loss - self._draft.first_loss if self.opened else Fraction(0)

    @property
    def title(self) -> str:
        name = self._draft.name
        return name.removesuffix(_EDITED) + _EDITED if self.is_edited else name

    @property
    def origin(self) -> ChartPreset | None:
        """The stop that the open chart came from, which for the kept one its title tells."""
        return length_named(self.title)

    @property
    def can_open_kept(self) -> bool:
        return self.kept is not None and self.kept.applies_to(self.spot.game)

    @property
    def is_kept(self) -> bool:
        """Whether keeping the open chart would change nothing."""
        same = self.opened and self.kept and self.kept.charts == self._draft.versions[-1]
        return bool(same and not self.kept_notice)

    @property
    def would_lose_edits(self) -> bool:
        """Whether keeping the open chart would replace one that the player made."""
        return bool(self.length and self.kept and self.kept.title.endswith(_EDITED))

    def load(self) -> None:
        """Take up the current game, at the player's chart if there is one."""
        self._survey.cancel()
        if self.spot != self._prefs.spot:
            self.starts, self.place = None, 0
        self.spot = self._prefs.spot
        self.costs, before = {}, self.kept
        try:
            self.kept = saved_chart(self.spot)
            self.kept_notice = self.kept.change_notice(self.spot.game) if self.kept else ""
        except InputError as error:
            self.kept, self.kept_notice = None, str(error)
        if self.kept != before:
            self._drop_kept_drafts()
        self.open(None if self.can_open_kept else self.length or SIMPLE)

    def open(self, length: ChartPreset | None) -> None:
        self._survey.cancel()
        self.length, self.opened = length, None
        self._work_out()

    def choose_bands(self, starts: tuple[int, ...] | None) -> None:
        length, self.starts, self.costs = self.origin or SIMPLE, starts, {}
        self.open(length)

    def turn_to(self, place: int) -> None:
        self.place = place
        self.changed.emit()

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
            self._draft.versions.append(self._draft.versions[-1].with_chart(self.place, chart))
            self._work_out()

    def undo(self) -> None:
        if self.opened and self.is_edited:
            self._draft.versions.pop()
            self._work_out()

    def keep(self) -> None:
        """Raises InputError or OSError if the chart cannot be saved."""
        if self.opened and not self.is_busy:
            self.kept = keep_chart(self.opened.charts, self.title, self.spot)
            self.kept_notice = ""
            self._drop_kept_drafts()
            if self.length:
                self.changed.emit()
            else:
                self._work_out()

    def forget(self) -> None:
        forget_chart(self.spot)
        self.load()

    def _drop_kept_drafts(self) -> None:
        self._drafts = {key: draft for key, draft in self._drafts.items() if key[-1]}

    def _work_out(self) -> None:
        length, draft = self.length, self._draft
        if not draft.versions and not length and self.kept:
            draft.versions.append(self.kept.charts)
        known = draft.versions[-1] if draft.versions else None

        def done(opened: ChartReport) -> None:
            self.opened, self.place = opened, min(self.place, len(opened.bands) - 1)
            draft.versions[-1:] = [opened.charts]
            if not length and opened.scope and self.starts != opened.charts.starts:
                self.starts, self.costs = opened.charts.starts, {}
            if len(draft.versions) == 1:
                draft.first_loss = opened.loss
                if length:
                    self.costs[length] = opened.cost
            self._survey_next()
            self.changed.emit()

        def failed(error: Exception) -> None:
            self.opened, self.failure = None, str(error)
            self.changed.emit()
            if not isinstance(error, InputError):
                self._runner.failed.emit(error)

        self.failure = ""
        self._task.ask(
            open_charts,
            lambda: (self.spot, self.origin or SIMPLE, self.starts, known),
            done,
            failed,
            self.progressed.emit,
        )
        self.progressed.emit(0)
        self.changed.emit()

    def _survey_next(self) -> None:
        length = next((length for length in PRESETS if length not in self.costs), None)
        if not (length and self.opened and self._surveying) or self._survey.is_running:
            return

        def done(cost: tuple[int, Fraction]) -> None:
            self.costs[length] = cost
            self._survey_next()
            self.changed.emit()

        self._survey.ask(cost_of, lambda: (self.spot, length, self.starts), done)
