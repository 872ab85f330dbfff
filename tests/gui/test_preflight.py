import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from trainer.gui import preflight

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux's displays and libraries")


@pytest.fixture
def session(monkeypatch):
    """Set the variables of a desktop session, starting from none."""
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE"):
        monkeypatch.delenv(name, raising=False)

    def set_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))

    return set_variables


def refusal():
    """What `vptrainer` says when it cannot open its window; it must not have aborted."""
    done = subprocess.run(
        [sys.executable, "-m", "trainer"], capture_output=True, text=True, timeout=60
    )
    assert done.returncode > 0
    assert len(done.stderr.splitlines()) <= 2
    return done.stderr


def test_with_no_display_the_trainer_says_so(session):
    assert "no display" in refusal()


def test_missing_libraries_are_named_and_those_that_depend_on_them_are_not(session, tmp_path):
    for name in ("libxcb-icccm.so.4", "libxcb-util.so.1"):
        (tmp_path / name).touch()
    libraries = filter(None, [str(tmp_path), os.environ.get("LD_LIBRARY_PATH")])
    session(DISPLAY="unused", LD_LIBRARY_PATH=os.pathsep.join(libraries))
    absent = {library.soname for library in preflight.missing_libraries("xcb")}
    named = set(re.findall(r"lib[\w.-]+\.so\.\d", refusal()))
    assert named - absent == {"libxcb-icccm.so.4", "libxcb-util.so.1"} - absent


@pytest.mark.parametrize(("platform", "name"), [("xcb", "DISPLAY"), ("wayland", "WAYLAND_DISPLAY")])
def test_a_display_that_does_not_answer_is_named(session, tmp_path, platform, name):
    if preflight.missing_libraries(platform):
        pytest.skip(f"needs the libraries for {platform}")
    session(**{name: tmp_path / "gone"})
    assert f"({name}={tmp_path / 'gone'}) is not running" in preflight.problem()


def test_a_platform_that_qt_lacks_is_named_unless_another_is_listed(session):
    session(QT_QPA_PLATFORM="cocoa")
    assert "'cocoa'" in preflight.problem()
    session(QT_QPA_PLATFORM="cocoa;xcb;offscreen:configfile=x")
    assert preflight.problem() is None


def test_drawing_off_screen_needs_no_display(session):
    assert preflight.problem("offscreen") is None


@pytest.mark.parametrize(
    ("manager", "advice"),
    [
        ("apt-get", "sudo apt-get install libxcb-cursor0"),
        ("pacman", "sudo pacman -S xcb-util-cursor"),
        ("dnf", "sudo dnf install 'libxcb-cursor.so.0()(64bit)'"),
        ("unheard-of", "your system's package manager."),
    ],
)
def test_the_install_command_suits_the_distribution(session, tmp_path, manager, advice):
    (tmp_path / manager).touch(0o755)
    session(PATH=tmp_path)
    cursor = [library for library in preflight._X11 if "xcb-cursor" in library.soname]
    assert preflight.describe_missing(cursor).endswith(advice)


@pytest.mark.skipif(not shutil.which("objdump"), reason="needs objdump")
@pytest.mark.parametrize("platform", ["offscreen", "xcb", "wayland"])
def test_the_list_has_every_library_that_qt_links(platform):
    qt = Path(PySide6.__file__).parent / "Qt"
    waiting = [qt / f"lib/libQt6{name}.so.6" for name in ("Widgets", "Network", "Svg", "DBus")]
    waiting += qt.glob(f"plugins/platforms/libq{platform}.so")
    linked = set()
    while waiting:
        headers = subprocess.check_output(["objdump", "-p", waiting.pop()], text=True)
        new = set(re.findall(r"NEEDED +(\S+)", headers)) - linked
        linked |= new
        waiting += [qt / "lib" / name for name in new if (qt / "lib" / name).exists()]
    on_every_system = r"ld-linux|lib(c|m|z|dl|rt|pthread|resolv|gcc_s|stdc\+\+)\.so"
    outside = {name for name in linked if not (qt / "lib" / name).exists()}
    expected = {name for name in outside if not re.match(on_every_system, name)}
    assert "libGL.so.1" in expected
    assert expected <= {library.soname for library in preflight.needed_libraries(platform)}
