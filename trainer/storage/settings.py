"""The player's settings. Each is declared once, with its default and what it may be."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from trainer.paytables.library import DEFAULT_GAME
from trainer.practice.grading import Thresholds
from trainer.practice.record import Mode
from trainer.rules.features.base import MAX_HANDS
from trainer.rules.machine import DENOMINATIONS_CENTS, MAX_PACE
from trainer.rules.paytable import LARGEST_BET, MAX_COINS
from trainer.storage.documents import Document

FILE_NAME = "settings.json"
MAX_TEST_HANDS = 1000
MAX_CURRENCY_LENGTH = 4
THEMES = ("dark", "light", "casino")
#: How long a card takes to turn over, at each speed.
ANIMATION_MS = {"none": 0, "fast": 70, "normal": 130, "slow": 260}

_Loss = Annotated[float, Meta(ge=0, le=100)]
#: The settings that take one of a few values.
_CHOICES = {
    "denomination_cents": DENOMINATIONS_CENTS,
    "mode": tuple(Mode),
    "drill_chart": ("kept", "starter", "simple", "medium", "basic", "expert"),
    "theme": THEMES,
    "animation": tuple(ANIMATION_MS),
}


@dataclass(frozen=True, slots=True)
class Settings:
    #: These five make the first machine. After that, `machines.json` holds the current one.
    game: str = DEFAULT_GAME
    coins: Annotated[int, Meta(ge=1, le=LARGEST_BET)] = MAX_COINS
    denomination_cents: int = 25
    hands: Annotated[int, Meta(ge=1, le=MAX_HANDS)] = 1
    pace_per_hour: Annotated[int, Meta(ge=0, le=MAX_PACE)] = 0
    mode: str = Mode.COACH.value
    test_hands: Annotated[int, Meta(ge=1, le=MAX_TEST_HANDS)] = 50
    #: The first hand of a test that has had no report yet.
    open_test: str = ""
    grade_by_chart: bool = False
    #: Whether values are given in coins rather than in bets.
    values_in_coins: bool = False
    error_bets: _Loss = 0.01
    blunder_bets: _Loss = 0.1
    stop_bets: _Loss = 0.01
    drill_hands: Annotated[int, Meta(ge=1, le=1000)] = 20
    #: Seconds allowed for a drilled hand; 0 for no clock.
    drill_clock_s: Annotated[int, Meta(ge=0, le=600)] = 0
    drill_chart: str = "kept"
    #: Whether the chart is shown beside the cards.
    show_card: bool = False
    #: The pass mark: the most that a player who is ready gives up, as a percentage of the bet.
    ready_points: _Loss = 0.2
    theme: str = "dark"
    four_colours: bool = False
    animation: str = "normal"
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    muted: bool = False
    meters_in_coins: bool = False
    currency: Annotated[str, Meta(max_length=MAX_CURRENCY_LENGTH)] = "$"
    #: The keys that the player has changed: for an action, its key.
    keys: dict[str, str] = field(default_factory=dict)
    #: What was last typed for a trip, by entry.
    bankroll: dict[str, str] = field(default_factory=dict)
    page: str = "play"
    window: str = ""

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise ValueError(f"{name} cannot be {getattr(self, name)!r}")

    @property
    def ready_loss(self) -> float:
        return self.ready_points / 100

    @property
    def thresholds(self) -> Thresholds:
        return _thresholds(self.error_bets, self.blunder_bets, self.stop_bets)


@lru_cache(maxsize=1)
def _thresholds(*bets: float) -> Thresholds:
    return Thresholds(*(Fraction(str(loss)) for loss in bets))


def settings_file(home: Path) -> Document[Settings]:
    return Document(home, FILE_NAME, Settings)
