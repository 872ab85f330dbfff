"""Windows Python under Wine 8. Slow: run only when named. It needs wine64 and micromamba.

Whatever is worked round here is a gap in Wine, and must never be worked round in the product.
"""

import os
import shutil
import subprocess
import zipfile
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.end_to_end.desktop import Program, opened, play_a_hand, require, virtual_display
from tests.packaging.installed import ROOT, check_pages

WINE, SERVER = "/usr/lib/wine/wine64", "/usr/lib/wine/wineserver"
#: Python's streams must be pipes.
PIPED = ("bash", "-c", 'set -o pipefail; true | "$@" 2> >(cat >&2) | cat', "bash", WINE)
#: Qt's look at the desktop's settings crashes.
WINDOW = """
import sys
if not sys.argv[1:] or sys.argv[1].startswith("-") or "-o" in sys.argv:
    from PySide6.QtGui import QGuiApplication
    QGuiApplication.setDesktopSettingsAware(False)
from trainer.cli import main
main()
"""
BACK_UP = """
import pathlib, sys
from trainer.files import home_dir
from trainer.storage import backup, history
kept = history.History(home_dir())
with kept.writing():
    pass
backup.back_up(kept, pathlib.Path(sys.argv[1]))
kept.close()
"""
#: Later versions call a function that Wine lacks.
QT = "PySide6-Essentials==6.8.3"
QUEENS = "Jh Qh Qs Kd Ah"


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


class OnWine(Program):
    """Wine's desktop stays on the display that it started on."""

    def screen(self):
        return nullcontext(self.env["DISPLAY"])


@pytest.fixture(scope="module")
def python(uv, request):
    """The folder of a Windows Python. It is kept in pytest's cache, as it is slow to fetch."""
    require(WINE, "micromamba", "pdftotext")
    folder = request.config.cache.mkdir("wine") / "python"
    packages = folder / "Lib" / "site-packages"
    if not (folder / "ready").exists():
        shutil.rmtree(folder, ignore_errors=True)
        source = ("--platform", "win-64", "--override-channels", "-c", "conda-forge")
        subprocess.run(
            ["micromamba", "create", "-qy", "-p", folder, *source, "python=3.12"], check=True
        )
        shutil.copytree(folder / "lib/python3.12/site-packages", packages, dirs_exist_ok=True)
        shutil.rmtree(folder / "lib")
        (folder / "DLLs" / "_wmi.pyd").unlink()
        # Wine lacks this function. The launcher's environments must do without it too.
        copier = folder / "Lib" / "shutil.py"
        copier.write_bytes(copier.read_bytes().replace(b'hasattr(_winapi, "CopyFile2")', b"False"))
        (folder / "ready").touch()
    target = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.12")
    afresh = ("--target", packages, "--reinstall-package", "vptrainer")
    uv("pip", "install", "--quiet", *target, *afresh, ".[test,bundle]", QT)
    return folder


@pytest.fixture(scope="module")
def wine(python):
    """The variables of a running Wine."""
    with virtual_display() as display:
        env = {name: os.environ[name] for name in ("PATH", "HOME")} | {
            "DISPLAY": display,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(python.parent / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=;ucrtbase=n,b",
            "WINEPATH": f"{windows_path(python)};{windows_path(python / 'Library/bin')}",
        }
        Path(env["WINEPREFIX"]).mkdir(exist_ok=True)
        quietly = {"env": env, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        try:
            subprocess.run([SERVER, "--persistent"], check=True, **quietly)
            subprocess.run([WINE, "wineboot", "--init"], check=True, **quietly)
            subprocess.run([WINE, "winecfg", "-v", "win10"], check=True, **quietly)
            yield env
        finally:
            subprocess.run([SERVER, "--kill"], **quietly)


@pytest.fixture
def under_wine(wine, home, tmp_path):
    env = wine | {"VPTRAINER_HOME": windows_path(home)}
    return lambda *command: OnWine(*PIPED, *command, env=dict(env), cwd=tmp_path)


@pytest.fixture
def program(under_wine, python):
    return under_wine(python / "python.exe", "-c", WINDOW)


def run_in_checkout(wine, python, *arguments):
    subprocess.run([*PIPED, python / "python.exe", *arguments], env=wine, cwd=ROOT, check=True)


def test_the_commands_work_and_keep_their_signs_in_windows_1252(program):
    assert program.json("solve", QUEENS)["holds"][0]["exact"] == "1661/1081"
    assert program.json("analyze")["exact"] == "1653526326983/1661102543100"
    assert program.run("solve", "Jh Qh").returncode == 2
    program.options["encoding"] = "cp1252"
    stud = program.run("lab", "stud").stdout
    assert "-" in stud and "?" not in stud


def test_a_pdf_has_real_text(program, tmp_path):
    saved = program.run("chart", "--level", "simple", "-o", "chart.pdf")
    assert saved.returncode == 0, saved.stderr
    text = subprocess.check_output(["pdftotext", tmp_path / "chart.pdf", "-"], text=True)
    assert "Jacks or Better" in text and "royal" in text


def test_a_hand_is_played_and_each_page_opens(program, home):
    play_a_hand(program)
    check_pages(program, home)


def test_quitting_during_a_job_is_clean_and_leaves_no_process(program, python):
    def analysing():
        found = subprocess.run(
            ["pgrep", "-af", "multiprocessing-fork"], capture_output=True, text=True
        )
        return windows_path(python) in found.stdout

    with opened(program) as window:
        window.press("ctrl+6")
        window.wait_for("the analysis process", analysing)
    assert not analysing()


def test_a_backup_goes_to_a_network_share(under_wine, wine, python):
    share = Path(wine["WINEPREFIX"], "dosdevices/unc/nas/share")  # Wine's stand-in for a server.
    share.mkdir(parents=True, exist_ok=True)
    done = under_wine(python / "python.exe", "-c", BACK_UP).run(r"\\nas\share\mine.zip")
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(share / "mine.zip") as packed:
        assert "history.sqlite3" in packed.namelist()


def test_the_storage_the_runner_and_the_launcher_pass_their_tests(wine, python):
    tests = ("tests/storage", "tests/gui/workers", "tests/packaging/test_launch.py")
    run_in_checkout(wine, python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests)


def test_the_bundle_builds_and_solves(under_wine, wine, python, tmp_path):
    run_in_checkout(wine, python, "packaging/bundle.py", windows_path(tmp_path))
    folder = tmp_path / "vptrainer"
    shutil.copy(python / "ucrtbase.dll", folder)
    bundle = under_wine(folder / "vptrainer.exe")
    del bundle.env["WINEPATH"]
    assert bundle.json("solve", QUEENS)["holds"][0]["exact"] == "1661/1081"
    assert (folder / "Video Poker Trainer.exe").is_file()
    assert "Python 3.12" in (folder / "THIRD-PARTY-NOTICES.txt").read_text(encoding="utf-8")
