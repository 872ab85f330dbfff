"""What an exam found: ready or not, what the player's strategy costs, and what to do about it."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from trainer import figures
from trainer.gui.keys import Action
from trainer.gui.leaks.words import Pricing, game_title
from trainer.gui.pages.learn.setup import Services
from trainer.gui.why.decision import Decision
from trainer.gui.widgets.controls import ElidedLabel, button, label, set_tone
from trainer.gui.widgets.layout import GAP, Panel, Stat, clear, column, row, rule, scrolled
from trainer.gui.widgets.small_hand import ShownHand, SmallHand
from trainer.practice.exam.result import ExamResult, Weakness
from trainer.rules.spot import Spot

_CAVEAT = (
    "The range holds the true figure about 9 times in 10. An exam finds habits. Rare slips, from "
    "haste or tiredness, show only in play, where Review keeps count of them."
)


class ExamReport(QWidget):
    back_requested = Signal()

    def __init__(self, kit: Services) -> None:
        super().__init__()
        self._kit = kit
        self.verdict, self._which = label("", "hero"), ElidedLabel("", "small")
        self.sentence = label("", "heading", wrap=True)
        self.cost, self.loss = Stat("Against perfect play, that costs"), Stat("You give up")
        self.back = button("Done", self.back_requested.emit, "primary")
        self.habits = column(spacing=10)
        top = Panel(
            row((column(self.verdict, self._which, spacing=0), 1), self.back),
            self.sentence,
            row((self.cost, 1), (self.loss, 1)),
            label(_CAVEAT, "small", wrap=True),
            spacing=GAP,
            margin=18,
        )
        listing = Panel(self.habits, None, title="Your costliest habits", margin=18)
        self.setLayout(column(scrolled(column(top, (listing, 1), spacing=GAP))))

    def show_result(self, spot: Spot, result: ExamResult) -> None:
        prefs = self._kit.prefs
        pricing, bar = Pricing.at(prefs, spot, None), prefs.settings.ready_loss
        is_ready = result.is_ready(bar)
        self.verdict.setText("✓ Ready for the casino" if is_ready else "✗ Not ready yet")
        set_tone(self.verdict, "good" if is_ready else "warn")
        day = result.time.astimezone()
        hands = figures.counted(result.hands, "hand")
        self._which.setText(f"{game_title(spot)} · {hands} · {day:%b} {day.day}, {day.year}")
        self.sentence.setText(result.sentence)
        self.cost.show_value(f"{pricing.per_hour(Fraction(result.loss))} an hour", pricing.basis)
        self.loss.show_value(
            figures.percent(result.loss), f"of your bets. Ready is at most {100 * bar:g}%."
        )
        clear(self.habits)
        for weakness in result.leaks:
            self.habits.addWidget(rule())
            self.habits.addLayout(self._habit(spot, weakness, pricing))
        if not result.leaks:
            self.habits.addWidget(label("None that this exam could find.", "muted"))
        if result.chart_loss:
            words = (
                f"About {pricing.per_hour(Fraction(result.chart_loss))} an hour is what your chart "
                "leaves out. That is no mistake; a longer chart would win some of it back."
            )
            charts = button("See the charts", lambda: self._kit.links.to_strategy().show_chart())
            self.habits.addWidget(rule())
            self.habits.addLayout(row((label(words, wrap=True), 1), charts, spacing=GAP))

    def _habit(self, spot: Spot, weakness: Weakness, pricing: Pricing) -> QLayout:
        links, misses = self._kit.links, figures.counted(weakness.misses, "miss", "misses")
        facts = f"About {pricing.per_hour(Fraction(weakness.loss))} an hour · {misses} in the exam"
        hands = (
            column(label(name, "caption"), SmallHand(ShownHand(weakness.deal, spot.deck, hold), 40))
            for name, hold in (("YOU HELD", weakness.chosen), ("BETTER", weakness.best))
        )
        decision = Decision(weakness.deal, spot._replace(state=weakness.state), weakness.chosen)
        why = button("Why?", partial(links.look_into, decision, Action.WHY, self))
        drill = button("Drill this", lambda: links.to_learn().drill_leak(spot, weakness.choice))
        drill.setAccessibleName(f"Drill: {weakness.choice.title}")
        title = label(weakness.choice.title, "strong", wrap=True)
        words = column(None, title, label(facts, "small", wrap=True), None, spacing=2)
        return row((words, 1), *hands, why, drill, spacing=GAP)
