import json
from fractions import Fraction

import pytest

from tests.support import DATA
from trainer.storage.settings import Settings, SettingsFile


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.json"


def test_settings_survive_and_thresholds_are_exact(home):
    chosen = Settings(coins=3, currency="€", keys={"hint": "J"}, stop_bets=0.05)
    SettingsFile(home).save(chosen)
    assert SettingsFile(home).load() == chosen
    assert chosen.thresholds.stop_bets == Fraction(1, 20)


def test_the_stored_file_of_format_1_opens_whole(home, path):
    stored = (DATA / "settings_1.json").read_text(encoding="utf-8")
    path.write_text(stored, encoding="utf-8")
    settings = SettingsFile(home).load()
    expected = {name: value for name, value in json.loads(stored).items() if name != "format"}
    assert {name: getattr(settings, name) for name in expected} == expected


@pytest.mark.parametrize("content", [b"", b"{", b"[1]", b"\xff\xfe\x00"])
def test_a_damaged_file_gives_the_defaults_and_is_kept(home, path, content):
    path.write_bytes(content)
    file = SettingsFile(home)
    assert file.load() == Settings()
    assert "damaged" in file.notice
    assert (home / "settings.damaged.json").read_bytes() == content


def test_one_bad_value_does_not_cost_the_others(home, path):
    path.write_text('{"coins": 900, "hands": true, "keys": {"hint": 1}, "theme": "light"}')
    file = SettingsFile(home)
    assert file.load() == Settings(theme="light")
    assert "coins, hands, keys" in file.notice


def test_a_newer_file_is_read_but_left_untouched(home, path):
    path.write_text(content := '{"format": 2, "coins": 2, "sound": true}')
    file = SettingsFile(home)
    assert file.load().coins == 2
    file.save(Settings())
    assert path.read_text() == content and "newer" in file.notice
