from tests.storage.players import settle, stored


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
    tab = show("Hands")
    with context.logbook.history.writing() as db:
        db.execute(
            "CREATE TEMP TRIGGER no BEFORE UPDATE ON hands BEGIN SELECT raise(FAIL, 'x'); END"
        )
    player.press("s")
    assert player.dialog().windowTitle() == "That was not saved"
    assert not tab.model.entry(0).starred


def test_a_damaged_document_is_in_the_banner_until_it_is_dismissed(home, launch):
    home.mkdir()
    (home / "learning.json").write_text('{"format": 2, "exams": [')
    notices = launch().context.notices
    assert notices.lasting["files"].startswith("learning.json is damaged")
    notices.dismiss()
    assert not notices.lasting.get("files")
