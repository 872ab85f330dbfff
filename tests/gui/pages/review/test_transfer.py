import csv
import json
import threading

import pytest
from PySide6.QtWidgets import QLineEdit

from tests.storage.players import stored
from trainer import progress
from trainer.storage.history import sessions


@pytest.fixture
def choose_file(player):
    def type_name(path):
        dialog = player.dialog()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        player.settle()

    return type_name


def test_the_sessions_in_view_are_exported_as_csv_or_json(
    records, page, pick, choose_file, tmp_path
):
    page.export_log()
    choose_file(tmp_path / "all")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as file:
        assert len(list(csv.DictReader(file))) == len(records)
    pick(page.picker.choice, "Today")
    page.export_log(mistakes=True)
    choose_file(tmp_path / "today.json")
    exported = json.loads((tmp_path / "today.json").read_bytes())
    assert [hand["chosen_cards"] for hand in exported] == ["2c 2d Kc", "2c"]


@pytest.mark.parametrize("name", ["all.xlsx", "history.sqlite3"])
def test_nothing_is_saved_under_the_name_of_another_kind_of_file(
    page, player, choose_file, tmp_path, name
):
    page.transfer.ask_back_up()
    choose_file(tmp_path / name)
    assert player.dialog().words.text() == f'"{name}" should end in .zip.'
    assert not (tmp_path / name).exists()


def test_an_export_that_cannot_be_written_says_why(records, page, player, tmp_path):
    (tmp_path / "file").touch()
    page.transfer.export(tmp_path / "file" / "log.csv", sessions.ALL)
    player.settle()
    assert player.dialog().windowTitle() == "The log was not exported"


def test_a_restore_brings_back_hands_credits_and_settings_without_a_restart(
    records, context, page, show, player, choose_file, tmp_path
):
    context.prefs.update_settings(volume=70)
    context.session.top_up()
    credits = context.session.credits_micros
    page.transfer.ask_back_up()
    choose_file(tmp_path / "mine.zip")
    sessions.delete_session(context.logbook.history, "late")
    context.prefs.update_settings(volume=10)
    context.session.top_up()
    page.transfer.ask_restore()
    choose_file(tmp_path / "mine.zip")
    assert len(stored(context.logbook.history)) == 8
    player.dialog().yes.click()
    player.settle()
    [before] = (context.logbook.home / "backups").iterdir()
    assert str(before) in player.dialog().words.text()
    assert (stored(context.logbook.history), context.session.credits_micros) == (records, credits)
    assert context.prefs.settings.volume == 70
    assert show("Hands").model.rowCount() == 4


def test_a_file_that_is_no_backup_is_refused(records, context, page, player, tmp_path):
    (tmp_path / "photo.zip").write_text("no")
    page.transfer.restore(tmp_path / "photo.zip")
    player.settle()
    assert "not a vptrainer backup" in player.dialog().words.text()
    assert stored(context.logbook.history) == records


@pytest.mark.parametrize("job", ["back_up", "export", "restore"])
def test_quitting_in_the_middle_asks_first_and_leaves_nothing_behind(
    job, records, window, context, page, player, qtbot, tmp_path, monkeypatch
):
    (folder := tmp_path / "stick").mkdir()
    page.transfer.back_up(tmp_path / "old.zip")
    player.settle()
    before, begun = set(context.logbook.home.glob(".*")), threading.Event()

    def endlessly(share):
        begun.set()
        while not threading.Event().wait(0.01):
            progress.report_progress(share)

    monkeypatch.setattr("trainer.storage.export.report_progress", endlessly)
    monkeypatch.setattr("trainer.storage.backup.report_progress", endlessly)
    arguments = {"back_up": [folder / "new.zip"], "export": [folder / "log.csv", sessions.ALL]}
    getattr(page.transfer, job)(*arguments.get(job, [tmp_path / "old.zip"]))
    if job == "restore":
        player.settle()
        player.dialog().yes.click()
    qtbot.waitUntil(begun.is_set)
    assert not window.close()
    player.dialog().no.click()
    assert not window.close()
    player.dialog().yes.click()
    qtbot.waitUntil(lambda: not window.isVisible())
    context.runner.join()
    assert (list(folder.iterdir()), set(context.logbook.home.glob(".*"))) == ([], before)
