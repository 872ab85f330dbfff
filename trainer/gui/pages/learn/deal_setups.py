"""Setting up Close calls, Switching games and My hands."""

from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget

from trainer import figures
from trainer.app import drills
from trainer.app.drills import DrillBuilder
from trainer.gui.leaks.words import game_title
from trainer.gui.pages.learn.setup import Services, Setup
from trainer.gui.widgets.controls import (
    ElidedLabel,
    Segments,
    as_caption,
    as_tooltip,
    button,
    label,
)
from trainer.gui.widgets.game_picker import GamePicker
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.practice.record import HandRecord
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.compare import Comparison
from trainer.strategy.holds import name_hold

MARGINS_BETS = tuple(Fraction(n, 1000) for n in (1, 2, 5, 10, 20, 50, 100, 200))
_USUAL_MARGIN = MARGINS_BETS.index(Fraction(1, 50))
_STARRED_SHOWN, _NAME_LENGTH = 200, 34


class CloseSetup(Setup):
    TITLE, SUMMARY = "Close calls", "Two plays, nearly equal"
    ABOUT = (
        "Deals whose two best plays are worth nearly the same, as often as they come up at the "
        "machine. A wide margin is where the money is; a narrow one is for perfectionists."
    )

    def __init__(self, kit: Services) -> None:
        super().__init__(kit)
        columns = (
            Column("Margin", stretch=True),
            Column("At your bet", figures=True),
            Column("Share of deals", figures=True),
            Column("Comes up", figures=True),
        )
        self.grid = Grid("Margins", columns, row_px=34)
        self.grid.opened.connect(self.start_requested)
        self.set_body(listing=self.grid)
        self._show([None] * len(MARGINS_BETS))
        self.show_listing()

    def refresh(self) -> None:
        self.load(partial(drills.close_shares, MARGINS_BETS), self._show)

    def plan(self) -> DrillBuilder:
        margin = MARGINS_BETS[self.grid.current() or 0]
        return partial(drills.close, margin)

    def _show(self, shares: "list[Fraction] | list[None]") -> None:
        picked, stake = self.grid.current(), self.kit.prefs.stake
        self.grid.show_rows(
            [
                [
                    f"Within {float(margin):g} bets",
                    self.kit.prefs.cost(margin * stake.wager_micros / stake.hands),
                    "…" if share is None else figures.percent(share),
                    "…" if share is None else figures.one_in(share),
                ]
                for margin, share in zip(MARGINS_BETS, shares, strict=True)
            ]
        )
        self.grid.pick(_USUAL_MARGIN if picked is None else picked)


