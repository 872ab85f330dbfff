"""Finding the game behind a paytable that 1.1.0 stored.

It played a machine with meters as a copy of the game, with no id and a name such as "Bonus Poker
8/5, meter 1,687.43". It filed exams, the course and muted habits under a hash of the pays.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

from trainer.paytables.file_format import from_toml
from trainer.paytables.library import library
from trainer.practice.record import HandRecord
from trainer.rules.features.base import PLAIN
from trainer.rules.lines import parse_line
from trainer.rules.machine import Machine
from trainer.rules.meters import Meter
from trainer.rules.paytable import MAX_NAME_LENGTH, Paytable
from trainer.rules.spot import Spot
from trainer.storage.documents import MALFORMED
from trainer.storage.filing import chart_stem, game_name
from trainer.storage.release_1.words import upgraded_topic


def rules_text(spot: Spot) -> str:
    """What was hashed: the same for any two games that play and pay alike at this bet."""
    lines = [(line.kind.value, line.ranks, line.kickers) for line in spot.game.lines]
    pays = sorted(zip(lines, spot.game.parts[spot.game.column(spot.coins)], strict=True))
    rules = repr((spot.deck.wild, spot.deck.jokers, spot.coins, pays))
    if (feature := spot.feature) != PLAIN:
        written = [feature.key, feature.written(spot.game), feature.hands(spot)]
        rules += json.dumps(written, sort_keys=True, default=str)
    return rules


def hashed(rules: str) -> str:
    return hashlib.sha256(rules.encode()).hexdigest()[:16]


class KnownTables:
    """The paytables in a data folder and in the library. Files are read only when needed."""

    def __init__(self, home: Path, played: Iterable[Paytable] = ()) -> None:
        self._home, self._played = home, list(played)
        self._with_ids: dict[tuple[Paytable, str], Paytable] = {}

    def with_id(self, table: Paytable) -> Paytable:
        """A metered copy with its game's id, if that can be told. Any other is unchanged."""
        name = game_name(table)
        if table.id or (name == table.name and not _may_be_cut(table)):
            return table
        if (table, table.name) not in self._with_ids:
            self._with_ids[table, table.name] = self._given_to_game(table, name)
        return self._with_ids[table, table.name]

    def _given_to_game(self, table: Paytable, name: str) -> Paytable:
        alike = [game for game in self._stored + list(library()) if _could_meter(game, table)]
        named = [game for game in alike if game.name == name and game.name != table.name]
        if not named and _may_be_cut(table):
            named = [game for game in alike if game.id and table.name.startswith(game.name)]
        if not named:  # The game has been renamed since, so its pays must tell.
            meters = table.name.rpartition("meter")[2].count("/") + 1
            named = [game for game in alike if _lines_apart(game, table) <= meters]
            if len({game.id for game in named if game.id}) != 1:
                return table
        game = min(named, key=lambda game: (not game.id, _lines_apart(game, table)))
        return replace(table, id=game.id) if game.id else replace(table, name=game.name)

    def upgraded(self, record: HandRecord) -> HandRecord:
        """A hand as it is stored now. One that already is comes back the same."""
        stake = replace(record.stake, game=self.with_id(record.stake.game))
        return replace(record, stake=stake, topic=upgraded_topic(record.topic))

    def by_hash(self) -> dict[str, list[Spot]]:
        """For each hash, one spot of each game that has ever been known to pay so."""
        metered = (machine.spot.game for machine in self.machines)
        spots: dict[str, dict[str, Spot]] = {}
        for game in map(self.with_id, (*self._stored, *metered, *library())):
            counts = game.feature.hand_counts if game.feature.hands(Spot.of(game)) else [None]
            for spot in (Spot.of(game, coins, hands) for coins in game.bets for hands in counts):
                spots.setdefault(hashed(rules_text(spot)), {}).setdefault(game.id, spot)
        return {key: list(by_id.values()) for key, by_id in spots.items()}

    def own_games_near(self, table: Paytable) -> list[Paytable]:
        """The player's games that differ from this table on one line at most."""
        alike = (game for game in self.own_games if _could_meter(game, table))
        return [game for game in alike if _lines_apart(game, table) <= 1]

    @property
    def learning(self) -> dict[str, Any]:
        return _json_in(self._home / "learning.json")

    @cached_property
    def machines(self) -> list[Machine]:
        machines, entries = [], _json_in(self._home / "machines.json").get("machines")
        for entry in entries if isinstance(entries, list) else ():
            with suppress(*MALFORMED):
                game = from_toml(entry["paytable"], entry["game"])
                stake = entry["denomination_cents"], entry["coins"], entry["hands"]
                machines.append(Machine(game, *stake, tuple(_meters(entry["meters"]))))
        return machines

    @cached_property
    def own_games(self) -> list[Paytable]:
        games = []
        for path in sorted(self._home.glob("paytables/*.toml")):
            with suppress(OSError, ValueError):
                games.append(from_toml(path.read_text(encoding="utf-8"), path.stem))
        return games

    @cached_property
    def _stored(self) -> list[Paytable]:
        ids = {game.name: game.id for game in (*self._played, *self.own_games)}
        by_file = {chart_stem(game.id): game.id for game in self.own_games}
        charted = []
        for path in sorted(self._home.glob("charts/*.json")):
            with suppress(*MALFORMED):  # A chart's file has its paytable, but not the game's id.
                game = from_toml(_json_in(path)["paytable"])
                game_id = by_file.get(path.stem) or ids.get(game.name, "")
                if game_id or path.name.startswith("name-"):
                    charted.append(replace(game, id=game_id))
        on_machines = (machine.game for machine in self.machines)
        return [*self._played, *on_machines, *self.own_games, *charted]


def _meters(stored: Any) -> Iterator[Meter]:
    """From `machines.json`, before or after its own upgrade."""
    if isinstance(stored, list):
        stored = {meter["line"]: meter["amount"] for meter in stored}
    return (Meter(parse_line(line), Fraction(amount)) for line, amount in stored.items())


def _json_in(path: Path) -> dict[str, Any]:
    """Empty if it is damaged, which the file's own reader reports."""
    with suppress(OSError, *MALFORMED):
        return dict(json.loads(path.read_bytes()))
    return {}


def _may_be_cut(table: Paytable) -> bool:
    """A name with meters added was cut to the longest that a name may be."""
    return len(table.name) == MAX_NAME_LENGTH


def _could_meter(game: Paytable, table: Paytable) -> bool:
    is_copy = not game.id and game_name(game) != game.name
    rules = game.deck, game.lines, game.feature
    return not is_copy and rules == (table.deck, table.lines, table.feature)


def _lines_apart(game: Paytable, table: Paytable) -> int:
    return sum(one != other for one, other in zip(game.pays, table.pays, strict=True))
