"""The real launcher, in a checkout whose project is a toy that installs without a network."""

import ast
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.packaging.installed import PROJECT, ROOT
from trainer.cli import vptrainer

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Linux's displays and libraries")

INSTALLING = "Installing what the trainer needs"
TOY_PROJECT = '[build-system]\nrequires = []\nbuild-backend = "toy_backend"\nbackend-path = ["."]\n'
TOY_PROGRAM = """
import json, os, sys
print(json.dumps({"arguments": sys.argv[1:], "input": sys.stdin.read(), "folder": os.getcwd()}))
sys.exit(7)
"""


def make_checkout(folder):
    shutil.copytree(ROOT / "packaging", folder / "packaging")
    (folder / "trainer" / "gui").mkdir(parents=True)
    for name in ("__init__.py", "gui/__init__.py", "gui/preflight.py"):
        shutil.copy(ROOT / "trainer" / name, folder / "trainer" / name)
    shutil.copy(Path(__file__).with_name("toy_backend.py"), folder)
    (folder / "pyproject.toml").write_text(TOY_PROJECT)
    for name in ("trainer/__main__.py", "pytest.py"):
        (folder / name).write_text(TOY_PROGRAM)
    return folder


def launch(checkout, *arguments, typed="", before="", **variables):
    """Run the launcher with the standard library alone, after the Python statements `before`."""
    unset = ("VPTRAINER_VENV", "QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE")
    env = {name: value for name, value in os.environ.items() if name not in unset}
    start = f"import runpy, sys\n{before}\nrunpy.run_path(sys.argv.pop(1), run_name='__main__')"
    return subprocess.run(
        [sys.executable, "-I", "-S", "-c", start, checkout / "packaging/launch.py", *arguments],
        env=env | {"PIP_NO_INDEX": "1"} | variables,
        cwd=checkout.parent,
        input=typed,
        capture_output=True,
        text=True,
    )


@pytest.fixture
def checkout(tmp_path):
    return make_checkout(tmp_path / "check out")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = make_checkout(tmp_path_factory.mktemp("launcher") / "check out")
    first = launch(folder, "games")
    assert first.returncode == 7, first.stderr
    return folder


def test_arguments_input_folder_and_status_pass_through_and_nothing_is_reinstalled(installed):
    done = launch(installed, "import", "-", "a b", typed="pays")
    assert (done.returncode, done.stderr) == (7, "")
    assert json.loads(done.stdout) == {
        "arguments": ["import", "-", "a b"],
        "input": "pays",
        "folder": str(installed.parent),
    }


def test_the_tests_run_in_the_checkout_with_their_arguments(installed):
    done = launch(installed, "test", "-k", "royal")
    ran = json.loads(done.stdout)
    assert (ran["arguments"], ran["folder"]) == (["-k", "royal"], str(installed))
    assert INSTALLING not in launch(installed, "games").stderr


def test_the_whole_suite_runs_on_several_cores(installed):
    assert "--numprocesses=auto" in json.loads(launch(installed, "test").stdout)["arguments"]


def test_a_changed_pyproject_is_installed_again_and_a_failed_install_resumes(installed):
    (installed / "pyproject.toml").write_text(TOY_PROJECT + "# changed\n")
    (installed / "broken").touch()
    failed = launch(installed, "games")
    (installed / "broken").unlink()
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "again to resume" in failed.stderr

    # As pip leaves a package when it is killed: the metadata is there, but not all the files.
    packages = next(installed.glob(".venv/**/site-packages"))
    (packages / "half-1.dist-info").mkdir()
    (packages / "half-1.dist-info" / "RECORD").write_text("half/__init__.py,,\n")
    resumed = launch(installed, "import", "-", typed="pays")
    assert INSTALLING in resumed.stderr
    assert "Making a virtual environment" not in resumed.stderr
    assert json.loads(resumed.stdout)["input"] == "pays"
    assert not (packages / "half-1.dist-info").exists()


