"""From opening Strategy to a painted chart. One made in an earlier launch may take 0.1 s."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer

from trainer.cli import main
from trainer.gui import application
from trainer.gui.links import Place

ROOT = Path(__file__).parents[2]


def steps(window):
    """Each `yield` lets the window run for a moment."""
    while not (len(window.pages) == len(Place) and window.context.runner.is_idle):
        yield
    start_s, start_cpu_s = time.perf_counter(), time.process_time()
    page = window.open_page(Place.STRATEGY).chart
    while not page.opened.band:
        yield
    window.repaint()
    wall_s, cpu_s = time.perf_counter() - start_s, time.process_time() - start_cpu_s
    lines = [line.text for line in page.opened.band.lines]
    print(json.dumps({"wall_s": wall_s, "cpu_s": cpu_s, "lines": lines}), flush=True)
    window.close()


def probe(game):
    """Run the trainer as its command does, in a process of its own."""

    def attach(window, keep_responsive=application.keep_responsive):
        keep_responsive(window)
        timer, remaining = QTimer(window, interval=1), steps(window)
        timer.timeout.connect(lambda: next(remaining, None))
        timer.start()

    application.keep_responsive = attach
    main(["--game", game])


def launch(game):
    platform = "xcb" if os.environ.get("DISPLAY") else "offscreen"
    code = f"from tests.benchmarks.test_strategy_window import probe; probe({game!r})"
    environment = os.environ | {"QT_QPA_PLATFORM": platform}
    return json.loads(
        subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment)
    )


@pytest.mark.parametrize("game", ["jacks-or-better-9-6", "ultimate-x-bonus-poker-7-5"])
def test_a_chart_made_before_is_shown_in_a_later_launch(capsys, home, game):
    first, later = launch(game), launch(game)
    with capsys.disabled():
        print(f"\n{game}: {later['wall_s']:.3f} s, with {later['cpu_s']:.3f} s of CPU (aim: 0.1 s)")
    assert later["lines"] == first["lines"] != []
    assert not (home / "errors.log").exists()
