"""Which of a game's charts is open, and the player's edits to it.

Edits are saved as they are made, apart from the kept chart, until they are kept or discarded.
"""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

from trainer.app import charts as player_charts
from trainer.app.charts import PlayerChart
from trainer.rules.spot import Spot
from trainer.storage.charts import forget_edits, save_edits, saved_edits
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import SIMPLE, ChartPreset, preset_named
from trainer.strategy.charts.report import ChartReport, PlayedLine
from trainer.strategy.charts.rules import Chart
from trainer.strategy.charts.wording import line_text, section_title

_EDITED = ", edited"


class OwnChart(Enum):
    """The charts that can be open besides the presets."""

    KEPT = "kept"
    EDITS = "edits"


class ChartQuestion(NamedTuple):
    """The arguments of `open_charts` and `known_report`."""

    spot: Spot
    preset: ChartPreset
    starts: tuple[int, ...] | None
    known: ChartSet | None


class ChartEditor:
    """Its methods that change stored charts raise InputError if they cannot."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self.kept = player_charts.saved_player_chart(spot)
        #: That the game's pays or wild cards have changed since a chart was kept.
        self.notice = player_charts.saved_chart_notice(spot)
        saved = saved_edits(spot)
        #: The edited charts, after each edit that can still be undone.
        self._edits: list[PlayerChart] = []
        if saved and saved.applies_to(spot.game):
            self._edits = [PlayerChart(saved.charts, saved.title, is_saved=False)]
        self.source: ChartPreset | OwnChart = SIMPLE
        #: What was open before the first edit, and its loss. None if that was in an earlier launch.
        self._unedited: tuple[ChartPreset | OwnChart, Fraction] | None = None
        #: The bands that the player chose, or None for the best; and the place of the one in view.
        self.starts: tuple[int, ...] | None = None
        self.place = 0
        #: None while a chart is being found. After an edit it is stale until the next one comes.
        self.report: ChartReport | None = None
        self._open_own()

    @property
    def edits(self) -> PlayerChart | None:
        return self._edits[-1] if self._edits else None

    @property
    def title(self) -> str:
        if isinstance(self.source, ChartPreset):
            return self.source.name
        return self._own.title if self._own else ""

    @property
    def preset(self) -> ChartPreset | None:
        """The one that the open chart began as."""
        return preset_named(self.title)

    @property
    def question(self) -> ChartQuestion:
        known = self._own.charts if self._own else None
        return ChartQuestion(self.spot, self.preset or SIMPLE, self.starts, known)

    @property
    def charts(self) -> ChartSet | None:
        """The open ones with their latest edit, whether or not its cost is known yet."""
        if self.report is None:
            return None
        return self._edits[-1].charts if self.source is OwnChart.EDITS else self.report.charts

    @property
    def chart(self) -> Chart | None:
        return self.charts.charts[self.place] if self.charts else None

    @property
    def lines(self) -> list[PlayedLine]:
        """Those of `chart`. Their figures are stale until the report on the last edit comes."""
        if not (self.report and (chart := self.chart)):
            return []
        played, lines = self.report.bands[self.place].lines, []
        if self.is_priced:
            return list(played)
        for rule in chart.lines:
            text, section = line_text(rule, chart), section_title(rule.wilds, chart.deck)
            new = PlayedLine(rule, text, ((text, None),), section, Fraction(), Fraction())
            lines.append(next((line for line in played if line.rule == rule), new))
        return lines

    @property
    def is_priced(self) -> bool:
        return self.report is not None and self.report.charts == self.charts

    @property
    def edit_cost(self) -> Fraction | None:
        """What the edits add to the loss, if they are open and that is known."""
        if self.source is OwnChart.EDITS and self._unedited and self.report:
            return self.report.loss - self._unedited[1]
        return None

    @property
    def can_undo(self) -> bool:
        return self.source is OwnChart.EDITS and bool(self._edits[1:] or self._unedited)

    @property
    def is_kept(self) -> bool:
        """Whether keeping the open chart would change nothing."""
        is_same = self.kept and (self.source is OwnChart.KEPT or self.kept.charts == self.charts)
        return bool(is_same and not self.notice)

    @property
    def editing_loses_edits(self) -> bool:
        return bool(self._edits) and self.source is not OwnChart.EDITS

    @property
    def keeping_loses_own_work(self) -> bool:
        """Keeping the kept chart again, or edits of it, loses nothing."""
        began_as = self._unedited[0] if self._unedited else None
        is_edit_of_kept = self.source is OwnChart.EDITS and began_as is OwnChart.KEPT
        return is_own_work(self.kept) and not (is_edit_of_kept or self.source is OwnChart.KEPT)

    def reloaded(self, spot: Spot) -> "ChartEditor":
        """This editor, unless the game or what is stored for it has changed."""
        fresh = ChartEditor(spot)
        if (spot, spot.game.id, spot.game.name) != (
            self.spot,
            self.spot.game.id,
            self.spot.game.name,
        ):
            return fresh
        if fresh.kept and fresh.kept != self.kept:
            fresh.open(OwnChart.KEPT)
        is_same = (fresh.kept, fresh.edits, fresh.notice) == (self.kept, self.edits, self.notice)
        return self if is_same else fresh

    def open(self, source: ChartPreset | OwnChart) -> None:
        self.source, self.report = source, None

    def choose_bands(self, starts: tuple[int, ...] | None) -> None:
        self.starts = starts
        self.open(self.preset or SIMPLE)

    def receive(self, report: ChartReport) -> None:
        """Take the answer to `question`."""
        self.report, self.place = report, min(self.place, len(report.bands) - 1)
        if self.source is OwnChart.EDITS:  # Now its lines have their examples.
            self._edits[-1] = self._edits[-1]._replace(charts=report.charts)

    def edit(self, chart: Chart) -> None:
        """Put this in place of the chart in view."""
        if not (self.report and self.charts) or chart == self.chart:
            return
        title = self.title.removesuffix(_EDITED) + _EDITED
        edited = PlayerChart(self.charts.with_chart(self.place, chart), title, is_saved=False)
        save_edits(edited.charts, title, self.spot)
        if self.source is not OwnChart.EDITS:
            self._edits, self._unedited = [], (self.source, self.report.loss)
        self._edits.append(edited)
        self.source = OwnChart.EDITS

    def undo(self) -> None:
        if self.source is OwnChart.EDITS and self._edits[1:]:
            save_edits(self._edits[-2].charts, self.title, self.spot)
            self._edits.pop()
        elif self.can_undo:
            self.discard_edits()

    def discard_edits(self) -> None:
        forget_edits(self.spot)
        if self.source is OwnChart.EDITS:
            usual = OwnChart.KEPT if self.kept else self.preset or SIMPLE
            began_as = self._unedited[0] if self._unedited else usual
            self.open(usual if began_as is OwnChart.KEPT else began_as)
        self._edits, self._unedited = [], None

    def keep(self) -> None:
        if not (self.report and self.is_priced):
            return
        self.kept = player_charts.keep_chart(self.report.charts, self.title, self.spot)
        was_edits, self.source, self.notice = self.source is OwnChart.EDITS, OwnChart.KEPT, ""
        if was_edits:
            self.discard_edits()

    def forget(self) -> None:
        player_charts.forget_chart(self.spot)
        self.kept, self.notice = None, ""
        if self.source is OwnChart.KEPT:
            self._open_own()

    @property
    def _own(self) -> PlayerChart | None:
        """The open chart, unless it is a preset."""
        if isinstance(self.source, ChartPreset):
            return None
        return self.kept if self.source is OwnChart.KEPT else self.edits

    def _open_own(self) -> None:
        self.open(OwnChart.EDITS if self._edits else OwnChart.KEPT if self.kept else SIMPLE)


def is_own_work(chart: PlayerChart | None) -> bool:
    """Whether it was pasted, edited or changed, so that the slider could not bring it back."""
    return chart is not None and ("," in chart.title or preset_named(chart.title) is None)
