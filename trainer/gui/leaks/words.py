"""What every list of leaks shares: its words, its money, and muting."""

from dataclasses import dataclass
from fractions import Fraction

from trainer import figures
from trainer.errors import InputError
from trainer.gui.logbook import Logbook
from trainer.gui.notices import Notices
from trainer.gui.preferences import Preferences
from trainer.practice.leaks import Choice, Leak, Trend
from trainer.practice.record import Stake
from trainer.rules.spot import Spot
from trainer.storage import drills
from trainer.storage.drills import PlayedGame

#: Deals an hour, until the player has a pace of their own.
USUAL_PACE = 600
_TRENDS = {
    Trend.UNKNOWN: ("Too soon", "muted"),
    Trend.STEADY: ("→ Steady", ""),
    Trend.IMPROVING: ("↓ Improving", "good"),
    Trend.WORSENING: ("↑ Worsening", "bad"),
}


@dataclass(frozen=True, slots=True)
class Pricing:
    """Turns bets into money, at the player's present stake."""

    prefs: Preferences
    stake: Stake
    pace_per_hour: float

    @classmethod
    def at(cls, prefs: Preferences, spot: Spot, pace: float | None) -> "Pricing":
        settings = prefs.settings
        stake = Stake.at(spot, settings.denomination_cents, settings.hands)
        return cls(prefs, stake, settings.pace_per_hour or pace or USUAL_PACE)

    def per_thousand(self, bets: Fraction) -> str:
        return self._money(bets * 1000 * self.stake.wager_micros / self.stake.hands)

    def per_hour(self, bets: Fraction) -> str:
        return self._money(bets * Fraction(self.pace_per_hour) * self.stake.wager_micros)

    @property
    def basis(self) -> str:
        stake = self.stake
        bet = self.prefs.money(stake.wager_micros // stake.hands)
        pace = f"{self.pace_per_hour:,.0f} " + (
            "hands" if stake.hands == 1 else f"deals of {stake.hands} hands"
        )
        return f"at {bet} a hand and {pace} an hour"

    def _money(self, micros: Fraction) -> str:
        small = 0 < micros < figures.MICROS_PER_CENT
        return self.prefs.cost(micros) if small else self.prefs.money(micros)


def set_muted(
    logbook: Logbook, notices: Notices, played: PlayedGame, choice: Choice, muted: bool
) -> None:
    try:
        drills.set_muted(logbook.home, played.spot, choice, muted)
    except InputError as error:
        notices.notify(str(error))
    logbook.changed.emit()


def game_title(spot: Spot) -> str:
    """With the bet, unless it is the full one, and the hands, where they make another game."""
    coins = figures.counted(spot.coins, "coin") * (spot.coins != spot.game.bets[-1])
    hands = spot.feature.hands(spot) or 1
    return ", ".join(filter(None, (spot.game.name, coins, f"{hands} hands" if hands > 1 else "")))


def trend_words(leak: Leak) -> tuple[str, str]:
    """The words, and their tone."""
    if leak.is_closed:
        return "✓ Closed", "good"
    return _TRENDS[leak.trend] if leak.is_habit or leak.earlier else ("One slip", "muted")


def evidence_words(leak: Leak) -> str:
    if leak.earlier is None:
        return leak.evidence.text
    return f"{leak.evidence.text} lately; {leak.earlier.text} before"
