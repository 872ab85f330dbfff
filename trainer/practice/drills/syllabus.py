"""All the charts of one game, as one list of lines to learn."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from trainer.errors import InputError
from trainer.memory import large_cache
from trainer.practice.drills.chart import Course, LineMastery
from trainer.practice.drills.drill import Drill
from trainer.practice.drills.states import restated
from trainer.practice.questions import ShownLine
from trainer.practice.schedule import RunResult
from trainer.rules.spot import Spot
from trainer.solver.game import followed_return, occurrences
from trainer.strategy.charts.bands import bands_of
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.played import play_chart

_played = large_cache(keep=4)(play_chart)


class Syllabus:
    """A *place* is a number into `lines`."""

    def __init__(
        self, charts: ChartSet, spot: Spot, sittings: Mapping[str, Sequence[RunResult]]
    ) -> None:
        self._charts, self._spot, self._courses = charts, spot, []
        for band, chart in zip(bands_of(spot, charts.starts), charts.charts, strict=False):
            # The game that was played for may be an equal one with another name.
            at = band.spot._replace(game=spot.game)
            played = replace(_played(chart, at), spot=at)
            self._courses.append(Course(played, sittings, band.title))
        self._places = [(c, line) for c in self._courses for line in range(len(c.progress))]
        self.lines: list[ShownLine] = [course.shown(line) for course, line in self._places]
        self.progress = [course.progress[line] for course, line in self._places]

    @property
    def learned(self) -> tuple[int, int]:
        """How many lines are, out of those that can be."""
        count = self.progress.count
        return count(LineMastery.LEARNED), len(self.progress) - count(LineMastery.UNUSED)

    @property
    def next_place(self) -> int:
        """The first line still to learn; the top one when all are learned."""
        waiting = (LineMastery.NEW, LineMastery.LEARNING)
        return next((place for place, now in enumerate(self.progress) if now in waiting), 0)

    @property
    def chart_return(self) -> Fraction:
        holds = [course.played.hold_by_deal for course in self._courses]
        return followed_return(self._spot, lambda state: holds[self._charts.place(state)])

    def drill(self, place: int, length: int, rng: random.Random) -> Drill:
        course, line = self._places[place]
        return self._in_its_states(course.drill(line, length, rng), course, rng)

    def lesson(self, rng: random.Random) -> Drill:
        """The next few lines; or, once all are learned, the first few again."""
        if not self.learned[1]:
            raise InputError("No line of this chart is ever the best play.")
        course = self._places[self.next_place][0]
        return self._in_its_states(course.lesson(self.learned[0], rng), course, rng)

    def _in_its_states(self, drill: Drill, course: Course, rng: random.Random) -> Drill:
        chart, spot = self._charts.place(course.played.spot), self._spot
        states = {
            state._replace(game=spot.game): deals
            for state, deals in occurrences(spot).items()
            if self._charts.place(state) == chart and deals
        }
        if len(states) < 2:
            return drill
        return replace(drill, questions=[restated(q, states, rng) for q in drill.questions])
