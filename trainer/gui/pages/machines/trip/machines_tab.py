"""My machines: the player's own list, ranked."""

import math
from collections.abc import Callable, Sequence
from enum import IntEnum
from fractions import Fraction
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer import figures
from trainer.app.trips import read_ranking, work_out
from trainer.bankroll.trip import Estimate
from trainer.files import write_atomically
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.pages.machines.dialog import MachineDialog
from trainer.gui.pages.machines.trip.form import TripAims
from trainer.gui.preferences import Preferences
from trainer.gui.widgets.controls import ElidedLabel, Segments, button, label
from trainer.gui.widgets.dialogs import choose_file, confirm, tell
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import EmptyState, Panel, boxed, column, row
from trainer.gui.workers.runner import Lane, Runner, Task
from trainer.rules.machine import DEFAULT_PACE, Machine
from trainer.storage.machines import (
    RankedMachine,
    meters_text,
    ranking_csv,
    save_machine,
    trip_plan,
)


class RankBy(IntEnum):
    """Each is the number of its column."""

    RETURN = 2
    HOUR = 3
    OWN_HOUR = 4
    BANKROLL = 5


_COLUMNS = (
    Column("#", figures=True),
    Column("Machine", stretch=True),
    Column("Return", figures=True, tip="Under perfect play, with the meters and the cash back."),
    Column("An hour", figures=True, tip="What perfect play wins or loses in an average hour."),
    Column("At your level", figures=True, tip="The same, less what your mistakes give up."),
    Column("Bankroll", figures=True, tip="What to bring for the trip above, under perfect play."),
)
#: The figure to rank by, and the words for the winner.
_RANKINGS: dict[RankBy, tuple[Callable[[RankedMachine], Fraction | float | None], str]] = {
    RankBy.RETURN: (lambda ranked: ranked.total_return, "{} returns the most: {}"),
    RankBy.HOUR: (lambda ranked: ranked.hourly, "{} does best: {} an hour"),
    RankBy.OWN_HOUR: (lambda ranked: ranked.hourly_at_level, "{} does best for you: {} an hour"),
    RankBy.BANKROLL: (lambda ranked: ranked.bankroll, "{} needs the least: {}"),
}


