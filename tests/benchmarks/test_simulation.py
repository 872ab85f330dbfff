"""Perfect play through a session, against the solved return."""

import os
import random
from statistics import fmean, stdev

import pytest

from tests.practice.test_carrying import MULTI_STRIKE, SUPER_TIMES, ULTIMATE_X, Memory, stake_of
from tests.practice.test_session import choose
from tests.support import FakeClock
from trainer.practice.record import Mode
from trainer.practice.session import Options, Session
from trainer.solver.game import optimal_return

DEALS, BATCHES = int(os.environ.get("DEALS", 100_000)), 100


@pytest.mark.parametrize(
    "game", [ULTIMATE_X, MULTI_STRIKE, SUPER_TIMES, "double-super-times-pay-jacks-or-better-9-6"]
)
def test_the_credits_land_on_the_solved_return(game):
    store, clock = Memory(), FakeClock()
    stake = stake_of(game, hands=1 if game == MULTI_STRIKE else 10)
    session, returns = Session(store, random.Random(1), clock, Options(stake, Mode.PRACTICE)), []
    for _ in range(BATCHES):
        before, bet = session.credits_micros, 0
        for _ in range(DEALS // BATCHES):
            bet += session.deal().stake.cost_micros
            choose(session.table, clock)
        returns.append(1 + (session.credits_micros - before) / bet)
        store.records.clear()
    solved, error = float(optimal_return(stake.spot)), stdev(returns) / BATCHES**0.5
    print(f"\n{game}, {DEALS:,} deals: {fmean(returns):.2%} ± {error:.2%}; solved {solved:.2%}")
    assert abs(fmean(returns) - solved) < 3 * error
