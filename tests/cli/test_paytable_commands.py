import io
import json
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.paytables.importer.writers import EVERY_BET, table
from tests.support import reference
from trainer.paytables.file_format import to_toml
from trainer.paytables.importer.read import read
from trainer.paytables.library import library_game


@pytest.fixture
def one_coin(tmp_path, jacks):
    path = tmp_path / "By the door.txt"
    path.write_text("".join(f"{name} {pays[0]}\n" for name, pays in table(jacks, 1)))
    return path


def test_games_lists_the_library_with_its_returns(run):
    listed = json.loads(run("games", "--json")[1])
    returns = {game["id"]: game["return"] for game in listed}
    assert len(returns) == 176
    for game in reference("games"):
        assert returns[game["id"]] == float(Fraction(game["return"]))


def test_games_reports_a_broken_file_and_lists_the_rest(run, home, one_coin):
    run("import", one_coin)
    (home / "paytables" / "broken.toml").write_text("[pays")
    status, output, errors = run("games", "door")
    assert (status, "98.3735%" in output, "broken.toml" in errors) == (0, True, True)


def test_import_saves_a_game_that_other_commands_take(run, one_coin):
    answer = json.loads(run("import", one_coin, "--json")[1])
    assert (answer["id"], answer["return"]) == ("by-the-door", pytest.approx(0.98373457))
    assert "royal" in answer["warnings"][0]
    assert (
        json.loads(run("analyze", "-g", "by-the-door", "--json")[1])["return"] == answer["return"]
    )


def test_a_file_serves_as_a_game_with_its_warnings_and_is_not_saved(run, one_coin, home):
    assert "royal" in json.loads(run("analyze", "-g", one_coin, "--json")[1])["warnings"][0]
    assert "98.3735%" in run("import", one_coin, "--dry-run")[1]
    assert not home.exists()


def test_import_reads_standard_input(run, monkeypatch, deuces):
    text = EVERY_BET["markdown"](table(deuces, 2))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    status, output, _ = run("import", "-", "--name", "[red]Ducks")
    assert (status, "100.7620%" in output) == (0, True)
    assert output.startswith("[red]Ducks, deuces wild")


def test_a_bad_row_exits_2_and_saves_nothing(run, one_coin, home):
    one_coin.write_text(one_coin.read_text() + "Blaze 7\n")
    status, output, errors = run("import", one_coin)
    assert (status, output, errors.count("\n"), home.exists()) == (2, "", 1, False)
    assert "Blaze" in errors


def test_compare_gives_the_deals_and_the_return(run):
    answer = json.loads(run("compare", "9/6 JoB", "8/5 JoB", "--json")[1])
    assert (answer["differing_deals"], round(answer["return"], 6)) == (10956, 0.972912)
    assert "10,956 of 2,598,960 deals" in run("compare", "9/6 JoB", "8/5 JoB")[1]


def test_compare_plays_each_game_at_its_own_full_bet(run):
    games = "double-double-bonus-9-6", "ultimate-x-double-double-bonus-9-6"
    answer = json.loads(run("compare", *games, "--json")[1])
    assert (round(answer["first_return"], 4), round(answer["return"], 4)) == (0.9898, 0.9899)
    assert len({found["state"] for found in answer["differences"]}) == 3


@pytest.mark.parametrize("options", [[], ["--json"], ["--dry-run"]])
@pytest.mark.parametrize(
    "game_id",
    ["double-joker-9-5-4", "quick-quads-bonus-poker-8-5", "super-times-pay-deuces-wild-illinois"],
)
def test_what_import_prints_it_reads(run, tmp_path, game_id, options):
    game = replace(library_game(game_id), name="Flush 7, by the door")
    (path := tmp_path / "game.txt").write_text(to_toml(game))
    reading = read(run("import", path, *options)[1])
    assert (reading.game, reading.game.name, reading.warnings) == (game, game.name, ())
