"""The Compare tab: one game's strategy, played on another."""

from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer import figures
from trainer.app.paytable_draft import Draft
from trainer.gui.keys import Action
from trainer.gui.links import Links
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import ElidedLabel, Segments, button
from trainer.gui.widgets.game_picker import GamePicker
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import EmptyState, Panel, Stat, boxed, column, row, rule
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.gui.workers.runner import Runner, Task
from trainer.paytables.export import grouped_pay
from trainer.paytables.importer.likeness import distance, top_pays
from trainer.paytables.library import library
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.compare import Comparison, Difference, compare, paired_pays
from trainer.strategy.holds import name_hold

_PAYS = (Column("Per coin", stretch=True), Column("A", figures=True), Column("B", figures=True))
_DIFFERENCES = (
    Column("A holds", stretch=True),
    Column("B holds", stretch=True),
    Column("Deals", figures=True),
    Column("Cost", figures=True, tip="The return lost on game B, over all of these deals."),
)


class CompareTab(QWidget):
    def __init__(
        self, prefs: Preferences, runner: Runner, notices: Notices, links: Links, draft: Draft
    ) -> None:
        super().__init__()
        self._prefs, self._runner, self._links, self._draft = prefs, runner, links, draft
        self._task = Task(runner, self)
        self._chosen: Paytable | None = None
        self._is_swapped = False
        self.first, self.second = ElidedLabel("", "strong"), ElidedLabel("", "strong")
        self.crossed, self.loss = Stat("A’s strategy on B"), Stat("It gives up")
        self.deals = Stat("Played differently")
        self.pays = Grid("Pays side by side", _PAYS, row_px=26)
        self.differences = Grid("Deals played differently", _DIFFERENCES, row_px=28)
        self.view = Segments("Show", [(0, "Strategy"), (1, "Pays")])
        same = EmptyState("One strategy fits both", "Every deal has a best hold in common.")
        self._results, self._stack = QStackedWidget(), QStackedWidget()
        self.example = ElidedLabel("", "small")
        self._hands = [(ElidedLabel(), SmallHand(height=36)) for _ in "AB"]
        both = row(*((column(title, row(hand, None), spacing=4), 1) for title, hand in self._hands))
        example = column(self.example, both, spacing=4)
        example.setContentsMargins(8, 0, 8, 6)
        self._results.addWidget(boxed(column((self.differences, 1), rule(), example)))
        self._results.addWidget(same)
        stats = row((self.crossed, 1), (self.loss, 1), (self.deals, 1), spacing=20)
        for stat in (self.crossed, self.loss, self.deals):
            stats.setAlignment(stat, Qt.AlignmentFlag.AlignTop)
        names = row(
            (column(self.first, self.second, spacing=2), 1),
            self.view,
            button("Swap", self.swap),
            button("Compare with…", self.choose),
        )
        tables = QStackedWidget()
        tables.addWidget(self._results)
        tables.addWidget(self.pays)
        self.view.chosen.connect(tables.setCurrentIndex)
        summary = Panel(names, stats, spacing=6, margin=10)
        self._stack.addWidget(boxed(column(summary, (Panel(tables, margin=6), 1))))
        self._stack.addWidget(
            EmptyState(
                "Nothing to compare with yet",
                "Two games compare only if they have the same wild cards, and the library has "
                "none with these. Choose one of your own.",
                button("Compare with…", self.choose),
            )
        )
        self.setLayout(column(self._stack))
        self.differences.picked.connect(self._show_example)
        self.differences.opened.connect(self._open_example)

    def choose(self) -> None:
        deck = self._draft.game.deck
        GamePicker(
            self._prefs,
            self._runner,
            self,
            self.compare_with,
            lambda game: game.deck == deck,
            "Compare with",
        ).open()

    def compare_with(self, other: Paytable) -> None:
        self._chosen = other
        self.refresh()

    def swap(self) -> None:
        self._is_swapped = not self._is_swapped
        self.refresh()

    def refresh(self) -> None:
        other = self._other()
        self._stack.setCurrentIndex(int(other is None))
        self._task.cancel()
        if other is None:
            return
        self._first, self._second = self._question(other)
        self.first.setText(f"A: {self._first.game.name}")
        self.second.setText(f"B: {self._second.game.name}")
        for stat in (self.crossed, self.loss, self.deals):
            stat.show_value("…", " ")
        self.differences.show_rows([])
        self.example.clear()
        for title, hand in self._hands:
            title.clear()
            hand.show_hand(None)
        self._show_pays("…", "…")
        self._task.ask(compare, lambda: self._question(other), self._show_comparison)

    def _question(self, other: Paytable) -> tuple[Spot, Spot]:
        ours, theirs = map(self._prefs.spot_for, (self._draft.game, other))
        return (ours, theirs) if self._is_swapped else (theirs, ours)

    def _other(self) -> Paytable | None:
        """The player's choice, or the table that this was copied from, or the most alike."""
        game = self._draft.game
        if self._chosen and self._chosen.deck == game.deck and self._chosen.id != game.id:
            return self._chosen
        if (origin := self._draft.origin) and origin.deck == game.deck and origin != game:
            return origin
        if (plain := Spot.of(game).plain.game) is not game:
            return next((other for other in library() if other == plain), plain)
        pays = top_pays(game)
        kin = (other for other in library() if other.feature == game.feature)
        alike = [other for other in kin if other.deck == game.deck and other != game]
        return min(alike, key=lambda other: distance(pays, other), default=None)

    def _show_pays(self, *returns: str) -> None:
        def cell(pay: Fraction | None, differs: bool) -> Cell:
            text = "–" if pay is None else grouped_pay(pay)
            return Cell(text, tone="accent" if differs else "", bold=differs)

        rows: list[list[Cell | str]] = [
            [Cell(line.title, tip=line.title), cell(one, one != other), cell(other, one != other)]
            for line, one, other in paired_pays(self._first, self._second)
        ]
        self.pays.show_rows([[Cell(text, bold=True) for text in ("Return", *returns)], *rows])

    def _show_comparison(self, found: Comparison) -> None:
        self._show_pays(*map(figures.percent, (found.first_return, found.second_return)))
        lost = found.second_return - found.crossed_return
        best = f"B’s own returns {figures.percent(found.second_return, 4)}"
        self.crossed.show_value(figures.percent(found.crossed_return, 4), best, "accent")
        per_thousand = lost * 1000 * self._second.wager * self._prefs.settings.denomination_cents
        cost = self._prefs.cost(per_thousand * figures.MICROS_PER_CENT)
        self.loss.show_value(figures.percent(lost, 4), f"{cost} in 1,000 hands at your bet")
        odds = figures.one_in(Fraction(found.differing_deals, found.all_deals))
        staged = bool(self._second.feature.stage(self._second))
        odds += f", over all {self._second.feature.stage_name}s" * staged
        if found.state:
            self.first.setText(f"A: {self._first.game.name}, as at {found.state}")
        self.deals.show_value(figures.counted(found.differing_deals, "deal"), odds.capitalize())
        self._differences = found.differences
        self.differences.show_rows([_cells(each) for each in found.differences])
        self._results.setCurrentIndex(int(not found.differences))
        if found.differences:
            self.differences.pick(0)

    def _show_example(self, at: int) -> None:
        game, difference = self._second.game, self._differences[at]
        cost = figures.bets(difference.example_loss_bets)
        spot = difference.band.spot
        state = f", at {spot.feature.describe(spot)}" if difference.band.title else ""
        self.example.setText(f"The costliest such deal: A’s hold loses {cost} bets on B{state}.")
        holds = (difference.first_hold, difference.second_hold)
        for letter, hold, (title, hand) in zip("AB", holds, self._hands, strict=True):
            title.setText(f"{letter}: {name_hold(difference.example, hold, game).title}")
            hand.show_hand(ShownHand(difference.example, game.deck, hold))

    def _open_example(self, at: int) -> None:
        difference = self._differences[at]
        decision = Decision(difference.example, difference.band.spot, difference.first_hold)
        self._links.look_into(decision, Action.ALL_HOLDS, self)


def _cells(difference: Difference) -> list[Cell]:
    second = ", at ".join(filter(None, (difference.second_kind, difference.band.title.lower())))
    return [
        *(Cell(kind, tip=kind) for kind in (difference.first_kind, second)),
        Cell(f"{difference.deals:,}"),
        Cell(figures.percent(difference.loss, 4)),
    ]
