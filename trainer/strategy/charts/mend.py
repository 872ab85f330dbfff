"""The best line to add to a chart so that it plays one deal rightly."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trainer.rules.cards import Hand, held_cards
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds
from trainer.solver.hand import Solution
from trainer.strategy.charts.change_scores import (
    WORD_PRICE,
    ChangeScores,
    ChartPlay,
    NumberedLines,
)
from trainer.strategy.charts.change_text import instruction
from trainer.strategy.charts.changes import Mend
from trainer.strategy.charts.edit import Placement, placed
from trainer.strategy.charts.forms import Form, held_of
from trainer.strategy.charts.holds_index import family_of
from trainer.strategy.charts.matching import matches_of
from trainer.strategy.charts.phrasebook import Phrasebook
from trainer.strategy.charts.played import play_chart
from trainer.strategy.charts.rules import Chart, ChartLine, Pattern, sight_of
from trainer.strategy.charts.vocabulary import clauses_for, clauses_of
from trainer.strategy.holds import royals_in_reach

#: How many phrases of each family are tried, and how many are then tried with clauses.
_PER_FAMILY, _REFINED = 6, 16


class _Trial(NamedTuple):
    score: float
    words: int
    placement: Placement

    @property
    def merit(self) -> float:
        return self.score - abs(self.score) * WORD_PRICE * self.words


def best_mend(chart: Chart, spot: Spot, deal: Hand) -> Mend | None:
    """None if the chart plays it rightly, or if every line that mends it loses more elsewhere.

    The line speaks of the discards only if it must.
    """
    before = play_chart(chart, spot)
    mender = _Mender(before.chart, spot, deal)
    if before.chart.hold(deal) in mender.right_holds:
        return None
    trials = mender.ranked(mender.phrases())
    if trials and trials[0].score <= 0:
        trials = mender.ranked(mender.with_clauses(trials[:_REFINED]))
    if not trials or trials[0].score <= 0:
        return None
    placement = trials[0].placement
    after = play_chart(placed(before.chart, placement), spot)
    text = instruction(placement, before.chart, [after.chart])
    place = after.chart.lines.index(placement.line)
    return Mend(after.chart, place, text, after.chart_return - before.chart_return)


class _Mender:
    def __init__(self, chart: Chart, spot: Spot, deal: Hand) -> None:
        self._chart, self._deal = chart, deal
        self.right_holds = [each.mask for each in Solution(deal, spot).best]
        self._book = Phrasebook(spot.game, chart.high, [best_holds(spot)])
        self._numbered = NumberedLines()
        play = ChartPlay(chart, self._book, self._numbered)
        room = len(self._numbered.lines)
        self._scores = ChangeScores(play, spot, room)
        for span in self._book.index.deals.spans:
            self._scores.count(play.options(span, room), span)
        played = chart.matches(deal)[0].line
        self._wilds = chart.lines[played].wilds
        #: The lines that the new one may go just above.
        self._places = [
            self._numbered.number(line)
            for line in chart.lines[: played + 1]
            if line.wilds == self._wilds
        ]

    def phrases(self) -> Iterator[tuple[Pattern, int]]:
        """Patterns that name a right hold, and their wordiness: the likeliest and the narrowest."""
        book, by_atom = self._book, self._scores.for_atoms()[:, self._places]
        for atom in self._right_atoms():
            for number in book.families_of_atom[atom]:
                family = book.families[number]
                parts = [p for p in (*family.named, *family.items) if atom in book.part_atoms[p]]
                parts.sort(key=lambda part: -by_atom[book.part_atoms[part]].sum(axis=0).max())
                narrowest = min(parts, key=lambda part: len(book.part_atoms[part]))
                for part in {*parts[:_PER_FAMILY], narrowest}:
                    pattern, words = book.pattern(number, [part]), book.words(number, [part])
                    yield pattern, words
                    yield replace(pattern, lowest=True), words + 1

    def with_clauses(self, trials: list[_Trial]) -> Iterator[tuple[Pattern, int]]:
        """Each one's pattern with its best one clause, and its best two, that the deal meets."""
        for trial in trials:
            (pattern,) = trial.placement.line.patterns
            allowed = clauses_for(family_of(pattern, self._wilds))
            sight = sight_of(self._deal, self._hold_by(trial.placement.line), self._chart.deck)
            met = [
                (clause, words)
                for bit, (clause, words) in enumerate(clauses_of(pattern.form is Form.SINGLE))
                if allowed >> bit & 1 and clause.holds(sight)
            ]
            if not met:
                continue
            matches = matches_of(pattern, self._wilds, self._chart)
            cells, scores = self._scores.for_each_deal(matches, self._places[-1])
            sights = self._book.index.sight(cells)
            passes = np.array([clause.holds(sights) for clause, _ in met], float)
            words = np.array([words for _, words in met])
            pairs = (passes * scores) @ passes.T * (1 - WORD_PRICE * (words + words[:, None]))
            best_pair = np.unravel_index(pairs.argmax(), pairs.shape)
            for chosen in ([pairs.diagonal().argmax()], sorted(set(best_pair))):
                clauses = tuple(met[number][0] for number in chosen)
                yield replace(pattern, clauses=clauses), trial.words + int(words[chosen].sum())

    def ranked(self, patterns: Iterable[tuple[Pattern, int]]) -> list[_Trial]:
        """Those that play the deal rightly, each at its best place, and the best first."""
        trials, nudges = [], self._scores.for_places()
        for pattern, words in dict(patterns).items():
            line = ChartLine(self._wilds, (pattern,))
            matches = matches_of(pattern, self._wilds, self._chart)
            is_new = matches.two_ways.any() or not pattern.lowest or pattern.clauses
            if is_new and self._hold_by(line) in self.right_holds:
                scores = self._scores.for_new_line(matches)
                place = max(self._places, key=scores.__getitem__)
                placement = Placement(line, self._numbered.lines[place])
                trials.append(_Trial(scores[place] - nudges[place], words, placement))
        return sorted(trials, key=lambda trial: (-trial.merit, trial.words))

    def _right_atoms(self) -> list[int]:
        index, deal = self._book.index, self._deal
        helds = [
            held_of(deal, held_cards(deal, hold), index.deck)._replace(
                royals=royals_in_reach(deal, hold, index.royals)
            )
            for hold in self.right_holds
        ]
        numbers = [index.helds.index(held) for held in helds if held in index.helds]
        return [atom for atom in self._book.atom_by_held[numbers].tolist() if atom >= 0]

    def _hold_by(self, line: ChartLine) -> int:
        return replace(self._chart, lines=(line,)).hold(self._deal)
