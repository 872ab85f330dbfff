"""Build the bundle, and play it as a player would have it. Slow: run only when named."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.end_to_end.desktop import Program, play_a_hand
from tests.packaging.installed import ROOT, check_commands, check_pages, shipped_files

NOBODY = 65534


@pytest.fixture(scope="module")
def place():
    """A folder that any user can enter, which pytest's own are not."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def bundle(place):
    launcher = [sys.executable, ROOT / "packaging" / "launch.py"]
    subprocess.run([*launcher, "bundle", place / "built"], check=True)
    folder = (place / "built" / "vptrainer").rename(place / "Jo’s games")
    subprocess.run(["chmod", "-R", "a+rX,a-w", folder], check=True)
    return folder


@pytest.fixture
def program(bundle, place):
    """The bundle, for a new user who has no Python and cannot write to its folder."""
    home = Path(tempfile.mkdtemp(dir=place))
    account = {}
    if os.geteuid() == 0:  # No folder is read-only to root.
        os.chown(home, NOBODY, NOBODY)
        account = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
    env = {"HOME": str(home), "PATH": str(home), "LANG": "C.UTF-8"}
    return Program(bundle / "vptrainer", env=env, cwd=home, **account)


def test_it_plays_with_no_python_and_compiles_only_once(program):
    def uses_nothing_of_this_python(window):
        maps = Path(f"/proc/{window.process.pid}/maps")
        window.wait_for("the sound library", lambda: "_miniaudio" in maps.read_text())
        mapped = maps.read_text().splitlines()
        pythons = [line for line in mapped if re.search("python|Qt6|llvmlite|_miniaudio", line)]
        assert pythons
        # The return in the header comes from the analysis process, which is the bundle again.
        returns = Path(program.env["HOME"], ".cache", "vptrainer", "answers")
        window.wait_for("the game's return", lambda: list(returns.glob("*")))
        assert [line for line in pythons if "Jo’s games" not in line] == []

    def kernels():
        compiled = Path(program.env["HOME"], ".cache").rglob("*.nbc")
        return {path: path.stat().st_mtime_ns for path in compiled}

    first = play_a_hand(program, uses_nothing_of_this_python)
    after_first_launch = kernels()
    assert after_first_launch

    program.env |= {"NUMBA_DEBUG_CACHE": "1"}
    loaded = program.run("solve", "Jh Qh Qs Kd Ah").stdout
    assert "data loaded" in loaded
    assert "data saved" not in loaded
    del program.env["NUMBA_DEBUG_CACHE"]

    second = play_a_hand(program)
    assert second["hand"] == first["hand"]
    assert after_first_launch.items() <= kernels().items()


def test_its_commands_work(program):
    check_commands(program)


def test_each_of_its_pages_opens(program):
    check_pages(program, Path(program.env["HOME"], ".local/share/vptrainer"))


def test_it_carries_every_resource(bundle):
    resources = [name for name in shipped_files() if name.startswith("trainer/resources/")]
    assert "trainer/resources/icon.svg" in resources
    assert [name for name in resources if not (bundle / "_internal" / name).is_file()] == []


def test_it_carries_the_licences_of_what_it_bundles(bundle):
    notices = (bundle / "THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8")
    titles = set(re.findall(r"^=+\n(\S+).*\n=+$", notices.lower(), re.MULTILINE))
    assert {"python", "numba", "llvmlite", "numpy", "pyside6_essentials", "click"} <= titles
    assert {"pyinstaller", "libxcb-cursor0", "miniaudio", "cffi"} <= titles
    assert "pytest" not in titles
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices


def test_it_goes_on_the_menu_with_its_icon(bundle, tmp_path):
    env = {**os.environ, "XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([bundle / "add-to-menu.sh"], env=env, check=True)
    entry = tmp_path / "applications" / "vptrainer.desktop"
    subprocess.run(["desktop-file-validate", entry, bundle / entry.name], check=True)
    assert f'Exec="{bundle}/vptrainer"' in entry.read_text(encoding="utf-8")
    assert next(tmp_path.rglob("vptrainer.png")).read_bytes().startswith(b"\x89PNG")
