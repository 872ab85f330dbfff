import json
from contextlib import closing

import pytest

from tests.app.level.evening import save
from tests.practice.level.players import JACKS, Player, after, keeps_a_kicker, play, spot_of
from trainer.storage.history import History

KICKER = Player(keeps_a_kicker)


@pytest.fixture
def _evening(home):
    played = play(KICKER, JACKS, 150)
    with closing(History(home)) as history:
        save(history, played + play(Player(), spot_of("deuces-wild-nsud"), 20, start=after(played)))


def test_with_no_hands_it_lists_nothing(run):
    assert json.loads(run("progress", "--json")[1]) == []
    assert "no hands yet" in run("progress")[1]


@pytest.mark.usefixtures("_evening")
def test_each_game_played_has_a_level_whose_parts_add_up(run):
    deuces, jacks = json.loads(run("progress", "--json")[1])
    assert (deuces["game"], deuces["answers"], deuces["loss"]) == ("deuces-wild-nsud", 20, None)
    assert (jacks["game"], jacks["answers"], jacks["ready"]) == (JACKS.game.id, 150, False)
    assert jacks["low"] <= KICKER.loss(JACKS) <= jacks["high"]
    assert sum(jacks["parts"].values()) == pytest.approx(jacks["loss"])
    [habit] = jacks["habits"]
    assert habit["loss"] == jacks["parts"]["habits"] and habit["misses"] == habit["chances"]

    words = run("progress")[1]
    assert f"about ${jacks['per_hour']:.2f} an hour" in words and "play 60 more hands" in words
    assert "Low pair with a kicker" in words


@pytest.mark.usefixtures("_evening")
def test_a_game_that_was_not_played_is_marked_as_a_forecast(run):
    [level] = json.loads(run("progress", "-g", "8/5 jacks", "--json")[1])
    assert (level["answers"], level["forecast_from"]) == (0, JACKS.game.id)
    assert "forecast from" in run("progress", "-g", "8/5 jacks")[1]
