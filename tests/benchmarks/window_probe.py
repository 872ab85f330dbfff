"""Runs the trainer as its command does, plays it, and prints what it measured as JSON.

python -c "import tests.benchmarks.window_probe" LAUNCH_TIME HANDS RESTLESSNESS

As the main module, it would be run again by the analysis process.
"""

import json
import multiprocessing
import os
import sys
import time
import timeit
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, qInstallMessageHandler

from tests.support import FakeClock
from trainer.cli import main
from trainer.gui import application

LAUNCHED, HANDS, RESTLESSNESS = float(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3])
SETTLED_AFTER_HANDS = 1000


def yardstick_ms():
    """A fixed piece of plain Python, to tell a slow program from a slow machine."""
    return round(1000 * min(timeit.repeat("sum(i * i for i in range(500_000))", number=1)))


def stolen_s():
    """How long a virtual machine's cores have waited for their host, which stalls any program."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def memory_mb(field, process="self"):
    status = dict(
        line.split(":", 1) for line in Path(f"/proc/{process}/status").read_text().splitlines()
    )
    return round(int(status[field].split()[0]) / 1024, 1)


class Probe:
    """A timer that should tick every millisecond: any longer gap is a stall."""

    def __init__(self, window, clock):
        self.window, self.clock = window, clock
        self.figures = {"window_ready_s": round(time.time() - LAUNCHED, 2)}
        self.warnings, self.loading_gaps, self.gaps, self.verdicts = [], [], [], []
        self.evening = self.awaited = None
        self.steps = self.resting = self.analysis_peak_mb = 0
        self.is_plotting, self.stolen_s = False, stolen_s()
        qInstallMessageHandler(lambda _kind, _where, text: self.warnings.append(text))
        window.play.machine.deal_requested.emit()
        self.ticked = time.perf_counter()
        self.timer = QTimer(window, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.tick)
        self.timer.start()

    def tick(self):
        now = time.perf_counter()
        gap_ms, self.ticked = 1000 * (now - self.ticked), now
        if not self.is_plotting and "pyqtgraph" in sys.modules:
            self.is_plotting, self.figures["loading_plots_ms"], gap_ms = True, round(gap_ms), 0
        if self.evening:
            self.play(gap_ms)
            return
        self.loading_gaps.append(gap_ms)
        if self.window.play.machine.table.round.solution:
            self.figures.setdefault("first_verdict_s", round(time.time() - LAUNCHED, 2))
            if self.window.context.runner.is_idle:
                from tests.end_to_end.evening import Evening

                self.evening = Evening(self.window, self.clock, 1, restlessness=RESTLESSNESS)
                self.ticked = time.perf_counter()

    def play(self, gap_ms):
        evening, table = self.evening, self.window.play.machine.table
        if gap_ms > 16:
            self.gaps.append((round(gap_ms), evening.last_step))
        self.steps += 1
        for child in multiprocessing.active_children() if self.steps % 50 == 0 else ():
            with suppress(OSError, KeyError):
                self.analysis_peak_mb = max(self.analysis_peak_mb, memory_mb("VmHWM", child.pid))
        if evening.hands >= SETTLED_AFTER_HANDS and "settled_mb" not in self.figures:
            if self.is_at_rest():
                self.figures["settled_mb"] = memory_mb("VmRSS")
                self.figures["settled_private_mb"] = memory_mb("RssAnon")
            return
        if self.awaited and not self.awaited[0].solution:
            return
        if self.awaited:
            self.verdicts.append(1000 * (time.perf_counter() - self.awaited[1]))
            self.awaited = None
        if evening.hands < HANDS:
            before = table.round
            evening.step()
            if table.round not in (None, before) and len(self.verdicts) < 300:
                self.awaited = (table.round, self.ticked)
        elif self.is_at_rest():
            self.finish()

    def is_at_rest(self):
        """Memory is read back on Play with no job running, as a job's tables come and go."""
        if not self.window.context.runner.is_idle:
            return False
        self.resting = (self.resting + 1) % 200
        if self.resting == 1:
            self.window.open_page("strategy")
            self.window.open_page("play")
        return not self.resting

    def finish(self):
        self.timer.stop()
        evening, verdicts = self.evening, sorted(self.verdicts)
        self.figures |= {
            "final_mb": memory_mb("VmRSS"),
            # Without the pages of libraries, which the system drops and reads back as it likes.
            "final_private_mb": memory_mb("RssAnon"),
            "peak_mb": memory_mb("VmHWM"),
            "analysis_peak_mb": self.analysis_peak_mb,
            "longest_stall_loading_ms": round(max(self.loading_gaps)),
            "longest_stalls_ms": sorted(self.gaps, reverse=True)[:8],
            "stalls_over_50_ms": sum(gap > 50 for gap, _ in self.gaps),
            "stalls_over_16_ms": len(self.gaps),
            "steps": self.steps,
            "yardstick_ms": yardstick_ms(),
            "stolen_s": round(stolen_s() - self.stolen_s, 1),
            "deal_to_answer_median_ms": round(verdicts[len(verdicts) // 2], 1),
            "hands": evening.hands,
            "logged_once": evening.logged() == (evening.hands, evening.checksum),
            "qt_warnings": sorted({w for w in self.warnings if "This plugin does not" not in w}),
        }
        print(json.dumps(self.figures), flush=True)
        self.window.close()


def attach(window, keep_responsive=application.keep_responsive):
    keep_responsive(window)
    window.probe = Probe(window, window.context.logbook.clock)


application.Clock = FakeClock
application.keep_responsive = attach
main(["--seed", "1"])
