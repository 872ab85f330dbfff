"""Finding a chart: two annealed searches that trade its loss against its lines and words."""

import math
from collections.abc import Callable
from typing import NamedTuple

from trainer.progress import report_progress
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver import chart_kernels as k
from trainer.solver.chart_records import PROBLEM, SEARCH, record
from trainer.solver.jit import Ints, in_parallel
from trainer.strategy.charts.limits import check_line_limit, default_lines
from trainer.strategy.charts.played import PlayedChart, play_chart
from trainer.strategy.charts.problem import WHOLE, Detail, EncodedGame
from trainer.strategy.charts.rules import MAX_PATTERNS, ChartLevel
from trainer.strategy.charts.tidy import tidied

#: The searches run side by side. There are two on any machine, so the chart is the same on all.
_SEARCHES = 2
#: Short rounds come first, because the loss falls fast at the start and the prices follow it.
_SHORT_ROUNDS = 6
#: From this share of the rounds on, a search must keep to the limit on lines.
_SETTLING_FROM = 0.85
_LEAST_OVERRUN_PRICE = 0.05
#: In a game with this many distinct deals an entry takes twice as long to read.
_SLOW_DEALS = 200_000
#: Several royals by suit or order make millions of deals, which fit in memory only when merged.
_WIDEST_MARGIN = 0.25


class _Effort(NamedTuple):
    """How a level is searched. Prices are shares of the loss so far, so a line stays only if it
    cuts the loss by that share."""

    detail: Detail
    #: The entries that each search reads, in millions, and the rounds that they are split into.
    work: float
    rounds: int
    line_price: float
    word_price: float
    #: How much worse a step may be and still be taken, at the start and at the end.
    slack: tuple[float, float]
    #: For the prices, this much is added to the loss, and it is then held to at most this much.
    loss_range: tuple[float, float]
    #: The most holds in one list, such as "K-Q, K-J or Q-J".
    max_listed: int
    #: The rounds at which both searches go on from the better one.
    sync_rounds: tuple[int, ...] = ()


_EFFORTS = {
    ChartLevel.SIMPLE: _Effort(
        Detail(avoid_gross_mistakes=True), 240, 60, 0.01, 0.006, (0.4, 0.01), (1.5e-4, 5e-3), 3
    ),
    ChartLevel.BASIC: _Effort(
        Detail(margin=0.09), 100, 30, 0.003, 0.0004, (0.05, 0.001), (2e-6, 1e-4), 6, (8, 15)
    ),
    ChartLevel.EXPERT: _Effort(
        Detail(True, 0.14), 600, 40, 0.006, 0.001, (0.1, 0.002), (1.5e-6, 5e-6), 6, (10, 20)
    ),
}


def make_chart(
    spot: Spot,
    level: ChartLevel = ChartLevel.SIMPLE,
    lines: int | None = None,
    progress: Callable[[float], None] = report_progress,
) -> PlayedChart:
    """The best chart found with at most `lines` lines. The same input gives the same chart."""
    limit = default_lines(spot.game, level) if lines is None else lines
    check_line_limit(limit, spot.deck)
    progress(0)
    encoded, effort = EncodedGame(spot), _effort(spot.game, level, limit)
    rules = encoded.last_resorts(min(2 * limit + 40, MAX_PATTERNS * limit + 12))
    annealing = _Annealing(encoded.problem(effort.detail), rules, effort, limit)
    for number in range(-_SHORT_ROUNDS, effort.rounds):
        progress(0.1 + 0.85 * max(number, 0) / effort.rounds)
        annealing.run_round(number)
    chart = encoded.chart(annealing.best())
    del annealing  # It can be 200 MB.
    played = play_chart(tidied(chart, encoded.best_values, limit), spot)
    progress(1)
    return played


def compile_search() -> None:
    """Compile the kernels, or load them from the cache, by searching a game that has no deals."""
    problem, search = record(PROBLEM), record(SEARCH)
    k.load(problem, search)
    k.improve(problem, search, 0)


