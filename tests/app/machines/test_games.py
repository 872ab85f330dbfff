import json
from dataclasses import replace
from pathlib import Path

import pytest

from trainer.app.games import (
    add_game,
    find_game,
    game_with_id,
    is_own_game,
    library_games,
    save_game,
)
from trainer.errors import InputError
from trainer.paytables.file_format import to_toml
from trainer.paytables.library import library_game
from trainer.storage.paytables import delete_game, user_games


@pytest.fixture
def mine():
    return replace(library_game("jacks-or-better-7-5"), name="Bar top", id="", family="")


def test_a_saved_game_is_found_by_id_and_by_name(mine):
    assert save_game(mine).id == "bar-top"
    assert find_game("bar-top") == find_game("BAR TOP") == mine


@pytest.mark.parametrize(
    ("name", "game_id"),
    [
        ("JoB96", "jacks-or-better-9-6"),
        ("107 DB", "double-bonus-10-7-5"),
        ("9/6 J.O.B. (99.54%)", "jacks-or-better-9-6"),
        ("A&F 8/5", "aces-and-faces-8-5"),
        ("FPDB", "double-bonus-10-7-5"),
    ],
)
def test_a_name_is_found_as_forums_shorten_it(name, game_id):
    assert find_game(name).id == game_id


def test_names_that_picked_a_game_in_the_first_release_still_pick_it():
    picked = json.loads((Path(__file__).parents[2] / "data" / "names_1.0.0.json").read_bytes())
    for game_id, names in picked.items():
        assert {find_game(name).id for name in names} == {game_id}


def test_a_game_added_to_the_library_takes_no_id_or_name_from_an_older_file(home, deuces):
    (home / "paytables").mkdir(parents=True)
    own = to_toml(replace(deuces, name="Triple Bonus 9/7", family="", nicknames=()))
    (home / "paytables" / "triple-bonus-9-7.toml").write_text(own)
    assert find_game("triple-bonus-9-7") == find_game("9/7 triple bonus") == deuces
    assert is_own_game(find_game("Triple Bonus 9/7"))
    assert "triple-bonus-9-7" not in [game.id for game in library_games()]


def test_a_feature_combines_with_any_plain_game_by_name_and_by_id(mine):
    save_game(mine)
    for name, plain in (("STP NSUD", find_game("NSUD")), ("Hot Roll bar top", mine)):
        game = find_game(name)
        assert game.feature.name and game.pays == plain.pays
        assert find_game(game.id) == game_with_id(game.id) == game


def test_a_new_name_and_new_pays_keep_the_id_and_the_one_file(mine, home):
    saved = save_game(mine)
    save_game(replace(saved, name="By the door", pays=library_game("jacks-or-better-6-5").pays))
    assert [path.name for path in (home / "paytables").iterdir()] == [f"{saved.id}.toml"]
    assert find_game(saved.id).name == "By the door"


def test_a_second_game_of_the_same_name_does_not_replace_the_first(mine, deuces):
    save_game(mine)
    second = add_game(replace(deuces, name="Bar top"))
    assert (second.name, find_game("bar-top"), find_game(second.id)) == (
        "Bar top (2)",
        mine,
        deuces,
    )


def test_importing_the_same_table_again_adds_nothing(mine):
    assert add_game(mine).id == add_game(mine).id
    assert len(user_games()[0]) == 1


def test_the_library_cannot_be_written_over(mine, jacks):
    saved = save_game(replace(mine, id=jacks.id, name=jacks.name))
    assert saved.id != jacks.id
    assert find_game(jacks.id) == find_game("9/6 JoB") == jacks


def test_a_players_game_keeps_a_name_that_the_library_has_too(mine):
    assert save_game(replace(mine, name="NSUD")).id == find_game("nsud").id


@pytest.mark.parametrize("names", [("My Jacks or Better",) * 2, ("酒吧", "Бар")])
def test_a_deleted_games_id_is_never_given_to_another(mine, names):
    first = save_game(replace(mine, name=names[0]))
    delete_game(first.id)
    assert save_game(replace(mine, name=names[1])).id != first.id


@pytest.mark.parametrize("name", ["€1 Jacks", "Café ♠ 9/5½", "酒吧"])
def test_a_name_comes_back_as_it_was_saved(mine, name):
    assert save_game(find_game(save_game(replace(mine, name=name)).id)).name == name


@pytest.mark.parametrize("end", [b"\r", b"\r\n", b"\r\r\n"])
def test_a_games_file_may_have_any_line_ends(mine, home, end):
    saved = save_game(mine)
    [path] = home.rglob("*.toml")
    path.write_bytes(end.join(path.read_bytes().splitlines()))
    assert find_game(saved.id) == mine


@pytest.mark.parametrize(
    "name", ["../../out", "/etc/passwd", "C:\\x", "..", "nul", "♠♥", "a" * 120]
)
def test_a_name_cannot_steer_the_path_of_its_file(name, mine, home, tmp_path):
    saved = save_game(replace(mine, name=name))
    (written,) = [path for path in tmp_path.rglob("*.toml") if path.is_file()]
    assert written.parent == home / "paytables"
    assert written.stem != "nul"
    assert find_game(saved.id).name == name


def test_an_id_cannot_delete_a_file_outside_the_folder(mine, home):
    saved = save_game(mine)
    (other := home / "other.toml").write_text("kept")
    delete_game("../other")
    delete_game(saved.id)
    assert (other.exists(), user_games()) == (True, ([], []))


def test_a_broken_file_is_reported_and_hides_no_other(mine, home):
    save_game(mine)
    (home / "paytables" / "a.toml").write_text("[pays")
    (home / "paytables" / "b.toml").write_bytes(b"\xff\x00\xfe\x01\x02")
    (home / "paytables" / "c.toml").mkdir()
    games, problems = user_games()
    assert games == [mine]
    assert [f'"{name}.toml"' in text for name, text in zip("abc", problems, strict=True)] == [
        True
    ] * 3


def test_a_file_of_a_newer_format_is_refused_and_left_as_it_is(mine, home):
    saved = save_game(mine)
    path = home / "paytables" / f"{saved.id}.toml"
    path.write_text(newer := to_toml(mine).replace("format = 1", "format = 3"))
    with pytest.raises(InputError, match="newer"):
        save_game(saved)
    assert path.read_text() == newer


def test_a_save_that_fails_leaves_the_old_table(mine, monkeypatch):
    def disk_full(_descriptor):
        raise OSError(28, "No space left on device")

    saved = save_game(mine)
    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises((InputError, OSError), match="No space"):
        save_game(replace(saved, name="Changed"))
    assert [game.name for game in user_games()[0]] == ["Bar top"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Double Bonus 9/6", "double-bonus-9-6-5.*double-bonus-9-6-4"),
        ("Jacks 9/7", "Did you mean.*jacks-or-better-9-6"),
        ("missing.csv", "no paytable file"),
        ("x" * 5000, "No one game"),
        ("a\0b", "No one game"),
    ],
    ids=range(5),
)
def test_a_game_that_cannot_be_picked_gets_a_useful_message(text, words):
    with pytest.raises(InputError, match=words):
        find_game(text)
