"""200 launches of the real program while every core is busy. Set DISPLAY to use a real window."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from trainer.gui.links import Place

LAUNCHES = 200
#: Deals a hand. Most launches quit once every page is built; the others, in the middle of loading.
LAUNCH = """
import sys
from PySide6.QtCore import QTimer
from trainer.cli import main
from trainer.gui import application
from trainer.gui.links import Place

def attach(window, keep_responsive=application.keep_responsive):
    keep_responsive(window)
    timer = QTimer(window, interval=5)
    timer.timeout.connect(lambda: len(window.pages) == len(list(Place)) and window.close())
    timer.start()
    if early_ms := int(sys.argv[2]):
        QTimer.singleShot(early_ms, window.close)
    QTimer.singleShot(300, lambda: window.open_page(sys.argv[1]))

application.keep_responsive = attach
main(["--deal", "Jh Qh Qs Kd Ah"])
"""


def test_every_launch_on_a_busy_machine_is_clean(tmp_path, capsys):
    def launch(number):
        home, early_ms = tmp_path / str(number), 0 if number % 4 else 10 * number
        platform = "xcb" if os.environ.get("DISPLAY") else "offscreen"
        done = subprocess.run(
            [
                sys.executable,
                "-c",
                LAUNCH,
                list(Place)[number // 4 % len(list(Place))],
                str(early_ms),
            ],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"VPTRAINER_HOME": str(home), "QT_QPA_PLATFORM": platform},
            capture_output=True,
            text=True,
            timeout=600,
        )
        said = [line for line in done.stderr.splitlines() if "This plugin does not" not in line]
        is_clean = not (done.returncode or said or (home / "errors.log").exists())
        return None if is_clean else (number, done.returncode, said)

    # Each launch is two processes, so this is twice as many as there are cores.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = list(filter(None, pool.map(launch, range(LAUNCHES))))
    with capsys.disabled():
        print(f"\n{LAUNCHES - len(faults)} of {LAUNCHES} launches were clean")
    assert faults == []
