"""What every page and command says about a level, so that they all say the same."""

from datetime import date

from trainer import figures
from trainer.practice.level.result import HANDS_FOR_A_LEVEL, Estimate, Level, Readiness, Trend
from trainer.practice.statistics import in_whole_units
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot

_VERDICTS = {
    Readiness.READY: "Ready for the casino",
    Readiness.NOT_READY: "Not ready yet",
    Readiness.NOT_SURE_YET: "Not sure yet",
}


def readiness_words(readiness: Readiness) -> str:
    return _VERDICTS[readiness]


def trend_words(trend: Trend) -> str:
    return trend.value.capitalize()


def basis_words(level: Level) -> str:
    """ "from 665 hands", or "forecast from Jacks or Better 9/6"."""
    if level.source:
        return f"forecast from {level.forecast_from}"
    return f"from {figures.counted(level.answers, 'hand')}"


def too_few_words(level: Level) -> str:
    """For a level that has no estimate."""
    played = level.ordinary_hands + level.exam_hands
    more = figures.counted(max(1, HANDS_FOR_A_LEVEL - played), "more hand" if played else "hand")
    return f"Too few hands to know your level on this game: play {more}, or take the exam."


def verdict_words(level: Level) -> str:
    return readiness_words(level.readiness) + (" (a forecast)" if level.source else "")


def hourly_words(loss: float, machine: Machine, currency: str) -> str:
    """A level, or a part of one, as money an hour, to the cent."""
    return figures.money(machine.hourly_micros(loss), currency)


def loss_sentence(level: Level, machine: Machine, currency: str) -> str:
    if level.estimate is None:
        return too_few_words(level)
    loss = level.estimate.loss
    return (
        f"You {'would give' if level.source else 'give'} up about "
        f"{hourly_words(loss, machine, currency)} an hour against perfect play: "
        f"{figures.percent(loss)} of your bets."
    )


def range_sentence(level: Level, machine: Machine, currency: str) -> str:
    """How sure the level is, and what it rests on."""
    if level.estimate is None:
        return "Your level is what you will give up against perfect play, from all your hands."
    low, high = (hourly_words(loss, machine, currency) for loss in level.estimate[1:])
    return (
        f"Nine times in ten it is {low} to {high} ({range_words(level.estimate)}), "
        f"{basis_words(level)}. Priced at {figures.money(machine.wager_micros, currency)} a deal "
        f"and {machine.pace:,} deals an hour."
    )


def parts_words(level: Level, machine: Machine, currency: str) -> list[str]:
    """The chart's, the habits' and the slips' money an hour. They add up to the cent."""
    chart, *habits, slips = _rounded_parts(level, machine)
    return [figures.money(micros, currency) for micros in (chart, sum(habits), slips)]


def habit_costs(level: Level, machine: Machine, currency: str) -> list[str]:
    """Each habit's money an hour. They add up to the habits' part."""
    return [figures.money(micros, currency) for micros in _rounded_parts(level, machine)[1:-1]]


def _rounded_parts(level: Level, machine: Machine) -> list[int]:
    """The chart's part is rounded as it is wherever a chart is priced. The rest share the rest."""
    cent = figures.MICROS_PER_CENT
    chart = round(machine.hourly_micros(level.chart_loss))
    rounding = chart - round(chart / cent) * cent
    habits = [round(machine.hourly_micros(habit.loss)) for habit in level.habits]
    slips = max(0, round(machine.hourly_micros(level.slip_loss)) + rounding)
    return [chart, *in_whole_units([*habits, slips], cent)]


def range_words(estimate: Estimate) -> str:
    """ "0.05% to 0.31%"."""
    return f"{100 * estimate.low:.2f}% to {100 * estimate.high:.2f}%"


def due_words(day: date | None, today: date) -> str:
    if day is None:
        return "Muted"
    days = max(0, (day - today).days)
    return ("Today", "Tomorrow")[days] if days < 2 else f"In {days} days"


def game_title(spot: Spot) -> str:
    """With the bet, unless it is the full one, and the hands, where they make another game."""
    parts = [spot.game.name]
    if spot.coins != spot.game.bets[-1]:
        parts.append(figures.counted(spot.coins, "coin"))
    if (hands := spot.feature.hands(spot) or 1) > 1:
        parts.append(f"{hands} hands")
    return ", ".join(parts)
