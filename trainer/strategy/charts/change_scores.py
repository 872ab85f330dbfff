"""What each possible change to one chart would gain, in one game and state.

A change is scored by its gains less its harms, and harms count extra: a player applies a line
wherever it matches, so it must be nearly always right, and never badly wrong.
"""

from typing import NamedTuple

import numpy as np

from trainer.rules.cards import HOLDS
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values
from trainer.solver.jit import Bytes, Flags, Floats, Ints
from trainer.strategy.charts.edit import Placement, placed
from trainer.strategy.charts.matching import NO_MATCH, Matches, follow, holds_of_line
from trainer.strategy.charts.phrasebook import Phrasebook
from trainer.strategy.charts.rules import Chart, ChartLine

#: The score of a change that cannot be made.
IMPOSSIBLE = -1e9
#: Each point of a new line's wordiness takes this share from its score.
WORD_PRICE = 0.003
#: A harm to a deal counts once, and this many times more for each mean deal's value that it takes.
_HARM_GROWTH = 5
#: Taking this many mean deals' value from any one deal all but rules a change out.
MAX_HARM, _FORBIDDING = 1, 1e4
#: Between places that score the same, this picks the one beside the line that is overruled.
_NUDGE = 1e-10


class NumberedLines:
    """Every line that any of the charts has had, so that they can be matched between charts."""

    def __init__(self) -> None:
        self.lines: list[ChartLine] = []
        self._numbers: dict[ChartLine, int] = {}
        self._holds: dict[tuple[ChartLine, Spot | None], Bytes] = {}

    def number(self, line: ChartLine) -> int:
        if line not in self._numbers:
            self._numbers[line] = len(self.lines)
            self.lines.append(line)
        return self._numbers[line]

    def holds(self, line: ChartLine, chart: Chart) -> Bytes:
        """As `holds_of_line`, worked out once."""
        key = line, chart.spot if line.needs_values else None
        if key not in self._holds:
            self._holds[key] = holds_of_line(line, chart)
        return self._holds[key]


class Options(NamedTuple):
    """Holds that a change could make in place of the chart's, in some deals."""

    deals: Ints
    holds: Bytes
    #: Each one's row in the table of scores.
    rows: Ints


class ChartPlay:
    """One chart, and how it plays each deal. Its lines go by their numbers in `NumberedLines`."""

    def __init__(self, chart: Chart, book: Phrasebook, numbered: NumberedLines) -> None:
        self.chart, self.book, self.numbered = chart, book, numbered
        numbers = [numbered.number(line) for line in chart.lines]
        #: From the top. A line that is repeated never applies, so it is left out.
        self.order = list(dict.fromkeys(numbers))
        places, self.hold_by_deal = follow(chart)
        self.line_by_deal: Ints = np.array(numbers)[places]

    def after(self, placement: Placement) -> "ChartPlay":
        return ChartPlay(placed(self.chart, placement), self.book, self.numbered)

    def options(self, span: range, room: int, among: Flags | None = None) -> Options:
        """For a span's deals, or those of them `among` some. The table has `room` for lines.

        It has a column for each line that loses deals. Its rows are the atoms that a new line could
        name; then the lines that could move up; then the lines that are next to match, and would
        take the deals of one that moved down.
        """
        book, deals = self.book, np.arange(span.start, span.stop)
        cells, atoms = book.atom_cells(span)
        if among is not None:
            deals, kept = deals[among[deals]], among[cells >> 5]
            cells, atoms = cells[kept], atoms[kept]
        found = [(cells >> 5, (cells & 31).astype(np.uint8), atoms)]
        matched = np.zeros(len(deals), np.uint8)
        for number in self.order:
            line_holds = self.numbered.holds(self.numbered.lines[number], self.chart)[deals]
            at = np.flatnonzero(line_holds != NO_MATCH)
            matched[at] += 1
            for offset, some in ((0, at), (room, at[matched[at] == 2])):
                row = book.atom_count + offset + number
                found.append((deals[some], line_holds[some], np.full(len(some), row)))
        every = Options._make(np.concatenate(field) for field in zip(*found, strict=True))
        differs = np.flatnonzero(every.holds != self.hold_by_deal[every.deals])
        return Options._make(field[differs] for field in every)


