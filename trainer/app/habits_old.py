"""Finding leaks, for the analysis process."""

from collections.abc import Sequence

from trainer.practice.clock import Clock
from trainer.practice.leaks import Leak
from trainer.practice.record import HandRecord
from trainer.practice.tally import Totals
from trainer.rules.spot import Spot
from trainer.storage import drills
from trainer.storage.drills import LeakReport, PlayedGame
from trainer.storage.history import History
from trainer.storage.history.leak_totals import game_key
from trainer.storage.history.sessions import totals_by_game

_TOP = 3


def all_leaks(
    history: History, clock: Clock, current: Spot, wanted: str | None
) -> tuple[dict[str, PlayedGame], dict[str, int], LeakReport, float | None]:
    """The games played, their leaks due, the wanted or else current one's report, and the pace."""
    games, here = {game_key(p.spot): p for p in drills.played_games(history)}, game_key(current)
    if here in games or not games:
        games[here] = PlayedGame(current, 0)
    shown = games.get(wanted or here) or next(iter(games.values()))
    report = drills.leak_report(history, shown.spot, clock)
    return games, drills.due_by_game(history, clock), report, _measured_pace(history)


def top_leaks(
    history: History, hands: Sequence[HandRecord]
) -> tuple[list[tuple[Leak, Spot]], float | None]:
    from trainer.practice.drills.survey import leaks_among

    spots = dict.fromkeys(record.stake.spot.opening for record in hands)
    found = [(leak, spot) for spot in spots for leak in leaks_among(hands, spot)]
    return sorted(found, key=lambda each: each[0].rank)[:_TOP], _measured_pace(history)


def _measured_pace(history: History) -> float | None:
    """Deals an hour in real play."""
    totals = Totals.sum(totals_by_game(history).values())
    return totals.pace_per_hour if totals.graded else None


def due_words(days: int | None) -> str:
    if days is None:
        return "–"
    return ("Today", "Tomorrow")[days] if days < 2 else f"In {days} days"
