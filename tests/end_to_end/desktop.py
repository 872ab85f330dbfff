"""A real X display, on which an installed trainer is played with real key presses."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager

import pytest

from trainer.gui import preflight

PATIENCE_S = 180
_POLL_S = 0.1
_SESSION_VARIABLES = ("QT_", "WAYLAND_", "XDG_SESSION_", "XAUTHORITY", "PYTHON")


class Program:
    """A way to start `vptrainer`. The options are those of `subprocess.Popen`."""

    def __init__(self, *command, env=None, **options):
        self.command = [str(part) for part in command]
        self.options = options
        self.env = env or {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(_SESSION_VARIABLES)
        }

    def screen(self):
        """A context that gives the name of the X display for its window."""
        return virtual_display()

    def variables(self, display):
        return {**self.env, "DISPLAY": display}

    def take_keyboard(self, window):
        window.take_keyboard()

    def run(self, *arguments):
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
            **self.options,
        )

    def json(self, *arguments):
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


class Window:
    """A running trainer that has the keyboard."""

    def __init__(self, process, display, output):
        self.process, self._display, self._output = process, display, output

    @property
    def output(self):
        return os.pread(self._output.fileno(), 1 << 20, 0).decode(errors="replace")

    def xdotool(self, *arguments):
        done = subprocess.run(
            ["xdotool", *arguments],
            env={**os.environ, "DISPLAY": self._display},
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
        )
        return done.stdout.split()

    def press(self, *keys):
        self.xdotool("key", "--delay", "60", *keys)

    def wait_for(self, what, look):
        """Another process sends no signals, so ask until `look` finds something."""
        deadline = time.monotonic() + PATIENCE_S
        while not (found := look()):
            assert self.process.poll() is None, f"It ended before {what}:\n{self.output}"
            assert time.monotonic() < deadline, f"Gave up waiting for {what}:\n{self.output}"
            time.sleep(_POLL_S)
        return found

    def take_keyboard(self):
        search = ("search", "--onlyvisible", "--name", "vptrainer")
        window = self.wait_for("a window", lambda: self.xdotool(*search))[0]
        focus = ("windowfocus", window, "getwindowfocus", "-f")
        self.wait_for("the keyboard", lambda: self.xdotool(*focus) == [window])

    def quit(self):
        self.press("ctrl+q")
        try:
            status = self.process.wait(PATIENCE_S)
        except subprocess.TimeoutExpired:
            shown = self.xdotool("search", "--onlyvisible", "--name", ".", "getwindowname", "%@")
            focused = self.xdotool("getwindowfocus", "getwindowname")
            pytest.fail(f"Ctrl+Q did not end it. Shown: {shown}; focused: {focused}\n{self.output}")
        assert status == 0, self.output
        assert "Traceback" not in self.output, self.output


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


def require(*tools):
    """Without these programs, or Qt's libraries, skip; in CI, fail."""
    missing = [tool for tool in tools if not shutil.which(tool)]
    missing = missing or [library.soname for library in preflight.missing_libraries("xcb")]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")


@contextmanager
def virtual_display():
    """Yield the name of a new display."""
    require("Xvfb", "xdotool")
    server = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x900x24", "-nolisten", "tcp"]
    with ExitStack() as stack:
        quietly = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        number = stack.enter_context(running([*server, "-noreset"], **quietly)).stdout.readline()
        assert number, "Xvfb did not start"
        display = f":{number.strip()}"
        if shutil.which("openbox"):
            manager = ["openbox", "--sm-disable", "--startup", "echo ready"]
            started = running(manager, env={**os.environ, "DISPLAY": display}, **quietly)
            assert stack.enter_context(started).stdout.readline(), "openbox did not start"
        yield display


@contextmanager
def opened(program, *arguments):
    """Yield the program's window; then quit it from the keyboard, and expect a clean exit."""
    with program.screen() as display, tempfile.TemporaryFile() as output:
        env = program.variables(display)
        command = [*program.command, *arguments]
        with running(command, env=env, stdout=output, stderr=output, **program.options) as process:
            window = Window(process, display, output)
            program.take_keyboard(window)
            yield window
            window.quit()


def play_a_hand(program, while_open=lambda window: None):
    """Deal, hold the first and third cards, and draw; check the log, and return its new row."""
    earlier = len(program.json("log"))

    def graded():
        return [row for row in program.json("log")[earlier:] if row["loss"] is not None]

    with opened(program, "--mode", "practice", "--seed", "1") as window:
        window.press("space", "1", "3", "space")
        window.wait_for("a graded hand", graded)
        while_open(window)

    (row,) = program.json("log")[earlier:]
    assert row["chosen"] == row["played"] == 0b00101
    holds = program.json("solve", " ".join(row["hand"]))["holds"]
    ev = {hold["mask"]: hold["ev"] for hold in holds}
    assert ev[row["best"]] == max(ev.values())
    assert row["loss"] == pytest.approx(max(ev.values()) - ev[0b00101])
    return row
