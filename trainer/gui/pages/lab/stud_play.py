"""Rounds of One-Card Stud against the computer, with the actual result beside the expected."""

from random import Random

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from trainer.gui import theme
from trainer.gui.widgets.card_art import paint_card
from trainer.gui.widgets.controls import Segments, button, label
from trainer.gui.widgets.layout import Panel, Stat, column, row, rule
from trainer.gui.widgets.painting import CENTRE, paint_text
from trainer.gui.widgets.plot_slot import PlotSlot
from trainer.lab.notation import decimal_text
from trainer.lab.stud import Match, Stud, StudAction, StudCard, StudRound, equilibria
from trainer.rules.cards import ACE, KING, Deck, make_card

RUN_ROUNDS = 5000
_PLOT_POINTS = 400
_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP = 80, 112, 12
_SUITS = (3, 2)


class _Cards(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._round: StudRound | None = None
        self.setFixedSize(2 * _CARD_WIDTH + _CARD_GAP, _CARD_HEIGHT + 20)

    def show_round(self, round_: StudRound | None) -> None:
        self._round = round_
        names = " against ".join(card.name.lower() for card in round_.cards) if round_ else ""
        self.setAccessibleName(f"Cards: {names or 'face down'}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for seat, name in enumerate(("You", "Computer")):
                box = QRectF(seat * (_CARD_WIDTH + _CARD_GAP), 0, _CARD_WIDTH, _CARD_HEIGHT)
                card = None
                if self._round:
                    rank = ACE if self._round.cards[seat] is StudCard.ACE else KING
                    card = make_card(rank, _SUITS[seat])
                paint_card(painter, box, card, Deck())
                under = QRectF(box.left(), box.bottom() + 2, _CARD_WIDTH, 18)
                paint_text(painter, under, name, theme.colour("muted"), 12, CENTRE)


class StudPlay(Panel):
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.match = Match(Stud(), rng)
        self._cards = _Cards()
        self.story = label("", wrap=True)
        self.bet = button("Bet", lambda: self._play(1, 1.0), "primary")
        self.fold = button("Fold", lambda: self._play(1, 0.0))
        self.computer = Segments("The computer plays", [(True, "Best play"), (False, "Random")])
        self.style_of_play = Segments(
            "In a run, you", [(1.0, "Always bet"), (0.5, "Toss a coin"), (0.0, "Always fold")]
        )
        self.run = button(
            f"Run {RUN_ROUNDS:,}", lambda: self._play(RUN_ROUNDS, self.style_of_play.value())
        )
        self.reset = button("Start again", lambda: self.start(self.match.game), "quiet")
        self.rounds, self.actual, self.expected = Stat("Rounds"), Stat("Actual"), Stat("Expected")
        self.plot = PlotSlot("Your actual and expected profit")
        choices = column(
            row(label("Computer", "muted"), self.computer, None),
            (self.story, 1),
            row((self.bet, 1), (self.fold, 1)),
        )
        super().__init__(
            row(label("Play it", "heading"), None, self.reset),
            row(self._cards, (choices, 1), spacing=16),
            rule(),
            row(self.style_of_play, None, self.run),
            row((self.rounds, 1), (self.actual, 1), (self.expected, 1)),
            (self.plot, 1),
        )

    def start(self, game: Stud) -> None:
        self.match = Match(game, self._rng)
        self._cards.show_round(None)
        self.story.setText("Bet or fold without looking. Then the cards turn over.")
        self._show_totals()

    def _play(self, rounds: int, you_bet: float) -> None:
        best = equilibria(self.match.game.matrix())[0][1]
        computer_bets = float(best is StudAction.BET) if self.computer.value() else 0.5
        last = self.match.play(rounds, you_bet, computer_bets)
        self._cards.show_round(last)
        you, computer = (action.name.lower() for action in last.actions)
        amount = decimal_text(abs(last.payoff))
        end = f"You {'win' if last.payoff > 0 else 'lose'} {amount}" if last.payoff else "Even"
        opening = "You" if rounds == 1 else "In the last round you"
        self.story.setText(f"{opening} {you} and the computer {computer}s. {end}.")
        self._show_totals()

    def _show_totals(self) -> None:
        match = self.match
        self.rounds.show_value(f"{match.rounds:,}")
        for stat, totals in ((self.actual, match.actual), (self.expected, match.expected)):
            stat.show_value(decimal_text(round(totals[-1], 6), 2, signed=True))
        if not match.rounds:
            self.plot.say("Play a few rounds, or run thousands, to see luck beside expectation.")
            return
        shown = [*range(0, match.rounds, 1 + match.rounds // _PLOT_POINTS), match.rounds]
        plot = self.plot.fresh()
        plot.x_title.setText("Rounds")
        plot.set_formats(lambda x: f"{x:,.0f}" if x == int(x) else "")
        plot.line(shown, [match.actual[n] for n in shown], "accent", "Actual")
        plot.line(shown, [match.expected[n] for n in shown], "info", "Expected", dashed=True)
