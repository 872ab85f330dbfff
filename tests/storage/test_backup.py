import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import pytest

from tests.storage.players import Player, save_all, stored
from tests.strategy.charts.support import chart_of
from trainer.app.games import save_game
from trainer.errors import InputError
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot
from trainer.storage import backup, progress
from trainer.storage.charts import save_edits
from trainer.storage.history.sqlite_file import file_uri
from trainer.storage.machines import save_current
from trainer.storage.settings import Settings, settings_file
from trainer.strategy.charts.chart_set import ChartSet

THEN = {"settings.json": "old", "paytables/mine.toml": "é", "charts/a.json": "c", "lab/b.toml": "l"}
NOW = {"settings.json": "new", "paytables/later.toml": "p"}


def write(home, files):
    for name, text in files.items():
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")


def texts(home):
    files = (path for path in home.rglob("*") if path.suffix in (".json", ".toml"))
    return {path.relative_to(home).as_posix(): path.read_text("utf-8") for path in files}


def restore(reopen, history, path):
    before = backup.prepare_restore(history, path)
    history.close()
    backup.commit_restore(history.home)
    return reopen(history.home), before


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "all.zip"


@pytest.fixture
def records(history, home, archive, jacks):
    """Five hands and THEN are in the backup. Since then, five more were played, with NOW."""
    played = Player(jacks).play_many(10)
    save_all(history, played[:5])
    history.save(None, 5)
    write(home, THEN)
    backup.back_up(history, archive)
    for name in THEN:
        (home / name).unlink()
    write(home, NOW)
    save_all(history, played[5:])
    history.save(None, 10)
    return played


def rewritten(archive, changes):
    with zipfile.ZipFile(archive) as old:
        content = {name: old.read(name) for name in old.namelist()} | changes
    with zipfile.ZipFile(archive, "w") as new:
        for name, data in content.items():
            new.writestr(name, data)


def test_a_restore_brings_back_everything_and_can_itself_be_undone(
    reopen, history, home, archive, records
):
    history, before = restore(reopen, history, archive)
    assert (stored(history), history.credits_micros, texts(home)) == (records[:5], 5, THEN)
    history, _ = restore(reopen, history, before)
    assert (stored(history), history.credits_micros, texts(home)) == (records, 10, NOW)
    assert len(list((home / "backups").iterdir())) == 2


def test_a_restore_leaves_alone_what_is_not_the_trainers(reopen, history, home, archive, records):
    others = {"letter.txt": "a", "photos/list.json": "b", "hands.json": "c", "odds.toml": "d"}
    others |= {"rows.jsonl": "e", "charts/card.html": "f", "paytables/photo.txt": "g"}
    write(home, others)
    _, before = restore(reopen, history, archive)
    assert {name: (home / name).read_text() for name in others} == others
    with zipfile.ZipFile(before) as packed:
        assert not others.keys() & set(packed.namelist())


def test_exports_in_an_old_backup_come_back_but_replace_nothing(
    reopen, history, home, archive, records
):
    manifest(1, "lost.json", "kept.json")(archive)
    write(home, {"kept.json": "new"})
    restore(reopen, history, archive)
    assert texts(home) == {"lost.json": "x", "kept.json": "new"}


def test_every_file_that_the_trainer_writes_goes_into_a_backup(history, home, archive, jacks):
    settings_file(home).write(Settings())
    progress.save_tour_stops(jacks.id, 1)
    progress.save_muted_choices(jacks.id, [])
    save_current(Machine(save_game(replace(jacks, id="", name="Mine"))))
    save_edits(ChartSet((chart_of(),)), "Mine", Spot.of(jacks))
    backup.back_up(history, archive)
    with zipfile.ZipFile(archive) as packed:
        assert len(texts(home)) == 7 and texts(home).keys() <= set(packed.namelist())


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\share\my copy", "file:////nas/share/my%20copy"),
        (r"C:\Users\Zoë\50%?", "file:///C:/Users/Zo%C3%AB/50%25%3F"),
    ],
)
def test_a_network_share_is_named_in_the_way_that_sqlite_takes(path, uri):
    assert file_uri(PureWindowsPath(path)) == uri


def test_a_backup_restores_on_another_machine(reopen, tmp_path, archive, records):
    history, _ = restore(reopen, reopen(tmp_path / "other"), archive)
    assert (stored(history), texts(tmp_path / "other")) == (records[:5], THEN)


def test_a_backup_holds_the_hands_that_could_not_be_saved(reopen, home, tmp_path, archive, jacks):
    home.write_text("a file is in the way")
    history = reopen()
    records = save_all(history, Player(jacks).play_many(3))
    backup.back_up(history, archive)
    assert stored(restore(reopen, reopen(tmp_path / "other"), archive)[0]) == records


def newer_history(archive):
    with zipfile.ZipFile(archive) as opened:
        file = Path(opened.extract("history.sqlite3", archive.parent))
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")
    rewritten(archive, {"history.sqlite3": file.read_bytes()})


def manifest(version, *names):
    listed = {backup.MANIFEST: json.dumps({"format": version, "files": names})}
    return lambda archive: rewritten(archive, listed | dict.fromkeys(names, "x"))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda archive: archive.write_text("hello"), "not a vptrainer backup"),
        (lambda archive: archive.write_bytes(archive.read_bytes()[:2000]), "damaged"),
        (lambda archive: rewritten(archive, {backup.MANIFEST: "[]"}), "not a vptrainer backup"),
        (lambda archive: rewritten(archive, {"history.sqlite3": "junk" * 999}), "damaged"),
        (manifest(2), "newer vptrainer"),
        (newer_history, "newer vptrainer"),
        (manifest(1, "../outside.json"), "not user data"),
        (manifest(1, "lab//outside.json"), "not user data"),
        (manifest(1, "backups/planted.json"), "not user data"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(history, home, archive, records, spoil, cause):
    spoil(archive)
    with pytest.raises(InputError, match=cause):
        backup.prepare_restore(history, archive)
    assert (stored(history), texts(home)) == (records, NOW)


def test_nothing_is_replaced_unless_it_could_be_backed_up(history, home, archive, records):
    (home / "backups").write_text("a file is in the way")
    with pytest.raises(OSError, match="backups"):
        backup.prepare_restore(history, archive)
    backup.finish_restore(home)
    assert (stored(history), texts(home)) == (records, NOW)


@pytest.mark.parametrize("moves", range(5))
def test_a_restore_cut_short_is_finished_at_the_next_launch(
    reopen, history, home, archive, records, monkeypatch, moves
):
    def crash_later(source, target, replace=Path.replace, left=iter(range(moves))):  # noqa: B008
        if next(left, None) is None:
            raise KeyboardInterrupt
        return replace(source, target)

    backup.prepare_restore(history, archive)
    history.close()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", crash_later)
        backup.commit_restore(home)
    backup.finish_restore(home)
    assert (stored(reopen()), texts(home)) == (records[:5], THEN)


def test_a_restore_over_a_newer_history_keeps_that_file_byte_for_byte(
    reopen, history, home, archive, records
):
    history.close()
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    newer = (home / "history.sqlite3").read_bytes()
    history, before = restore(reopen, reopen(), archive)
    assert (stored(history), history.notice) == (records[:5], "")
    with zipfile.ZipFile(before) as kept:
        assert kept.read("history.sqlite3") == newer
