"""Five small calculators that answer as the player types."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QProgressBar, QWidget

from trainer.errors import InputError
from trainer.gui.lab.field import Field
from trainer.gui.widgets.controls import label, set_tone
from trainer.gui.widgets.layout import GAP, Panel, Stat, column, row, scrolled
from trainer.lab import odds
from trainer.lab.notation import decimal_text, percent_text

_BAR_STEPS = 1000


class OddsReading(NamedTuple):
    figures: Sequence[str]
    remark: str
    chance: Fraction | None = None


class Calculator(Panel):
    """Some fields, the figures that `work` makes of them, and a remark or what is wrong."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        captions: Sequence[str],
        work: Callable[..., OddsReading],
    ) -> None:
        super().__init__(title=title, spacing=6)
        self.fields, self._work = fields, work
        self.stats = [Stat(caption) for caption in captions]
        self.remark = label("", "small", wrap=True)
        self._bar = QProgressBar(maximum=_BAR_STEPS, textVisible=False)
        self._bar.setAccessibleName(f"{title}, as a bar")
        asked = row(*fields)
        answered = row(*((stat, 1) for stat in self.stats))
        self.body.addStretch(1)
        self.body.addLayout(row((asked, 6 if len(fields) > 1 else 2), 16, (answered, 6)))
        self.body.addStretch(1)
        self.body.addLayout(column(self._bar, self.remark, spacing=6))
        for field in fields:
            field.changed.connect(self._calculate)
        self._calculate()

    def _calculate(self) -> None:
        try:
            reading, tone = self._work(*self.fields), ""
        except InputError as error:
            reading, tone = OddsReading(["–"] * len(self.stats), f"✕ {error}"), "bad"
        for stat, figure in zip(self.stats, reading.figures, strict=True):
            stat.show_value(figure, tone="" if tone else "accent")
        self.remark.setText(reading.remark)
        set_tone(self.remark, tone)
        self._bar.setVisible(reading.chance is not None)
        self._bar.setValue(round((reading.chance or 0) * _BAR_STEPS))


def _convert(written: Field) -> OddsReading:
    chance = odds.read_chance(written.text())
    remark = "Write it any way: 9/47, 0.19, 19%, 4 to 1 or 1 in 5."
    return OddsReading(astuple(odds.ChanceForms.of(chance)), remark, chance)


def _outs(outs: Field, unseen: Field, to_come: Field) -> OddsReading:
    chance = odds.chance_of_outs(outs.number(), unseen.number(), to_come.number())
    forms = odds.ChanceForms.of(chance)
    remark = "An out is an unseen card that makes your hand. A flush draw has nine."
    return OddsReading((forms.percentage, forms.odds_against), remark, chance)


def _pot(call: Field, pot: Field) -> OddsReading:
    equity = odds.equity_needed(call.number(), pot.number())
    forms = odds.ChanceForms.of(equity)
    remark = f"The call pays if you win more often than {forms.one_in}."
    return OddsReading((forms.odds_against, forms.percentage), remark, equity)


def _run(each: Field, times: Field) -> OddsReading:
    chance = odds.chance_of_run(odds.read_chance(each.text()), times.number())
    forms = odds.ChanceForms.of(chance)
    remark = f"Chances multiply, so the run breaks {percent_text(1 - chance)} of the time."
    return OddsReading((forms.percentage, forms.one_in), remark, chance)


def _points(target: Field, per_hand: Field) -> OddsReading:
    hands = odds.hands_to_target(target.number(), per_hand.number())
    remark = f"At 600 hands an hour, that is {decimal_text(Fraction(hands, 600), 1)} hours of play."
    return OddsReading((decimal_text(hands),), remark)


class OddsTool(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.convert = Calculator(
            "One chance, four ways",
            [Field("Chance", "1 in 4")],
            ("Fraction", "Percentage", "Odds against", "1 in N"),
            _convert,
        )
        self.outs = Calculator(
            "Outs",
            [Field("Outs", "9"), Field("Unseen", "47"), Field("To come", "1")],
            ("Chance", "Odds against"),
            _outs,
        )
        self.pot = Calculator(
            "Pot odds",
            [Field("To call", "50"), Field("Pot, with their bet", "150")],
            ("Pot odds", "Equity needed"),
            _pot,
        )
        self.run = Calculator(
            "A run",
            [Field("Chance each time", "84.93%"), Field("Times in a row", "5")],
            ("Every time", "1 in N"),
            _run,
        )
        self.points = Calculator(
            "A points target",
            [Field("Target", "50,000"), Field("Points a hand", "0.27")],
            ("Hands needed",),
            _points,
        )
        grid = QGridLayout()
        grid.setSpacing(GAP)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(self.convert, 0, 0, 1, 2)
        for place, calculator in enumerate((self.outs, self.pot, self.run, self.points)):
            grid.addWidget(calculator, 1 + place // 2, place % 2)
            grid.setColumnStretch(place % 2, 1)
        for calculator in (self.convert, self.outs, self.pot, self.run, self.points):
            calculator.setMaximumHeight(200)
        self.setLayout(column(scrolled(column((grid, 100), None, spacing=0), sideways=True)))
