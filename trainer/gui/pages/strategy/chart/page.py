"""A chart for the current game, to read, change, keep and print."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget

from trainer.app.chart_editing.costs import chart_headline
from trainer.app.charts import PlayerChart, price_charts
from trainer.app.printing import chart_card
from trainer.gui.keys import Action, shortcut_text
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.strategy.chart.band_bar import BandBar
from trainer.gui.pages.strategy.chart.line_dialog import LineDialog
from trainer.gui.pages.strategy.chart.line_list import LineList
from trainer.gui.pages.strategy.chart.misplays import Misplays
from trainer.gui.pages.strategy.chart.open_chart import OpenChart
from trainer.gui.pages.strategy.chart.side import Side
from trainer.gui.pages.strategy.paste_dialog import PasteDialog
from trainer.gui.preferences import Preferences
from trainer.gui.printing.dialog import CARD_TITLE, PrintDialog
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.answer import Answer
from trainer.gui.widgets.controls import as_tooltip, button, label
from trainer.gui.widgets.dialogs import Dialog
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, boxed, column, row, scrolled
from trainer.gui.workers.runner import Runner, Task
from trainer.strategy.charts import edit
from trainer.strategy.charts.glossary import glossary
from trainer.strategy.charts.report import ChartReport
from trainer.strategy.charts.rules import Chart
from trainer.strategy.charts.sheet import star_key

_SIDE_PX = 318


class ChartPage(Page):
    def __init__(self, prefs: Preferences, runner: Runner, notices: Notices, links: Links) -> None:
        super().__init__()
        self._prefs, self._runner, self._notices, self._links = prefs, runner, notices, links
        self.opened = opened = OpenChart(prefs, runner, self)
        self._at_meters = Task(runner, self)
        #: What the lists were last filled from.
        self._shown: object = None
        self.answer = Answer()
        self.card = button("Print or save a card…", self.offer_card)
        self.list, self.bar = LineList(opened.hourly), BandBar(opened)
        self.side = Side(prefs, opened, self._offer_pasting)
        self.misplays = Misplays(runner, opened, self._explain, self.list.pick)
        self.misplays.hide()
        self.star = label("", "small", wrap=True)
        self.add = button("Add…", lambda: self._type_line(retype=False))
        self.retype = button("Retype…", lambda: self._type_line(retype=True))
        self.up = button("↑", lambda: self._move(-1))
        self.down = button("↓", lambda: self._move(1))
        self.remove = button("Remove", self._remove)
        self.undo = button("Undo", lambda: opened.store(opened.editor.undo))
        self.wrong = button("Where it goes wrong", self._show_misplays)
        self.wrong.setCheckable(True)
        tools = {
            self.add: ("Add a line above the one picked", "Ins"),
            self.retype: ("Retype the line", "F2"),
            self.up: ("Move the line up", "Ctrl+Up"),
            self.down: ("Move the line down", "Ctrl+Down"),
            self.remove: ("Remove the line", "Del"),
            self.undo: ("Undo the last edit", "Ctrl+Z"),
        }
        for control, (purpose, key) in tools.items():
            control.setAccessibleName(purpose)
            control.setToolTip(as_tooltip(f"{purpose} ({shortcut_text(key)})"))
            here = Qt.ShortcutContext.WidgetWithChildrenShortcut
            QShortcut(QKeySequence(key), self.list, control.click, context=here)
        self.progress = QProgressBar(maximum=1000, textVisible=False)
        self.progress.setAccessibleName("Search progress")
        self.progress.setFixedWidth(240)
        self.stop, self.again = button("Cancel", opened.cancel), button("Start again", opened.load)
        self.waiting = EmptyState("", "", self.progress, self.stop, self.again)

        foot = row(2, *tools, None, self.wrong, 2, spacing=4)
        lines = column(self.list.heading, (self.list, 1), spacing=0)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.waiting)
        self._stack.addWidget(
            boxed(column((lines, 1), self.star, foot, (self.misplays, 1), spacing=6))
        )
        side = scrolled(self.side)
        side.setFixedWidth(_SIDE_PX)
        side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.terms = button("Terms…", self._show_terms)
        answer = row((self.answer, 1), self.terms, self.card)
        body = row((Panel(self.bar, (self._stack, 1), margin=6, spacing=2), 1), side, spacing=GAP)
        self.setLayout(column(answer, (body, 1), spacing=GAP))
        self.setFocusProxy(self.side.lengths.slider)

        opened.changed.connect(self._show)
        opened.progressed.connect(lambda share: self.progress.setValue(round(share * 1000)))
        self.list.currentRowChanged.connect(self._show_tools)
        self.list.itemDoubleClicked.connect(lambda: self.act(Action.WHY))
        self.refresh_on(prefs.machine_changed, prefs.game_changed, prefs.settings_changed)

    def refresh(self) -> None:
        self._shown = None
        self.opened.load()

    def showEvent(self, event: QShowEvent) -> None:
        """Another view may have given the player a chart meanwhile."""
        self._mark_stale()
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.opened.stop_costing()

    def leave(self) -> None:
        self.opened.cancel()

    def act(self, action: Action) -> None:
        band, line = self.opened.band, self.list.current()
        if action is not Action.WHY or not band:
            return
        if self.misplays.isVisible() and not self.list.hasFocus():
            self.misplays.explain()
        elif line >= 0 and (example := self.list.lines[line].example).deal:
            self._explain(Decision(example.deal, band.band.spot, example.hold))

    def offer_card(self) -> None:
        editor = self.opened.editor
        if editor.charts:
            chart = PlayerChart(editor.charts, editor.title, editor.is_kept)
            arguments = chart, self._prefs.machine, self._prefs.settings.currency
            PrintDialog(self, self._runner, self._notices, CARD_TITLE, chart_card, arguments).open()

    def _show(self) -> None:
        editor, band = self.opened.editor, self.opened.band
        self.side.refresh()
        self.bar.refresh()
        self.card.setEnabled(editor.is_priced)
        self.terms.setEnabled(band is not None)
        self._stack.setCurrentIndex(1 if band else 0)
        if not band:
            self._shown = None
            self.list.setCurrentRow(-1)
            self._show_waiting()
            return
        if self._shown != (shown := (band, editor.chart, editor.source)):
            self._shown, self.list.changed, current = shown, band.changed_lines, self.list.current()
            self.list.show_lines(editor.lines, band.chart.deck, current, stale=not editor.is_priced)
            self.star.setText(star_key(band))
            self._show_misplays()
            self._show_answer()
        self._show_tools()

    def _show_answer(self) -> None:
        editor, machine = self.opened.editor, self._prefs.machine
        headline, detail = chart_headline(editor, machine, self._prefs.settings.currency)
        self.answer.say(headline, detail)

        def add_meters(report: ChartReport) -> None:
            self.answer.say(
                f"{headline} At today’s meters it is {self.opened.hourly(report.loss)}.",
                f"{detail} The card lists what to change as the meter rises.",
            )

        self._at_meters.cancel()
        if machine.meters and editor.is_priced:
            self._at_meters.ask(price_charts, lambda: (editor.charts, machine.spot), add_meters)

    def _show_waiting(self) -> None:
        opened = self.opened
        if opened.is_busy:
            title, text = "Finding the chart…", "A new one takes a few seconds."
        elif opened.failure:
            title, text = "No chart could be made", opened.failure
        else:
            title, text = "The search was canceled", "Start again, or choose another length."
        self._at_meters.cancel()
        self.answer.say(
            f"How to play {self._prefs.game.name}",
            "A chart is a ranked list of holds: play the first line that matches.",
        )
        self.waiting.title.setText(title)
        self.waiting.text.setText(text)
        self.progress.setVisible(opened.is_busy)
        self.stop.setVisible(opened.is_busy)
        self.again.setVisible(not opened.is_busy)

    def _show_tools(self) -> None:
        editor, line = self.opened.editor, self.list.current()
        if chart := editor.chart:
            self.add.setEnabled(editor.is_priced)
            self.retype.setEnabled(editor.is_priced and edit.can_remove(chart, line))
            self.up.setEnabled(edit.can_move(chart, line, -1))
            self.down.setEnabled(edit.can_move(chart, line, 1))
            self.remove.setEnabled(edit.can_remove(chart, line))
            self.undo.setEnabled(editor.can_undo)

    def _show_misplays(self) -> None:
        band, is_wanted = self.opened.band, self.wrong.isChecked()
        self.misplays.setVisible(is_wanted)
        self.star.setVisible(bool(band and band.changed_lines) and not is_wanted)
        if band and is_wanted:
            self.misplays.show_band(band)
            self.misplays.setEnabled(self.opened.editor.is_priced)

    def _show_terms(self) -> None:
        if band := self.opened.band:
            terms, dialog = column(spacing=3), Dialog(self, "The chart’s terms")
            for term, meaning in glossary(band.chart, everything=True):
                terms.addWidget(label(term, "strong", tone="accent"))
                terms.addWidget(label(meaning, wrap=True))
                terms.addSpacing(10)
            dialog.set_body((scrolled(terms), 1), row(None, button("Close", dialog.reject)))
            dialog.resize(640, min(self.window().height() - 60, 700))
            dialog.open()

    def _offer_pasting(self) -> None:
        PasteDialog(self, self._prefs, self._runner, self._prefs.machine, self.refresh).open()

    def _type_line(self, *, retype: bool) -> None:
        if (place := self.list.current()) < 0:  # Then it goes at the end of the first section.
            place = sum(line.rule.wilds == 0 for line in self.list.lines) - 1
        LineDialog(self, self._runner, self.opened, place, self._edit, retype=retype).open()

    def _move(self, step: int) -> None:
        if chart := self.opened.editor.chart:
            self._edit(edit.moved(chart, self.list.current(), step), self.list.current() + step)

    def _remove(self) -> None:
        if chart := self.opened.editor.chart:
            self._edit(edit.removed(chart, self.list.current()), self.list.current())

    def _edit(self, chart: Chart, line: int) -> None:
        self.opened.edit(chart, lambda: self.list.pick(line))

    def _explain(self, decision: Decision) -> None:
        self._links.look_into(decision, Action.WHY, self)
