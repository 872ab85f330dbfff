"""A result, split into the game's edge, luck and mistakes."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from fractions import Fraction

from trainer.practice.tally import Totals


@dataclass(frozen=True, slots=True)
class Split:
    """A result in micros: `edge + deal_luck + draw_luck - mistakes + carried + ungraded`."""

    edge: int
    deal_luck: int
    draw_luck: int
    mistakes: int
    #: The result of hands that the solver has not answered for, which cannot be split yet.
    ungraded: int
    #: The worth of the multipliers or levels carried in, less that of those carried out.
    carried: int = 0

    @property
    def expected(self) -> int:
        """The result with no luck either way."""
        return self.edge - self.mistakes

    @property
    def result(self) -> int:
        return self.expected + self.deal_luck + self.draw_luck + self.carried + self.ungraded

    def rounded(self, unit: int) -> "Split":
        """In multiples of `unit`. The luck of the draw takes up the rounding of the other parts."""
        parts = Split(*(round(Fraction(part, unit)) * unit for part in astuple(self)))
        short = round(Fraction(self.result, unit)) * unit - parts.result
        return replace(parts, draw_luck=parts.draw_luck + short)


def split(games: Iterable[tuple[Totals, Fraction]]) -> Split:
    """`games` has the totals of each game and bet, with its return under perfect play."""
    pairs = list(games)
    totals = Totals.sum(totals for totals, _ in pairs)
    due = round(sum(part.solved_wager_micros * best for part, best in pairs))
    played_worth = totals.best_micros - totals.misplayed_micros
    solved_result = totals.solved_payout_micros - totals.solved_wager_micros
    return Split(
        edge=due - totals.solved_wager_micros,
        deal_luck=totals.best_micros - due - totals.brought_micros,
        draw_luck=totals.solved_payout_micros + totals.left_micros - played_worth,
        mistakes=totals.misplayed_micros,
        ungraded=totals.result_micros - solved_result,
        carried=totals.brought_micros - totals.left_micros,
    )


def in_whole_units(parts: Sequence[int], unit: int) -> list[int]:
    """Each part as a multiple of `unit`, rounded so that they still add up to the rounded sum."""
    rounded = [part - part % unit for part in parts]
    short = round(Fraction(sum(parts), unit)) - sum(rounded) // unit
    for place in sorted(range(len(parts)), key=lambda place: -(parts[place] % unit))[:short]:
        rounded[place] += unit
    return rounded
