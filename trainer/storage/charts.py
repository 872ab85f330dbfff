"""The chart that the player keeps for each game: one JSON file in `charts/`."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from trainer.errors import InputError
from trainer.files import home_dir
from trainer.rules.paytable import COINS, Paytable
from trainer.rules.paytable_file import from_toml, to_toml
from trainer.rules.spot import Spot
from trainer.storage.json_file import DamagedFileError, JsonFile
from trainer.strategy.charts.codec import chart_from_data, chart_to_data
from trainer.strategy.charts.rules import Chart

FORMAT = 1
FOLDER = "charts"


@dataclass(frozen=True, slots=True)
class KeptChart:
    chart: Chart
    #: What the player chose: "Simple", "Expert, edited".
    title: str
    #: The paytable and the bet that it was kept for.
    made_for: Paytable
    coins: int

    def change_notice(self, game: Paytable) -> str:
        """Empty while the game pays as it did when the chart was kept."""
        if game.deck != self.made_for.deck:
            return "This game's wild cards have changed, so your kept chart no longer applies."
        if _pays(Spot(game, self.coins)) != _pays(Spot(self.made_for, self.coins)):
            return "This game's pays have changed since you kept your chart."
        return ""


def _pays(spot: Spot) -> dict[object, int]:
    return dict(zip(spot.game.lines, spot.game.parts[spot.coins - 1], strict=True))


def chart_path(game: Paytable) -> Path:
    """By the game's id, or its name if it has none, so that a chart outlives a change of pays."""
    identity = game.id or f"name:{game.name}"
    stem = re.sub(r"[^a-z0-9]+", "-", identity.lower()).strip("-")[:60]
    digest = hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:8]
    return home_dir() / FOLDER / f"{stem}-{digest}.json"


def _file(game: Paytable) -> JsonFile:
    return JsonFile(chart_path(game), FORMAT, ".damaged")


def kept_chart(game: Paytable) -> KeptChart | None:
    """Raises InputError if the file is damaged or newer."""
    data = _file(game).read_known()
    try:
        return _parse(json.dumps(data)) if data else None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = error if isinstance(error, InputError) else "It is not a chart file."
        raise DamagedFileError(f"{chart_path(game).name} cannot be used. {cause}") from error


@lru_cache(maxsize=8)  # Grading by the chart asks for it on every deal.
def _parse(text: str) -> KeptChart:
    data = json.loads(text)
    game, title, coins = from_toml(data["paytable"]), data["title"], data["coins"]
    if data["format"] != FORMAT or not isinstance(title, str) or coins not in COINS:
        raise ValueError("not a chart")
    return KeptChart(chart_from_data(data, game.deck), title, game, int(coins))


def keep_chart(chart: Chart, title: str, spot: Spot) -> KeptChart:
    """Make this the player's chart for the game. Raises OSError if it cannot be written."""
    _make_way(spot.game)
    data = {"title": title, "coins": spot.coins, "paytable": to_toml(spot.game)}
    _file(spot.game).update(data | chart_to_data(chart))
    return KeptChart(chart, title, spot.game, spot.coins)


def forget_chart(game: Paytable) -> None:
    _make_way(game)
    chart_path(game).unlink(missing_ok=True)


def _make_way(game: Paytable) -> None:
    """Refuse to touch a newer file, and keep a copy of a damaged one."""
    try:
        kept_chart(game)
    except DamagedFileError:
        _file(game).keep_damaged()


def grading_chart(spot: Spot) -> Chart | None:
    """The kept chart, if there is one that fits the deck. A player has one chart for all bets."""
    try:
        kept = kept_chart(spot.game)
    except InputError:
        return None
    return kept.chart if kept and kept.chart.deck == spot.deck else None
