import json
from dataclasses import replace
from fractions import Fraction as F

import pytest

from tests.support import with_pays
from trainer.app.games import save_game
from trainer.app.machines import last_machine, save_machine
from trainer.errors import InputError
from trainer.paytables.file_format import to_toml
from trainer.paytables.library import library_game
from trainer.rules.lines import parse_line
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.storage import damage
from trainer.storage.machines import saved_machines
from trainer.storage.paytables import delete_game
from trainer.storage.settings import Settings


@pytest.fixture
def machine(clock):
    game = library_game("ultimate-x-jacks-or-better-8-5")
    meters = (Meter(parse_line("flush"), F("7.55"), F(7), F(1, 100), clock.now()),)
    return save_machine(Machine(game, 25, 10, 3, meters, F(1, 300), 450, "Café ♠"))


def test_a_machine_comes_back_whole(machine):
    assert saved_machines() == [machine]


def test_a_machine_keeps_its_pays_when_its_game_is_replaced_by_another_of_that_name(jacks):
    def saved_as_mine(full_house):
        return save_game(replace(with_pays(jacks, {"full house": full_house}), name="My Jacks"))

    machine = save_machine(Machine(saved_as_mine(7), name="Bar"))
    delete_game(machine.game.id)
    saved_as_mine(10)
    assert saved_machines()[0].game.pay(3, 1) == 7


def test_a_machine_of_format_1_keeps_the_pays_that_it_was_last_shown_with(home, jacks):
    own = save_game(replace(with_pays(jacks, {"flush": 5}), name="Mine"))
    entry = {
        "name": "Bar", "game": own.id, "paytable": to_toml(jacks), "denomination_cents": 25,
        "coins": 5, "hands": 1, "meters": {"royal flush": "1500"}, "cashback": "1/200", "pace": 700,
    }  # fmt: skip
    (home / "machines.json").write_text(json.dumps({"format": 1, "machines": [entry, 3]}))
    [machine] = saved_machines()
    assert (machine.game, machine.spot.game.pay(0, 5), machine.pace) == (own, 6000, 700)
    save_game(replace(own, pays=jacks.pays))
    assert saved_machines() == [machine]


def test_the_first_machine_is_made_from_the_settings_of_earlier_releases(deuces):
    old = Settings(deuces.id, 3, 100, 5, pace_per_hour=450, bankroll={"cashback": "0.5"})
    assert last_machine(old) == (Machine(deuces, 100, 3, 5, (), F(1, 200), 450), "")


@pytest.mark.parametrize(
    "flaw",
    [{"coins": 7}, {"name": 3}, {"meters": [{"line": "blaze", "amount": "1"}]}, {"paytable": "["}],
)
def test_a_damaged_entry_is_reported_and_hides_no_other(machine, home, flaw):
    stored = json.loads((home / "machines.json").read_bytes())
    stored["machines"].append(stored["machines"][0] | flaw)
    (home / "machines.json").write_text(json.dumps(stored))
    assert saved_machines() == [machine]
    assert "machines.json is damaged" in " ".join(damage.found_here(home))


def test_a_list_from_a_newer_release_is_left_alone(machine, home):
    (home / "machines.json").write_text('{"format": 3}')
    with pytest.raises(InputError, match="newer"):
        save_machine(machine)
    assert (home / "machines.json").read_text() == '{"format": 3}'
