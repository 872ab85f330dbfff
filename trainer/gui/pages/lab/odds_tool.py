"""Six small calculators that answer as the player types."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from trainer.errors import InputError
from trainer.gui.widgets.controls import label, set_tone
from trainer.gui.widgets.field import Field
from trainer.gui.widgets.layout import GAP, Panel, Stat, boxed, column, row, scrolled, steady
from trainer.lab import odds
from trainer.lab.notation import decimal_text, percent_text

_BAR_STEPS, _LARGE_LETTERS = 1000, 9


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
        asked = steady(boxed(row(*((field, 1) for field in fields))), 0, 52)
        answered = row(*((steady(stat, 0, 46), 1) for stat in self.stats))
        self.remark.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addLayout(row((asked, 1 + len(fields)), 8, (answered, 2 * len(captions))), 1)
        self.body.addWidget(self._bar)
        self.body.addWidget(steady(self.remark, 0, 30), 1)
        steady(self, 0, 150).setMaximumHeight(210)
        for field in fields:
            field.changed.connect(self._calculate)
        self._calculate()
        self._bar.setVisible(self._bar.value() > 0)

    def _calculate(self) -> None:
        try:
            reading, tone = self._work(*self.fields), ""
        except InputError as error:
            reading, tone = OddsReading(["–"] * len(self.stats), f"✕ {error}"), "bad"
        for stat, figure in zip(self.stats, reading.figures, strict=True):
            # A long figure goes in the small type under the caption, where it can wrap.
            is_long = len(figure) > _LARGE_LETTERS
            stat.show_value(figure, figure * is_long, "" if tone else "accent")
            stat.value.setVisible(not is_long)
        self.remark.setText(reading.remark)
        set_tone(self.remark, tone)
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


def _once(each: Field, tries: Field) -> OddsReading:
    single, count = odds.read_chance(each.text()), tries.number()
    chance = odds.chance_at_least_once(single, count)
    forms = odds.ChanceForms.of(chance)
    remark = f"It comes {decimal_text(single * count)} times on average. A royal is 1 in 40,391."
    return OddsReading((forms.percentage,), remark, chance)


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
            [Field("To call", "50"), Field("Pot and bet", "150")],
            ("Pot odds", "Equity needed"),
            _pot,
        )
        self.run = Calculator(
            "A run",
            [Field("Chance", "84.93%"), Field("In a row", "5")],
            ("Every time", "1 in N"),
            _run,
        )
        self.once = Calculator(
            "At least once in N",
            [Field("Chance", "1 in 40,391"), Field("Tries, N", "1,600")],
            ("At least once",),
            _once,
        )
        self.points = Calculator(
            "A points target",
            [Field("Target", "50,000"), Field("Per hand", "0.27")],
            ("Hands needed",),
            _points,
        )
        rows = (
            row((self.convert, 5), (self.points, 3), spacing=GAP),
            row((self.outs, 1), (self.pot, 1), spacing=GAP),
            row((self.run, 1), (self.once, 1), spacing=GAP),
        )
        self.setLayout(column(scrolled(column(*((each, 100) for each in rows), None, spacing=GAP))))
