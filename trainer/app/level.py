"""The player's level: the one measure that every page and command shows."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from trainer.app.charts import price_charts, saved_player_chart
from trainer.app.games import game_with_id
from trainer.app.machines import machine_for
from trainer.practice.level.answers import LATEST_ANSWERS, Answer
from trainer.practice.level.result import HANDS_FOR_A_LEVEL, Level, Readiness
from trainer.progress import report_progress
from trainer.rules.machine import Machine
from trainer.rules.spot import Spot
from trainer.storage import progress
from trainer.storage.filing import filing_id
from trainer.storage.history.answers import latest_answers, played_games
from trainer.storage.history.store import HistoryView
from trainer.storage.settings import Settings
from trainer.strategy.charts.chart_set import ChartSet

if TYPE_CHECKING:  # The window imports this module, and must not wait for numpy.
    from trainer.practice.level.evidence import EvidenceReader

#: A forecast of "ready" stands for this many faultless hands of Play, which cannot yet confirm it.
_HANDS_TO_CONFIRM = 400


def level_of(history: HistoryView, machine: Machine, ready_loss: float) -> Level:
    """From the hands played on this game, or else as a forecast from the nearest game."""
    level = _own_level(history, machine, ready_loss)
    if level.estimate and not _may_stay_ready(level):
        return level
    found = _forecast(history, machine, level)
    if found is None or (level.estimate and found.readiness is not Readiness.READY):
        return level
    return found


def levels_of(history: HistoryView, machines: Sequence[Machine], ready_loss: float) -> list[Level]:
    levels: list[Level] = []
    for machine in machines:
        report_progress(len(levels) / len(machines))
        levels.append(level_of(history, machine, ready_loss))
    return levels


def machines_played(history: HistoryView, playing: Machine, settings: Settings) -> list[Machine]:
    """One for each game played, the latest first: `playing`, or what choosing that game opens."""
    machines = []
    for played in played_games(history):
        game = game_with_id(played.spot.game.id) or played.spot.game
        is_playing = filing_id(game) == filing_id(playing.game)
        machines.append(playing if is_playing else machine_for(game, playing, settings))
    return machines


def answers_on(history: HistoryView, spot: Spot) -> list[Answer]:
    """The latest hands that count, oldest first, at any of the game's pays, meters and bets."""
    found = [
        answer
        for origin, limit in LATEST_ANSWERS.items()
        for answer in latest_answers(history, filing_id(spot.game), [origin], limit)
    ]
    return sorted(found, key=attrgetter("time"))


def reader_for(machine: Machine) -> "EvidenceReader":
    return evidence_reader(machine.spot, machine.glass, _saved_charts(machine.glass))


@lru_cache(maxsize=3)
def evidence_reader(spot: Spot, glass: Spot, charts: ChartSet | None) -> "EvidenceReader":
    from trainer.practice.level.baseline import Baseline
    from trainer.practice.level.evidence import EvidenceReader
    from trainer.practice.level.tendencies import Tendencies

    return EvidenceReader(
        Tendencies(spot), Baseline(glass, charts, _strategy_loss(glass, charts, spot))
    )


def _own_level(history: HistoryView, machine: Machine, ready_loss: float) -> Level:
    if not (answers := answers_on(history, machine.spot)):
        return Level(machine.spot, 0, ready_loss=ready_loss)
    from trainer.practice.level.belief import Belief
    from trainer.practice.level.measure import measure

    reader, muted = reader_for(machine), progress.muted_choices(filing_id(machine.game))
    belief = Belief(reader.read(answers), reader.tendencies, reader.baseline.loss)
    return measure(belief, machine.spot, ready_loss, muted)


def _may_stay_ready(level: Level) -> bool:
    """Whether the hands on this game are too few for a verdict, and show nothing wrong."""
    assert level.estimate
    is_early = not level.exam_hands and level.ordinary_hands < _HANDS_TO_CONFIRM
    is_clean = not level.habits and level.estimate.loss <= level.ready_loss
    return is_early and is_clean and level.readiness is Readiness.NOT_SURE_YET


def _forecast(history: HistoryView, machine: Machine, own: Level) -> Level | None:
    """The nearest game is the one whose strategy gives up least here."""
    known = [
        _without_meters(played.spot)
        for played in played_games(history)
        if played.answers >= HANDS_FOR_A_LEVEL
        and filing_id(played.spot.game) != filing_id(machine.game)
    ]
    losses = [
        (_strategy_loss(other.glass, _saved_charts(other.glass), machine.spot), other)
        for other in known
        if _is_played_alike(other.glass, machine.spot)
    ]
    for loss, other in sorted(losses, key=lambda each: each[0]):
        source = _own_level(history, other, own.ready_loss)
        if source.estimate:
            charts = _saved_charts(machine.glass)
            if charts and charts.marks and own.answers:  # They are learning what changes here.
                return own.as_forecast(source, _strategy_loss(machine.glass, charts, machine.spot))
            return own.as_forecast(source, loss)
    return None


def _without_meters(played: Spot) -> Machine:
    """The game's own pays, if it still has the bet that was played."""
    game = game_with_id(played.game.id)
    if not (game and played.coins in game.bets and game.feature == played.feature):
        game = played.game
    return Machine(game, coins=played.coins, hands=played.feature.hands(played) or 1)


def _is_played_alike(one: Spot, other: Spot) -> bool:
    """Whether one game's strategy can be played on the other. A feature has a level of its own."""
    from trainer.practice.level.baseline import rules_of

    stages = [list(spot.feature.stages(spot)) for spot in (one, other)]
    return rules_of(one) == rules_of(other) and stages[0] == stages[1]


def _saved_charts(glass: Spot) -> ChartSet | None:
    chart = saved_player_chart(glass)
    return chart.charts if chart else None


def _strategy_loss(known: Spot, charts: ChartSet | None, spot: Spot) -> float:
    """What the charts give up at `spot`, or with none, perfect play for the `known` pays."""
    from trainer.practice.level.baseline import loss_playing_for

    return float(price_charts(charts, spot).loss) if charts else loss_playing_for(known, spot)
