"""What the machine's screen shows of a round, whatever feature its game has."""

from collections.abc import Sequence
from typing import NamedTuple

from trainer.gui.table.pays import NO_METERS, PayWords
from trainer.rules.cards import HAND_SIZE, Card
from trainer.rules.features.base import PLAIN
from trainer.rules.spot import Spot

#: With more hands than this, there is no room for a multiplier beside each.
_MOST_BADGES = 10
FACE_DOWN = (None,) * HAND_SIZE


class Seat(NamedTuple):
    """What one hand's place shows."""

    cards: Sequence[Card | None] = FACE_DOWN
    #: Such as "Two Pair  10".
    win: str = ""
    #: The multiplier in force, the words over it, and the one that this hand has earned.
    multiplier: str = ""
    label: str = ""
    earned: str = ""

    def __str__(self) -> str:
        """What a screen reader says."""
        earned = f"next {self.earned}" if self.earned else ""
        return " ".join(filter(None, (self.label, self.multiplier, self.win, earned)))


class Scene(NamedTuple):
    #: From the bottom up, and the one whose cards are held.
    seats: Sequence[Seat] = (Seat(),)
    main: int = 0
    #: Whether hands have multipliers beside them, and whether they are levels to climb.
    has_badges: bool = False
    is_tower: bool = False
    news: str = ""


def scene_of(
    spot: Spot,
    hands: Sequence[Sequence[Card | None]],
    outcomes: Sequence[int] = (),
    climbed: Sequence[Seat] = (),
    pays: PayWords = NO_METERS,
) -> Scene:
    """`outcomes` is empty before the draw. `climbed` are the seats of the levels already played."""
    feature, game = spot.feature, spot.game
    now, multipliers = feature.display(spot), feature.multipliers(spot, len(hands))
    then = feature.display(spot.in_state(feature.carry(spot, outcomes))) if outcomes else None
    has_badges = feature != PLAIN and len(hands) <= _MOST_BADGES
    wins = {
        (outcome, times): f"{game.lines[outcome].title}  {pays.win(outcome, pay * times)}"
        for outcome, times in set(zip(outcomes, multipliers, strict=False))
        if (pay := game.pay(outcome, spot.coins))
    }
    seats = [
        Seat(
            cards,
            wins.get((outcomes[number], times), "") if outcomes else "",
            _times(times) if has_badges else "",
            earned=_times(then.multipliers[number]) if then and then.multipliers else "",
        )
        for number, (cards, times) in enumerate(zip(hands, multipliers, strict=True))
    ]
    if not now.levels:
        return Scene(seats, 0, has_badges, news=(now.draw_banner if outcomes else "") or now.banner)
    played = dict(enumerate(climbed[: now.level])) | {now.level: seats[0]}
    tower = [
        played.get(level, Seat())._replace(multiplier=f"{times}×", label=f"Level {level + 1}")
        for level, times in enumerate(now.levels)
    ]
    climb = f"Up to level {then.level + 1}" if then and then.level > now.level else ""
    return Scene(tower, now.level, True, True, ": ".join(filter(None, (now.banner, climb))))


def _times(multiplier: int) -> str:
    return f"{multiplier}×" if multiplier > 1 else ""
