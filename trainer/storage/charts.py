"""The charts that the player keeps for each game: one JSON file in `charts/`."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from trainer.errors import InputError
from trainer.files import home_dir
from trainer.paytables.file_format import from_toml, to_toml
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.storage.json_file import DamagedFileError, JsonFile
from trainer.strategy.charts.chart_set import ChartSet
from trainer.strategy.charts.codec import chart_from_data, chart_to_data
from trainer.strategy.charts.rules import Chart

FORMAT = 1
FOLDER = "charts"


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

    def change_notice(self, game: Paytable) -> str:
        """Empty while the game pays as it did when the chart was kept."""
        if not self.applies_to(game):
            changed = "wild cards" if game.deck != self.made_for.deck else "kinds of royal"
            return f"This game's {changed} have changed, so your kept chart no longer applies."
        if _pays(game, self.coins) != _pays(self.made_for, self.coins):
            return "This game's pays have changed since you kept your chart."
        return ""


def _pays(game: Paytable, coins: int) -> object:
    pays = game.parts[game.column(coins)] if coins in game.bets else ()
    return dict(zip(game.lines, pays, strict=False)), game.feature


def chart_path(spot: Spot) -> Path:
    """By the game's id, or its name if it has none, so that a chart outlives a change of pays.

    A player has one chart for all bets. A feature that changes the play has its own, for each
    number of hands, which its first stage tells.
    """
    identity = spot.game.id or f"name:{spot.game.name}"
    if stage := spot.feature.stage(spot.opening):
        identity += f" {spot.feature.key} {stage}"
    stem = re.sub(r"[^a-z0-9]+", "-", identity.lower()).strip("-")[:60]
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:8]
    return home_dir() / FOLDER / f"{stem}-{digest}.json"


def _file(spot: Spot) -> JsonFile:
    return JsonFile(chart_path(spot), FORMAT, ".damaged")


def saved_chart(spot: Spot) -> SavedChart | None:
    """Raises InputError if the file is damaged or newer."""
    data = _file(spot).read_known()
    try:
        return _parse(json.dumps(data)) if data else None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = error if isinstance(error, InputError) else "It is not a chart file."
        raise DamagedFileError(f"{chart_path(spot).name} cannot be used. {cause}") from error


@lru_cache(maxsize=8)  # Grading by the chart asks for it on every deal.
def _parse(text: str) -> SavedChart:
    data = json.loads(text)
    game, title, coins = from_toml(data["paytable"]), data["title"], data["coins"]
    if data["format"] != FORMAT or not isinstance(title, str) or coins not in game.bets:
        raise ValueError("not a chart")
    later = data.get("later", [])
    starts = tuple(int(each["start"]) for each in later)
    first = min(game.feature.stages(Spot(game, int(coins), tuple(data.get("state", ())))))
    if not all(low < high for low, high in pairwise((first, *starts))):
        raise ValueError("not a chart")
    charts = tuple(chart_from_data(each, game) for each in (data, *later))
    return SavedChart(ChartSet(charts, starts), title, game, int(coins))


def keep_chart(charts: ChartSet, title: str, spot: Spot) -> SavedChart:
    """Make these the player's for the game. Raises OSError if they cannot be written."""
    _make_way(spot)
    first, *others = map(chart_to_data, charts.charts)
    data = {"title": title, "coins": spot.coins, "paytable": to_toml(spot.game)} | first
    if spot.feature.stage(spot):
        later = [{"start": n} | chart for n, chart in zip(charts.starts, others, strict=True)]
        data |= {"state": spot.opening.state, "later": later}
    _file(spot).update(data)
    return SavedChart(charts, title, spot.game, spot.coins)


def forget_chart(spot: Spot) -> None:
    _make_way(spot)
    chart_path(spot).unlink(missing_ok=True)


def _make_way(spot: Spot) -> None:
    """Refuse to touch a newer file, and keep a copy of a damaged one."""
    try:
        saved_chart(spot)
    except DamagedFileError:
        _file(spot).keep_damaged()


def charts_in_use(spot: Spot) -> ChartSet | None:
    """The kept charts, if there are any that apply."""
    try:
        kept = saved_chart(spot)
    except InputError:
        return None
    return kept.charts if kept and kept.applies_to(spot.game) else None


def grading_chart(spot: Spot) -> Chart | None:
    """The kept chart for the spot's state, if there is one that applies."""
    return charts.at(spot) if (charts := charts_in_use(spot)) else None
