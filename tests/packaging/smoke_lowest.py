"""The lowest version of each dependency that pyproject.toml allows. Slow: run only when named."""

import subprocess
import sys

import pytest

from tests.end_to_end.desktop import Program, play_a_hand
from tests.packaging.installed import ROOT, check_commands, check_pages

#: What the commands and the pages leave untried of each dependency.
TESTS = (
    "tests/paytables/importer/test_files.py",  # beautifulsoup4, openpyxl
    "tests/storage/test_release.py",  # msgspec
    "tests/practice/level/test_schedule.py",  # fsrs
    "tests/lab/test_outcome_file.py",  # tomlkit
    "tests/bankroll/test_risk.py",  # numba, numpy
    "tests/gui/sound",  # miniaudio
    "tests/gui/pages/review",  # pyqtgraph
    "tests/gui/shell",  # PySide6
)


@pytest.fixture(scope="module")
def scripts(uv, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lowest")
    uv("venv", "--quiet", "--python", sys.executable, folder)
    lowest = ("--resolution", "lowest-direct", "--python", folder / "bin" / "python")
    uv("pip", "install", "--quiet", *lowest, "--only-binary=:all:", "--editable", ".[test]")
    with pytest.MonkeyPatch.context() as patch:  # Two versions of numba cannot share a cache.
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        yield folder / "bin"


def test_it_plays_a_hand_and_its_commands_and_pages_work(scripts, home, tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    version = [scripts / "python", "-c", "import PySide6; print(PySide6.__version__)"]
    assert subprocess.check_output(version, text=True).startswith("6.8.3")
    program = Program(scripts / "vptrainer", cwd=tmp_path)
    play_a_hand(program)
    check_commands(program)
    check_pages(program, home)


def test_the_tests_that_use_each_dependency_pass(scripts):
    subprocess.run([scripts / "python", "-m", "pytest", "-q", *TESTS], check=True, cwd=ROOT)
