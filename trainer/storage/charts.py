"""The chart that the player keeps for each game: one JSON file in `charts/`."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from trainer.errors import InputError
from trainer.files import home_dir, write_atomically
from trainer.rules.paytable import COINS, Paytable
from trainer.rules.paytable_file import from_toml, to_toml
from trainer.rules.spot import Spot
from trainer.strategy.charts.codec import chart_from_data, chart_to_data
from trainer.strategy.charts.rules import Chart

FORMAT = 1
FOLDER = "charts"


class NewerChartError(InputError):
    """The file is from a later version, so it is neither read nor replaced."""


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


def kept_chart(game: Paytable) -> KeptChart | None:
    """Raises InputError if the file is damaged or newer."""
    path = chart_path(game)
    try:
        return _parse(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except NewerChartError:
        raise
    except (OSError, InputError) as error:
        cause = error.strerror if isinstance(error, OSError) else str(error)
        raise InputError(f"The kept chart {path.name} cannot be used. {cause}") from error


@lru_cache(maxsize=8)
def _parse(content: bytes) -> KeptChart:
    try:
        data = json.loads(content)
        version = data["format"]
        if isinstance(version, int) and version > FORMAT:
            raise NewerChartError("Your kept chart for this game needs a newer vptrainer.")
        game = from_toml(data["paytable"])
        title, coins = data["title"], data["coins"]
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError("It is not a chart file.") from error
    if version != FORMAT or not isinstance(title, str) or coins not in COINS:
        raise InputError("It is not a chart file.")
    return KeptChart(chart_from_data(data, game.deck), title, game, int(coins))


def keep_chart(chart: Chart, title: str, spot: Spot) -> KeptChart:
    """Make this the player's chart for the game. Raises OSError if it cannot be written."""
    _make_way(spot.game)
    data = {"format": FORMAT, "title": title, "coins": spot.coins, "paytable": to_toml(spot.game)}
    write_atomically(
        chart_path(spot.game), json.dumps(data | chart_to_data(chart), indent=1) + "\n"
    )
    return KeptChart(chart, title, spot.game, spot.coins)


def forget_chart(game: Paytable) -> None:
    _make_way(game)
    chart_path(game).unlink(missing_ok=True)


def _make_way(game: Paytable) -> None:
    """Refuse to touch a newer file, and set a damaged one aside."""
    try:
        kept_chart(game)
    except NewerChartError:
        raise
    except InputError:
        path = chart_path(game)
        path.replace(path.with_suffix(".damaged"))


def grading_chart(spot: Spot) -> Chart | None:
    """The kept chart, if there is one that fits the deck. A player has one chart for all bets."""
    try:
        kept = kept_chart(spot.game)
    except InputError:
        return None
    return kept.chart if kept and kept.chart.deck == spot.deck else None
