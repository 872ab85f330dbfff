"""How often a planted habit is found among other slips, and how well it is priced."""

import numpy as np
import pytest

from tests.practice.habits import HABITS
from trainer.paytables.library import library_game
from trainer.practice.drills.survey import prices
from trainer.practice.leaks import count_evidence, find_leaks, sight
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, deal_values

SEEDS, HANDS, SLIPS, SLIGHT_BETS = 200, 2000, 12, 0.05


@pytest.mark.parametrize(("habit", "game_id", "planted"), HABITS)
def test_a_planted_habit_is_the_top_leak_at_near_its_true_cost(habit, game_id, planted):
    game = library_game(game_id)
    values, best = deal_values(Spot(game, 5)), best_holds(Spot(game, 5)).tolist()
    hands, share = list(map(tuple, values.deals.cards.tolist())), values.deals.weights
    share = share / share.sum()
    losses = ((table := values.table()).max(axis=1, keepdims=True) - table) / values.unit
    played = [habit(hand, right) or right for hand, right in zip(hands, best, strict=True)]
    loss = losses[np.arange(len(hands)), played]
    true_cost = share @ loss
    slight = (losses > 0) & (losses < SLIGHT_BETS)
    can_slip = slight.any(axis=1) & (loss == 0)
    sighted, found = {}, 0

    def usual(deal):
        if deal not in sighted:
            mistake = played[deal] if loss[deal] else None
            sighted[deal] = sight(game, hands[deal], best[deal], mistake)
        return sighted[deal]

    for seed in range(SEEDS):
        rng = np.random.default_rng(seed)
        deals = rng.choice(len(hands), HANDS, p=share)
        sightings = list(map(usual, deals.tolist()))
        for place in rng.choice(np.flatnonzero(can_slip[deals]), SLIPS, replace=False):
            deal = deals[place]
            slip = rng.choice(np.flatnonzero(slight[deal]))
            sightings[place] = sight(game, hands[deal], best[deal], slip)
        totals = count_evidence(sightings)
        top = find_leaks(totals, sightings, prices(Spot(game, 5), totals))[0]
        found += top.choice == planted and abs(top.cost_bets / true_cost - 1) <= 0.3
    print(f"{planted.title}: {found} of {SEEDS}")
    assert found >= 0.9 * SEEDS
