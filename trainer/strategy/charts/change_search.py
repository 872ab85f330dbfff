"""Finding, one after another, the changes to a chart that gain most.

One chart may serve in several *cases*: the bands of a feature, or the amounts on a meter. A change
is made in a run of them, and is scored in all of those together.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trainer.rules.spot import Spot
from trainer.solver.game import best_holds
from trainer.solver.jit import Bytes, Flags, Floats
from trainer.strategy.charts.change_scores import (
    IMPOSSIBLE,
    WORD_PRICE,
    ChangeScores,
    ChartPlay,
    NumberedLines,
)
from trainer.strategy.charts.edit import Placement
from trainer.strategy.charts.matching import NO_MATCH, matches_of
from trainer.strategy.charts.phrasebook import Phrasebook
from trainer.strategy.charts.rules import MAX_LINES, Chart, ChartLine

#: A change must gain this share of the return: a cent in $10,000.
_LEAST_GAIN = 1e-6
_MAX_LISTED = 4
#: How many phrases are scored exactly for each change, and the most from one family.
_SHORTLIST, _PER_FAMILY = 14, 4


class Case(NamedTuple):
    #: With the spot in which it judges the better of two holds: see `Chart.played_on`.
    chart: Chart
    spot: Spot
    #: How much a gain here counts.
    weight: float
    #: A hold for each deal, if a change may gain only by making those.
    target: Bytes | None = None


class Step(NamedTuple):
    score: float
    placement: Placement
    #: The row of `scopes` that says in which cases it is made.
    scope: int


def best_steps(cases: Sequence[Case], scopes: Flags, most: int) -> Iterator[Step]:
    """Each is the best change once the earlier ones are made. `scopes[n, case]` are the choices."""
    if not most:
        return
    search = _ChangeSearch(cases, scopes, most)
    for turn in range(most):
        step = max((search.best_move(), *search.new_lines()), key=lambda step: step.score)
        if step.score < _LEAST_GAIN:
            return
        yield step
        if turn + 1 < most:
            search.make(step)


class _ChangeSearch:
    def __init__(self, cases: Sequence[Case], scopes: Flags, most: int) -> None:
        self._cases, self._scopes, self._chart = cases, scopes, cases[0].chart
        self._weights = scopes * np.array([case.weight for case in cases])
        best = (best_holds(case.spot) for case in cases)
        self._book = Phrasebook(cases[0].spot.game, self._chart.high, best)
        self._numbered = NumberedLines()
        # Cases with the same chart share its play, which is most of the work.
        plays = {
            (chart, spot): ChartPlay(chart, self._book, self._numbered)
            for chart, spot in dict.fromkeys((case.chart, case.chart.spot) for case in cases)
        }
        self._room = len(self._numbered.lines) + most
        self._scores = [
            ChangeScores(plays[chart, chart.spot], spot, self._room, target)
            for chart, spot, _, target in cases
        ]
        for play in plays.values():
            self._count([each for each in self._scores if each.play is play], 1)

    def make(self, step: Step) -> None:
        changed = [self._scores[case] for case in np.flatnonzero(self._scopes[step.scope])]
        for before in dict.fromkeys([each.play for each in changed]):
            sharing = [each for each in changed if each.play is before]
            holds = self._numbered.holds(step.placement.line, before.chart)
            self._count(sharing, -1, holds != NO_MATCH)
            after = before.after(step.placement)
            for each in sharing:
                each.set_play(after)
            self._count(sharing, 1, holds != NO_MATCH)

    def _count(self, sharing: list[ChangeScores], sign: int, among: Flags | None = None) -> None:
        """Add some deals to the tables of cases that share its play, or take them out."""
        for span in self._book.index.deals.spans:
            options = sharing[0].play.options(span, self._room, among)
            for each in sharing:
                each.count(options, span, sign)

    def best_move(self) -> Step:
        totals, lines = self._totals([e.for_moves() for e in self._scores]), self._numbered.lines
        scope, below, moved, neighbor = np.unravel_index(totals.argmax(), totals.shape)
        return Step(totals.max(), Placement(lines[moved], lines[neighbor], bool(below)), int(scope))

    def new_lines(self) -> Iterator[Step]:
        """The most promising phrases, each at its best place."""
        for family, parts in self._shortlist():
            pattern, wilds = (
                self._book.pattern(family, parts),
                self._book.families[family].family[0],
            )
            two_ways = matches_of(pattern, wilds, self._chart).two_ways.any()
            for lowest in (False, True) if two_ways else (False,):
                line = ChartLine(wilds, (replace(pattern, lowest=lowest),))
                yield self._best_place(line, self._book.words(family, parts) + lowest)

    def _best_place(self, line: ChartLine, words: int) -> Step:
        matches = matches_of(line.patterns[0], line.wilds, self._chart)
        scores = np.array([each.for_new_line(matches) for each in self._scores])
        for case, each in enumerate(self._scores):
            lines = each.play.chart.lines
            if line in lines or len(lines) >= MAX_LINES:
                scores[case] = IMPOSSIBLE
        totals = self._totals(scores)
        totals[:, [other.wilds != line.wilds for other in self._numbered.lines]] = IMPOSSIBLE
        scope, neighbor = np.unravel_index(totals.argmax(), totals.shape)
        placement = Placement(line, self._numbered.lines[neighbor])
        return Step(totals.max() * (1 - WORD_PRICE * words), placement, int(scope))

    def _shortlist(self) -> list[tuple[int, list[int]]]:
        """Families and their parts, by the sum of their atoms' scores."""
        book, found = self._book, list[tuple[float, int, list[int]]]()
        by_atom = np.array([each.for_atoms() for each in self._scores])
        absent = np.array([each.for_places() for each in self._scores])[:, None]
        for number, family in list(enumerate(book.families))[book.sections :]:
            section = [line.wilds == family.family[0] for line in self._numbered.lines]
            gains = by_atom[:, family.atoms][:, :, section]
            helps = (gains > _LEAST_GAIN / 100).any(axis=(0, 2))
            parts = np.flatnonzero(family.members[1:, helps].any(axis=1)) + 1
            if not len(parts):
                continue
            totals = self._totals(
                family.members[parts].astype(float) @ gains + absent[..., section]
            )
            totals = totals.transpose(1, 0, 2).reshape(len(parts), -1)
            found += self._best_of_family(number, parts + family.whole, totals)
        return [(family, parts) for _, family, parts in sorted(found, reverse=True)[:_SHORTLIST]]

    def _best_of_family(
        self, family: int, parts: np.ndarray, totals: Floats
    ) -> list[tuple[float, int, list[int]]]:
        """`totals[part, choice]`, where a choice is a scope and a place."""
        is_item = parts >= self._book.families[family].items.start
        bests = totals[~is_item].max(axis=1).tolist()
        named = [(best, [part]) for best, part in zip(bests, parts[~is_item].tolist(), strict=True)]
        lists, items = [], totals[is_item]
        top = np.argsort(-items, axis=0)[:_MAX_LISTED]
        for count, sums in enumerate(np.take_along_axis(items, top, 0).cumsum(axis=0), start=1):
            listed = parts[is_item][top[:count, sums.argmax()]]
            lists.append((float(sums.max()), sorted(listed.tolist())))
        priced = [
            (score * (1 - WORD_PRICE * self._book.words(family, some)), family, some)
            for score, some in named + lists
            if score > _LEAST_GAIN
        ]
        return sorted(priced, reverse=True)[:_PER_FAMILY]

    def _totals(self, by_case: Sequence[Floats] | Floats) -> Floats:
        """`[case, ...]` summed into `[scope, ...]`."""
        totals: Floats = np.tensordot(self._weights, np.asarray(by_case), 1)
        return totals
