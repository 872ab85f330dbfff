"""Setting up My leaks and Due today. Leaks are named here in words that give no answer away."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from trainer import figures
from trainer.app import drills
from trainer.app.drills import DrillBuilder
from trainer.app.habits import due_words
from trainer.gui.leaks.words import (
    Pricing,
    evidence_words,
    game_title,
    set_muted,
    trend_words,
)
from trainer.gui.pages.learn.setup import Services, Setup
from trainer.gui.widgets.controls import DropDown, ElidedLabel, button
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import boxed, column, row
from trainer.practice.leaks import Choice, Leak
from trainer.rules.spot import Spot
from trainer.storage.drills import LeakReport, PlayedGame
from trainer.storage.history.leak_totals import game_key

_COLUMNS = (
    Column("Choice", stretch=True),
    Column("Evidence"),
    Column("Per 1,000 hands", figures=True),
)
_MIXED = 3


class _LeakList(Setup):
    def __init__(self, kit: Services, name: str, last: Column, lead: QWidget) -> None:
        super().__init__(kit)
        self._played: PlayedGame | None = None
        self._choices: list[Choice] = []
        self.grid = Grid(name, (*_COLUMNS, last))
        self.grid.opened.connect(self.start_requested)
        self.mute = button("Mute this leak", self._mute, "quiet")
        self.mute.setToolTip("It will not be due or listed here. Unmute it in Review.")
        self.set_body(row((lead, 1), self.mute), listing=self.grid)
        self.mute.hide()
        self.say("Finding your leaks…", "")

    def _list(self, report: LeakReport, leaks: list[Leak], lasts: list[Cell]) -> None:
        self._played, self._choices = report.played, [leak.choice for leak in leaks]
        pricing = Pricing.at(self.kit.prefs, report.played.spot, None)
        rows = []
        for leak, last in zip(leaks, lasts, strict=True):
            tone, question = "" if leak.is_habit else "muted", leak.choice.question
            evidence = Cell(leak.evidence.text, tone="muted", tip=evidence_words(leak))
            cost = Cell(pricing.per_thousand(leak.cost_bets), tone=tone)
            rows.append([Cell(question, tone=tone, tip=question), evidence, cost, last])
        self.grid.show_rows(rows)
        self.mute.setVisible(bool(leaks))
        if leaks:
            self.grid.pick(0)

    def _mute(self) -> None:
        if self._played and (place := self.grid.current()) is not None:
            set_muted(self.kit.logbook, self.kit.notices, self._played, self._choices[place], True)


class LeakSetup(_LeakList):
    TITLE, SUMMARY = "My leaks", "Close your costliest mistakes"
    ABOUT = (
        "Fresh hands of a choice that you get wrong, mixed with look-alikes that have another "
        "answer, so that you have to read each hand."
    )

    def __init__(self, kit: Services) -> None:
        mixed = QCheckBox("Mix my three costliest leaks")
        super().__init__(kit, "Your leaks", Column("Trend"), mixed)
        self.mixed = mixed
        mixed.toggled.connect(self.grid.setDisabled)
        mixed.toggled.connect(self.mute.setDisabled)
        mixed.hide()

    def refresh(self) -> None:
        self.load(drills.report, self._show)

    def plan(self) -> DrillBuilder:
        played, place = self._played, self.grid.current()
        if self.mixed.isChecked():
            return partial(drills.top_leaks, _MIXED)
        if played is None or place is None or self.is_loading:
            return partial(drills.top_leaks, 1)
        return partial(drills.leaks, played.spot, [self._choices[place]])

    def _show(self, report: LeakReport) -> None:
        leaks = report.active
        self._list(report, leaks, [Cell(text, tone=tone) for text, tone in map(trend_words, leaks)])
        self.mixed.setVisible(len(leaks) > 1)
        if len(leaks) < 2:
            self.mixed.setChecked(False)
        if report.leaks and not leaks:
            self.say("All your leaks are muted", "Unmute them in Review, under Leaks.")
        elif not leaks:
            self.say(
                "No leaks in this game yet",
                "Play a hundred hands or so, and your mistakes will be grouped and priced here. "
                "Until then, try Learn a chart or Close calls.",
            )


class DueSetup(_LeakList):
    TITLE, SUMMARY = "Due today", "Leaks, before you forget them"
    ABOUT = (
        "A leak that you miss comes back the same day. Each time that you get it right, it stays "
        "away for longer."
    )

    def __init__(self, kit: Services) -> None:
        status = ElidedLabel("", "strong")
        games: DropDown[str] = DropDown("Games with leaks due")
        lead = boxed(column(row(games, None), status))
        super().__init__(kit, "Scheduled leaks", Column("Due"), lead)
        self.status, self.games, self._key = status, games, ""
        games.chosen.connect(self._choose)
        games.hide()

    def refresh(self) -> None:
        self.load(partial(drills.due_report, self._key), lambda found: self._show(*found))

    def plan(self) -> DrillBuilder:
        return partial(drills.due, self._key)

    def _choose(self, key: str) -> None:
        self._key = key
        self.refresh()

    def _show(self, report: LeakReport, counts: list[tuple[Spot, int]]) -> None:
        games = [(game_key(spot), f"{game_title(spot)}: {count} due") for spot, count in counts]
        self.games.show_options(games, game_key(report.played.spot))
        self.games.setVisible(len(games) > 1)
        days, played = report.due_days, report.played
        leaks = [leak for leak in report.leaks if leak.choice in days]
        leaks.sort(key=lambda leak: days[leak.choice])
        waits = [days[leak.choice] for leak in leaks]
        dues = [Cell(due_words(wait), tone="muted" if wait else "warn") for wait in waits]
        self._list(report, leaks, dues)
        if report.due:
            count = figures.counted(len(report.due), "leak")
            more, others = (
                sum(n for _, n in counts[1:]),
                figures.counted(len(counts) - 1, "other game"),
            )
            self.status.setText(
                f"{count} due here, and {more} more in {others}"
                if more
                else f"{count} due in {game_title(played.spot)}"
            )
        elif leaks:
            self.status.setText(f"✓ {drills.NOTHING_DUE} Come back {due_words(waits[0]).lower()}.")
        else:
            self.status.setText("")
            self.say("Nothing is due today", "Each leak that turns up in your play is due here.")
