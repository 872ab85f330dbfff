"""The Summary tab: what the player gives up, and how much of their result was luck."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSpinBox

from trainer import figures
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.pages.review import plots
from trainer.gui.pages.review.split_panel import SplitPanel
from trainer.gui.pages.review.tab import Tab, one_line
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import as_tooltip, button, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, Panel, Stat, column, row, rule, scrolled
from trainer.gui.workers.runner import Lane, Runner
from trainer.practice.conclusions import NextStep, on_play
from trainer.practice.statistics import ENOUGH_HANDS, cost_per_hour_micros
from trainer.storage.history.overview import GameFigures, Overview, overview
from trainer.storage.learning import past_exams

_GAME_COLUMNS = (
    Column("Game", stretch=True),
    Column("Coins", figures=True),
    Column("Graded", figures=True, tip="Unaided random deals"),
    Column("Best return", figures=True),
    Column("Given up", figures=True),
    Column("Your strategy", figures=True),
    Column("95% interval", figures=True),
    Column("Cost an hour", figures=True),
)
_ROW_PX, _ROWS_IN_VIEW = 30, 8
_BET_ON = "Deals that you bet on"
_COUNTED = "Graded hands are unaided random deals: not hints, Show, drills, retries or mis-clicks."


def _between(low: float, high: float) -> str:
    return f"{figures.percent(low)} to {figures.percent(high)}"


class SummaryTab(Tab):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        links: Links,
        show_tab: Callable[[str], None],
    ) -> None:
        super().__init__(runner, logbook, links, Lane.ANALYSIS)
        self._prefs, self._step = prefs, NextStep.PLAY
        steps: dict[NextStep, Callable[[], object]] = {
            NextStep.PLAY: lambda: links.to_play(),
            NextStep.MISTAKES: lambda: show_tab("mistakes"),
            NextStep.LEAKS: lambda: show_tab("leaks"),
            NextStep.CHART: lambda: links.to_strategy().show_chart(),
            NextStep.EXAM: lambda: links.to_learn().show_exam(),
            NextStep.BANKROLL: lambda: links.to_machines().show_trip(),
        }
        self.conclusion = label("", "heading", wrap=True)
        self.next_step = button("", lambda: steps[self._step](), "primary")
        self.own_return, self.given_up = Stat("Your strategy returns"), Stat("Return given up")
        self.loss, self.accuracy = Stat("EV loss"), Stat("Accuracy")
        self.hourly = Stat("Cost an hour")
        stats = (self.own_return, self.given_up, self.loss, self.accuracy, self.hourly)
        for stat in stats:
            stat.setToolTip(as_tooltip(_COUNTED))
        self.pace = QSpinBox(minimum=0, maximum=10_000, singleStep=50)
        self.pace.setKeyboardTracking(False)
        self.pace.setSpecialValueText("My own")
        self.pace.setAccessibleName("Hands an hour for the cost an hour; 0 for your own pace")
        self.pace.setToolTip("Hands an hour for the cost an hour. Enter 0 for your own pace.")
        self.pace.valueChanged.connect(lambda pace: prefs.update_settings(pace_per_hour=pace))
        pace = column(label("PACE", "caption"), self.pace, None, spacing=4)
        self.split = SplitPanel(prefs)
        self.result_plot = result = plots.PlotPanel("Actual against expected result", _BET_ON)
        self.loss_plot = loss = plots.PlotPanel("Cumulative EV loss", _BET_ON)
        self.sessions_plot = sessions = plots.PlotPanel("Return given up, by session", "Session")
        # Built or drawn all at once, the plots would stall the window: each gets a turn of its own.
        self._turns: list[Callable[[], object]] = []
        self._turn_timer = QTimer(self, singleShot=True, interval=0)
        self._turn_timer.timeout.connect(self._take_turn)
        self.games = Grid("Your return in each game", _GAME_COLUMNS, row_px=_ROW_PX, sortable=True)
        figures_row = row(*((column(stat, None), 1) for stat in stats), pace, spacing=GAP)
        page = column(
            Panel(row((self.conclusion, 1), self.next_step, spacing=GAP), rule(), figures_row),
            (row((self.split, 2), (result, 3), spacing=GAP), 1),
            (row((loss, 1), (sessions, 1), spacing=GAP), 1),
            Panel(self.games, label(_COUNTED, "small"), title="By game and bet"),
            spacing=GAP,
        )
        area = scrolled(page)
        area.setAccessibleName("Summary")
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.set_content(column(area), area)

    def reload(self) -> None:
        self.load(overview, self._show)

    def _show(self, found: Overview) -> None:
        if not found.sessions:
            self.say_no_hands()
            return
        settings = self._prefs.settings
        self.pace.setValue(settings.pace_per_hour)
        self._show_skill(found)
        self.split.show_split(found.split, found.totals)
        self._take_turns(
            lambda: self.result_plot.plot,
            lambda: plots.plot_result(self.result_plot.plot, found.course, settings.currency),
            lambda: self.loss_plot.plot,
            lambda: plots.plot_loss(self.loss_plot.plot, found.course, settings.currency),
            lambda: self.sessions_plot.plot,
            lambda: plots.plot_sessions(self.sessions_plot.plot, found),
        )
        self.games.show_rows([self._cells(game) for game in found.games])
        self.games.setFixedHeight(44 + _ROW_PX * min(len(found.games), _ROWS_IN_VIEW))
        self.show_content()

    def _take_turns(self, *steps: Callable[[], object]) -> None:
        self._turns = list(steps)
        self._turn_timer.start()

    def _take_turn(self) -> None:
        """Not while out of view, or all three plots would have their first paint at once."""
        if self._turns and self.isVisible():
            self._turns.pop(0)()
            self._turn_timer.start()

    def showEvent(self, event: object) -> None:
        self._turn_timer.start()

    def _show_skill(self, found: Overview) -> None:
        totals, skill = found.totals, found.skill
        exams = [past_exams(game.spot) for game in found.games if game.skill]
        bar = self._prefs.settings.ready_loss
        has_passed = all(taken and taken[-1].is_ready(bar) for taken in exams)
        sentence, self._step = on_play(totals, skill, self._prefs.cost, has_passed)
        self.conclusion.setText(sentence)
        self.next_step.setText(self._step)
        in_bets = f"{figures.bets(totals.loss_bets, 2)} bets"
        self.loss.show_value(self._prefs.cost(totals.loss_micros), in_bets)
        counts = f"{figures.counted(totals.mistakes, 'mistake')}\n"
        counts += f"in {figures.counted(totals.graded, 'graded hand')}"
        self.accuracy.show_value(figures.accuracy(totals.accuracy), counts)
        if skill is None or totals.graded < ENOUGH_HANDS:
            for stat in (self.own_return, self.given_up, self.hourly):
                stat.show_value("–", f"shown from {ENOUGH_HANDS}\ngraded hands")
            return
        interval = f"in the long run, likely\n{_between(*skill.own_interval)}"
        self.own_return.show_value(figures.percent(skill.own_return), interval, "accent")
        mixed = f"\nover {len(exams)} games and bets" if exams[1:] else ""
        best = f"against a perfect\n{figures.percent(skill.best_return)}{mixed}"
        self.given_up.show_value(figures.percent(skill.given_up), best)
        pace = self._prefs.settings.pace_per_hour or totals.pace_per_hour or 0
        hourly = cost_per_hour_micros(totals, pace)
        stake = self._prefs.money(totals.graded_wager_micros / totals.graded)
        self.hourly.show_value(
            "–" if hourly is None else self._prefs.cost(hourly),
            f"at {pace:,.0f} hands an hour\nand {stake} a deal",
        )

    def _cells(self, game: GameFigures) -> list[Cell]:
        skill, spot = game.skill, game.spot
        hands = spot.feature.hands(spot) if len(spot.feature.hand_counts) > 1 else None
        name = spot.game.name + (f", {figures.counted(hands, 'hand')}" if hands else "")
        cells = [
            Cell(one_line(name), tip=name),
            Cell(str(spot.coins)),
            Cell(f"{game.totals.graded:,}", game.totals.graded),
            Cell(figures.percent(game.best_return), game.best_return),
        ]
        if skill is None or game.totals.graded < ENOUGH_HANDS:
            blank = Cell("–", -1)
            return [*cells, blank, blank, Cell("Too few hands", -1, tone="muted"), blank]
        hourly = cost_per_hour_micros(game.totals, self._prefs.settings.pace_per_hour)
        return [
            *cells,
            Cell(figures.percent(skill.given_up), skill.given_up),
            Cell(figures.percent(skill.own_return), skill.own_return, bold=True),
            Cell(_between(*skill.own_interval), skill.own_interval[0], tone="muted"),
            Cell("–" if hourly is None else self._prefs.cost(hourly), hourly or 0),
        ]
