import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support import FakeClock
from trainer.paytables.library import library_game

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # There, the offscreen platform does not find the system's fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + r"\Fonts")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a folder of user data to itself."""
    folder = tmp_path / "home"
    monkeypatch.setenv("VPTRAINER_HOME", str(folder))
    return folder


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def jacks():
    return library_game("jacks-or-better-9-6")


@pytest.fixture
def deuces():
    return library_game("deuces-wild-full-pay")


@pytest.fixture
def joker():
    return library_game("joker-poker-kings-or-better-20-7-5")


@pytest.fixture
def run(capsys):
    """Run `vptrainer` in this process: `run("solve", hand)` gives (status, output, errors)."""
    from trainer.cli import main

    def run_command(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return stopped.value.code, *capsys.readouterr()

    return run_command
