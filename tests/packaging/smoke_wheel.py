"""Build the wheel and the sdist, and play what they install. Slow: run only when named."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest

from tests.end_to_end.desktop import Program, play_a_hand
from tests.packaging.installed import ROOT, check_commands, check_pages, shipped_files


@pytest.fixture(scope="module")
def dist(script, tmp_path_factory):
    """`build` makes the wheel from the sdist, so what the wheel has, the sdist had."""
    folder = tmp_path_factory.mktemp("dist")
    python = script("environment").prepare("bundle")
    subprocess.run([python, "-m", "build", "--outdir", folder, ROOT], check=True, cwd=folder)
    return folder


def test_the_wheel_carries_every_module_and_resource(dist):
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert names == shipped_files() | {"trainer/py.typed"}


def test_the_sdist_carries_the_launcher_and_no_leftovers(dist):
    with tarfile.open(next(dist.glob("*.tar.gz"))) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    assert {"packaging/launch.py", "resources/icon.svg", "tests/conftest.py"} <= names
    assert not [name for name in names if ".venv" in name or "__pycache__" in name]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_plays_a_hand(source, dist, home, tmp_path, monkeypatch):
    requirement = next(dist.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    scripts = tmp_path / "venv" / "bin"
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([sys.executable, "-m", "venv", scripts.parent], check=True)
    subprocess.run([scripts / "pip", "install", "--quiet", requirement], check=True)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    program = Program(scripts / "vptrainer", cwd=tmp_path)
    play_a_hand(program)
    check_commands(program)
    check_pages(program, home)
    assert os.access(scripts / "vptrainer-gui", os.X_OK)
