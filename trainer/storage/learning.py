"""For each game, the player's place on the path, their past exams and a paused one."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any, TypeVar

from trainer.errors import InputError
from trainer.files import home_dir
from trainer.practice.course import TOUR_STOPS, SavedCourse
from trainer.practice.exam.result import MAX_HANDS, ExamResult, ExamState, Weakness
from trainer.practice.leaks import Choice
from trainer.rules.cards import HOLDS, Deck, Hand, Hold, hand_text
from trainer.rules.notation import parse_hand
from trainer.rules.spot import Spot
from trainer.storage.history.leak_totals import game_key
from trainer.storage.json_file import JsonFile

T = TypeVar("T")

FORMAT = 1
FILE_NAME = "learning.json"
#: What reading an entry that was edited by hand can raise. Such an entry is passed over.
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError)


def bookmark(spot: Spot) -> SavedCourse:
    def read(entry: dict[str, Any]) -> SavedCourse:
        since = entry["card_since"] and _time(entry["card_since"])
        stops = min(max(0, int(entry["tour_stops"])), len(TOUR_STOPS))
        return SavedCourse(bool(entry["is_followed"]), stops, since or None)

    return _read("paths", _path_key(spot), read) or SavedCourse()


def is_on_path(spot: Spot) -> bool:
    return bookmark(spot).is_followed


def keep_bookmark(spot: Spot, mark: SavedCourse) -> None:
    since = mark.card_since and mark.card_since.isoformat()
    _write(paths=(_path_key(spot), mark._asdict() | {"card_since": since}))


def pass_stops(spot: Spot, stops: int) -> None:
    """This many of the tour's stops are behind the player, at least."""
    if stops > (mark := bookmark(spot)).tour_stops:
        keep_bookmark(spot, mark._replace(tour_stops=stops))


def paused_exam(spot: Spot) -> ExamState | None:
    def read(entry: dict[str, Any]) -> ExamState:
        answers = tuple((int(n), *_hand(cards, hold)) for n, cards, hold in entry["answers"])
        return ExamState(int(entry["seed"]), min(max(1, int(entry["hands"])), MAX_HANDS), answers)

    return _read("paused", game_key(spot), read)


def keep_paused(spot: Spot, sheet: ExamState | None) -> None:
    """None throws it away."""
    entry = None
    if sheet:
        answers = [(deal, hand_text(cards), hold) for deal, cards, hold in sheet.answers]
        entry = sheet._asdict() | {"answers": answers}
    _write(paused=(game_key(spot), entry))


def past_exams(spot: Spot) -> list[ExamResult]:
    """Oldest first."""
    results = []
    for entry in _read("exams", game_key(spot), list) or ():
        with suppress(*_UNREADABLE):
            names = "optimal_return", "loss", "low", "high", "chart_loss"
            best, loss, low, high, by_chart = shares = [float(entry[name]) for name in names]
            if all(0 <= share < 1e9 for share in shares):
                time, hands = _time(entry["time"]), int(entry["hands"])
                leaks = tuple(map(_weakness, entry["leaks"]))
                results.append(ExamResult(time, hands, best, loss, low, high, leaks, by_chart))
    return results


def add_exam(spot: Spot, result: ExamResult) -> None:
    """It takes the place of the paused one."""
    leaks = [
        weakness._asdict() | {"deal": hand_text(weakness.deal), "choice": weakness.choice.ids}
        for weakness in result.leaks
    ]
    entry = result._asdict() | {"time": result.time.isoformat(), "leaks": leaks}
    key = game_key(spot)
    _write(exams=(key, [*(_read("exams", key, list) or ()), entry]), paused=(key, None))


def _weakness(entry: dict[str, Any]) -> Weakness:
    choice, best = Choice.with_ids(*map(str, entry["choice"])), HOLDS.index(entry["best"])
    hand = _hand(entry["deal"], entry["chosen"])
    return Weakness(
        choice,
        float(entry["loss"]),
        int(entry["misses"]),
        *hand,
        best,
        tuple(map(int, entry["state"])),
    )


def _hand(text: str, hold: int) -> tuple[Hand, Hold]:
    return parse_hand(text, Deck(jokers=2)), HOLDS.index(hold)


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text).astimezone()


def _path_key(spot: Spot) -> str:
    """A game has one path for all its bets."""
    return game_key(Spot.of(spot.game, None, spot.feature.hands(spot)))


def _file() -> JsonFile:
    return JsonFile(home_dir() / FILE_NAME, FORMAT)


def _read(section: str, key: str, read: Callable[[Any], T]) -> T | None:
    with suppress(*_UNREADABLE):
        return read(_file().read_known()[section][key])
    return None


def _write(**entries: tuple[str, object]) -> None:
    """Set one entry in each of these sections, at once. Raises InputError if it cannot be kept."""
    stored: dict[str, Any] = {}
    with suppress(InputError):
        stored = _file().read()
    sections = {
        section: (stored[section] if isinstance(stored.get(section), dict) else {}) | {key: entry}
        for section, (key, entry) in entries.items()
    }
    try:
        _file().update(sections)
    except OSError as error:
        raise InputError(f"Your progress could not be saved: {error.strerror}.") from None
