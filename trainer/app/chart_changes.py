"""Changing a chart that the player knows: for another game, or to mend one deal."""

from trainer.app.charts import player_chart
from trainer.cache import DiskCache
from trainer.errors import InputError
from trainer.figures import counted
from trainer.paytables.file_format import spot_digest
from trainer.rules.cards import Hand
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.strategy.charts.changes import Change, ChartChanges, Mend
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.presets import charts_key
from trainer.strategy.charts.rules import Chart

USUAL_CHANGES = 8

_CHOICES: DiskCache[tuple[Change, ...]] = DiskCache("trainer.strategy.charts.open_choices")
_CHANGES: DiskCache[ChartChanges] = DiskCache("trainer.strategy.charts.fewest_changes")


def why_not(known: Paytable, game: Paytable) -> str:
    """Why a chart for one game cannot be taken to the other; empty if it can."""
    if known.deck == game.deck:
        return ""
    return (
        f"{known.name} has {known.deck.describe()} and {game.name} has {game.deck.describe()}. "
        "Other wild cards change nearly every hold, so learn the new game’s own chart."
    )


def changes_from_game(known: Spot, spot: Spot, most: int = USUAL_CHANGES) -> ChartChanges:
    """From the player's chart for the game that they know. Raises InputError with `why_not`."""
    if reason := why_not(known.game, spot.game):
        raise InputError(reason)
    found = changes_from_charts(player_chart(known).charts, spot, most, known.game.name)
    start = found.versions[0]
    question = f"{spot_digest(known)} {spot_digest(spot.opening)} {charts_key(start)}"
    if (choices := _CHOICES.get(question)) is None:
        from trainer.strategy.charts.open_choices import changed_choices

        choices = changed_choices(start, known, spot)
        _CHOICES.put(question, choices)
    return found._replace(choices=choices)


def changes_from_charts(
    charts: ChartSet, spot: Spot, most: int = USUAL_CHANGES, came_from: str = ""
) -> ChartChanges:
    """The changes that gain most in this game. With `most` at 0, the charts as they play in it."""
    if (deck := charts.charts[0].deck) != spot.deck:
        raise InputError(f"This chart is for a game with {deck.describe()}.")
    charts = charts._replace(marks=())
    question = f"{spot_digest(spot.opening)} {charts_key(charts)} {most} {came_from}"
    if (found := _CHANGES.get(question)) is None:
        from trainer.strategy.charts.fewest_changes import fewest_changes

        found = fewest_changes(charts, spot, most, came_from)
        _CHANGES.put(question, found)
    return found._replace(spot=spot)


def changed_title(title: str, changes: int) -> str:
    """Such as "Easy, 3 changes". Any earlier edits or changes are no longer named."""
    return f"{title.partition(',')[0]}, {counted(changes, 'change')}" if changes else title


def mend(chart: Chart, spot: Spot, deal: Hand) -> Mend | None:
    """The chart with the best line that plays this deal rightly. `spot` is the chart's band's."""
    from trainer.strategy.charts.mend import best_mend

    return best_mend(chart, spot, deal)
