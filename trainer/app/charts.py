"""The player's chart for a game: the one that they saved, or else the Easy one.

A chart belongs to the game, so `spot` here is a machine's glass, without its meters.
"""

from typing import NamedTuple

from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage import charts as stored
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import (
    SIMPLE,
    ChartPreset,
    cached_report,
    charts_of,
    preset_named,
    report_of,
)
from trainer.strategy.charts.report import ChartReport


class PlayerChart(NamedTuple):
    charts: ChartSet
    #: "Easy", "Expert, edited".
    title: str
    is_saved: bool
    #: See `saved_chart_notice`.
    notice: str = ""


def saved_player_chart(spot: Spot) -> PlayerChart | None:
    """None unless there is a saved chart that can be used. This never searches."""
    saved = stored.saved_chart(spot)
    if saved is None or not saved.applies_to(spot.game):
        return None
    return PlayerChart(saved.charts, saved.title, True, _change_notice(saved, spot.game))


def saved_chart_notice(spot: Spot) -> str:
    """That the game has changed since its chart was saved; empty if it has not."""
    saved = stored.saved_chart(spot)
    return _change_notice(saved, spot.game) if saved else ""


def player_chart(spot: Spot) -> PlayerChart:
    """The first search for a game's Easy chart takes a second or two."""
    return saved_player_chart(spot) or PlayerChart(
        charts_of(spot, SIMPLE), SIMPLE.name, False, saved_chart_notice(spot)
    )


def keep_chart(charts: ChartSet, title: str, spot: Spot) -> PlayerChart:
    """Make these the player's. Raises InputError if they cannot be saved."""
    stored.keep_chart(charts, title, spot)
    return PlayerChart(charts, title, True)


def forget_chart(spot: Spot) -> None:
    stored.forget_chart(spot)


def price_charts(charts: ChartSet, spot: Spot) -> ChartReport:
    """What any charts return in this game, line by line."""
    return cached_report(charts, spot)


def open_charts(
    spot: Spot,
    preset: ChartPreset,
    starts: tuple[int, ...] | None = None,
    known: ChartSet | None = None,
) -> ChartReport:
    """A preset's charts, or the `known` ones, with how they differ from the plain game's."""
    return report_of(spot, preset, starts, known)


def warm_up(spot: Spot) -> None:
    """Compile the search and price the player's chart, so that the first look need not wait."""
    from trainer.strategy.charts.search import compile_search

    compile_search()
    chart = player_chart(spot)
    open_charts(spot, preset_named(chart.title) or SIMPLE, known=chart.charts)


def _change_notice(saved: stored.SavedChart, game: Paytable) -> str:
    if not saved.applies_to(game):
        changed = "wild cards" if game.deck != saved.made_for.deck else "kinds of royal"
        return f"This game's {changed} have changed, so your kept chart no longer applies."
    if _pays(game, saved.coins) != _pays(saved.made_for, saved.coins):
        return "This game's pays have changed since you kept your chart."
    return ""


def _pays(game: Paytable, coins: int) -> object:
    pays = game.parts[game.column(coins)] if coins in game.bets else ()
    return dict(zip(game.lines, pays, strict=False)), game.feature
