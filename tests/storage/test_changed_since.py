"""Work that 1.1.0 filed under pays or a name that then changed, with no hand played to tell."""

import json
import shutil
from contextlib import closing

import pytest

from tests.support import DATA
from trainer.app import upgrade
from trainer.app.data import UNFINISHED, open_data
from trainer.app.exam import paused_hands
from trainer.app.games import find_game
from trainer.practice.record import HandOrigin
from trainer.rules.cards import hand_text
from trainer.rules.spot import Spot
from trainer.storage import damage, progress
from trainer.storage.charts import saved_chart
from trainer.storage.history import History
from trainer.storage.history.answers import latest_answers
from trainer.storage.release_1 import lost_pays

#: Release 1.1.0 wrote the folder, and `expected.json` has what it was given.
FOLDER = DATA / "release-1.1.0/changed-since"
THEN = json.loads((FOLDER / "expected.json").read_bytes())


def test_it_all_goes_to_its_game_even_if_the_first_try_is_cut_short(home, monkeypatch):
    monkeypatch.setattr(lost_pays, "_CENTS_EACH_WAY", 1)
    monkeypatch.setattr(lost_pays, "_lines_to_vary", lambda *_: [])  # Slow, and not needed here.
    shutil.copytree(FOLDER / "home", home)

    def killed(_exam):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(upgrade, "_exam_hands", killed)
        open_data(home)
    assert (home / UNFINISHED).exists()
    open_data(home)
    assert not (home / UNFINISHED).exists() and damage.notices(home) == []

    for game_id, loss, case in THEN["exams"]:
        assert [exam.loss for exam in progress.past_exams(game_id)] == [loss], case
        assert len(progress.muted_choices(game_id)) == 1, case
    for game_id, title, *_ in THEN["charts"]:
        assert saved_chart(Spot.of(find_game(game_id))).title == title
    assert progress.tour_stops() == dict(THEN["tour"])
    with closing(History(home)) as history:
        for game_id, _, asked in THEN["paused"]:  # Ultimate X and Multi-Strike.
            answers = latest_answers(history, game_id, [HandOrigin.EXAMINED], 500)
            assert [[hand_text(a.deal), a.chosen, list(a.spot.state)] for a in answers] == asked
            assert paused_hands(history, game_id) == len(asked)
