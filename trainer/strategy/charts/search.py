"""Finding a chart: two annealed searches that trade loss against lines and words."""

from collections.abc import Callable
from typing import NamedTuple

from trainer.rules.spot import Spot
from trainer.solver import chart_kernels as k
from trainer.solver.chart_records import PROBLEM, SEARCH, record
from trainer.solver.jit import Ints, in_parallel
from trainer.strategy.charts.limits import check_line_limit, default_lines
from trainer.strategy.charts.played import PlayedChart, play_chart
from trainer.strategy.charts.problem import WHOLE, EncodedGame
from trainer.strategy.charts.rules import MAX_PATTERNS, ChartLevel
from trainer.strategy.charts.tidy import tidied

#: The searches run side by side. There are two on any machine, so the chart is the same on all.
_SEARCHES = 2
#: Short rounds at the start, while the loss and so the prices fall fast.
_WARM_UP = 6
_LEAST_OVERRUN_PRICE = 0.05
#: In a game with this many distinct deals an entry takes twice as long to read.
_SLOW_DEALS = 200_000
#: Called with the share of the work done. It cancels the search by raising.
Progress = Callable[[float], None]


class _Phase(NamedTuple):
    """Prices are shares of the loss so far, so a line must cut the loss by a share to stay."""

    penalties: bool
    #: Entries that each search reads, in millions, and the rounds that they are split into.
    work: int
    rounds: int
    line_price: float
    word_price: float
    #: How much worse a step may be and still be taken, at the start and at the end.
    slack: tuple[float, float]
    #: The loss is taken to be at least and at most these shares of the return, for prices.
    scale: tuple[float, float]
    max_listed: int
    #: The rounds at which both searches go on from the better one.
    sync_rounds: tuple[int, ...] = ()


_PHASES = {
    ChartLevel.SIMPLE: (_Phase(False, 240, 60, 0.01, 0.006, (0.4, 0.01), (1.5e-4, 5e-3), 3),),
    ChartLevel.BASIC: (
        _Phase(False, 150, 30, 0.003, 0.0004, (0.05, 0.001), (2e-6, 1e-4), 6, (8, 15)),
    ),
    ChartLevel.EXPERT: (
        _Phase(False, 150, 16, 0.005, 0.001, (0.05, 0.005), (2e-6, 1e-4), 6),
        _Phase(True, 1500, 40, 0.008, 0.0013, (0.1, 0.002), (1.5e-6, 5e-6), 6, (10, 20)),
    ),
}


def make_chart(
    spot: Spot,
    level: ChartLevel = ChartLevel.SIMPLE,
    lines: int | None = None,
    progress: Progress = lambda _done: None,
) -> PlayedChart:
    """The best chart found with at most `lines` lines. The same input gives the same chart."""
    limit = default_lines(spot.game, level) if lines is None else lines
    check_line_limit(limit, spot.deck)
    progress(0)
    encoded = EncodedGame(spot)
    rules = encoded.last_resorts(min(2 * limit + 40, MAX_PATTERNS * limit + 12))
    phases = _PHASES[level]
    done, total = 0, sum(phase.work for phase in phases)
    for phase in phases:
        problem = encoded.problem(phase.penalties, avoid_gross_mistakes=level is ChartLevel.SIMPLE)
        annealing = _Annealing(problem, rules, phase, limit)
        for turn in range(-_WARM_UP, phase.rounds):
            progress(0.1 + 0.85 * (done + phase.work * max(turn, 0) / phase.rounds) / total)
            annealing.run_round(turn)
        rules, done = annealing.best(), done + phase.work
        del problem, annealing  # They can be 200 MB.
    played = play_chart(tidied(encoded.chart(rules), encoded.best_values), spot)
    progress(1)
    return played


class _Snapshot(NamedTuple):
    rules: Ints
    loss: int
    lines: int
    words: int


class _Annealing:
    """A search may break the limit on lines, and the ban on patterns that compete, at a price.

    The price rises while it does and falls while it does not, so it crosses back and forth.
    """

    def __init__(self, problem: k.Problem, rules: Ints, phase: _Phase, limit: int) -> None:
        self._problem, self._phase, self._limit = problem, phase, limit
        self._scale = 0.0
        #: For each search, the price of breaking the limit or the ban, as a share of the loss.
        self._overrun_price = [_LEAST_OVERRUN_PRICE] * _SEARCHES
        sizes = {"rows": len(rules), "max_lines": limit, "max_listed": phase.max_listed}
        self._searches = [
            record(SEARCH, rules=rules, random=seed, **sizes) for seed in range(_SEARCHES)
        ]
        self._run(0, reload=True)
        #: The states at the ends of rounds that keep to the limit and the ban.
        self._valid = [_snapshot(self._searches[0])]

    def run_round(self, turn: int) -> None:
        phase, searches = self._phase, self._searches
        done = max(turn, 0) / (phase.rounds - 1)
        loss = min(int(search.loss) for search in searches) + phase.scale[0] * WHOLE
        self._scale = scale = min(loss, phase.scale[1] * WHOLE)
        hot, cold = phase.slack
        for number, search in enumerate(searches):
            over = search.lines > self._limit or search.clashes
            if turn > 0:
                self._overrun_price[number] *= 1.5 if over else 0.6
            self._overrun_price[number] = max(self._overrun_price[number], _LEAST_OVERRUN_PRICE)
            strict = loss * (self._overrun_price[number] if done < 0.85 else 50)
            search.word = scale * phase.word_price + 1
            search.new_line = scale * phase.line_price + 1
            search.small = 400 if done < 0.85 else 40_000
            search.extra_line = min(strict, WHOLE)
            search.clash = min(strict, WHOLE / 1024) + 1
            search.slack = scale * (cold + (hot - cold) * (1 - done) * (1 - done))
        syncs = turn in phase.sync_rounds
        if syncs:
            leader = min(map(_snapshot, searches), key=self._score)
            for search in searches:
                search.rules[: len(leader.rules)] = leader.rules
        budget = phase.work * 1_000_000 // phase.rounds // (1 if turn >= 0 else _WARM_UP)
        self._run(budget * _SLOW_DEALS // (_SLOW_DEALS + int(self._problem.deal_count)), syncs)
        self._valid += [_snapshot(s) for s in searches if s.lines <= self._limit and not s.clashes]

    def best(self) -> Ints:
        return min(self._valid, key=self._score).rules

    def _score(self, found: _Snapshot) -> float:
        price = self._phase.line_price * found.lines + self._phase.word_price * found.words
        return found.loss + self._scale * price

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


def compile_search() -> None:
    """Compile the kernels, or load them from the cache, by searching a game that has no deals."""
    problem, search = record(PROBLEM), record(SEARCH)
    k.load(problem, search)
    k.improve(problem, search, 0)
