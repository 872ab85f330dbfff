import json
from fractions import Fraction as F

import pytest

from trainer.app.machines import save_machine
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter


def test_machines_are_listed_best_first_with_meters_and_cash_back(run, jacks):
    save_machine(Machine(jacks, name="Plain"))
    # A royal of 4,880 coins is the published break-even.
    meters = (Meter(jacks.lines[0], F(1220)),)
    save_machine(Machine(jacks, meters=meters, cashback=F(1, 100), name="Metered"))
    metered, plain = json.loads(run("machines", "--json")[1])
    assert (metered["name"], plain["name"], plain["game"]) == ("Metered", "Plain", jacks.id)
    assert metered["return"] == pytest.approx(1.01, abs=1e-5)
    assert plain["per_hour"] == pytest.approx(750 * (0.99543904 - 1), abs=1e-4)
    assert "−$3.42" in run("machines")[1]


def test_with_no_machines_it_says_where_to_add_them(run):
    assert "Machines" in run("machines")[1]
    assert json.loads(run("machines", "--json")[1]) == []
