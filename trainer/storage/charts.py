"""The charts that the player keeps, and unfinished edits: a JSON file for each in `charts/`.

A function that saves raises InputError if the change cannot be kept.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec import Struct

from trainer.files import home_dir
from trainer.paytables.file_format import from_toml, to_toml
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage import damage
from trainer.storage.documents import Document
from trainer.storage.filing import chart_stem, filing_id
from trainer.strategy.charts.chart_set import ChangeMarks, ChartSet
from trainer.strategy.charts.codec import chart_from_data, chart_to_data

FOLDER = "charts"
_EDITS = ".edits"


@dataclass(frozen=True, slots=True)
class SavedChart:
    charts: ChartSet
    #: What the player chose: "Easy", "Expert, edited".
    title: str
    #: The paytable and the bet that it was kept for.
    made_for: Paytable
    coins: int

    def applies_to(self, game: Paytable) -> bool:
        return self.charts.charts[0].is_for(game)


class _Marks(Struct):
    known: dict[str, Any]
    lines: tuple[str, ...]
    came_from: str


class _ChartFile(Struct, omit_defaults=True, dict=True):
    title: str
    coins: int
    paytable: str
    #: The first chart, in the form of `chart_to_data`.
    high: int | None
    lines: list[Any]
    #: In a game with a chart for each band: its opening state, and the other charts.
    state: tuple[int, ...] = ()
    later: tuple[dict[str, Any], ...] = ()
    marks: tuple[_Marks, ...] = ()

    def __post_init__(self) -> None:
        _ = self.saved  # Making it checks it.

    @cached_property
    def saved(self) -> SavedChart:
        game = from_toml(self.paytable)
        first = {"high": self.high, "lines": self.lines}
        charts = tuple(chart_from_data(data, game) for data in (first, *self.later))
        starts = tuple(int(data["start"]) for data in self.later)
        marks = tuple(
            ChangeMarks(chart_from_data(m.known, game), m.lines, m.came_from) for m in self.marks
        )
        lowest = min(game.feature.stages(Spot(game, self.coins, self.state)))
        bands_rise = all(low < high for low, high in pairwise((lowest, *starts)))
        if not (bands_rise and self.coins in game.bets and len(marks) in (0, len(charts))):
            raise ValueError("not a chart")
        return SavedChart(ChartSet(charts, starts, marks), self.title, game, self.coins)


def saved_chart(spot: Spot) -> SavedChart | None:
    found = _file(spot).find()
    return found.saved if found else None


def keep_chart(charts: ChartSet, title: str, spot: Spot) -> SavedChart:
    """Make these the player's for the game."""
    _file(spot).write(_stored(charts, title, spot))
    return SavedChart(charts, title, spot.game, spot.coins)


def forget_chart(spot: Spot) -> None:
    _file(spot).delete()


def saved_edits(spot: Spot) -> SavedChart | None:
    """A chart that the player was editing, and has neither kept nor thrown away."""
    found = _file(spot, _EDITS).find()
    return found.saved if found else None


def save_edits(charts: ChartSet, title: str, spot: Spot) -> None:
    _file(spot, _EDITS).write(_stored(charts, title, spot))


def forget_edits(spot: Spot) -> None:
    _file(spot, _EDITS).delete()


def give_charts_to_games(home: Path, with_id: Callable[[Paytable], Paytable]) -> None:
    """Move each chart that 1.1.0 kept for a metered copy to its game, the latest first.

    A game keeps a chart that it already has, and the copy's goes to `backups/`. Raises OSError.
    """
    paths = sorted(home.glob(f"{FOLDER}/name-*.json"), key=lambda path: -path.stat().st_mtime)
    for path in paths:
        old = Document(home, f"{FOLDER}/{path.name}", _ChartFile)
        if (found := old.find()) is None:
            continue
        copy = Spot(found.saved.made_for, found.coins, found.state)
        new = replace(_file(copy._replace(game=with_id(copy.game))), home=home)
        if _file(copy).name == old.name != new.name:
            damage.keep_copy(home, damage.BACKUPS, old.name, path.read_bytes())
            if not new.path.exists():
                new.write(found)
            old.delete()


def _file(spot: Spot, suffix: str = "") -> Document[_ChartFile]:
    """A player has one chart for all of a game's bets, pays and meters.

    A feature that changes the play has one for each number of hands, which its first stage tells.
    """
    identity = filing_id(spot.game)
    if stage := spot.feature.stage(spot.opening):
        identity += f" {spot.feature.key} {stage}"
    return Document(home_dir(), f"{FOLDER}/{chart_stem(identity)}{suffix}.json", _ChartFile)


def _stored(charts: ChartSet, title: str, spot: Spot) -> _ChartFile:
    first, *others = map(chart_to_data, charts.charts)
    return _ChartFile(
        title,
        spot.coins,
        to_toml(spot.game),
        first["high"],
        first["lines"],
        spot.opening.state if spot.feature.stage(spot) else (),
        tuple({"start": n} | chart for n, chart in zip(charts.starts, others, strict=True)),
        tuple(_Marks(chart_to_data(m.known), m.lines, m.came_from) for m in charts.marks),
    )
