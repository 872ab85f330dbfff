import pytest

from tests.practice.drills.student import Student
from trainer.rules.cards import JACK
from trainer.strategy.charts import presets
from trainer.strategy.charts.forms import Form
from trainer.strategy.charts.rules import Chart, ChartLine, Pattern, last_resort


@pytest.fixture(autouse=True)
def short_chart(monkeypatch):
    """Three lines and the last resort stand in for the search, which has tests of its own."""
    patterns = (Pattern(Form.KIND, 3), Pattern(Form.TO_FLUSH, 4), Pattern(Form.KIND, 2))
    lines = (*(ChartLine(0, (pattern,)) for pattern in patterns), last_resort(0))

    monkeypatch.setattr(presets, "_found", lambda spot, *_: Chart(spot.deck, JACK, lines))


@pytest.fixture
def student(context, clock):
    return Student(context.logbook.history, clock)
