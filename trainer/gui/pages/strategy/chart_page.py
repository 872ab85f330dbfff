"""Strategy: a chart for the current game, to read, change, keep and print."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget, QWidget

from trainer import figures
from trainer.gui.keys import Action, shortcut_text
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.strategy.band_bar import BandBar
from trainer.gui.pages.strategy.chart_editor import ChartEditor
from trainer.gui.pages.strategy.chart_list import ChartList
from trainer.gui.pages.strategy.side import Side
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import ElidedLabel, Segments, as_tooltip, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, boxed, clear, column, row, scrolled
from trainer.gui.widgets.small_hand import ShownHand
from trainer.gui.workers.runner import Runner
from trainer.strategy.charts import edit
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.played import described
from trainer.strategy.charts.report import BandReport
from trainer.strategy.charts.sheet import loss_points

_SIDE_PX = 318
_LINES, _WRONG, _TERMS, _WAITING, _PERFECT, _CHANGES, _ALIKE = range(7)
_WRONG_COLUMNS = (
    Column("Line", figures=True),
    Column("When this is better", stretch=True),
    Column("The chart holds"),
    Column("Best"),
    Column("Happens", figures=True, optional=True),
    Column("Loses", figures=True, tip="In percentage points of return"),
)
_CHANGE_COLUMNS = (
    Column("Line", figures=True),
    Column("What to hold here", stretch=True),
    Column("The plain chart holds"),
    Column("This chart holds"),
    Column("Gains", figures=True, tip="In percentage points of return"),
)


class ChartPage(Page):
    def __init__(self, prefs: Preferences, runner: Runner, notices: Notices, links: Links) -> None:
        super().__init__()
        self._links = links
        self.desk = desk = ChartEditor(prefs, runner, self)
        self._shown: BandReport | None = None
        self._filled: dict[int, BandReport] = {}
        tabs = [
            (_LINES, "Chart"),
            (_CHANGES, "Changes"),
            (_WRONG, "Still wrong"),
            (_TERMS, "Glossary"),
        ]
        self.toolbar = self.tabs = Segments("View", tabs)
        self.list, self.side = ChartList(), Side(prefs, notices, desk)
        self.wrong = Grid("The deals that the chart gets wrong", _WRONG_COLUMNS, row_px=40)
        self.changes = Grid("What differs from the plain game’s chart", _CHANGE_COLUMNS, row_px=40)
        self.bar = BandBar(desk)
        self.terms = column(spacing=3)
        self.terms.setContentsMargins(12, 8, 12, 8)
        self.title, self.edits = ElidedLabel("", "strong"), ElidedLabel("", "small")
        self.up = button("↑ Up", lambda: self._move(-1))
        self.down = button("↓ Down", lambda: self._move(1))
        self.remove, self.undo = button("Remove", self._remove), button("Undo", self._undo)
        keys = {self.up: "Ctrl+Up", self.down: "Ctrl+Down", self.remove: "Del", self.undo: "Ctrl+Z"}
        for control, key in keys.items():
            control.setToolTip(as_tooltip(shortcut_text(key)))
            here = Qt.ShortcutContext.WidgetWithChildrenShortcut
            QShortcut(QKeySequence(key), self.list, control.click, context=here)
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setAccessibleName("Search progress")
        self.progress.setFixedWidth(240)
        self.stop = button("Cancel", desk.cancel)
        self.again = button("Start again", lambda: desk.open(desk.length))
        self.waiting = EmptyState("", "", self.progress, self.stop, self.again)

        words = column(self.title, self.edits, spacing=0)
        tools = row(8, (words, 1), self.up, self.down, self.remove, self.undo, 2, spacing=6)
        self._stack = QStackedWidget()
        self._views = (
            boxed(column(self.list.heading, (self.list, 1), 6, tools, 2, spacing=0)),
            self._with_why(self.wrong, "Each row shows its costliest deal. Open one to see why."),
            scrolled(self.terms),
            self.waiting,
            EmptyState("Nothing is wrong", "This chart plays every deal perfectly."),
            self._with_why(self.changes, "Each row shows the deal that gains most."),
            EmptyState("Nothing changes", "Here the plain game’s chart makes the same plays."),
        )
        side = scrolled(self.side)
        side.setFixedWidth(_SIDE_PX)
        side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(
            row((Panel(self.bar, (self._stack, 1), margin=6, spacing=2), 1), side, spacing=GAP)
        )
        self.setFocusProxy(self.side.lengths.slider)

        desk.changed.connect(self._show)
        desk.progressed.connect(lambda share: self.progress.setValue(round(share * 1000)))
        self.tabs.chosen.connect(self._show)
        self.list.currentRowChanged.connect(self._show_tools)
        self.list.itemDoubleClicked.connect(self._explain)
        self.refresh_on(prefs.game_changed)

    def _with_why(self, grid: Grid, hint: str) -> QWidget:
        grid.setWordWrap(True)
        grid.opened.connect(self._explain)
        foot = row(8, (label(hint, "small", wrap=True), 1), button("Why?", self._explain), 2)
        return boxed(column((grid, 1), foot, 2))

    def refresh(self) -> None:
        self.desk.load()

    def act(self, action: Action) -> None:
        if action is Action.WHY:
            self._explain()

    def leave(self) -> None:
        self.desk.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.desk.set_surveying(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.desk.set_surveying(False)

    def _show(self) -> None:
        desk, band, staged = self.desk, self.desk.band, self.desk.spot.feature.stage(self.desk.spot)
        self.tabs.buttons[_CHANGES].setVisible(bool(staged))
        if self.tabs.value() == _CHANGES and not staged:
            self.tabs.set_value(_LINES)
        self.side.refresh()
        self.bar.refresh()
        if not band:
            self._shown = None
            self._show_waiting()
            return
        tab = self.tabs.value()
        empty = {_WRONG: _PERFECT * (not band.misplays), _CHANGES: _ALIKE * (not band.departures)}
        self._turn_to(empty.get(tab) or tab)
        if band is not self._shown:
            same = self._shown and self._shown.band == band.band
            self._shown, self.list.changed = band, band.changed_lines
            self.list.show_lines(band.lines, desk.spot.deck, self.list.current() if same else -1)
        if self._filled.get(tab) is not band:
            self._filled[tab] = band
            if tab == _TERMS:
                self._show_terms(band)
            elif tab != _LINES:
                self._show_deals(band, is_change=tab == _CHANGES)
        self._show_tools()

    def _turn_to(self, view: int) -> None:
        """A view joins the page when it is first needed, as styling it takes a while."""
        if self._stack.indexOf(self._views[view]) < 0:
            self._stack.addWidget(self._views[view])
        self._stack.setCurrentWidget(self._views[view])

    def _show_waiting(self) -> None:
        desk = self.desk
        if desk.is_busy:
            title = f"Finding the {desk.title.lower()} chart…" if desk.length else "Opening…"
            text = "This takes a few seconds, and longer the very first time."
        elif desk.failure:
            title, text = "No chart could be made", desk.failure
        else:
            title, text = "The search was canceled", "Start again, or choose another length."
        self._turn_to(_WAITING)
        self.waiting.title.setText(title)
        self.waiting.text.setText(text)
        self.progress.setVisible(desk.is_busy)
        self.stop.setVisible(desk.is_busy)
        self.again.setVisible(not desk.is_busy)

    def _show_tools(self) -> None:
        desk, chart, line = self.desk, self.desk.chart, self.list.current()
        if not chart:
            return
        self.up.setEnabled(edit.can_move(chart, line, -1))
        self.down.setEnabled(edit.can_move(chart, line, 1))
        self.remove.setEnabled(edit.can_remove(chart, line))
        self.undo.setEnabled(desk.is_edited)
        mine = "" if desk.length else "My chart: "
        self.title.setText(f"{mine}{desk.title}, {figures.counted(len(chart.lines), 'line')}")
        cost = desk.edit_cost
        if desk.is_busy:
            self.edits.setText("Playing every deal…")
        elif not desk.is_edited:
            self.edits.setText("Pick a line to move or remove it.")
        elif cost:
            verb = "cost" if cost > 0 else "gain"
            self.edits.setText(f"Your edits {verb} {loss_points(abs(cost))} points.")
        else:
            self.edits.setText("Your edits cost nothing.")

    def _show_deals(self, band: BandReport, *, is_change: bool) -> None:
        grid, found = (self.changes, band.departures) if is_change else (self.wrong, band.misplays)
        deck, lines = band.chart.deck, band.lines
        grid.show_rows(
            [
                [
                    Cell(str(each.line + 1), tone="accent", bold=True, tip=lines[each.line].text),
                    each.better[0].upper() + each.better[1:],
                    Cell(ShownHand(each.deal, deck, each.chart_hold)),
                    Cell(ShownHand(each.deal, deck, each.best_hold)),
                    *[Cell(figures.one_in(each.frequency), tone="muted")] * (not is_change),
                    Cell(loss_points(each.loss), tone="good" if is_change else "warn"),
                ]
                for each in found
            ]
        )
        if found:
            grid.pick(0)

    def _show_terms(self, band: BandReport) -> None:
        clear(self.terms)
        for term, meaning in glossary(band.chart, everything=True):
            self.terms.addWidget(label(term, "strong", tone="accent"))
            self.terms.addWidget(label(meaning, wrap=True))
            self.terms.addSpacing(10)
        self.terms.addStretch(1)

    def _move(self, step: int) -> None:
        chart, line = self.desk.chart, self.list.current()
        if chart and edit.can_move(chart, line, step):
            self.desk.edit(edit.moved(chart, line, step))
            self._show_edit(line + step)

    def _remove(self) -> None:
        chart, line = self.desk.chart, self.list.current()
        if chart and edit.can_remove(chart, line):
            self.desk.edit(edit.removed(chart, line))
            self._show_edit(line)

    def _undo(self) -> None:
        self.desk.undo()
        self._show_edit(self.list.current())

    def _show_edit(self, current: int) -> None:
        """The lines take their new places at once; their figures follow."""
        if chart := self.desk.chart:
            lines = [described(line, chart) for line in chart.lines]
            self.list.show_lines(lines, chart.deck, current, stale=True)

    def _explain(self) -> None:
        if not self._shown:
            return
        band, line, is_change = self._shown, self.list.current(), self.tabs.value() == _CHANGES
        grid, found = (self.changes, band.departures) if is_change else (self.wrong, band.misplays)
        if self.tabs.value() in (_WRONG, _CHANGES) and found and (at := grid.current()) is not None:
            deal, hold = found[at].deal, found[at].chart_hold
        elif self.tabs.value() == _LINES and line >= 0:
            deal, hold = self.list.lines[line].example
        else:
            return
        if deal:
            decision = Decision(deal, band.band.spot, hold)
            self._links.look_into(decision, Action.WHY, self)
