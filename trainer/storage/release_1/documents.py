"""`learning.json` and `drills.json`, from format 1 to format 2.

An entry that cannot be read is passed on as it is, so that it is reported as damage.
"""

from collections.abc import Mapping, Set
from contextlib import suppress
from typing import Any

from trainer.paytables.file_format import to_toml
from trainer.rules.spot import Spot
from trainer.storage.documents import MALFORMED, Json
from trainer.storage.filing import filing_id
from trainer.storage.release_1.lost_pays import find_lost
from trainer.storage.release_1.tables import KnownTables
from trainer.storage.release_1.words import kind_id

#: Starts what stands for a game's id, where the game could not be found.
UNPLACED = "pays:"


def upgraded_learning(stored: Json, known: KnownTables, written_s: float) -> Json:
    paths, exams, paused = (stored.get(name, {}) for name in ("paths", "exams", "paused"))
    paused = {key: entry for key, entry in paused.items() if entry}
    spots = _spots(known, {*paths, *exams, *paused}, stored)
    new: Json = {"tour_stops": {}, "exams": [], "paused": {}, "answers_to_move": []}
    for key, path in paths.items():
        new["was_on_path"] = new.get("was_on_path") or _field(path, "is_followed") is True
        for game_id in _ids(key, spots):
            stops, before = _field(path, "tour_stops"), new["tour_stops"].get(game_id)
            both_read = isinstance(stops, int) and isinstance(before, int)
            new["tour_stops"][game_id] = max(stops, before) if both_read else stops
    for key, entries in exams.items():
        for entry in entries if isinstance(entries, list) else [entries]:
            new["exams"] += [_exam(game_id, entry) for game_id in _ids(key, spots)]
    for key, entry in paused.items():
        new["paused"] |= dict.fromkeys(_ids(key, spots), _field(entry, "seed"))
        new["answers_to_move"] += [_answers(spot, entry, written_s) for spot in spots[key]]
    return new


def upgraded_drills(stored: Json, known: KnownTables) -> Json:
    muted = stored.get("muted", {})
    spots = _spots(known, muted.keys(), known.learning)
    return {
        "muted": [
            _muted(game_id, pair)
            for key, pairs in muted.items()
            for game_id in _ids(key, spots)
            for pair in (pairs if isinstance(pairs, list) else [pairs])
        ]
    }


def _spots(known: KnownTables, keys: Set[str], learning: Json) -> dict[str, list[Spot]]:
    """The return that an exam in `learning` recorded helps to find pays that are stored nowhere."""
    returns = {}
    for key in keys:
        with suppress(*MALFORMED):
            returns[key] = float(learning["exams"][key][0]["optimal_return"])
    spots = known.by_hash() if keys else {}
    spots |= find_lost(known, keys - spots.keys(), returns)
    return {key: spots.get(key, []) for key in keys}


def _ids(key: str, spots: Mapping[str, list[Spot]]) -> list[str]:
    """What belongs to no known game stays in the file, under its hash."""
    return [filing_id(spot.game) for spot in spots[key]] or [f"{UNPLACED}{key}"]


def _field(entry: Any, name: str) -> Any:
    return entry.get(name) if isinstance(entry, dict) else None


def _exam(game_id: str, entry: Any) -> Any:
    with suppress(*MALFORMED):
        habits = [leak | {"choice": list(map(kind_id, leak["choice"]))} for leak in entry["leaks"]]
        return entry | {"game": game_id, "habits": habits}
    return entry


def _answers(spot: Spot, entry: Any, time_s: float) -> Any:
    with suppress(*MALFORMED):
        return {
            "game": spot.game.id,
            "paytable": to_toml(spot.game),
            "coins": spot.coins,
            "hands": spot.feature.hands(spot) or None,
            "seed": entry["seed"],
            "time_s": time_s,
            "answers": entry["answers"],
        }
    return entry


def _muted(game_id: str, pair: Any) -> Any:
    with suppress(*MALFORMED):
        return {"game": game_id, "choice": list(map(kind_id, pair))}
    return pair
