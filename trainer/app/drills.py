"""The drills that a player can choose. These load the solver, so the window runs them elsewhere."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from trainer import figures
from trainer.app.charts import player_chart, saved_player_chart
from trainer.app.habits import habit_drill
from trainer.practice.drills.changes import ChangeToDrill, changes_drill
from trainer.practice.drills.close import close_calls, shares_within
from trainer.practice.drills.disguise import disguise
from trainer.practice.drills.mine import pasted_drill, starred_drill
from trainer.practice.drills.topic import Source
from trainer.practice.lessons.syllabus import Syllabus, SyllabusLine
from trainer.practice.level.result import Habit
from trainer.practice.questions import Question, RunPlan
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot
from trainer.storage.filing import filing_id
from trainer.storage.history import History
from trainer.storage.history.answers import UNAIDED, latest_answers
from trainer.storage.history.log import starred
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.changes import ChartChanges, MeterCard
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import PRESETS, charts_of

#: The values of the setting `drill_chart`: the player's own chart, and one for each preset.
OWN_CHART = "kept"
PRESETS_BY_SETTING = {
    preset.name.lower() if preset.extra_lines else preset.level.value: preset for preset in PRESETS
}
MARGINS_BETS = tuple(Fraction(n, 1000) for n in (1, 2, 5, 10, 20, 50, 100, 200))
USUAL_MARGIN_BETS = Fraction(1, 50)
#: What a player knows is judged on this many of their latest hands, and as many from lessons.
_ANSWERS_JUDGED = 1000
#: A choice that a chart leaves open is drilled on its example, in this many disguises.
_HANDS_PER_CHOICE = 2


@dataclass(frozen=True)
class DrillRequest:
    """Who and what a drill is for."""

    history: History
    machine: Machine
    currency: str = "$"
    length: int = 20
    seed: int = 0

    @cached_property
    def rng(self) -> random.Random:
        return random.Random(self.seed)

    def money(self, share_of_bet: Fraction) -> str:
        return figures.cost(share_of_bet * self.machine.wager_micros, self.currency)


DrillBuilder: TypeAlias = Callable[[DrillRequest], RunPlan]


class DrillChoices(NamedTuple):
    """What there is to choose from."""

    lines: list[SyllabusLine]
    #: The place in `lines` of the one that is best learned next.
    next_place: int
    has_own_chart: bool
    #: For each of `MARGINS_BETS`, the share of deals that are so close.
    close_shares: list[Fraction]
    starred: int


def drill_choices(chart_setting: str, request: DrillRequest) -> DrillChoices:
    found = syllabus_of(_chosen_charts(chart_setting, request), request)
    return DrillChoices(
        found.lines,
        found.lines.index(found.next_lines[0]) if found.next_lines else 0,
        saved_player_chart(request.machine.glass) is not None,
        shares_within(request.machine.spot, MARGINS_BETS),
        len(starred(request.history)),
    )


def syllabus_of(charts: ChartSet, request: DrillRequest) -> Syllabus:
    """These charts' lines, with what the player has shown of each in this game."""
    history, game_id = request.history, filing_id(request.machine.game)
    answers = latest_answers(history, game_id, UNAIDED, _ANSWERS_JUDGED)
    in_lessons = latest_answers(history, game_id, UNAIDED, _ANSWERS_JUDGED, f"{Source.CHART}|")
    earlier = [answer for answer in in_lessons if answer.time < answers[0].time]
    return Syllabus(charts, request.machine.glass, [*earlier, *answers])


def chart_drill(chart_setting: str, line: SyllabusLine | None, request: DrillRequest) -> RunPlan:
    """From this line or, with none, from the one that is best learned next."""
    found = syllabus_of(_chosen_charts(chart_setting, request), request)
    picked = [each for each in found.lines if line and each.shown == line.shown]
    return found.drill((picked or found.next_lines or found.lines)[0], request.length, request.rng)


def close_drill(margin_bets: Fraction, request: DrillRequest) -> RunPlan:
    spot = request.machine.spot
    return close_calls(spot, margin_bets, request.length, request.rng, request.money)


def starred_hands_drill(request: DrillRequest) -> RunPlan:
    return starred_drill(starred(request.history), request.length, request.rng)


def pasted_hands_drill(text: str, request: DrillRequest) -> RunPlan:
    return pasted_drill(text, request.machine.spot, request.length, request.rng)


def habits_drill(spot: Spot, habits: tuple[Habit, ...], request: DrillRequest) -> RunPlan:
    return habit_drill(request.history, spot, habits, request.length, request.seed)


def game_changes_drill(found: ChartChanges, count: int, request: DrillRequest) -> RunPlan:
    """The first `count` changes and the choices that change, in the game that they are for."""
    spots = _band_spots(found.spot, found.versions[0])
    changes = [
        ChangeToDrill(change.text, change.line.key, spots[band], old.charts[band], new.charts[band])
        for change, (old, new) in zip(found.changes[:count], pairwise(found.versions), strict=False)
        for band in change.bands
    ]
    choices = [
        Question(
            spots[choice.bands[0]],
            disguise(choice.example.deal, found.spot.game, request.rng),
            lesson=f"The play has changed here. {choice.text}.",
        )
        for choice in found.choices
        for _ in range(_HANDS_PER_CHOICE)
    ]
    note = "Some of these hands are played in a new way. In the rest, your old play still holds."
    return changes_drill("What changes", changes, request.length, request.rng, note, choices)


def meter_changes_drill(card: MeterCard, request: DrillRequest) -> RunPlan:
    """Each change is dealt with the meter well above its amount, and well below."""
    changes = []
    for change, (old, new) in zip(card.changes, pairwise(card.versions), strict=True):
        start, key = change.from_jackpot, change.line.key
        amount = figures.money(start * card.coin * figures.MICROS_PER_UNIT, request.currency)
        text = f"From {amount} ({start:,} coins): {change.text}"
        above = _band_spots(card.spot_at(start + (card.high - start) // 3), old)
        below = _band_spots(card.spot_at((card.low + start) // 2), old)
        changes += [
            ChangeToDrill(text, key, above[band], old.charts[band], new.charts[band], below[band])
            for band in change.bands
        ]
    note = f"The meter moves from hand to hand. Read the {card.line_name} on the glass first."
    return changes_drill("What the meter changes", changes, request.length, request.rng, note)


def _chosen_charts(chart_setting: str, request: DrillRequest) -> ChartSet:
    spot, preset = request.machine.glass, PRESETS_BY_SETTING.get(chart_setting)
    return charts_of(spot, preset) if preset else player_chart(spot).charts


def _band_spots(spot: Spot, charts: ChartSet) -> list[Spot]:
    """A cached band may be of an equal game with another id, and hands are filed by the id."""
    return [band.spot._replace(game=spot.game) for band in bands_of(spot, charts.starts)]
