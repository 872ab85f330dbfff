"""Builds each drill from what is stored. All of this runs in the analysis process."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeAlias

from trainer.app.habits import due_words
from trainer.errors import InputError
from trainer.figures import counted, percent
from trainer.paytables.library import library
from trainer.practice.clock import Clock
from trainer.practice.drills.chart import LineMastery, is_learned
from trainer.practice.drills.close import close_calls, shares_within
from trainer.practice.drills.drill import Drill, Source, Topic, leak_subject
from trainer.practice.drills.leak import leak_drill
from trainer.practice.drills.mine import pasted_drill, starred_drill
from trainer.practice.drills.switch import switch_drill
from trainer.practice.drills.syllabus import Syllabus
from trainer.practice.leaks import Choice
from trainer.practice.questions import ShownLine
from trainer.practice.record import HandRecord
from trainer.progress import report_progress
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage import drills
from trainer.storage.charts import charts_in_use
from trainer.storage.drills import LeakReport
from trainer.storage.history import History
from trainer.storage.history.leak_totals import game_key
from trainer.storage.history.log import starred
from trainer.strategy.charts.presets import PRESETS, SIMPLE, charts_of
from trainer.strategy.compare import Comparison, compare
from trainer.strategy.holds import lowest_paying_pair

#: The values of the setting `drill_chart`: the player's own chart, and one for each length.
KEPT = "kept"
LENGTHS_BY_LEVEL = {
    length.name.lower() if length.extra_lines else length.level.value: length for length in PRESETS
}
NOTHING_DUE = "Nothing is due today."


@dataclass(frozen=True)
class DrillRequest:
    """What a drill is built for: the page's state when the player asked."""

    history: History
    clock: Clock
    spot: Spot
    length: int
    seed: int
    #: Whether it follows on from a drill of the same plan.
    again: bool = False

    @cached_property
    def rng(self) -> random.Random:
        return random.Random(self.seed)


DrillBuilder: TypeAlias = Callable[[DrillRequest], Drill]


def leaks(spot: Spot, choices: Sequence[Choice], order: DrillRequest, title: str = "") -> Drill:
    seen = drills.seen_hands(order.history, spot)
    return leak_drill(spot, choices, order.length, order.rng, seen, title)


def report(order: DrillRequest) -> LeakReport:
    return drills.leak_report(order.history, order.spot, order.clock)


def top_leaks(count: int, order: DrillRequest) -> Drill:
    choices = [leak.choice for leak in report(order).active if not leak.is_closed]
    if not choices:
        raise InputError("You have no open leaks in this game. Play some hands to find them.")
    return leaks(order.spot, choices[:count], order)


def due_report(key: str, order: DrillRequest) -> tuple[LeakReport, list[tuple[Spot, int]]]:
    """Of the game that `due` would drill, or else of the current one; and each game's count."""
    games = _due_games(key, order)
    return report(games[0][0] if games else order), [(each.spot, count) for each, count in games]


def due(key: str, order: DrillRequest) -> Drill:
    """One game at a time. A game whose due leaks have no fresh hands left gives way to the next."""
    refusal = InputError(NOTHING_DUE)
    for played, _ in _due_games(key, order):
        if choices := report(played).due:
            try:
                return leaks(played.spot, choices, order, "Due today")
            except InputError as error:
                refusal = error
    raise refusal


def syllabus(level: str, order: DrillRequest) -> Syllabus:
    spot = order.spot
    charts = charts_in_use(spot) if level == KEPT else None
    charts = charts or charts_of(spot, LENGTHS_BY_LEVEL.get(level, SIMPLE), report_progress)
    return Syllabus(charts, spot, drills.chart_sittings(order.history, spot))


def chart(level: str, line: ShownLine | None, order: DrillRequest) -> Drill:
    """From this line. Going on, or with no such line, from the first unlearned."""
    found = syllabus(level, order)
    is_picked = line is not None and line in found.lines and not order.again
    place = found.lines.index(line) if line and is_picked else found.next_place
    return found.drill(place, order.length, order.rng)


class Contents(NamedTuple):
    """What the window shows of a syllabus."""

    lines: list[ShownLine]
    progress: list[LineMastery]
    next_place: int
    status: str
    has_kept: bool


