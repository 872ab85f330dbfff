"""A trip of 100,000 hands takes under 2 s."""

from fractions import Fraction

import pytest

from trainer.rules.library import library_game
from trainer.solver.risk.model import RiskModel
from trainer.solver.risk.ruin import trip
from trainer.solver.risk.trip import Terms


@pytest.mark.parametrize(
    ("game", "play"),
    [
        ("jacks-or-better-9-6", 1),
        ("deuces-wild-full-pay", 1),
        ("deuces-and-joker-wild-12-9-6", 1),
        ("jacks-or-better-9-6", 10),
        ("jacks-or-better-9-6", 100),
    ],
)
def test_a_trip_of_100000_deals(benchmark, game, play):
    terms = Terms(Fraction(2000 * play), Fraction(3, 1000), play)
    result = benchmark.pedantic(
        lambda: trip(RiskModel(library_game(game), 5), terms, 100_000), rounds=3, warmup_rounds=1
    )
    assert (result.margins is None) == (play == 1)
    assert benchmark.disabled or benchmark.stats["median"] < 2
