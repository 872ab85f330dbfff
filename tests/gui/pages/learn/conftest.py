import pytest

from tests.gui.pages.learn.learner import Learner
from tests.practice.drills.charts import SHORT_CHART
from tests.practice.drills.student import Student
from trainer.app.charts import keep_chart
from trainer.strategy.charts.chart_set import ChartSet


@pytest.fixture
def learner(window, qtbot, clock):
    """A player who has kept a short chart, and has yet to open Learn."""
    prefs = window.context.prefs
    prefs.update_settings(drill_hands=5, animation="none")
    keep_chart(ChartSet((SHORT_CHART,)), "Short", prefs.spot)
    return Learner(window, qtbot, clock)


@pytest.fixture
def student(context, clock):
    return Student(context.logbook.history, clock)
