"""Which lines of a chart the player knows, from how they have played them anywhere."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from trainer.practice.drills.topic import Source, Topic
from trainer.practice.grading import solve
from trainer.practice.level.answers import Answer
from trainer.practice.record import HandOrigin
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet

#: A line is learned once this many of its hands in a row are right.
HANDS_TO_LEARN = 4
#: It must be learned again after this many misses in as many of its latest hands.
_MISSES_TO_FORGET = 2
#: Drills and exams pick the hands that test a line. An ordinary deal is often easy.
_PICKED, _ORDINARY_WEIGHT = (HandOrigin.DRILLED, HandOrigin.EXAMINED), 0.5


class LineMastery(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    LEARNED = "learned"
    #: In a chart with marked changes, a line that has not changed.
    UNCHANGED = "unchanged"
    #: The line is never the best play, so no hand can teach it.
    UNUSED = "never the best play"

    @property
    def needs_lesson(self) -> bool:
        return self in (LineMastery.NEW, LineMastery.LEARNING)


class Attempt(NamedTuple):
    """One hand that tested a line."""

    is_right: bool
    weight: float = 1


def mastery_of(attempts: Sequence[Attempt]) -> LineMastery:
    """`attempts` are oldest first. One slip does not undo a line that was learned."""
    streak, is_learned = 0.0, False
    for count, attempt in enumerate(attempts, 1):
        streak = streak + attempt.weight if attempt.is_right else 0
        latest = attempts[max(0, count - HANDS_TO_LEARN) : count]
        if streak >= HANDS_TO_LEARN:
            is_learned = True
        elif sum(not each.is_right for each in latest) >= _MISSES_TO_FORGET:
            is_learned = False
    if is_learned:
        return LineMastery.LEARNED
    return LineMastery.LEARNING if attempts else LineMastery.NEW


def attempts_by_line(
    charts: ChartSet, spots: Sequence[Spot], answers: Iterable[Answer]
) -> dict[str, list[Attempt]]:
    """By each line's key. `spots` has the state that each of the charts is judged in."""
    attempts = defaultdict(list)
    keys = [[line.key for line in chart.lines] for chart in charts.charts]
    known = [marks.known.played_on(spot) for marks, spot in zip(charts.marks, spots, strict=False)]
    for answer in answers:
        place = charts.place(answer.spot)
        if answer.spot.deck != spots[place].deck:  # The game's wild cards have been edited since.
            continue
        plays = charts.charts[place].matches(answer.deal)
        if not plays:
            continue
        hold = plays[0].hold
        tested = {Topic.read(answer.topic).subject} if is_from_lesson(answer) else set()
        # Where the hold would be the same without the line, the hand says nothing about it.
        instead = known[place].play(answer.deal) if known else next(iter(plays[1:]), None)
        if not instead or instead.hold != hold:
            tested.add(keys[place][plays[0].line])
            if known and instead:  # The change may be that this line has moved down.
                tested.add(known[place].lines[instead.line].key)
        is_right = answer.chosen == hold
        if not is_right:  # Another hold may tie, or be better, as it can be under a meter.
            solution = solve(answer.deal, answer.spot)
            is_right = solution[answer.chosen].ev >= solution[hold].ev
        weight = 1 if answer.origin in _PICKED else _ORDINARY_WEIGHT
        for key in tested:
            attempts[key].append(Attempt(is_right, weight))
    return attempts


def is_from_lesson(answer: Answer) -> bool:
    return answer.topic.startswith(f"{Source.CHART}|")