def test_a_folder_that_is_not_the_launchers_is_left_alone(checkout, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "notes.txt").write_text("keep")
    done = launch(checkout, "games", VPTRAINER_VENV=str(tmp_path / "mine"))
    assert done.returncode == 1
    assert "not made by this launcher" in done.stderr
    assert [path.name for path in (tmp_path / "mine").iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("version", [(2, 7, 18), (3, 10, 13), (3, 15, 0)])
def test_an_unsupported_python_is_told_which_ones_work(checkout, version):
    done = launch(checkout, before=f"import pathlib, pkgutil; sys.version_info = {version}")
    assert done.returncode == 1
    assert "need Python 3.11 to 3.14" in done.stderr
    assert PROJECT["requires-python"] == ">=3.11,<3.15"


@pytest.mark.parametrize(
    ("system", "minor", "place"),
    [
        ("macosx-10.15-universal2", 14, "an Intel Mac"),
        ("macosx-13.0-x86_64", 14, "an Intel Mac"),
        ("win-arm64", 11, "Windows on ARM"),
    ],
)
def test_where_numba_has_no_build_it_says_so_and_installs_nothing(checkout, system, minor, place):
    pretend = (
        "import pathlib, pkgutil, platform, sysconfig; platform.machine = lambda: 'x86_64';"
        f"sysconfig.get_platform = lambda: '{system}'; sys.version_info = (3, {minor}, 0)"
    )
    done = launch(checkout, "games", before=pretend)
    assert (done.returncode, (checkout / ".venv").exists()) == (1, False)
    assert f"numba has no build for Python 3.{minor} on {place}" in done.stderr


def test_the_launcher_has_no_syntax_that_would_stop_an_old_python_saying_so():
    tree = ast.parse((ROOT / "packaging/launch.py").read_bytes().decode("ascii"))
    newer = (ast.JoinedStr, ast.AnnAssign, ast.FunctionDef, ast.NamedExpr, ast.Starred, ast.Match)
    assert not [node for node in ast.walk(tree) if isinstance(node, newer)]


@pytest.mark.parametrize("module", ["venv", "ensurepip"])
def test_a_python_without_venv_is_told_what_to_install(checkout, module):
    done = launch(checkout, "games", before=f"sys.modules['{module}'] = None")
    assert done.returncode == 1
    assert f"python3.{sys.version_info.minor}-venv" in done.stderr


@linux_only
@pytest.mark.parametrize("arguments", [[], ["-g", "games", "--seed=1"], ["--deal", "Jh Qh"]])
def test_with_no_display_it_says_so_before_installing_anything(checkout, arguments):
    done = launch(checkout, *arguments)
    assert done.returncode == 1
    assert "no display" in done.stderr
    assert not (checkout / ".venv").exists()


@pytest.fixture
def lacking_a_library(tmp_path):
    """Variables for a Debian whose libEGL does not load until its apt-get has installed it."""
    system = tmp_path / "system"
    system.mkdir()
    (system / "libEGL.so.1").touch()
    scripts = {
        "sudo": '"$@"',
        "apt-get": f'echo "apt-get was asked to $*"; /bin/rm -f "{system}/libEGL.so.1"',
    }
    for name, text in scripts.items():
        (system / name).write_text(f"#!/bin/sh\n{text}\n")
        (system / name).chmod(0o755)
    libraries = os.pathsep.join(filter(None, [str(system), os.environ.get("LD_LIBRARY_PATH")]))
    return {"PATH": str(system), "LD_LIBRARY_PATH": libraries, "QT_QPA_PLATFORM": "offscreen"}


@linux_only
@pytest.mark.parametrize("answer", ["", "\n", "no\n"])
def test_missing_libraries_are_named_and_not_installed_unasked(checkout, lacking_a_library, answer):
    done = launch(checkout, "test", typed=answer, **lacking_a_library)
    assert done.returncode == 1
    assert "libEGL.so.1" in done.stderr
    assert "Install them now?" in done.stderr
    assert "was asked" not in done.stderr


@linux_only
def test_on_a_yes_they_are_installed_and_the_trainer_starts(installed, lacking_a_library):
    done = launch(installed, typed="y\n", **lacking_a_library)
    assert "apt-get was asked to install -y libegl1\n" in done.stderr
    assert done.returncode == 7


def test_it_looks_for_qts_libraries_whatever_options_the_window_is_given(script):
    opens_window = script("tasks")._opens_window
    for option in vptrainer.params:
        for name in option.opts:
            given = [name] if option.is_flag else [name, "1"]
            assert opens_window(given) == (name != "--version"), name
            assert not opens_window([*given, "solve"])
