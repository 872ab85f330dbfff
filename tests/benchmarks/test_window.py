"""Start-up, stalls and memory of the real process. Linux only; set DISPLAY to use a real window."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]


def probe(capsys, title, home, hands, restlessness, **variables):
    platform = "xcb" if os.environ.get("DISPLAY") else "offscreen"
    arguments = ["-c", "import tests.benchmarks.window_probe", time.time(), hands, restlessness]
    output = subprocess.check_output(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"QT_QPA_PLATFORM": platform} | variables,
    )
    figures = json.loads(output)
    with capsys.disabled():
        print(f"\n{title} ({platform})", *(f"  {k}: {v}" for k, v in figures.items()), sep="\n")
    assert figures["logged_once"] and figures["qt_warnings"] == []
    assert not (home / "errors.log").exists()


def test_the_very_first_launch_and_the_next(capsys, home, tmp_path):
    cache = str(tmp_path / "kernels")
    probe(capsys, "First launch, compiling", home, 300, 0, NUMBA_CACHE_DIR=cache)
    second = tmp_path / "second"
    probe(capsys, "Later launch", second, 300, 0, NUMBA_CACHE_DIR=cache, VPTRAINER_HOME=str(second))


def test_endurance_over_20000_hands(capsys, home):
    probe(capsys, "Endurance", home, 20_000, 0.01)
