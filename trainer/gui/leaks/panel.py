"""The player's leaks: all of them for Review, and the top three for a test's report."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer import figures
from trainer.app.habits_old import all_leaks, due_words, top_leaks
from trainer.gui.leaks.words import (
    Pricing,
    evidence_words,
    game_title,
    set_muted,
    trend_words,
)
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.preferences import Preferences
from trainer.gui.widgets import controls
from trainer.gui.widgets.controls import ElidedLabel, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, boxed, column, row
from trainer.gui.widgets.marks import Marks
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.gui.workers.runner import Runner, Task
from trainer.practice.leaks import Choice, Leak
from trainer.practice.record import HandRecord
from trainer.rules.spot import Spot
from trainer.storage.drills import LeakReport, PlayedGame
from trainer.storage.history.leak_totals import game_key

_COLUMNS = (
    Column("Leak", stretch=True),
    Column("Evidence", tip="Your misses, out of the hands that posed this choice."),
    Column("Per 1,000 hands", figures=True),
    Column("Per hour", figures=True),
    Column("Trend", tip="Whether your miss rate has clearly changed."),
    Column("Due", tip="When it next comes up in Drill, under Due today."),
    Column(""),
)


class LeaksPanel(Page):
    """One game's leaks at a time. It keeps itself up to date while it is in view."""

    def __init__(
        self, prefs: Preferences, runner: Runner, logbook: Logbook, notices: Notices, links: Links
    ) -> None:
        super().__init__()
        self._prefs, self._logbook, self._notices, self._links = prefs, logbook, notices, links
        self.report: LeakReport | None = None
        self._wanted: str | None = None
        self._listed: list[Leak] = []
        self._task = Task(runner, self)
        self.games: controls.DropDown[str] = controls.DropDown("Game")
        self.games.chosen.connect(self._choose_game)
        self.games.hide()
        self._basis = ElidedLabel("", "small")
        self.grid = Grid("Leaks", _COLUMNS, row_px=32)
        self.grid.picked.connect(self._show_detail)
        self.grid.opened.connect(self._drill_picked)
        self.grid.clicked.connect(self._clicked)
        self._play = button("Play some hands", lambda: links.to_play())
        self.empty = EmptyState("Finding your leaks…", "", self._play)
        self._play.hide()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.empty)
        listing = column((Panel(self.grid, margin=6), 1), self._build_detail(), spacing=GAP)
        self._stack.addWidget(boxed(listing))
        self.setLayout(column(row(self.games, (self._basis, 1), spacing=GAP), (self._stack, 1)))
        prefs.game_changed.connect(self._follow_game)
        self.refresh_on(logbook.changed, prefs.settings_changed, prefs.game_changed)

    def _build_detail(self) -> Panel:
        self._title, self._facts = ElidedLabel("", "heading"), label("", "muted", wrap=True)
        self._marks = Marks()
        self._held, self._better = SmallHand(height=42), SmallHand(height=42)
        self.drill_button = button("Drill this leak", self._drill_picked, "primary")
        self.mute_button = button("Mute", self._toggle_mute)
        self.mute_button.setToolTip("A muted leak is never due, and is left out of mixed drills.")
        latest = row(label("LATEST CHANCES", "caption"), (self._marks, 1))
        return Panel(
            row(
                (column(self._title, self._facts, None, latest, spacing=4), 1),
                column(label("YOU LAST HELD", "caption"), self._held, None, spacing=4),
                column(label("BETTER", "caption"), self._better, None, spacing=4),
                column(self.drill_button, self.mute_button, None, spacing=6),
                spacing=18,
            )
        )

    def refresh(self) -> None:
        self._task.ask(
            all_leaks,
            lambda: (self._logbook.history, self._logbook.clock, self._prefs.spot, self._wanted),
            lambda found: self._show(*found),
            self._failed,
        )

    def _follow_game(self) -> None:
        self._wanted, self.report = None, None
        self.games.hide()
        self._basis.setText("")
        self._say("Finding your leaks…", "")
        self._play.hide()

    def _choose_game(self, key: str) -> None:
        self._wanted = key
        self.refresh()

    def _failed(self, error: Exception) -> None:
        self._say("Your leaks could not be read", str(error))

    def _say(self, title: str, text: str) -> None:
        self.empty.title.setText(title)
        self.empty.text.setText(text)
        self._play.show()
        self._stack.setCurrentIndex(0)

    def _show(
        self,
        games: dict[str, PlayedGame],
        due: dict[str, int],
        report: LeakReport,
        pace: float | None,
    ) -> None:
        picked, played = self._picked(), report.played
        self.report = report
        self._listed = sorted(report.leaks, key=lambda leak: leak.choice in report.muted)
        self._pricing = pricing = Pricing.at(self._prefs, played.spot, pace)
        options = [
            (key, game_title(each.spot) + (f" · {due[key]} due" if key in due else ""))
            for key, each in games.items()
        ]
        self.games.show_options(options, game_key(played.spot))
        self.games.setVisible(played.hands > 0)
        hands = figures.counted(played.hands, "hand")
        basis = f"From all {hands}, graded and drilled, {pricing.basis}. Habits come first."
        self._basis.setText(basis if report.leaks else "")
        self.grid.show_rows([self._cells(leak, report) for leak in self._listed])
        if not report.leaks:
            title = f"No leaks in {hands}" if played.hands else "No leaks yet"
            self._say(
                title,
                "A leak is a mistake that keeps costing you. Play on, and each one will be "
                "listed here with its price and a drill to close it.",
            )
            return
        choices = [leak.choice for leak in self._listed]
        self.grid.pick(choices.index(picked.choice) if picked and picked.choice in choices else 0)
        self._stack.setCurrentIndex(1)

    def _cells(self, leak: Leak, report: LeakReport) -> list[Cell]:
        muted = leak.choice in report.muted
        counts = leak.is_habit and not muted
        tone, days = "" if counts else "muted", report.due_days.get(leak.choice)
        trend, trend_tone = trend_words(leak)
        evidence = leak.evidence.text + (" lately" if leak.earlier else "")
        return [
            Cell(leak.choice.title, tone=tone, tip=leak.choice.title),
            Cell(evidence, tone=tone, tip=evidence_words(leak)),
            Cell(self._pricing.per_thousand(leak.cost_bets), tone=tone, bold=counts),
            Cell(self._pricing.per_hour(leak.cost_bets), tone=tone),
            Cell(trend, tone=trend_tone),
            Cell("Muted" if muted else due_words(days), tone="warn" if days == 0 else "muted"),
            Cell("Drill ›", tone="accent", bold=True),
        ]

    def _picked(self) -> Leak | None:
        place = self.grid.current()
        return None if place is None else self._listed[place]

    def _show_detail(self) -> None:
        leak, report = self._picked(), self.report
        if leak is None or report is None:
            return
        price, evidence = leak.price, evidence_words(leak)
        each = self._prefs.cost(self._pricing.stake.micros(price.always_bets / price.frequency))
        places = 2 if price.frequency >= 0.001 else 4
        self._title.setText(leak.choice.title)
        self._facts.setText(
            f"{figures.percent(price.frequency, places)} of deals pose this choice, and a miss "
            f"costs {each} on average. You {evidence}."
        )
        self._marks.show_marks(leak.latest)
        miss, deck = report.last_misses.get(leak.choice), report.played.spot.deck
        self._held.show_hand(ShownHand(miss.deal, deck, miss.chosen) if miss else None)
        self._better.show_hand(ShownHand(miss.deal, deck, miss.best) if miss else None)
        self.mute_button.setText("Unmute" if leak.choice in report.muted else "Mute")

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == len(_COLUMNS) - 1:
            self._drill_picked()

    def _drill_picked(self) -> None:
        if self.report and (leak := self._picked()):
            self._links.to_learn().drill_leak(self.report.played.spot, leak.choice)

    def _toggle_mute(self) -> None:
        if self.report and (leak := self._picked()):
            mute = leak.choice not in self.report.muted
            set_muted(self._logbook, self._notices, self.report.played, leak.choice, mute)


