import json

import pytest


def test_the_rows_add_up_to_the_loss_and_ties_are_marked(run):
    games = "9/6 JoB", "9/6 DDB"
    answer = json.loads(run("compare", *games, "--json")[1])
    rows = answer["differences"]
    assert answer["second_return"] - answer["return"] == pytest.approx(0.005385, abs=5e-7)
    assert sum(row["loss"] for row in rows) == pytest.approx(answer["loss"], abs=1e-12)
    assert sum(row["deals"] for row in rows if not row["tie"]) == answer["differing_deals"]
    table = run("compare", *games)[1]
    assert "four of a kind *" in table
    assert "0.5385" in table.partition("In all")[2]
