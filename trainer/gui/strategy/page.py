"""Strategy: a chart for the current game, to read, change, keep and print."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget

from trainer import figures
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.preferences import Preferences
from trainer.gui.runner import Runner
from trainer.gui.strategy.chart_list import ChartList
from trainer.gui.strategy.desk import Desk
from trainer.gui.strategy.jobs import Opened
from trainer.gui.strategy.side import Side
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import ElidedLabel, Segments, as_tooltip, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, boxed, clear, column, row, scrolled
from trainer.gui.widgets.small_hand import ShownHand
from trainer.strategy.charts import edit
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.played import described
from trainer.strategy.charts.sheet import loss_points

_SIDE_PX = 318
_LINES, _WRONG, _TERMS, _WAITING, _PERFECT = range(5)
_WRONG_COLUMNS = (
    Column("Line", figures=True),
    Column("When this is better", stretch=True),
    Column("The chart holds"),
    Column("Best"),
    Column("Happens", figures=True),
    Column("Loses", figures=True, tip="In percentage points of return"),
)


class StrategyPage(Page):
    def __init__(self, prefs: Preferences, runner: Runner, notices: Notices, links: Links) -> None:
        super().__init__()
        self._links = links
        self.desk = desk = Desk(prefs, runner, self)
        self._shown: Opened | None = None
        self._filled: dict[int, Opened] = {}
        tabs = [(_LINES, "Chart"), (_WRONG, "Still wrong"), (_TERMS, "Glossary")]
        self.toolbar = self.tabs = Segments("View", tabs)
        self.list, self.side = ChartList(), Side(prefs, notices, desk)
        self.wrong = Grid("The deals that the chart gets wrong", _WRONG_COLUMNS, row_px=40)
        self.wrong.setWordWrap(True)
        self.terms = column(spacing=3)
        self.terms.setContentsMargins(12, 8, 12, 8)
        self.title, self.edits = ElidedLabel("", "strong"), ElidedLabel("", "small")
        self.up = button("↑ Up", lambda: self._move(-1))
        self.down = button("↓ Down", lambda: self._move(1))
        self.remove, self.undo = button("Remove", self._remove), button("Undo", self._undo)
        keys = {self.up: "Ctrl+Up", self.down: "Ctrl+Down", self.remove: "Del", self.undo: "Ctrl+Z"}
        for control, key in keys.items():
            control.setToolTip(as_tooltip(key))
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
        hint = label("Each row shows its costliest deal. Open one to see why.", "small", wrap=True)
        self._stack = QStackedWidget()
        self._views = (
            boxed(column(self.list.heading, (self.list, 1), 6, tools, 2, spacing=0)),
            boxed(column((self.wrong, 1), row(8, (hint, 1), button("Why?", self._explain), 2), 2)),
            scrolled(self.terms),
            self.waiting,
            EmptyState("Nothing is wrong", "This chart plays every deal perfectly."),
        )
        side = scrolled(self.side)
        side.setFixedWidth(_SIDE_PX)
        side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row((Panel(self._stack, margin=6), 1), side, spacing=GAP))
        self.setFocusProxy(self.side.lengths.slider)

        desk.changed.connect(self._show)
        desk.progressed.connect(lambda share: self.progress.setValue(round(share * 1000)))
        self.tabs.chosen.connect(self._show)
        self.list.currentRowChanged.connect(self._show_tools)
        self.list.itemDoubleClicked.connect(self._explain)
        self.wrong.opened.connect(self._explain)
        self.refresh_on(prefs.game_changed)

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
        desk, opened, tab = self.desk, self.desk.opened, self.tabs.value()
        self.side.refresh()
        if not opened:
            self._shown = None
            self._show_waiting()
            return
        self._turn_to(_PERFECT if tab == _WRONG and not opened.misplays else tab)
        if opened is not self._shown:
            current = self.list.current() if self._shown else -1
            self._shown = opened
            self.list.show_lines(opened.played.lines, desk.spot.deck, current)
        if self._filled.get(tab) is not opened:
            self._filled[tab] = opened
            if tab == _WRONG:
                self._show_wrong(opened)
            elif tab == _TERMS:
                self._show_terms(opened)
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
            title, text = "The search was cancelled", "Start again, or choose another length."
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

    def _show_wrong(self, opened: Opened) -> None:
        deck, lines = opened.played.spot.deck, opened.played.lines
        self.wrong.show_rows(
            [
                [
                    Cell(str(wrong.line + 1), tone="accent", bold=True, tip=lines[wrong.line].text),
                    wrong.better[0].upper() + wrong.better[1:],
                    Cell(ShownHand(wrong.deal, deck, wrong.chart_hold)),
                    Cell(ShownHand(wrong.deal, deck, wrong.best_hold)),
                    Cell(figures.one_in(wrong.frequency), tone="muted"),
                    Cell(loss_points(wrong.loss), tone="warn"),
                ]
                for wrong in opened.misplays
            ]
        )
        if opened.misplays:
            self.wrong.pick(0)

    def _show_terms(self, opened: Opened) -> None:
        clear(self.terms)
        for term, meaning in glossary(opened.played.chart, everything=True):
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
        played, wrong, line = self._shown.played, self.wrong.current(), self.list.current()
        if self.tabs.value() == _WRONG and wrong is not None:
            misplay = self._shown.misplays[wrong]
            deal, hold = misplay.deal, misplay.chart_hold
        elif self.tabs.value() == _LINES and line >= 0:
            deal, hold = self.list.lines[line].example
        else:
            return
        if deal:
            decision = Decision(deal, played.spot, hold)
            self._links.look_into(decision, Action.WHY, self)