class TopLeaks(QWidget):
    """The three costliest leaks that some hands show by themselves."""

    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        links: Links,
        records: Sequence[HandRecord],
    ) -> None:
        super().__init__()
        self._prefs, self._links = prefs, links
        #: None until they have been priced.
        self.leaks: list[Leak] | None = None
        self._status = label("Pricing your leaks…", "muted", wrap=True)
        panel = Panel(self._status, title="Top leaks", spacing=6)
        self._body = panel.body
        self.setLayout(column(panel))
        hands = list(records)
        Task(runner, self).ask(
            top_leaks,
            lambda: (logbook.history, hands),
            lambda found: self._show(*found),
            lambda error: self._status.setText(str(error)),
        )

    def _show(self, found: list[tuple[Leak, Spot]], pace: float | None) -> None:
        self.leaks = [leak for leak, _ in found]
        self._status.setText("None: these hands show no leak.")
        self._status.setVisible(not found)
        for leak, spot in found:
            pricing = Pricing.at(self._prefs, spot, pace)
            cost, stake = leak.cost_bets, pricing.stake
            facts = (
                f"{evidence_words(leak).capitalize()} · {pricing.per_thousand(cost)} per 1,000 "
                f"hands · {pricing.per_hour(cost)} an hour"
            )
            facts += "" if leak.is_habit else " · one slip"
            go = button(
                "Drill",
                partial(self._drill, stake.spot, leak.choice),
            )
            go.setAccessibleName(f"Drill: {leak.choice.title}")
            words = column(
                ElidedLabel(leak.choice.title, "strong"), ElidedLabel(facts, "small"), spacing=0
            )
            self._body.addLayout(row((words, 1), go))

    def _drill(self, spot: Spot, choice: Choice) -> None:
        self._links.to_learn().drill_leak(spot, choice)