class ChangeScores:
    """Scores are by line number, for a change that puts a line just above or below that one."""

    def __init__(self, play: ChartPlay, spot: Spot, room: int, target: Bytes | None = None) -> None:
        """With `target`, a hold gains in a deal only if it is worth what the target's hold is."""
        self._values, self._room = deal_values(spot), room
        self._target = None if target is None else self._values.of(target)
        self._shares = self._values.deals.weights / self._values.deals.total
        self.set_play(play)
        self._mean_value = max(float(self._held @ self._shares), 1.0)
        self._table = np.zeros((play.book.atom_count + 2 * room, room))

    def set_play(self, play: ChartPlay) -> None:
        self.play, self._held = play, self._values.of(play.hold_by_deal)

    def count(self, options: Options, span: range, sign: int = 1) -> None:
        """Add a span's options to the table, or take them out."""
        deals, holds, _ = options
        if len(deals) > len(span):  # Valuing every hold of a span is then the quicker way.
            worths = self._values.table(span)[deals - span.start, holds]
        else:
            worths = self._values.of(holds, deals)
        scores, cells = self._weighed(deals, worths), self._table.size
        columns = self.play.line_by_deal[options.deals]
        sums = np.bincount(options.rows * self._room + columns, scores, cells)
        self._table += sign * sums.reshape(self._table.shape)

    def for_atoms(self) -> Floats:
        """`[atom, line]`. A phrase's atoms add up to its score, unless a deal has two of them."""
        return self._from_each_line_down(self._table[: self.play.book.atom_count])

    def for_new_line(self, matches: Matches) -> Floats:
        """`[line]`, exactly."""
        differs = matches.holds != self.play.hold_by_deal[matches.deals]
        deals, holds = matches.deals[differs].astype(np.int64), matches.holds[differs]
        owners = self.play.line_by_deal[deals]
        sums = np.bincount(owners, self._scores(deals, holds), self._room)
        scores: Floats = self._from_each_line_down(sums[None].astype(float))[0] + self.for_places()
        return scores

    def for_each_deal(self, matches: Matches, line: int) -> tuple[Ints, Floats]:
        """The cells that a new line just above this one would play, and the score of each."""
        play = self.play
        lower = play.order[play.order.index(line) :]
        taken = np.isin(play.line_by_deal[matches.deals], lower)
        deals, holds = matches.deals[taken].astype(np.int64), matches.holds[taken]
        return deals * len(HOLDS) + holds, self._scores(deals, holds)

    def for_places(self) -> Floats:
        """`[line]`: what to add to any score for going just above it."""
        order, scores = self.play.order, np.full(len(self.play.numbered.lines), IMPOSSIBLE)
        scores[order] = _NUDGE * np.arange(len(order))
        return scores

    def for_moves(self) -> Floats:
        """`[below, moved line, line]`, exactly."""
        order, lines = self.play.order, self.play.numbered.lines
        rising, following = self._table[-2 * self._room :].reshape(2, self._room, self._room)
        both, places = np.ix_(order, order), np.arange(len(order))
        up = rising[both][:, ::-1].cumsum(axis=1)[:, ::-1] + _NUDGE * places
        down = following[both].T.cumsum(axis=1) - _NUDGE * places
        wilds = np.array([lines[number].wilds for number in order])
        movable = np.array([not lines[number].is_last_resort for number in order])
        allowed = (wilds[:, None] == wilds) & movable[:, None]
        scores = np.full((2, len(lines), len(lines)), IMPOSSIBLE)
        scores[0][both] = np.where(allowed & (places[:, None] > places), up, IMPOSSIBLE)
        scores[1][both] = np.where(allowed & (places[:, None] < places) & movable, down, IMPOSSIBLE)
        return scores

    def _from_each_line_down(self, by_line: Floats) -> Floats:
        order = self.play.order[::-1]
        sums = np.zeros((len(by_line), len(self.play.numbered.lines)))
        sums[:, order] = by_line[:, order].cumsum(axis=1)
        return sums

    def _scores(self, deals: Ints, holds: Bytes) -> Floats:
        return self._weighed(deals, self._values.of(holds, deals))

    def _weighed(self, deals: Ints, worths: Ints) -> Floats:
        gains = (worths - self._held[deals]).astype(np.float64)
        if self._target is not None:
            gains = np.where(worths == self._target[deals], gains, np.minimum(gains, 0))
        harms = np.maximum(gains / -self._mean_value, 0)
        times = np.where(harms > MAX_HARM, _FORBIDDING, 1 + _HARM_GROWTH * harms)
        scores: Floats = gains * times * self._shares[deals] / float(self._values.unit)
        return scores