class MachinesTab(QWidget):
    #: A machine, and the name of the page to open it in.
    opened = Signal(object, str)

    def __init__(
        self, prefs: Preferences, runner: Runner, notices: Notices, logbook: Logbook
    ) -> None:
        super().__init__()
        self._prefs, self._runner, self._notices, self._logbook = prefs, runner, notices, logbook
        self._reading, self._solving = Task(runner, self, Lane.THREAD), Task(runner, self)
        self._aims: TripAims | None = None
        #: Machines whose return is still to be worked out, and whether their bankroll is too.
        self._to_do: list[tuple[Machine, bool]] = []
        #: In the order shown.
        self.ranking: list[RankedMachine] = []
        #: The machine that the player picked. Until then, the winner is picked for them.
        self._picked: Machine | None = None
        self.headline, self.status = ElidedLabel("", "heading"), label("", "small", wrap=True)
        self.notice = label("", wrap=True, tone="bad")
        self.rank_by = Segments("Rank by", [(by, _COLUMNS[by].title) for by in RankBy])
        self.grid = Grid("My machines", _COLUMNS, row_px=46)
        self._own = [
            button("Edit…", self.edit), button("Remove…", self.remove),
            *(button(page.title(), partial(self._open, page)) for page in ("strategy", "bankroll")),
            button("Play", partial(self._open, "play"), "primary"),
        ]  # fmt: skip
        self.export_button = button("Export…", self._choose_export)
        actions = row(
            button("Add a machine…", self.add), *self._own[:2], self.export_button, None,
            label("Open in", "muted"), *self._own[2:],
        )  # fmt: skip
        heading = row((self.headline, 1), label("Rank by", "muted"), self.rank_by)
        self._stack = QStackedWidget()
        self._stack.addWidget(
            boxed(column((Panel(heading, (self.grid, 1), self.status), 1), actions))
        )
        self._stack.addWidget(
            EmptyState(
                "Which machine should you play today?",
                "Add the machines that you find, with their meters and cash back. They are ranked "
                "by return, by money an hour, and by the bankroll that your trip needs.",
                button("Add a machine…", self.add, "primary"),
            )
        )
        self.setLayout(column(self.notice, (self._stack, 1)))
        self.notice.hide()
        self.rank_by.chosen.connect(lambda: self._show())
        self.grid.horizontalHeader().sectionClicked.connect(self._rank_by_column)
        self.grid.picked.connect(self._pick)
        self.grid.opened.connect(lambda: self.edit())

    @property
    def current(self) -> Machine | None:
        at = self.grid.current()
        return None if at is None else self.ranking[at].machine

    def refresh(self, aims: TripAims | None) -> None:
        self._aims = aims
        self._solving.cancel()
        self._reading.cancel()
        if aims is None:
            self._show([ranked._replace(level=None, bring=None) for ranked in self.ranking])
        else:
            self._reading.ask(read_ranking, lambda: (*aims, self._logbook.history), self._show_read)

    def add(self, draft: Machine | None = None) -> None:
        """A new machine starts as the picked one, with no meters; or else as Play is set."""
        if draft is None:
            stake, like = self._prefs.stake, self.current
            pace = like.pace if like else self._prefs.settings.pace_per_hour or DEFAULT_PACE
            bet = stake.denomination_cents, stake.coins, stake.hands
            cashback = like.cashback if like else Fraction(0)
            draft = Machine(stake.game, *bet, (), cashback, pace)
        MachineDialog(self._prefs, self._runner, self, draft, None, self._reload).open()

    def edit(self) -> None:
        if machine := self.current:
            MachineDialog(self._prefs, self._runner, self, machine, machine, self._reload).open()

    def remove(self) -> None:
        def remove() -> None:
            failed = partial(self._tell, "The machine was not removed")
            self._runner.write(
                partial(save_machine, machine, None), lambda _: self._reload(), failed
            )

        if machine := self.current:
            confirm(self, "Remove this machine from your list?", machine.name, "Remove", remove)

    def export(self, path: Path) -> None:
        text = ranking_csv(self.ranking, self._prefs.settings.currency)
        self._runner.write(
            partial(write_atomically, path, text),
            lambda _: self._notices.notify(f"Exported to {path.name}."),
            partial(self._tell, "The list was not exported"),
        )

    def _choose_export(self) -> None:
        choose_file(self, "Export my machines", "Spreadsheet (*.csv)", self.export, "machines.csv")

    def _tell(self, title: str, error: Exception) -> None:
        tell(self, title, f"{error.strerror}." if isinstance(error, OSError) else str(error))

    def _open(self, page: str) -> None:
        if machine := self.current:
            self.opened.emit(machine, page)

    def _pick(self, at: int) -> None:
        self._picked = self.ranking[at].machine

    def _rank_by_column(self, number: int) -> None:
        if number in tuple(RankBy):
            self.rank_by.set_value(RankBy(number))
            self._show()

    def _reload(self, pick: Machine | None = None) -> None:
        self._picked = pick
        self.refresh(self._aims)

    def _show_read(self, read: tuple[Sequence[RankedMachine], str]) -> None:
        ranking, notice = read
        self.notice.setText(notice)
        self.notice.setVisible(bool(notice))
        self._stack.setCurrentIndex(int(not ranking))
        # Returns are quick, so they come first; and each deck's tables are built only once.
        self._to_do = sorted(
            [(each.machine, False) for each in ranking if each.optimal_return is None]
            + [(each.machine, True) for each in ranking if each.bring is None],
            key=lambda job: (bool(job[0].game.feature.name), job[1], repr(job[0].game.deck)),
        )
        self._go_on(ranking)

    def _go_on(self, ranking: Sequence[RankedMachine]) -> None:
        """Show these, and work out more of what is not yet known."""
        if self._to_do and (aims := self._aims):
            wanted = [
                (trip_plan(machine, aims.length, aims.risk), too) for machine, too in self._to_do
            ]
            self._solving.ask(work_out, lambda: (wanted,), self._take)
        self._show(ranking)

    def _take(self, found: Sequence[tuple[Fraction, Estimate | None]]) -> None:
        known = dict(zip((machine for machine, _ in self._to_do), found, strict=False))
        del self._to_do[: len(found)]
        ranking = []
        for machine, value, level, bring in self.ranking:
            value, bring = known.get(machine, (value, bring))
            ranking.append(RankedMachine(machine, value, level, bring))
        self._go_on(ranking)

    def _show(self, ranking: Sequence[RankedMachine] | None = None) -> None:
        by, picked = self.rank_by.value(), self._picked
        figure, words = _RANKINGS[by]

        def place(ranked: RankedMachine) -> tuple[bool, float, str]:
            value, sign = figure(ranked), 1 if by is RankBy.BANKROLL else -1
            return value is None, sign * float(value or 0), ranked.machine.name.casefold()

        self.ranking = sorted(self.ranking if ranking is None else ranking, key=place)
        rows = [self._cells(number, ranked, by) for number, ranked in enumerate(self.ranking, 1)]
        self.grid.show_rows(rows)
        if machines := [ranked.machine for ranked in self.ranking]:
            self.grid.pick(machines.index(picked) if picked in machines else 0)
        self._picked = picked
        is_whole = bool(rows) and not self._solving.is_running and self._aims is not None
        self.export_button.setEnabled(is_whole)
        is_final = is_whole or all(figure(ranked) is not None for ranked in self.ranking)
        if rows and is_final and figure(self.ranking[0]) is not None:
            self.headline.setText(words.format(machines[0].name, rows[0][by].shown))
        else:
            self.headline.setText("My machines")
        self.status.setText(self._status())

    def _status(self) -> str:
        if self._aims is None:
            return "Correct your trip to see the bankrolls."
        if left := len({machine for machine, _ in self._to_do}):
            return f"Working out {figures.counted(left, 'machine')}…"
        notes = ["Your level is modeled as a steady cost on every bet."]
        if any(ranked.level is None for ranked in self.ranking):
            notes.append("Where it is not known, play that game, take its exam, or type one above.")
        if any(ranked.level and ranked.level.is_rough for ranked in self.ranking):
            notes.append("? marks a level measured on too few hands to rely on.")
        if any(ranked.bring is None for ranked in self.ranking):
            notes.append("Where there is no bankroll, the trip or the risk is past the limits.")
        if any(ranked.bring and ranked.bring.margin for ranked in self.ranking):
            notes.append("≈ marks a simulated bankroll.")
        return " ".join(notes)

    def _cells(self, number: int, ranked: RankedMachine, by: RankBy) -> list[Cell]:
        machine, unknown = ranked.machine, "…" if self._solving.is_running else "–"

        def money(amount: float | None) -> tuple[str, str]:
            if amount is None:
                return "–" if ranked.hourly is not None else unknown, "muted"
            micros = amount * figures.MICROS_PER_UNIT
            return self._prefs.money(micros, signed=True), "good" if amount > 0 else ""

        paid, bring = ranked.total_return, "" if ranked.bankroll is None else self._bring(ranked)
        own, own_tone = money(ranked.hourly_at_level)
        shown = [
            (unknown, "muted")
            if paid is None
            else (figures.percent(paid), "good" if paid > 1 else ""),
            money(ranked.hourly),
            (own + (" ?" if ranked.level and ranked.level.is_rough else ""), own_tone),
            (bring, "") if bring else (unknown, "muted"),
        ]
        details = self._details(machine)
        return [
            Cell(str(number), tone="muted"),
            Cell(f"{machine.name}\n{details}", tip=f"{machine.name}\n{details}"),
            *(
                Cell(text, tone=tone, bold=n == by)
                for n, (text, tone) in zip(RankBy, shown, strict=True)
            ),
        ]

    def _bring(self, ranked: RankedMachine) -> str:
        is_simulated, amount = ranked.bring and ranked.bring.margin, ranked.bankroll or 0
        amount = float(f"{amount:.2g}") if is_simulated else math.ceil(amount)
        text = self._prefs.money(amount * figures.MICROS_PER_UNIT).removesuffix(".00")
        return f"≈ {text}" if is_simulated else text

    def _details(self, machine: Machine) -> str:
        coin = self._prefs.cost(machine.denomination_cents * figures.MICROS_PER_CENT)
        parts = (
            machine.game.name if machine.game.name != machine.name else "",
            f"{machine.coins} × {coin.removesuffix('.00')}",
            figures.counted(machine.hands, "hand") if machine.hands > 1 else "",
            meters_text(machine, self._prefs.settings.currency),
            f"{float(100 * machine.cashback):g}% back" if machine.cashback else "",
        )
        return " · ".join(filter(None, parts))
