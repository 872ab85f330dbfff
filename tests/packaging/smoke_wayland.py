"""The window under Wayland, with no X display of its own. Run only when named."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.end_to_end.desktop import Program, play_a_hand, require, running, virtual_display
from tests.packaging.installed import check_pages

SOCKET = "vptrainer-test"
WESTON = ("weston", "--backend=x11-backend.so", "--use-pixman", "--width=1400", "--height=800")


class OnWayland(Program):
    """Weston runs inside Xvfb, so that xdotool can press its keys."""

    @contextmanager
    def screen(self):
        # The path of a socket must be short, which those in pytest's folders are not.
        with virtual_display() as display, tempfile.TemporaryDirectory() as folder:
            self.env["XDG_RUNTIME_DIR"] = folder
            options = {"env": self.env | {"DISPLAY": display}, "stderr": subprocess.DEVNULL}
            with running([*WESTON, f"--socket={SOCKET}"], **options) as weston:
                while not Path(folder, SOCKET).exists():
                    assert weston.poll() is None, "Weston did not start"
                    time.sleep(0.1)
                yield display

    def variables(self, display):
        return self.env | {"WAYLAND_DISPLAY": SOCKET, "WAYLAND_DEBUG": "client"}

    def take_keyboard(self, window):
        entered = re.compile(r"wl_keyboard[@#]\d+\.enter")
        window.wait_for("Wayland's keyboard", lambda: entered.search(window.output))


@pytest.fixture
def program(tmp_path, monkeypatch):
    require("weston", "openbox")
    monkeypatch.delenv("DISPLAY", raising=False)
    return OnWayland(sys.executable, "-m", "trainer", cwd=tmp_path)


def test_a_hand_is_played_graded_and_logged(program):
    assert len(set(play_a_hand(program)["hand"])) == 5


def test_each_page_opens(program, home):
    check_pages(program, home)
