"""The Ranking view: the player's machines side by side."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from trainer import figures
from trainer.app.machines import meters_text, stake_text
from trainer.app.ranking import (
    RankBy,
    RankedMachine,
    RankingStep,
    in_order,
    known_ranking,
    ranking_csv,
    ranking_losses,
    steps_left,
    work_out,
)
from trainer.app.trips import TripAims
from trainer.files import write_atomically
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.page import Page
from trainer.gui.pages.machines.trip.form import TripForm
from trainer.gui.pages.machines.trip.sheet import SheetPrinter
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import ElidedLabel, Segments, button, label
from trainer.gui.widgets.dialogs import attempt, choose_file
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import EmptyState, Panel, boxed, column, row
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.rules.machine import Machine

#: For each figure to rank by: its column's title and tip, and the words for the winner.
_RANKINGS = {
    RankBy.RETURN: (
        "Return", "With perfect play, the meters and the cash back.", "{} returns the most: {}"
    ),
    RankBy.HOUR: (
        "An hour", "What perfect play wins or loses in an average hour.", "{} does best: {} an hour"
    ),
    RankBy.OWN_HOUR: (
        "At your level", "The same, less what you give up.", "{} does best for you: {} an hour"
    ),
    RankBy.BANKROLL: (
        "Bring", "What to bring for your trip, with perfect play.", "{} needs the least: {}"
    ),
}  # fmt: skip
_FIRST_FIGURE = 2
_COLUMNS = (
    Column("#", figures=True),
    Column("Machine", stretch=True),
    *(Column(title, figures=True, tip=tip) for title, tip, _ in _RANKINGS.values()),
    Column("Deals an hour", figures=True),
    Column("Swings", figures=True, tip="The variance. Higher needs more money."),
)


class RankingView(Page):
    #: Each gives a machine.
    opened = Signal(object)
    played = Signal(object)
    add_asked = Signal()

    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        notices: Notices,
        logbook: Logbook,
        printer: SheetPrinter,
    ) -> None:
        super().__init__()
        self._prefs, self._runner, self._notices, self._logbook = prefs, runner, notices, logbook
        self._reading = Task(runner, self, Lane.THREAD)
        self._solving, self._levels = Task(runner, self), Task(runner, self)
        self._aims: TripAims | None = None
        self._to_do: list[RankingStep] = []
        #: In the order shown.
        self.ranking: list[RankedMachine] = []
        #: The id of the machine that the player picked. Until then, the winner is picked for them.
        self._picked = ""
        self.form = TripForm(prefs)
        self.headline, self.status = ElidedLabel("", "heading"), label("", "small", wrap=True)
        self.rank_by = Segments("Rank by", [(by, title) for by, (title, *_) in _RANKINGS.items()])
        self.grid = Grid("My machines", _COLUMNS, row_px=46)
        self.export_button = button("Export…", self._choose_export)
        self._printer, self.sheet_button = printer, button("Trip sheet…", self._print)
        actions = row(
            button("Add a machine…", self.add_asked.emit), self.export_button, self.sheet_button,
            None,
            button("Open", lambda: self._with_picked(self.opened.emit)),
            button("Play it", lambda: self._with_picked(self.played.emit), "primary"),
        )  # fmt: skip
        heading = row((self.headline, 1), label("Rank by", "muted"), self.rank_by)
        table = Panel(heading, (self.grid, 1), self.status)
        self._stack = QStackedWidget()
        self._stack.addWidget(boxed(column((table, 1), self.form, actions)))
        self._stack.addWidget(
            EmptyState(
                "Which machine should you play today?",
                "Add the machines that you find, with their meters and cash back. They are ranked "
                "by return, by money an hour, and by what your trip needs you to bring.",
                button("Add a machine…", self.add_asked.emit, "primary"),
            )
        )
        self.setLayout(column(self._stack))
        self.rank_by.chosen.connect(self._choose_order)
        self.grid.horizontalHeader().sectionClicked.connect(self._rank_by_column)
        self.grid.picked.connect(self._pick)
        self.grid.opened.connect(lambda: self._with_picked(self.opened.emit))
        self.refresh_on(prefs.games_changed, prefs.settings_changed, logbook.changed)

    def refresh(self) -> None:
        for task in (self._reading, self._solving, self._levels):
            task.cancel()
        order = self._prefs.settings.bankroll.get("rank_by")
        self.rank_by.set_value(next((by for by in RankBy if by == order), RankBy.RETURN))
        self._aims, self._to_do = self.form.aims(), []
        if self._aims is None:
            self._show([ranked._replace(loss=None, bring=None) for ranked in self.ranking])
        else:
            self._reading.ask(known_ranking, lambda: (self._aims,), self._start)

    def export(self, path: Path) -> None:
        def write() -> None:
            write_atomically(path, ranking_csv(self.ranking, self._prefs.settings.currency))
            self._notices.notify(f"Exported to {path.name}.")

        attempt(self, "The list was not exported", write)

    def _choose_export(self) -> None:
        choose_file(self, "Export my machines", "Spreadsheet (*.csv)", self.export, "machines.csv")

    def _print(self) -> None:
        if self._aims:
            self._printer.open([ranked.machine for ranked in self.ranking], self._aims)

    def _with_picked(self, use: Callable[[Machine], object]) -> None:
        if (at := self.grid.current()) is not None:
            use(self.ranking[at].machine)

    def _pick(self, at: int) -> None:
        self._picked = self.ranking[at].machine.id

    def _choose_order(self, by: RankBy) -> None:
        self._prefs.update_settings(bankroll=self._prefs.settings.bankroll | {"rank_by": by.value})

    def _rank_by_column(self, number: int) -> None:
        if 0 <= number - _FIRST_FIGURE < len(RankBy):
            self._choose_order(list(RankBy)[number - _FIRST_FIGURE])

    def _start(self, ranking: Sequence[RankedMachine]) -> None:
        def take_losses(losses: list[float | None]) -> None:
            loss_of = dict(zip(machines, losses, strict=True))
            self._show([each._replace(loss=loss_of[each.machine]) for each in self.ranking])

        machines = [ranked.machine for ranked in ranking]
        self._stack.setCurrentIndex(int(not ranking))
        self._to_do = steps_left(ranking)
        if machines:
            rest = self._aims, self._logbook.history, self._prefs.settings.ready_loss
            self._levels.ask(ranking_losses, lambda: (machines, *rest), take_losses)
        self._go_on(ranking)

    def _go_on(self, ranking: Sequence[RankedMachine]) -> None:
        """Show these, and work out more of what is not yet known."""

        def take(found: Sequence[RankedMachine]) -> None:
            del self._to_do[: len(found)]
            known = {ranked.machine.id: ranked for ranked in found}
            self._go_on([known.get(r.machine.id, r)._replace(loss=r.loss) for r in self.ranking])

        if to_do := tuple(self._to_do):
            self._solving.ask(work_out, lambda: (to_do, self._aims), take)
        self._show(ranking)

    def _show(self, ranking: Sequence[RankedMachine]) -> None:
        by, picked = self.rank_by.value(), self._picked
        self.ranking = in_order(ranking, by)
        rows = [self._cells(number, ranked) for number, ranked in enumerate(self.ranking, 1)]
        self.grid.show_rows(rows)
        if ids := [ranked.machine.id for ranked in self.ranking]:
            self.grid.pick(ids.index(picked) if picked in ids else 0)
        self._picked = picked
        is_whole = bool(rows) and not self._is_working and self._aims is not None
        self.export_button.setEnabled(is_whole)
        is_final = is_whole or all(ranked.figure(by) is not None for ranked in self.ranking)
        if rows and is_final and self.ranking[0].figure(by) is not None:
            figure = rows[0][_FIRST_FIGURE + list(RankBy).index(by)].shown
            self.headline.setText(_RANKINGS[by][2].format(self.ranking[0].machine.name, figure))
        else:
            self.headline.setText("My machines")
        self.status.setText(self._status())

    @property
    def _is_working(self) -> bool:
        return self._solving.is_running or self._levels.is_running

    def _status(self) -> str:
        if self._aims is None:
            return "Correct your trip to see what to bring."
        if self._is_working:
            return "Working it out…"
        notes = ["Swings is the variance: the higher it is, the more money a machine needs."]
        if any((ranked.hourly_micros or 0) > 0 for ranked in self.ranking):
            notes.append("A profit is before tax and tips, and a meter pays only once.")
        if any(ranked.loss is None for ranked in self.ranking):
            notes.append(
                "A dash at your level means too few hands to tell: play, or take the exam."
            )
        if any(ranked.bring is None for ranked in self.ranking):
            notes.append("A dash under Bring means that the trip or the risk is past the limits.")
        return " ".join(notes)

    def _cells(self, number: int, ranked: RankedMachine) -> list[Cell]:
        machine, symbol = ranked.machine, self._prefs.settings.currency
        today = self._logbook.clock.now().astimezone().date()
        game = machine.game.name if machine.game.name != machine.name else ""
        details = stake_text(machine, symbol), meters_text(machine, symbol, today)
        words = " · ".join(filter(None, (machine.name, game)))
        words += "\n" + " · ".join(filter(None, details))
        return [
            Cell(str(number), tone="muted"),
            Cell(words, tip=words),
            *(self._figure_cell(ranked, by) for by in RankBy),
            Cell(f"{machine.pace:,}"),
            Cell("…" if ranked.variance is None else f"{ranked.variance:,.1f}"),
        ]

    def _figure_cell(self, ranked: RankedMachine, by: RankBy) -> Cell:
        value, bold = ranked.figure(by), by is self.rank_by.value()
        if value is None:
            return Cell("…" if self._is_working else "–", tone="muted")
        if by is RankBy.RETURN:
            return Cell(figures.percent(value), tone="good" if value > 1 else "", bold=bold)
        if by is not RankBy.BANKROLL:
            text = self._prefs.money(value, signed=True)
            return Cell(text, tone="good" if value > 0 else "", bold=bold)
        whole = math.ceil(value / figures.MICROS_PER_UNIT) * figures.MICROS_PER_UNIT
        return Cell(self._prefs.money(whole).removesuffix(".00"), bold=bold)
