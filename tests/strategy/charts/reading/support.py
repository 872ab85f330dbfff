"""Checks that the tests and the benchmark of chart reading share."""

import json
from pathlib import Path

import numpy as np

from trainer.paytables.library import library_game
from trainer.rules.spot import Spot
from trainer.strategy.charts import sheet_files
from trainer.strategy.charts.matching import follow
from trainer.strategy.charts.reading import chart_text, read_chart
from trainer.strategy.charts.sheet import sheet_of

CASES = Path(__file__).parents[3] / "data" / "charts"
JACKS, DEUCES = "jacks-or-better-9-6", "deuces-wild-full-pay"
JOKER, KICKERS = "joker-poker-kings-or-better-20-7-5", "double-double-bonus-9-6"


def spot_of(game):
    return Spot.of(library_game(game))


def case_text(name):
    return (CASES / name).read_text(encoding="utf-8")


def cases():
    return json.loads(case_text("expected.json"))


def printed(report, title="Easy", **changes):
    """Everything that the trainer can print of a report, by name."""
    texts = {"json": sheet_files.as_file(report, sheet_of(report, title), ".json")}
    for shorthand in (False, True):
        sheet = sheet_of(report, title, shorthand=shorthand)._replace(**changes)
        for suffix in (".txt", ".html"):
            name = f"{'shorthand' if shorthand else 'words'}{suffix}"
            texts[name] = sheet_files.as_file(report, sheet, suffix)
    return texts


def check_reads_back(report, **changes):
    """In every form, each deal is played by the same line, with the same hold."""
    for name, text in printed(report, **changes).items():
        reading = read_chart(chart_text(text.encode()), report.spot)
        assert not reading.questions, (name, reading.questions[0])
        assert not reading.warnings, name
        assert reading.charts.starts == report.charts.starts, name
        for band, chart in zip(report.bands, reading.charts.charts, strict=True):
            lines, holds = follow(band.chart)
            read_lines, read_holds = follow(chart.played_on(band.band.spot))
            wrong = np.flatnonzero((lines != read_lines) | (holds != read_holds))
            assert not len(wrong), (name, band.lines[lines[wrong[0]]].text)
