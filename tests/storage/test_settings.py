import json
from fractions import Fraction

import pytest

from tests.support import DATA
from trainer.storage import damage
from trainer.storage.settings import Settings, settings_file


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.json"


def test_settings_survive_and_thresholds_are_exact(home):
    chosen = Settings(coins=3, currency="€", keys={"hint": "J"}, stop_bets=0.05)
    settings_file(home).write(chosen)
    assert settings_file(home).read() == chosen
    assert chosen.thresholds.stop_bets == Fraction(1, 20)


def test_the_stored_file_of_format_1_opens_whole(home, path):
    stored = (DATA / "settings_1.json").read_text(encoding="utf-8")
    path.write_text(stored, encoding="utf-8")
    settings = settings_file(home).read()
    expected = {name: value for name, value in json.loads(stored).items() if name != "format"}
    assert {name: getattr(settings, name) for name in expected} == expected


def test_one_bad_value_does_not_cost_the_others(home, path):
    bad = {"coins": 900, "hands": True, "keys": {"hint": 1}, "mode": "x", "stop_bets": float("nan")}
    path.write_text(json.dumps(bad | {"theme": "light"}))
    assert settings_file(home).read() == Settings(theme="light")
    assert damage.notices(home)[0].startswith("settings.json is damaged")
