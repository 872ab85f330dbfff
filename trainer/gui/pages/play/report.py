"""The report at the end of a test."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from trainer import figures
from trainer.gui import theme
from trainer.gui.keys import Action
from trainer.gui.leaks.panel import TopLeaks
from trainer.gui.links import Links
from trainer.gui.logbook import Logbook
from trainer.gui.preferences import Preferences
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import KeyButton, label
from trainer.gui.widgets.grid import Cell, Column, Grid
from trainer.gui.widgets.layout import GAP, EmptyState, Panel, Stat, column, row
from trainer.gui.widgets.small_hand import ShownHand
from trainer.gui.workers.runner import Runner
from trainer.practice.conclusions import on_test
from trainer.practice.record import HandRecord, Mode
from trainer.practice.tally import Scorecard, Totals
from trainer.strategy.holds import titles_apart

_COLUMNS = (
    Column("You held"),
    Column("", stretch=True),
    Column("Best"),
    Column("", stretch=True),
    Column("Severity"),
    Column("Bets", figures=True),
    Column("Cost", figures=True),
)
#: Deal is ignored for this long, or a player in a rhythm would never see the report.
_READING_S = 1.5


class TestReport(QWidget):
    def __init__(
        self,
        prefs: Preferences,
        runner: Runner,
        logbook: Logbook,
        links: Links,
        card: Scorecard,
        go_on: Callable[[], object],
    ) -> None:
        super().__init__()
        self._prefs, self._logbook, self._links = prefs, logbook, links
        self._mistakes = card.mistakes
        self.totals = totals = card.totals
        records, length = card.records, prefs.settings.test_hands
        self.grid = Grid("Mistakes in the test", _COLUMNS, row_px=40)
        self.grid.show_rows([_cells(record, prefs) for record in card.mistakes])
        self.grid.opened.connect(lambda: self.act(Action.ALL_HOLDS))

        complete = len(records) >= length
        ended = (
            "Test complete" if complete else f"Test ended after {len(records)} of {length} hands"
        )
        self.heading = label(ended, "title")
        again = prefs.settings.mode == Mode.TEST
        self.close_button = KeyButton("New test" if again else "Play on", go_on, "primary")
        self.close_button.set_key(prefs.keys[Action.DEAL])
        self._shown_s = logbook.clock.seconds()
        body = column(
            row(self.heading, None, self.close_button), self._figures(totals), spacing=GAP
        )
        if self._mistakes:
            keys = prefs.keys
            how = f"{keys[Action.ALL_HOLDS]} opens all 32 holds; {keys[Action.WHY]} explains why."
            title = row(label("Mistakes, costliest first", "heading"), None, label(how, "small"))
            body.addWidget(Panel(title, self.grid), 1)
            body.addWidget(TopLeaks(prefs, runner, logbook, links, records))
            self.grid.pick(0)
        elif totals.graded:
            body.addWidget(
                Panel(
                    EmptyState(
                        "✓ No mistakes",
                        "Most deals are easy. The exam seeks out the hard ones.",
                    )
                ),
                1,
            )
        else:
            body.addWidget(Panel(EmptyState("No hands counted", "Mis-clicks are left out.")), 1)
        self.setLayout(body)

    def act(self, action: Action) -> None:
        if action is Action.DEAL and self._logbook.clock.seconds() > self._shown_s + _READING_S:
            self.close_button.click()
        if (picked := self.grid.current()) is not None:
            self._links.look_into(Decision.of(self._mistakes[picked]), action, self)

    def _figures(self, totals: Totals) -> Panel:
        given_up = totals.return_given_up
        stats = []
        for caption, value in {
            "Graded hands": f"{totals.graded:,}",
            "Mistakes": f"{totals.mistakes:,}",
            "Accuracy": figures.accuracy(totals.accuracy),
            "EV loss": self._prefs.cost(totals.loss_micros),
            "In bets": figures.bets(totals.loss_bets),
            "Return given up": "–" if given_up is None else figures.percent(given_up),
        }.items():
            stats.append(Stat(caption))
            stats[-1].show_value(value)
        sentence, has_passed = on_test(totals)
        self.verdict = label(sentence, "heading", wrap=True, tone="good" if has_passed else "warn")
        return Panel(self.verdict, row(*stats))


def _cells(record: HandRecord, prefs: Preferences) -> list[Cell | str]:
    verdict, game = record.verdict, record.stake.game
    assert verdict
    severity = verdict.severity(prefs.settings.thresholds)
    yours, best = titles_apart(record.deal, record.chosen, verdict.best, game)
    marked = f"{theme.SEVERITY_MARKS[severity]} {severity.capitalize()}"
    return [
        Cell(ShownHand(record.deal, game.deck, record.chosen)),
        " · ".join(filter(None, (yours, record.stake.state_words))),
        Cell(ShownHand(record.deal, game.deck, verdict.best)),
        best,
        Cell(marked, tone=theme.SEVERITY_ROLES[severity]),
        figures.bets(verdict.loss_bets * record.stake.hands),
        prefs.cost(verdict.loss_bets * record.stake.wager_micros),
    ]
