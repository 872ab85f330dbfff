from dataclasses import replace

from trainer.rules.cards import Deck
from trainer.rules.spot import Spot
from trainer.solver.appraisal import appraise


def test_fewer_coins_and_no_draw_cost_what_is_published(jacks):
    found = appraise(Spot(jacks, 5))
    assert [round(float(value), 6) for value in found.returns] == [0.983735] * 4 + [0.995439]
    assert [round(float(value), 4) for value in found.no_draw_returns] == [0.3360] * 4 + [0.3369]
    assert found.warnings == ()


def test_a_return_that_no_machine_has_is_a_warning(jacks):
    assert "far from" in appraise(Spot(replace(jacks, deck=Deck(wild=0)), 5)).warnings[0]
