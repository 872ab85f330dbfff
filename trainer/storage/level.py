"""How well the player plays a game: from the history, from the exam, or as typed."""

from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from operator import attrgetter

from trainer import figures
from trainer.bankroll.plan import PlayerLevel
from trainer.paytables.library import library
from trainer.practice.tally import Totals
from trainer.rules.spot import Spot
from trainer.storage.history import HistoryError
from trainer.storage.history.database import Database
from trainer.storage.history.sessions import by_game, read_sessions
from trainer.storage.learning import past_exams

#: Below this many graded hands, one rare mistake can move the measured level a long way.
RELIABLE_HANDS = 500


class LevelSource(StrEnum):
    MEASURED = "measured"
    EXAM = "exam"


def player_levels(
    database: Database, source: LevelSource | Fraction, spots: Sequence[Spot]
) -> list[PlayerLevel | None]:
    """A fraction is a typed loss. None is for a game of which nothing is known, or can be read."""
    if isinstance(source, Fraction):
        return [PlayerLevel(float(source), "by your own figure")] * len(spots)
    if source is LevelSource.EXAM:
        return list(map(_examined, spots))
    try:
        with database.reading() as db:
            games = by_game(read_sessions(db))
    except HistoryError:
        games = {}
    totals = {spot: Totals.sum(part.totals for part in parts) for spot, parts in games.items()}
    return [_measured(spot, totals) for spot in spots]


def _measured(spot: Spot, played: dict[Spot, Totals]) -> PlayerLevel | None:
    """A meter makes a new game every day, so play at other pays stands in where there is none."""
    alike = {other: totals for other, totals in played.items() if _is_alike(spot, other)}
    same = Totals.sum(t for other, t in alike.items() if other[:2] == spot[:2])
    totals = same if same.graded else Totals.sum(alike.values())
    if (loss := totals.return_given_up) is None:
        return None
    where = "" if same.graded else " at other pays or bets"
    caution = ", too few to rely on" if totals.graded < RELIABLE_HANDS else ""
    hands = figures.counted(totals.graded, "graded hand")
    return PlayerLevel(float(loss), f"over {hands}{where}{caution}", bool(caution))


def _examined(spot: Spot) -> PlayerLevel | None:
    if exams := past_exams(spot):
        return PlayerLevel(exams[-1].loss, "by your latest exam")
    alike = (other for other in map(Spot.of, library()) if _is_alike(spot, other))
    exams = sorted((exam for other in alike for exam in past_exams(other)), key=attrgetter("time"))
    return PlayerLevel(exams[-1].loss, "by your latest exam at other pays") if exams else None


def _is_alike(one: Spot, other: Spot) -> bool:
    same_rules = (one.deck, one.feature) == (other.deck, other.feature)
    return same_rules and set(one.game.lines) == set(other.game.lines)
