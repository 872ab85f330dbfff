from tests.storage.players import settle, stored
from trainer.gui.widgets.dialogs import Dialog
from trainer.storage.history import sessions


def test_a_history_damaged_between_launches_is_recovered_and_the_player_told(
    records, window, home, launch
):
    window.close()
    file = home / "history.sqlite3"
    file.write_bytes(b"?" * 200 + file.read_bytes()[200:])
    context = launch().context
    assert "damaged" in context.notices.lasting["history"]
    settle(context.logbook.history)
    assert {record.uid for record in stored(context.logbook.history)} == {r.uid for r in records}


def test_a_star_that_cannot_be_saved_says_so_and_is_taken_back(records, context, show, player):
    tab = show("mistakes")
    with context.logbook.history.writing() as db:
        db.execute(
            "CREATE TEMP TRIGGER no BEFORE UPDATE ON hands BEGIN SELECT raise(FAIL, 'x'); END"
        )
    player.press("s")
    assert player.dialog().windowTitle() == "That was not saved"
    assert not tab.model.entry(0).starred


def test_a_stopped_export_leaves_no_file(records, context, page, player, tmp_path, qtbot):
    (folder := tmp_path / "out").mkdir()
    # An export gives way to writes, so this holds it at its first hand.
    with context.logbook.history.writing():
        page.transfer.export(folder / "log.csv", sessions.ALL)
        qtbot.waitUntil(lambda: bool(list(folder.iterdir())))
        page.window().findChildren(Dialog)[-1].reject()
    player.settle()
    assert list(folder.iterdir()) == []
