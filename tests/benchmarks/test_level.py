"""How long the level takes with a million hands stored. The window does not wait for it."""

from contextlib import closing

import pytest

from tests.benchmarks import big_history
from tests.practice.level.players import JACKS
from tests.storage.players import Player
from trainer.app.level import evidence_reader, level_of
from trainer.practice.level.result import READY_LOSS
from trainer.rules.machine import Machine
from trainer.storage.history import History


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    with closing(History(big_history.fill(tmp_path_factory.mktemp("big")))) as opened:
        yield opened


def test_the_first_level_of_a_launch(benchmark, history):
    arguments = history, Machine(JACKS.game), READY_LOSS
    level = benchmark.pedantic(
        lambda: level_of(*arguments), setup=evidence_reader.cache_clear, rounds=5, warmup_rounds=1
    )
    assert level.answers > 3000


def test_the_level_after_one_more_hand(benchmark, history):
    player, arguments = Player(JACKS.game, seed=9), (history, Machine(JACKS.game), READY_LOSS)
    player.clock.advance(365 * 86_400)

    def play():
        history.save(player.play())

    level = benchmark.pedantic(lambda: level_of(*arguments), setup=play, rounds=10, warmup_rounds=1)
    assert (player.clock.now() - level.latest).total_seconds() < 10
