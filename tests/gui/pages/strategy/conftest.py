import pytest

from trainer.gui.links import Place
from trainer.strategy.charts.presets import SIMPLE


@pytest.fixture(autouse=True)
def only_easy_is_priced(monkeypatch):
    """The page would otherwise search for every length of chart, in every test."""
    monkeypatch.setattr("trainer.gui.pages.strategy.chart.open_chart.PRESETS", (SIMPLE,))


@pytest.fixture
def open_strategy(player):
    def show():
        page = player.window.open_page(Place.STRATEGY)
        player.settle()
        return page

    return show