def _effort(game: Paytable, level: ChartLevel, limit: int) -> _Effort:
    effort = _EFFORTS[level]
    if game.deck.jokers and level is not ChartLevel.SIMPLE:  # Their charts are twice as long.
        effort = effort._replace(work=2 * effort.work)
    # A chart with few lines must make some costly plays, so none can be ruled out for it.
    roomy = min(default_lines(game, level), 2 * default_lines(game, ChartLevel.SIMPLE))
    margin = effort.detail.margin
    if limit < roomy and margin < math.inf:
        margin, effort = math.inf, effort._replace(work=3 * effort.work)
    if len(game.special_royals) > 1:
        margin = min(margin, _WIDEST_MARGIN)
    return effort._replace(detail=effort.detail._replace(margin=margin))


class _Snapshot(NamedTuple):
    rules: Ints
    loss: int
    lines: int
    words: int


class _Annealing:
    """A search may break the limit on lines, and the ban on patterns that compete, at a price.

    The price rises while it does and falls while it does not, so it crosses back and forth.
    """

    def __init__(self, problem: k.Problem, rules: Ints, effort: _Effort, limit: int) -> None:
        self._problem, self._effort, self._limit = problem, effort, limit
        #: The loss that the prices are shares of.
        self._priced_loss = 0.0
        #: For each search, the price of breaking the limit or the ban, as a share of the loss.
        self._overrun_prices = [_LEAST_OVERRUN_PRICE] * _SEARCHES
        sizes = {"rows": len(rules), "max_lines": limit, "max_listed": effort.max_listed}
        self._searches = [
            record(SEARCH, rules=rules, random=seed, **sizes) for seed in range(_SEARCHES)
        ]
        self._run(0, reload=True)
        #: The states at the ends of rounds that keep to the limit and the ban.
        self._valid = [_snapshot(self._searches[0])]

    def run_round(self, number: int) -> None:
        """The short rounds have numbers below 0."""
        effort, searches = self._effort, self._searches
        self._set_prices(number)
        syncs = number in effort.sync_rounds
        if syncs:
            leader = min(map(_snapshot, searches), key=self._score)
            for search in searches:
                search.rules[: len(leader.rules)] = leader.rules
        budget = int(effort.work * 1e6) // effort.rounds // (1 if number >= 0 else _SHORT_ROUNDS)
        self._run(budget * _SLOW_DEALS // (_SLOW_DEALS + int(self._problem.deal_count)), syncs)
        self._valid += [_snapshot(search) for search in searches if not self._overruns(search)]

    def best(self) -> Ints:
        return min(self._valid, key=self._score).rules

    def _set_prices(self, number: int) -> None:
        effort, done = self._effort, max(number, 0) / (self._effort.rounds - 1)
        loss = min(int(search.loss) for search in self._searches) + effort.loss_range[0] * WHOLE
        self._priced_loss = priced = min(loss, effort.loss_range[1] * WHOLE)
        (hot, cold), settling = effort.slack, done >= _SETTLING_FROM
        for place, search in enumerate(self._searches):
            price = self._overrun_prices[place]
            if number > 0:
                price *= 1.5 if self._overruns(search) else 0.6
            self._overrun_prices[place] = price = max(price, _LEAST_OVERRUN_PRICE)
            overrun = loss * (50 if settling else price)
            search.word = priced * effort.word_price + 1
            search.new_line = priced * effort.line_price + 1
            search.small = 40_000 if settling else 400
            search.extra_line = min(overrun, WHOLE)
            search.clash = min(overrun, WHOLE / 1024) + 1
            search.slack = priced * (cold + (hot - cold) * (1 - done) * (1 - done))

    def _overruns(self, search: k.Search) -> bool:
        return bool(search.lines > self._limit or search.clashes)

    def _score(self, found: _Snapshot) -> float:
        price = self._effort.line_price * found.lines + self._effort.word_price * found.words
        return found.loss + self._priced_loss * price

    def _run(self, budget: int, reload: bool) -> None:
        def run(start: int, stop: int) -> None:
            for search in self._searches[start:stop]:
                if reload or search.clashes:
                    k.load(self._problem, search)
                k.improve(self._problem, search, budget)

        in_parallel(run, _SEARCHES)


def _snapshot(search: k.Search) -> _Snapshot:
    rules = search.rules[: search.rows].copy()
    return _Snapshot(rules, int(search.loss), int(search.lines), int(search.words))
