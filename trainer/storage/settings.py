"""The player's settings. Each is declared once, with its default and what it may be."""

from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from trainer.errors import InputError
from trainer.paytables.library import DEFAULT_GAME
from trainer.practice.grading import Thresholds
from trainer.practice.record import Mode
from trainer.rules.features.base import MAX_HANDS
from trainer.rules.machine import DENOMINATIONS_CENTS
from trainer.rules.paytable import LARGEST_BET, MAX_COINS
from trainer.storage.json_file import DamagedFileError, JsonFile

FORMAT = 1
FILE_NAME = "settings.json"
MAX_TEST_HANDS = 1000
MAX_CURRENCY_LENGTH = 4
THEMES = ("dark", "light", "casino")
#: How long a card takes to turn over, at each speed.
ANIMATION_MS = {"none": 0, "fast": 70, "normal": 130, "slow": 260}

T = TypeVar("T")


def _setting(default: T, allowed: Container[Any] | Callable[[Any], bool] | None = None) -> T:
    check = allowed if allowed is None or callable(allowed) else allowed.__contains__
    return field(default=default, metadata={"check": check})


def _is_loss(bets: float) -> bool:
    return 0 <= bets <= 100


@dataclass(frozen=True, slots=True)
class Settings:
    game: str = DEFAULT_GAME
    coins: int = _setting(MAX_COINS, range(1, LARGEST_BET + 1))
    denomination_cents: int = _setting(25, DENOMINATIONS_CENTS)
    hands: int = _setting(1, range(1, MAX_HANDS + 1))
    mode: str = _setting(Mode.COACH.value, tuple(Mode))
    test_hands: int = _setting(50, range(1, MAX_TEST_HANDS + 1))
    #: The first hand of a test that has had no report yet.
    open_test: str = ""
    grade_by_chart: bool = False
    #: Whether Hand and Why give values in coins rather than in bets.
    values_in_coins: bool = False
    error_bets: float = _setting(0.01, _is_loss)
    blunder_bets: float = _setting(0.1, _is_loss)
    stop_bets: float = _setting(0.01, _is_loss)
    #: Deals an hour for costs per hour; 0 for the player's measured pace.
    pace_per_hour: int = _setting(0, range(10_001))
    drill_hands: int = _setting(20, range(1, 1001))
    #: Seconds allowed for a drilled hand; 0 for no clock.
    drill_clock_s: int = _setting(0, range(601))
    drill_chart: str = _setting("kept", ("kept", "starter", "simple", "medium", "basic", "expert"))
    #: Whether the chart is shown beside the cards.
    show_card: bool = False
    #: The most return, in points, that a player who is ready gives up.
    ready_points: float = _setting(0.2, _is_loss)
    theme: str = _setting("dark", THEMES)
    four_colours: bool = False
    animation: str = _setting("normal", ANIMATION_MS)
    volume: int = _setting(60, range(101))
    muted: bool = False
    meters_in_coins: bool = False
    currency: str = _setting("$", lambda symbol: len(symbol) <= MAX_CURRENCY_LENGTH)
    #: The keys that the player has changed: for an action, its key.
    keys: dict[str, str] = field(default_factory=dict)
    #: What was last typed on the Bankroll page, by entry.
    bankroll: dict[str, str] = field(default_factory=dict)
    page: str = "play"
    window: str = ""

    @property
    def ready_loss(self) -> float:
        return self.ready_points / 100

    @property
    def thresholds(self) -> Thresholds:
        return _thresholds(self.error_bets, self.blunder_bets, self.stop_bets)


@lru_cache(maxsize=1)
def _thresholds(*bets: float) -> Thresholds:
    return Thresholds(*(Fraction(str(loss)) for loss in bets))


class SettingsFile:
    """Reads whatever is sound in the file. `notice` says what was not, in a player's words."""

    def __init__(self, home: Path) -> None:
        self._file = JsonFile(home / FILE_NAME, FORMAT)
        self.notice = ""

    def load(self) -> Settings:
        self.notice = ""
        try:
            stored = self._file.read()
        except DamagedFileError:
            self._keep_damaged("The settings file was damaged, so the defaults are in use.")
            return Settings()
        sound = {name: value for name, value in stored.items() if _is_sound(name, value)}
        unsound = ", ".join(f.name for f in fields(Settings) if f.name in stored.keys() - sound)
        if self._file.is_newer(stored):
            self.notice = "The settings are from a newer vptrainer. Changes will not be saved."
        elif unsound:
            self._keep_damaged(f"Damaged settings are back at their defaults: {unsound}.")
        return Settings(**sound)

    def save(self, settings: Settings) -> None:
        """Raises OSError if the file cannot be written. A newer one is left, as `notice` said."""
        with suppress(InputError):
            self._file.update(asdict(settings))

    def _keep_damaged(self, notice: str) -> None:
        self.notice = notice
        with suppress(OSError):
            self._file.keep_damaged()


def _is_sound(name: str, value: object) -> bool:
    declared = next((f for f in fields(Settings) if f.name == name), None)
    if declared is None:
        return False
    expected = type(getattr(Settings(), name))
    if type(value) is not expected and not (expected is float and type(value) is int):
        return False
    if isinstance(value, dict):
        return all(isinstance(key, str) for key in value.values())
    check = declared.metadata.get("check")
    return check is None or bool(check(value))
