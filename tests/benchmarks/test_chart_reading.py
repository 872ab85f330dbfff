"""How long a chart takes to read, and that every chart of the library reads back.

The whole library takes about as long as to search for its charts. Choose a part with `-k`.
"""

import json
import subprocess
import sys
from itertools import combinations

import pytest

from tests.strategy.charts.reading.support import (
    DEUCES,
    JACKS,
    case_text,
    check_reads_back,
    spot_of,
)
from tests.strategy.charts.reading.test_round_trip import GAMES, check_every_phrase
from trainer.errors import InputError
from trainer.paytables.library import library_game, library_ids
from trainer.strategy.charts.presets import PRESETS, report_of
from trainer.strategy.charts.reading import completions, read_chart
from trainer.strategy.charts.rules import MAX_LINES

#: In a new process: read the chart on standard input, check and price it, and print the seconds.
FIRST_TIME = """
import json, sys, time
from tests.strategy.charts.reading.support import JACKS, spot_of
from trainer.solver.game import best_holds
from trainer.strategy.charts.pricing import report_on
from trainer.strategy.charts.reading import checked, read_chart
spot, text = spot_of(JACKS), sys.stdin.buffer.read().decode()
best_holds(spot)
start = time.perf_counter()
reading = read_chart(text, spot)
read = time.perf_counter()
report_on(checked(reading, spot).charts, spot)
print(json.dumps({"read": read - start, "read and priced": time.perf_counter() - start}))
"""


def longest_chart():
    """150 lines, all different."""
    usual = case_text("jacks-in-shorthand.txt").splitlines()
    threes = (f"{'-'.join(ranks)} suited (no sp)" for ranks in combinations("56789TJQKA", 3))
    extra = [*threes, "3 to a flush with 2 high cards"]
    lines = [*usual[:12], *extra[: MAX_LINES - len(usual)], *usual[12:]]
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, start=1))


def test_150_lines_are_read_in_a_small_part_of_a_second(benchmark):
    reading = benchmark(read_chart, longest_chart(), spot_of(JACKS))
    assert len(reading.charts.charts[0].lines) == MAX_LINES
    assert benchmark.stats["median"] < 0.15


def test_150_lines_are_read_and_priced_within_a_second_the_first_time():
    command = [sys.executable, "-c", FIRST_TIME]
    done = subprocess.run(command, input=longest_chart().encode(), capture_output=True, check=True)
    seconds = json.loads(done.stdout)
    print(seconds)
    assert seconds["read and priced"] < 1


@pytest.mark.parametrize(
    "text",
    ["Low pair\n" * 151, "4 to a flush, or so they say\n" * 1000, "A" * 900_000, "<p>" * 300_000],
    ids=["151 lines", "1,000 lines", "one long row", "a long page"],
)
def test_a_text_that_is_too_long_is_refused_quickly(benchmark, text):
    def refuse():
        with pytest.raises(InputError):
            read_chart(text, spot_of(JACKS))

    benchmark(refuse)
    assert benchmark.stats["median"] < 0.5


def test_completions_keep_up_with_typing(benchmark):
    spot = spot_of(JACKS)
    chart = read_chart("Nothing", spot).charts.charts[0]
    assert benchmark(completions, "3 to a straight flush", 0, chart, spot.game)
    assert benchmark.stats["median"] < 0.03


@pytest.mark.parametrize(
    "game", [*GAMES, library_game(DEUCES)], ids=lambda game: game.id or "nines"
)
def test_every_phrase_of_the_search_reads_back(game):
    check_every_phrase(game, most=10**6)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.name)
@pytest.mark.parametrize("game", library_ids())
def test_every_chart_of_the_library_reads_back(game, preset):
    check_reads_back(report_of(spot_of(game), preset))
