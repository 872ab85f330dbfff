"""Coming from another game: what the new one costs, and the changes that are worth learning."""

from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from trainer import figures
from trainer.app.chart_changes import changed_title, changes_from_game, why_not
from trainer.app.chart_editing.costs import an_hour, pace_text
from trainer.app.charts import keep_chart, player_chart, price_charts, saved_player_chart
from trainer.app.games import library_games
from trainer.app.printing import Printout, printout_of, with_choices
from trainer.paytables.importer.likeness import distance, top_pays
from trainer.rules.lines import Line
from trainer.rules.machine import Machine
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver.returns import cached_return
from trainer.storage.history.answers import played_games
from trainer.storage.history.store import HistoryView
from trainer.strategy.charts.changes import ChartChanges
from trainer.strategy.charts.sheet import changes_part, sheet_of

#: A change is suggested if it wins back this share of each bet: 23¢ an hour at $1.25 a deal.
WORTH_LEARNING = 0.0003
_MOST_SUGGESTED = 5
_COUNTS = ("No", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight")


class GameSwitch(NamedTuple):
    known: Spot
    new: Spot
    #: With perfect play.
    known_return: Fraction
    new_return: Fraction
    #: Every line of either game, with its pay per coin in each; None where a game lacks it.
    pays: list[tuple[Line, Fraction | None, Fraction | None]]
    #: Why the chart cannot be carried over. If it can, this is empty and the rest is filled in.
    obstacle: str = ""
    chart_title: str = ""
    is_own_chart: bool = False
    found: ChartChanges | None = None
    #: The state that each of the new game's charts is made for.
    band_spots: tuple[Spot, ...] = ()

    @property
    def suggested(self) -> int:
        """How many of the changes are worth learning."""
        changes = self.found.changes[:_MOST_SUGGESTED] if self.found else ()
        worthy = [n for n, change in enumerate(changes, 1) if change.gain >= WORTH_LEARNING]
        return max(worthy, default=0)

    def title_after(self, count: int) -> str:
        return changed_title(self.chart_title, count)


def game_known_before(machine: Machine, history: HistoryView) -> Paytable | None:
    """The game that a player of this machine most likely comes from, if there is any sign of one.

    That is the most alike of those that they have played or kept a chart for. Failing that, a
    game whose feature changes the play is learned from the plain game.
    """
    game, pays = machine.game, top_pays(machine.game)
    others = [each for each in library_games() if each.id != game.id and not why_not(each, game)]
    played_ids = {each.spot.game.id for each in played_games(history)}
    known = [x for x in others if x.id in played_ids or saved_player_chart(Spot.of(x))]
    if not known and machine.glass.feature.stage(machine.glass):
        plain = machine.glass.plain.game
        return next((each for each in others if each == plain), plain)
    return min(known, key=lambda each: distance(pays, each), default=None)


def game_switch(known: Spot, new: Spot) -> GameSwitch:
    """From the player's chart for the known game. It takes a few seconds the first time."""
    from trainer.strategy.charts.bands import bands_of
    from trainer.strategy.compare import paired_pays

    returns = cached_return(known), cached_return(new)
    switch = GameSwitch(
        known, new, *returns, paired_pays(known, new), why_not(known.game, new.game)
    )
    if switch.obstacle:
        return switch
    chart, found = player_chart(known), changes_from_game(known, new)
    spots = tuple(band.spot for band in bands_of(new, found.after(0).starts))
    return switch._replace(
        chart_title=chart.title, is_own_chart=chart.is_saved, found=found, band_spots=spots
    )


def switch_headline(
    switch: GameSwitch, count: int, machine: Machine, currency: str
) -> tuple[str, str]:
    """What the new game costs and what `count` changes win back; and the figures behind that.

    The known game is priced at its own bet, on a machine of the same denomination and pace.
    """
    before = machine.with_game(switch.known.game)
    known, new = _short_names(switch.known.game.name, switch.new.game.name)
    more = machine.hourly_micros(1 - switch.new_return)
    more -= before.hourly_micros(1 - switch.known_return)
    headline = f"{new} costs the same as {known}."
    if more:
        cost, side = figures.cost(abs(more), currency), "more" if more > 0 else "less"
        headline = f"{new} costs {cost} an hour {side} than {known}."
    if switch.found:
        headline += "\n" + _advice(switch, switch.found, count, machine, currency)
    detail = (
        f"That is with perfect play, which returns {figures.percent(switch.new_return)} against "
        f"{figures.percent(switch.known_return)}, {pace_text(machine, currency)}."
    )
    if before.wager_micros != machine.wager_micros:
        detail += (
            f" The game that you know takes {figures.money(before.wager_micros, currency)} a deal."
        )
    if machine.meters:
        detail += " Meters are left out."
    if switch.found and switch.found.choices:
        detail += " Plays marked ! need no new line, but learn them too."
    return headline, detail


def _advice(
    switch: GameSwitch, found: ChartChanges, count: int, machine: Machine, currency: str
) -> str:
    chart = "your chart" if switch.is_own_chart else f"the {switch.chart_title} chart"
    if not found.changes:
        return f"Keep {chart}: no one change would improve it."
    gain = found.return_after(count or len(found.changes)) - found.start_return
    saving = figures.cost(machine.hourly_micros(gain), currency)
    if not count and not switch.suggested:
        return f"Keep {chart}: changing it would save only {saving}."
    loss = an_hour(found.optimal_return - found.start_return, machine, currency)
    advice = f"There, {chart} gives up {loss}."
    if count:
        advice += (
            f" {_COUNTS[count]} {'change wins' if count == 1 else 'changes win'} back {saving}."
        )
    return advice


def switch_card(switch: GameSwitch, count: int, shorthand: bool = False) -> Printout:
    """The new game's chart, with its changes marked and listed."""
    assert switch.found
    report = price_charts(switch.found.after(count), switch.new)
    changes = [(change.text, change.example) for change in switch.found.changes[:count]]
    made = changes_part("Changes made", changes)
    sheet = sheet_of(report, switch.title_after(count), shorthand=shorthand)
    return printout_of(with_choices(sheet._replace(changes=made), report.charts, switch.new))


def keep_changes(switch: GameSwitch, count: int) -> None:
    """Make the changed chart the player's own for the new game."""
    assert switch.found
    keep_chart(switch.found.after(count), switch.title_after(count), switch.new)


def _short_names(one: str, other: str) -> tuple[str, str]:
    """Two tables of one family go by their pays alone: "9/6" and "8/5"."""
    words = one.split(), other.split()
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(*words, strict=False))))
    short_one, short_other = (" ".join(each[shared:]) for each in words)
    are_pays = short_one[:1].isdigit() and short_other[:1].isdigit()
    return (short_one, short_other) if are_pays else (one, other)
