"""Finding a chart: two annealed searches that trade loss against lines and words."""

from collections.abc import Callable
from typing import NamedTuple

from trainer.errors import InputError
from trainer.rules.cards import DEUCE, HAND_SIZE, Deck
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver import chart_kernels as k
from trainer.solver.chart_records import SEARCH, record
from trainer.solver.jit import Ints, in_parallel
from trainer.strategy.charts.played import PlayedChart, play_chart
from trainer.strategy.charts.problem import WHOLE, Encoded
from trainer.strategy.charts.rules import MAX_PATTERNS, ChartLevel
from trainer.strategy.charts.tidy import tidied

MAX_LINES = 150
#: The searches run side by side. There are two on any machine, so the chart is the same on all.
_SEARCHES = 2
#: Short rounds at the start, while the loss and so the prices fall fast.
_WARM_UP = 6
_LEAST_PRESSURE = 0.05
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
    meetings: tuple[int, ...] = ()


_STAGES = {
    ChartLevel.SIMPLE: (_Phase(False, 240, 60, 0.01, 0.006, (0.4, 0.01), (1.5e-4, 5e-3), 3),),
    ChartLevel.BASIC: (
        _Phase(False, 150, 30, 0.003, 0.0004, (0.05, 0.001), (2e-6, 1e-4), 6, (8, 15)),
    ),
    ChartLevel.EXPERT: (
        _Phase(False, 150, 16, 0.005, 0.001, (0.05, 0.005), (2e-6, 1e-4), 6),
        _Phase(True, 1500, 40, 0.008, 0.0013, (0.1, 0.002), (1.5e-6, 5e-6), 6, (10, 20)),
    ),
}


def default_lines(game: Paytable, level: ChartLevel) -> int:
    """The most lines that a chart has unless another limit is asked for."""
    wilds = game.deck.wild_count
    if level is ChartLevel.SIMPLE:
        return max(len(game.lines), 9) + (7 if not wilds else 16 if wilds <= 4 else 22)
    if level is ChartLevel.BASIC:
        return 60
    usual = game.deck in (Deck(), Deck(wild=DEUCE))
    return 90 if not usual else 50 if wilds else 45


def fewest_lines(deck: Deck) -> int:
    """One for each section."""
    return min(deck.wild_count, HAND_SIZE) + 1


def make_chart(
    spot: Spot,
    level: ChartLevel = ChartLevel.SIMPLE,
    lines: int | None = None,
    progress: Progress = lambda _done: None,
) -> PlayedChart:
    """The best chart found with at most `lines` lines. The same input gives the same chart."""
    limit = default_lines(spot.game, level) if lines is None else lines
    if not fewest_lines(spot.deck) <= limit <= MAX_LINES:
        raise InputError(
            f"A chart for this game has {fewest_lines(spot.deck)} to {MAX_LINES} lines, "
            f"not {limit}."
        )
    progress(0)
    encoded = Encoded(spot)
    rules = encoded.last_resorts(min(2 * limit + 40, MAX_PATTERNS * limit + 12))
    stages = _STAGES[level]
    done, total = 0, sum(stage.work for stage in stages)
    for stage in stages:
        problem = encoded.problem(stage.penalties, wary=level is ChartLevel.SIMPLE)
        annealing = _Annealing(problem, rules, stage, limit)
        for turn in range(-_WARM_UP, stage.rounds):
            progress(0.1 + 0.85 * (done + stage.work * max(turn, 0) / stage.rounds) / total)
            annealing.take_turn(turn)
        rules, done = annealing.best(), done + stage.work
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

    def __init__(self, problem: k.Problem, rules: Ints, stage: _Phase, limit: int) -> None:
        self._problem, self._stage, self._limit = problem, stage, limit
        self._scale = 0.0
        #: For each search, the price of breaking the limit or the ban, as a share of the loss.
        self._pressure = [_LEAST_PRESSURE] * _SEARCHES
        sizes = {"rows": len(rules), "max_lines": limit, "max_listed": stage.max_listed}
        self._searches = [
            record(SEARCH, rules=rules, random=seed, **sizes) for seed in range(_SEARCHES)
        ]
        self._run(0, reload=True)
        #: The states at the ends of rounds that keep to the limit and the ban.
        self._sound = [_found(self._searches[0])]

    def take_turn(self, turn: int) -> None:
        stage, searches = self._stage, self._searches
        done = max(turn, 0) / (stage.rounds - 1)
        loss = min(int(search.loss) for search in searches) + stage.scale[0] * WHOLE
        self._scale = scale = min(loss, stage.scale[1] * WHOLE)
        hot, cold = stage.slack
        for number, search in enumerate(searches):
            over = search.lines > self._limit or search.clashes
            if turn > 0:
                self._pressure[number] *= 1.5 if over else 0.6
            self._pressure[number] = max(self._pressure[number], _LEAST_PRESSURE)
            strict = loss * (self._pressure[number] if done < 0.85 else 50)
            search.word = scale * stage.word_price + 1
            search.new_line = scale * stage.line_price + 1
            search.small = 400 if done < 0.85 else 40_000
            search.extra_line = min(strict, WHOLE)
            search.clash = min(strict, WHOLE / 1024) + 1
            search.slack = scale * (cold + (hot - cold) * (1 - done) * (1 - done))
        meeting = turn in stage.meetings
        if meeting:
            leader = min(map(_found, searches), key=self._score)
            for search in searches:
                search.rules[: len(leader.rules)] = leader.rules
        budget = stage.work * 1_000_000 // stage.rounds // (1 if turn >= 0 else _WARM_UP)
        self._run(budget * _SLOW_DEALS // (_SLOW_DEALS + int(self._problem.deal_count)), meeting)
        self._sound += [_found(s) for s in searches if s.lines <= self._limit and not s.clashes]

    def best(self) -> Ints:
        return min(self._sound, key=self._score).rules

    def _score(self, found: _Snapshot) -> float:
        price = self._stage.line_price * found.lines + self._stage.word_price * found.words
        return found.loss + self._scale * price

    def _run(self, budget: int, reload: bool) -> None:
        def run(start: int, stop: int) -> None:
            for search in self._searches[start:stop]:
                if reload or search.clashes:
                    k.load(self._problem, search)
                k.improve(self._problem, search, budget)

        in_parallel(run, _SEARCHES)


def _found(search: k.Search) -> _Snapshot:
    rules = search.rules[: search.rows].copy()
    return _Snapshot(rules, int(search.loss), int(search.lines), int(search.words))