class SwitchSetup(Setup):
    TITLE, SUMMARY = "Switching games", "Only what changes"
    ABOUT = (
        "A habit from one game is a leak in the next. This deals only the hands that two games "
        "play differently, and shows you the other game's answer after each."
    )

    def __init__(self, kit: Services) -> None:
        super().__init__(kit)
        self._picked: list[Paytable | None] = [None, None]
        self.game_buttons = [button("…", partial(self._pick, place)) for place in range(2)]
        self.where = Segments("Deal in", [(True, "Both games"), (False, "The second game")])
        columns = (
            Column("First game"),
            Column("", stretch=True),
            Column("Second game"),
            Column("", stretch=True),
            Column("Comes up", figures=True),
        )
        self.grid, self.status = Grid("Differences", columns, row_px=36), ElidedLabel("", "muted")
        self.grid.opened.connect(self.start_requested)
        first, second = self.game_buttons
        self.set_body(
            row(label("From", "muted"), first, label("to", "muted"), second, None),
            row(label("Deal in", "muted"), self.where, 4, (self.status, 1)),
            listing=self.grid,
        )

    def set_game(self, place: int, game: Paytable) -> None:
        self._picked[place] = game
        self.refresh()

    def refresh(self) -> None:
        self.status.setText("")
        self.say("Comparing the games…", "")
        self.load(
            partial(drills.differences, tuple(self._picked)), lambda found: self._show(*found)
        )

    def plan(self) -> DrillBuilder:
        return partial(drills.switch, tuple(self._picked), self.where.value())

    def _pick(self, place: int) -> None:
        GamePicker(self.kit.prefs, self.kit.runner, self, partial(self.set_game, place)).open()

    def _show(self, first: Spot, second: Spot, found: Comparison | None) -> None:
        for chooser, game, role in zip(
            self.game_buttons, (first.game, second.game), ("From", "To"), strict=True
        ):
            name = game.name if len(game.name) <= _NAME_LENGTH else f"{game.name[:_NAME_LENGTH]}…"
            chooser.setText(as_caption(f"{name}  ▾"))
            chooser.setAccessibleName(f"{role}: {game.name}")
        if found is None:
            self.say(
                "These games have different wild cards",
                "You will be dealt hands that can come up in both, and are held differently.",
            )
        elif found.differences:
            self._list(first, second, found)
        else:
            self.say("These two games are played alike", "Choose another to drill the changes.")

    def _list(self, first: Spot, second: Spot, found: Comparison) -> None:
        share = Fraction(found.differing_deals, found.all_deals)
        state = f" (from {found.state})" if found.state else ""
        self.status.setText(f"{figures.percent(share)} of deals are played differently{state}")
        self.status.setToolTip(as_tooltip(self.status.text()))
        rows = []
        for each in sorted(found.differences, key=lambda one: -one.deals * one.band.share):
            cells: list[Cell] = []
            for game, hold in ((first.game, each.first_hold), (second.game, each.second_hold)):
                title = name_hold(each.example, hold, game).title
                cells += [Cell(ShownHand(each.example, game.deck, hold)), Cell(title, tip=title)]
            often = figures.one_in(Fraction(each.deals * each.band.share) / found.all_deals)
            rows.append([*cells, Cell(f"{often}\n{each.band.title}".strip())])
        self.grid.show_rows(rows)


class MineSetup(Setup):
    TITLE, SUMMARY = "My hands", "Starred, or a pasted list"
    ABOUT = (
        "The hands that you starred in Review, each in its own game, or a list of your own in the "
        "current game. Suits and order are shuffled, as far as the answer allows."
    )

    def __init__(self, kit: Services) -> None:
        super().__init__(kit)
        self._is_chosen = False
        self.source = Segments("Hands", [("starred", "Starred hands"), ("pasted", "A pasted list")])
        self.source.chosen.connect(self._choose)
        self.grid = Grid("Starred hands", (Column("Hand"), Column("Game", stretch=True)), row_px=36)
        self.text = QPlainTextEdit(tabChangesFocus=True)
        self.text.setPlaceholderText("One hand to a line, such as Jh Qh Qs Kd Ah")
        self.text.setAccessibleName("Hands, one to a line")
        self._lists = QStackedWidget()
        self._lists.addWidget(self.grid)
        self._lists.addWidget(self.text)
        self.set_body(self.source, listing=self._lists)

    def refresh(self) -> None:
        self.load(drills.starred_hands, self._show)

    def plan(self) -> DrillBuilder:
        if self.source.value() == "starred":
            return drills.of_starred
        return partial(drills.pasted, self.text.toPlainText())

    def _choose(self, source: str) -> None:
        self._is_chosen = True
        self._show_source()
        if source == "pasted":
            self.text.setFocus()

    def _show(self, records: list[HandRecord]) -> None:
        self.grid.show_rows(
            [
                [
                    Cell(ShownHand(r.deal, r.stake.game.deck)),
                    game_title(r.stake.spot),
                ]
                for r in records[:_STARRED_SHOWN]
            ]
        )
        self.source.buttons["starred"].setText(f"Starred hands ({len(records):,})")
        if not (self._is_chosen or self.text.toPlainText()):
            self.source.set_value("starred" if records else "pasted")
        self._show_source()

    def _show_source(self) -> None:
        pasted = self.source.value() == "pasted"
        self._lists.setCurrentIndex(int(pasted))
        if pasted or self.grid.rows:
            self.show_listing()
        else:
            self.say("No starred hands", "Star a hand in Review's log, and it will be here.")
