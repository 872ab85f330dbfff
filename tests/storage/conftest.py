import pytest

from trainer.storage.history import History, waiting


@pytest.fixture
def reopen(home, tmp_path, monkeypatch):
    """Open the history, as a launch does; the one opened before is closed first."""
    monkeypatch.setattr(waiting, "cache_dir", lambda: tmp_path / "cache")
    opened = []

    def open_history(folder=home):
        while opened:
            opened.pop().close()
        opened.append(History(folder))
        return opened[0]

    yield open_history
    while opened:
        opened.pop().close()


@pytest.fixture
def history(reopen):
    return reopen()
