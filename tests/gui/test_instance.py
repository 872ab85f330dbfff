import os
import subprocess
import sys

from trainer.gui.shell.instance import LOCK_NAME, claim

LAUNCH = """
import sys
from PySide6.QtCore import QCoreApplication
from trainer.files import home_dir
from trainer.gui.shell.instance import claim
application = QCoreApplication()
held = claim(home_dir(), print)
print("first" if held else "second", flush=True)
sys.stdin.read()
"""
#: The second launch comes when the first has the folder, but no window yet.
EARLY = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from trainer.cli import main
from trainer.files import home_dir
from trainer.gui.shell import instance
from trainer.gui import application

def start(request, clock, start=application.start):
    assert instance.claim(home_dir(), print) is None
    QApplication.processEvents()
    QTimer.singleShot(0, (window := start(request, clock)).close)
    return window

application.start = start
main([])
"""


def another_launch():
    command = [sys.executable, "-c", LAUNCH]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_a_second_launch_raises_the_first_window_and_opens_none(qtbot, home):
    raised = []
    held = claim(home, lambda: raised.append(True))
    with another_launch() as process:
        assert process.stdout.readline() == "second\n"
    qtbot.waitUntil(lambda: raised == [True])
    held.release()
    assert not (home / LOCK_NAME).exists()


def test_a_second_launch_while_the_first_is_opening_is_no_fault():
    done = subprocess.run([sys.executable, "-c", EARLY], capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr


def test_a_lock_left_by_a_crash_clears_itself(qtbot, home):
    with another_launch() as process:
        assert process.stdout.readline() == "first\n"
        os.utime(home / LOCK_NAME, (1, 1))
        assert claim(home, print) is None
        process.kill()
    assert (home / LOCK_NAME).exists()
    raised = []
    held = claim(home, lambda: raised.append(True))
    assert claim(home, print) is None
    qtbot.waitUntil(lambda: raised == [True])
    held.release()


def test_a_lock_file_of_nonsense_clears_itself(qtbot, home):
    home.mkdir()
    (home / LOCK_NAME).write_text("nonsense")
    os.utime(home / LOCK_NAME, (1, 1))
    held = claim(home, print)
    assert (home / LOCK_NAME).read_text().startswith(str(os.getpid()))
    held.release()


def test_each_data_folder_has_a_window_of_its_own(qtbot, tmp_path):
    claims = [claim(tmp_path / name, print) for name in ("one", "other")]
    assert all(claims)
    for held in claims:
        held.release()


def test_where_no_lock_can_be_written_one_window_still_opens(qtbot, home):
    home.write_text("a file is in the way")
    held = claim(home, list)
    assert claim(home, print) is None
    held.release()
