import json
from dataclasses import replace
from fractions import Fraction as F

import pytest

from tests.support import with_pays
from trainer.errors import InputError
from trainer.paytables.library import library_game
from trainer.rules.lines import parse_line
from trainer.rules.machine import Machine
from trainer.storage import backup
from trainer.storage.machines import load_machines, save_machine
from trainer.storage.paytables import delete_game, save_game


@pytest.fixture
def machine():
    game, meters = (
        library_game("ultimate-x-jacks-or-better-8-5"),
        ((parse_line("flush"), F("7.55")),),
    )
    machine = Machine("Café ♠", game, 25, 10, 3, meters, F(1, 300), 450)
    save_machine(None, machine)
    return machine


def test_a_machine_comes_back_whole_from_a_backup(machine, history, home, tmp_path):
    backup.back_up(history, tmp_path / "all.zip")
    save_machine(machine, None)
    backup.prepare_restore(history, tmp_path / "all.zip")
    history.close()
    backup.commit_restore(home)
    assert load_machines() == ((machine,), (), "")
    assert machine.spot.game.pay(4, 10) == F("30.2")


def test_a_machine_follows_edits_to_the_players_game_and_outlives_it(jacks):
    own = save_game(replace(jacks, id="", name="Mine"))
    save_machine(None, Machine("Bar", own, 25, 5))
    poorer = save_game(replace(with_pays(own, {"flush": 5}), id=own.id))
    assert load_machines().machines[0].game == poorer
    delete_game(own.id)
    assert load_machines().machines[0].game == own


@pytest.mark.parametrize(
    "damage",
    [{"coins": 7}, {"name": 3}, {"meters": {"blaze": "1"}}, {"pace": None}, {"paytable": []}],
)
def test_an_unreadable_entry_is_reported_and_kept(machine, home, damage):
    stored = json.loads((home / "machines.json").read_bytes())
    stored["machines"].append(broken := stored["machines"][0] | damage)
    (home / "machines.json").write_text(json.dumps(stored))
    assert load_machines() == ((machine,), (broken,), "1 machine in machines.json cannot be read.")
    save_machine(machine, None)
    assert json.loads((home / "machines.json").read_bytes())["machines"] == [broken]


@pytest.mark.parametrize("content", ["{", '{"machines": 3}'])
def test_a_damaged_list_is_kept_beside_the_new_one(machine, home, content):
    (home / "machines.json").write_text(content)
    assert "damaged" in load_machines().notice
    save_machine(None, machine)
    assert (home / "machines.damaged.json").read_text() == content
    assert load_machines().machines == (machine,)


def test_a_newer_list_is_left_alone(machine, home):
    (home / "machines.json").write_text('{"format": 2}')
    with pytest.raises(InputError, match="newer"):
        save_machine(None, machine)
    assert [path.read_text() for path in home.iterdir()] == ['{"format": 2}']