def contents(level: str, order: DrillRequest) -> Contents:
    found = syllabus(level, order)
    (learned, lines), returned = found.learned, percent(found.chart_return)
    status = f"{learned} of {counted(lines, 'line')} learned · the chart returns {returned}"
    has_kept = charts_in_use(order.spot) is not None
    return Contents(found.lines, found.progress, found.next_place, status, has_kept)


def close_shares(margins: Sequence[Fraction], order: DrillRequest) -> list[Fraction]:
    return shares_within(order.spot, margins)


def close(margin_bets: Fraction, order: DrillRequest) -> Drill:
    return close_calls(order.spot, margin_bets, order.length, order.rng)


def differences(
    picked: tuple[Paytable | None, ...], order: DrillRequest
) -> tuple[Spot, Spot, Comparison | None]:
    first, second = _games(picked, order)
    return first, second, compare(first, second) if first.deck == second.deck else None


def switch(picked: tuple[Paytable | None, ...], both: bool, order: DrillRequest) -> Drill:
    return switch_drill(*_games(picked, order), order.length, order.rng, both=both)


def changes(usual: Spot, today: Spot, order: DrillRequest) -> Drill:
    """The deals that a machine's meters change."""
    drill = switch_drill(usual, today, order.length, order.rng, both=False)
    return replace(drill, title="What the meters change")


def _games(picked: tuple[Paytable | None, ...], order: DrillRequest) -> tuple[Spot, Spot]:
    """Until the player picks: from the plain game to its feature, or else to another family."""
    here = order.spot
    if here.plain != here:
        first, second = (
            next((g for g in library() if g == here.plain.game), here.plain.game),
            here.game,
        )
    else:
        first = picked[0] or here.game
        deck, family, pair = first.deck, first.family, lowest_paying_pair(first)
        second = min(
            (game for game in library() if game != first),
            key=lambda g: (g.deck != deck, g.family == family, lowest_paying_pair(g) != pair),
        )
    return _at_like_bet(picked[0] or first, here), _at_like_bet(picked[1] or second, here)


def _at_like_bet(game: Paytable, like: Spot) -> Spot:
    """The full bet for the full bet, and otherwise as many coins, if the game takes them."""
    is_short = like.coins != like.game.bets[-1] and like.coins in game.bets
    return (
        like._replace(game=game)
        if game == like.game
        else Spot.of(game, like.coins if is_short else None)
    )


def starred_hands(order: DrillRequest) -> list[HandRecord]:
    return starred(order.history)


def of_starred(order: DrillRequest) -> Drill:
    return starred_drill(starred(order.history), order.length, order.rng)


def pasted(text: str, order: DrillRequest) -> Drill:
    return pasted_drill(text, order.spot, order.length, order.rng)


def outcome(history: History, clock: Clock, records: Sequence[HandRecord]) -> list[str]:
    """What a finished drill changed: when its leaks come back, or which lines are learned."""
    topics = {Topic.read(record.topic) for record in records if record.topic}
    if not topics:
        return []
    source, subjects = next(iter(topics)).source, {topic.subject for topic in topics}
    spot = records[0].stake.spot.opening
    if source is Source.CHART:
        sittings = drills.chart_sittings(history, spot)
        learned = sum(is_learned(sittings.get(key, ())) for key in subjects)
        rest = "" if learned == len(subjects) else " The rest will come again."
        return [f"Learned here: {learned} of {counted(len(subjects), 'line')}.{rest}"]
    if source is not Source.LEAK:
        return []
    found = drills.leak_report(history, spot, clock)
    return [
        f"{leak.choice.title}: {_return_words(found.due_days.get(leak.choice))}."
        for leak in found.leaks
        if leak_subject(leak.choice) in subjects
    ]


def _return_words(days: int | None) -> str:
    if days is None:
        return "not scheduled"
    return f"next due {due_words(days).lower()}" if days else "still due today"


def _due_games(first_key: str, order: DrillRequest) -> list[tuple[DrillRequest, int]]:
    """With how many leaks are due: the game with this key first, and then the current one."""
    waiting, here = drills.due_by_game(order.history, order.clock), game_key(order.spot)
    spots = {game_key(p.spot): p.spot for p in drills.played_games(order.history)}
    spots[here] = order.spot
    keys = sorted(waiting, key=lambda key: (key != first_key, key != here, -waiting[key]))
    return [(replace(order, spot=spots[key]), waiting[key]) for key in keys if key in spots]
