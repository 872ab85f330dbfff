from itertools import count

from tests.paytables.importer.writers import EVERY_BET, table
from trainer.bankroll.progressive import meter_curve
from trainer.paytables.importer.read import read
from trainer.paytables.library import library_game
from trainer.rules.meters import with_jackpots
from trainer.rules.spot import Spot
from trainer.solver.appraisal import appraise
from trainer.solver.methods import _method
from trainer.strategy.compare import compare


def test_the_editors_analysis_of_one_keystroke(benchmark, jacks):
    royals = count(4001)
    appraise(Spot(jacks, 5))
    found = benchmark(lambda: appraise(with_jackpots(Spot(jacks, 5), {0: next(royals)})))
    assert found.returns[-1] > 0.9954


def test_a_progressive_with_its_curve(benchmark, jacks):
    curve = benchmark.pedantic(
        meter_curve, (Spot(jacks, 5), 0, 4000, 0), setup=_method.cache_clear, rounds=10
    )
    assert curve.break_even == 4880


def test_comparing_two_games(benchmark, jacks):
    spots = Spot(jacks, 5), Spot(library_game("jacks-or-better-8-5"), 5)
    assert benchmark(compare, *spots).differing_deals == 10_956


def test_importing_a_web_table(benchmark):
    game = library_game("double-double-bonus-9-6")
    assert benchmark(read, EVERY_BET["web table"](table(game, 0))).game == game
