"""The solver's speed. Every whole-game round is on a paytable that has not been seen before."""

from fractions import Fraction
from itertools import count

import pytest

from tests.support import with_pays
from trainer import analyze, load_game, optimal_return, solve
from trainer.solver.deals import _deals, deals_of
from trainer.solver.shapes import shapes_of

GAMES = ["9/6 JoB", "FPDW", "joker-poker-kings-or-better-20-7-5", "double-joker-9-5-4"]
JACKPOTS = count(801)


@pytest.fixture(params=GAMES)
def game(request):
    game = load_game(request.param)
    analyze(game), optimal_return(game)
    return game


def unseen(game):
    return lambda: ((with_pays(game, {"royal flush": next(JACKPOTS)}),), {})


def test_optimal_return(benchmark, game):
    assert benchmark.pedantic(optimal_return, setup=unseen(game), rounds=200) > optimal_return(game)


def test_analyze(benchmark, game):
    assert benchmark.pedantic(analyze, setup=unseen(game), rounds=60).variance > 19


def test_tables_from_nothing(benchmark, game):
    def build():
        return shapes_of.__wrapped__(game.deck), _deals.__wrapped__(game.deck, frozenset())

    assert benchmark.pedantic(build, rounds=10)[1].weights.sum() == deals_of(game.deck).total


def test_solve_from_text_to_the_best_hold(benchmark, game):
    assert benchmark(lambda: solve("Jh Qh Qs Kd Ah", game).best[0].ev) > Fraction(1)


@pytest.mark.parametrize(
    "name",
    [
        "ultimate-x-double-double-bonus-9-6",
        "ultimate-x-bonus-deuces-9-4-4-3",
        "multi-strike-jacks-or-better-9-6",
        "quick-quads-jacks-or-better-9-6",
        "sequential-royal-jacks-or-better-9-6",
        "reversible-royal-bonus-poker-6-5",
    ],
)
def test_format_2_return(benchmark, name):
    game = load_game(name)
    usual = optimal_return(game)
    assert benchmark.pedantic(optimal_return, setup=unseen(game), rounds=20) > usual


def test_one_hand_of_ultimate_x(benchmark):
    game = load_game("ultimate-x-double-double-bonus-9-6")
    best = benchmark(lambda: solve("2c 9c Qc Qd Kc", game, multipliers=40).best[0])
    assert best.cards == ("Qc", "Qd")
