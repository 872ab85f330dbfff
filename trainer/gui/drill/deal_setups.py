"""Setting up Close calls, Switching games and My hands."""

from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget

from trainer import figures
from trainer.gui.context import AppContext
from trainer.gui.drill.leak_words import game_title
from trainer.gui.drill.plans import Order, Plan
from trainer.gui.drill.setup import Setup
from trainer.gui.widgets.controls import ElidedLabel, Segments, as_caption, button, label
from trainer.gui.widgets.game_picker import GamePicker
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.practice.drills.close import close_calls, share_within
from trainer.practice.drills.mine import pasted_drill, starred_drill
from trainer.practice.drills.switch import switch_drill
from trainer.practice.record import HandRecord
from trainer.rules.library import library
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.history.log import starred
from trainer.strategy.compare import Comparison, compare
from trainer.strategy.holds import lowest_paying_pair, name_hold

MARGINS_BETS = tuple(Fraction(n, 1000) for n in (1, 2, 5, 10, 20, 50, 100, 200))
_USUAL_MARGIN = MARGINS_BETS.index(Fraction(1, 50))
_STARRED_SHOWN, _NAME_LENGTH = 200, 34


class CloseSetup(Setup):
    TITLE, SUMMARY = "Close calls", "Two plays, nearly equal"
    ABOUT = (
        "Deals whose two best plays are worth nearly the same, as often as they come up at the "
        "machine. A wide margin is where the money is; a narrow one is for perfectionists."
    )

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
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
        self.load(lambda o: [share_within(o.spot, m) for m in MARGINS_BETS], self._show)

    def plan(self) -> Plan:
        margin = MARGINS_BETS[self.grid.current() or 0]
        return lambda o: close_calls(o.spot, margin, o.length, o.rng)

    def _show(self, shares: "list[Fraction] | list[None]") -> None:
        picked, stake = self.grid.current(), self.context.stake
        self.grid.show_rows(
            [
                [
                    f"Within {float(margin):g} bets",
                    self.context.cost(margin * stake.wager_micros / stake.hands),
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

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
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
        picked = tuple(self._picked)

        def work(order: Order) -> tuple[Spot, Spot, Comparison | None]:
            first, second = _games(picked, order)
            alike = first.deck == second.deck
            return first, second, compare(first, second) if alike else None

        self.status.setText("")
        self.say("Comparing the games…", "")
        self.load(work, lambda found: self._show(*found))

    def plan(self) -> Plan:
        picked, both = tuple(self._picked), self.where.value()
        return lambda o: switch_drill(*_games(picked, o), o.length, o.rng, both=both)

    def _pick(self, place: int) -> None:
        GamePicker(self.context, self, partial(self.set_game, place)).open()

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
        self.status.setText(f"{figures.percent(share)} of deals are played differently")
        rows = []
        for each in sorted(found.differences, key=lambda difference: -difference.deals):
            cells: list[Cell] = []
            for game, hold in ((first.game, each.first_hold), (second.game, each.second_hold)):
                title = name_hold(each.example, hold, game).title
                cells += [Cell(ShownHand(each.example, game.deck, hold)), Cell(title, tip=title)]
            rows.append([*cells, Cell(figures.one_in(Fraction(each.deals, found.all_deals)))])
        self.grid.show_rows(rows)


def _games(picked: tuple[Paytable | None, ...], order: Order) -> tuple[Spot, Spot]:
    """Until the player picks: the current game, and one of another family with the same deck."""
    first = picked[0] or order.spot.game
    others = (game for game in library() if game != first)
    pair = lowest_paying_pair(first)
    second = picked[1] or min(
        others,
        key=lambda g: (
            g.deck != first.deck,
            g.family == first.family,
            lowest_paying_pair(g) != pair,
        ),
    )
    return Spot(first, order.spot.coins), Spot(second, order.spot.coins)


class MineSetup(Setup):
    TITLE, SUMMARY = "My hands", "Starred, or a pasted list"
    ABOUT = (
        "The hands that you starred in Review, each in its own game, or a list of your own in the "
        "current game. Their suits and order are shuffled each time."
    )

    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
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
        self.load(lambda order: starred(order.history), self._show)

    def plan(self) -> Plan:
        if self.source.value() == "starred":
            return lambda o: starred_drill(starred(o.history), o.length, o.rng)
        text = self.text.toPlainText()
        return lambda o: pasted_drill(text, o.spot, o.length, o.rng)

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
