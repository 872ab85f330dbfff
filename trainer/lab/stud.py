"""One-Card Stud: a game small enough to solve by listing every deal."""

from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from itertools import product
from random import Random

from trainer.errors import InputError
from trainer.lab.notation import decimal_text

LESSON = (
    "Two players ante and each gets an ace or a king, face down. Without looking, each bets or "
    "folds. A lone bettor takes the pot; otherwise the higher card does, and equal cards split "
    "it. Weigh each deal by its chance and the luck cancels out, leaving only the choices. "
    "Where neither player gains by changing alone, the game is in equilibrium."
)
MAX_AMOUNT = 10**12


class StudAction(IntEnum):
    BET = 0
    FOLD = 1


class StudCard(IntEnum):
    KING = 0
    ACE = 1


Cards = tuple[StudCard, StudCard]
Actions = tuple[StudAction, StudAction]
Matrix = list[list[Fraction]]
"""Player 1's payoffs: a row for each of their actions, a column for each of player 2's."""

ALL_ACTIONS: list[Actions] = list(product(StudAction, StudAction))


@dataclass(frozen=True, slots=True)
class Stud:
    """The rules. Every payoff is player 1's profit, and player 2's is its opposite."""

    ante: Fraction = Fraction(1)
    bet: Fraction = Fraction(1)
    aces: Fraction = Fraction(1, 2)

    def __post_init__(self) -> None:
        for what, amount in (("ante", self.ante), ("bet", self.bet)):
            if not 0 <= amount <= MAX_AMOUNT:
                raise InputError(f"The {what} must be from 0 to {MAX_AMOUNT:,}.")
        if not 0 <= self.aces <= 1:
            raise InputError("The share of aces must be from 0 to 1, such as 0.5, 1/13 or 25%.")

    def deals(self) -> dict[Cards, Fraction]:
        """Each pair of cards and its chance."""
        share = {StudCard.ACE: self.aces, StudCard.KING: 1 - self.aces}
        return {(one, two): share[one] * share[two] for one in share for two in share}

    def payoff(self, cards: Cards, actions: Actions) -> Fraction:
        staked = [self.ante + (self.bet if action is StudAction.BET else 0) for action in actions]
        if actions[0] is not actions[1]:
            first_wins = actions[0] is StudAction.BET
        elif cards[0] is not cards[1]:
            first_wins = cards[0] > cards[1]
        else:
            return Fraction(0)
        return staked[1] if first_wins else -staked[0]

    def matrix(self) -> Matrix:
        deals = self.deals().items()
        return [
            [
                sum((p * self.payoff(cards, (row, column)) for cards, p in deals), Fraction(0))
                for column in StudAction
            ]
            for row in StudAction
        ]


def equilibria(matrix: Matrix) -> list[Actions]:
    """The cells from which neither player gains by moving alone."""
    return [
        (row, column)
        for row, column in ALL_ACTIONS
        if min(matrix[row]) == matrix[row][column] == max(other[column] for other in matrix)
    ]


def game_value(matrix: Matrix) -> Fraction:
    """What player 1 can expect when both play their best."""
    for row, column in equilibria(matrix):
        return matrix[row][column]
    (a, b), (c, d) = matrix
    return (a * d - b * c) / (a - b - c + d)


def solution_text(matrix: Matrix) -> str:
    cells = [
        f"both {row.name.lower()}"
        if row is column
        else f"{row.name.lower()} against {column.name.lower()}"
        for row, column in equilibria(matrix)
    ]
    heading = "Equilibria" if len(cells) > 1 else "Equilibrium"
    value = decimal_text(game_value(matrix), signed=True)
    return f"{heading}: {', '.join(cells) or 'a mix of both'}. The game's value is {value}."


@dataclass(frozen=True, slots=True)
class StudRound:
    cards: Cards
    actions: Actions
    payoff: Fraction


@dataclass(slots=True)
class Match:
    """Rounds of one game, with running totals of what player 1 won and could expect to win."""

    game: Stud
    rng: Random
    actual: list[float] = field(default_factory=lambda: [0.0])
    expected: list[float] = field(default_factory=lambda: [0.0])

    @property
    def rounds(self) -> int:
        return len(self.actual) - 1

    def play(self, rounds: int, player_bets: float, computer_bets: float) -> StudRound:
        """Play at least one round, each side betting with the given chance. Returns the last."""
        if rounds < 1:
            raise InputError("Play at least one round.")
        game, draw, aces = self.game, self.rng.random, float(self.game.aces)
        means = [[float(cell) for cell in row] for row in game.matrix()]
        payoffs = {(c, a): float(game.payoff(c, a)) for c in game.deals() for a in ALL_ACTIONS}
        ranks, choices = tuple(StudCard), tuple(StudAction)
        for _ in range(rounds):
            cards = (ranks[draw() < aces], ranks[draw() < aces])
            actions = (choices[draw() >= player_bets], choices[draw() >= computer_bets])
            self.actual.append(self.actual[-1] + payoffs[cards, actions])
            self.expected.append(self.expected[-1] + means[actions[0]][actions[1]])
        return StudRound(cards, actions, game.payoff(cards, actions))
