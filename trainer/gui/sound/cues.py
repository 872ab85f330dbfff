"""What the machine can sound."""

from enum import Enum, auto


class Cue(Enum):
    DEAL = auto()
    HOLD = auto()
    RELEASE = auto()
    DRAW = auto()
    BET = auto()
    #: A multiplier or a free ride has appeared.
    BONUS = auto()
    MISTAKE = auto()
    SMALL_WIN = auto()
    WIN = auto()
    BIG_WIN = auto()
    JACKPOT = auto()
