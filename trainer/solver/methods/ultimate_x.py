"""Ultimate X: an average-reward Markov decision process whose state is the sum of the multipliers.

With N hands and a sum of S, a hold is worth S / N times its mean pay, plus the mean of h(S'), where
S' is the sum of N independent awards and h is what a sum is worth. The chances of S' are the Nth
power of a short Fourier transform. Policy iteration finds h.

h is nearly a straight line. If it keeps within a band about one, a hold that loses by more than the
band's width along that line, at every S, can never be best. That leaves a few thousand distinct
deals. The band is guessed, and widened until the h that comes out lies inside it.
"""

from fractions import Fraction
from functools import cached_property

import numpy as np

from trainer.rules.cards import HOLDS
from trainer.rules.spot import Spot
from trainer.solver.jit import Bytes, Floats, Ints
from trainer.solver.methods import ultimate_x_kernels as kernels
from trainer.solver.methods.plain import Figures, Method, Strategy
from trainer.solver.solved_games import SolvedGame
from trainer.solver.sweep import Sweep
from trainer.solver.valuation import Valuation, pays_of

_HOLDS = np.arange(len(HOLDS))
_SIZES = np.array([hold.bit_count() for hold in HOLDS])
_MAX_ROUNDS = 100


class UltimateXMethod(Method):
    """Sums are numbered from 0, for no multipliers. A *draw* is a distinct row of chances."""

    looks_ahead = True

    def __init__(self, opening: Spot, awards: tuple[int, ...]) -> None:
        super().__init__(opening)
        self._hands, self._gains = len(opening.state), np.array(awards) - 1
        self._pays = np.array(pays_of(opening), float)
        #: For each sum, the hands' mean multiplier.
        self._times = 1 + np.arange(self._hands * self._gains.max() + 1) / self._hands

    def solve(self) -> SolvedGame:
        chain = self._perfect()
        return SolvedGame(
            Fraction(chain.gain), tuple(chain.worths.tolist()), tuple(chain.shares.tolist())
        )

    def valuation(self, spot: Spot) -> Valuation:
        """For charts, not for grading: it takes h to be a straight line through the sums."""
        wins = pays_of(spot, spot.multiplier)
        return tuple(
            win + self._slope * int(gain) for win, gain in zip(wins, self._gains, strict=True)
        )

    def carried(self, spot: Spot, chances: Floats) -> Floats:
        return np.asarray(self._next_sums(chances, self._hands) @ self.solved.worths)

    def worth(self, spot: Spot) -> Fraction:
        return Fraction(self.solved.worths[spot.feature.stage(spot) - self._hands])

    def occurrences(self) -> dict[Spot, float]:
        stages = self.opening.feature.stages(self.opening).values()
        return dict(zip(stages, self.solved.shares, strict=True))

    def followed(self, strategy: Strategy) -> Fraction:
        sweep, stages = Sweep(self.opening), self.opening.feature.stages(self.opening).values()
        # Sums that share a chart get the very same array, which is then scored once.
        holds = [strategy(spot) for spot in stages]
        steps: dict[int, tuple[Floats, float]] = {}
        for each in holds:
            if id(each) not in steps:
                chances, draws = _draws(sweep, np.arange(len(each)), each)
                shares = np.bincount(draws, sweep.deals.weights) / sweep.deals.total
                next_sums = shares @ self._next_sums(chances, self._hands)
                steps[id(each)] = next_sums, shares @ chances @ self._pays
        moves, wins = map(np.array, zip(*(steps[id(each)] for each in holds), strict=True))
        return Fraction(_Chain(moves, self._times * wins).gain)

    def figures(self, hands: int) -> Figures:
        """Wins come in streaks, so use each deal's surprise in win + h, which sums to the same."""
        chain = self._perfect()
        chances, pays, worths, times = chain.chances, self._pays, chain.worths, self._times
        played = chain.usage * chain.shares
        plain, once, twice = (played @ times**power for power in range(3))
        wins = chances @ pays
        # Given one hand's outcome, the sum is its gain plus those of the others.
        others = self._next_sums(chances, hands - 1)
        paid_worth, squares_at = np.zeros(len(wins)), np.zeros(len(times))
        for outcome, gain in enumerate(self._gains.tolist()):
            shifted = others[:, : len(times) - gain]
            paid_worth += chances[:, outcome] * pays[outcome] * (shifted @ worths[gain:])
            squares_at[gain:] += (gain + 1) ** 2 * (plain * chances[:, outcome]) @ shifted
        squared = (
            twice @ wins**2
            + chain.usage @ squares_at @ (chances @ pays**2 - wins**2) / hands
            + 2 * once @ paid_worth
            + chain.shares @ (worths**2 - (chain.gain + worths) ** 2)
        )
        return Figures(
            list(map(Fraction, (plain @ chances).tolist())),
            list(map(Fraction, (once @ chances * pays).tolist())),
            Fraction(hands * squared),
            Fraction(float(chain.shares @ times)),
        )

    @cached_property
    def _slope(self) -> Fraction:
        shares, worths = np.array(self.solved.shares), np.array(self.solved.worths)
        apart = self._times - shares @ self._times
        spread = shares @ apart**2
        return Fraction(shares * apart @ worths / spread if spread else 0)

    def _perfect(self) -> "_Chain":
        sweep, extra = Sweep(self.opening), self._times - 1
        slope, band = self._first_band(sweep)
        while True:
            chain = self._iterate(sweep, slope, band)
            if (strayed := np.ptp(chain.worths - slope * extra)) <= band:
                return chain
            slope, band = chain.worths[-1] / extra[-1], 2 * max(band, strayed)

    def _first_band(self, sweep: Sweep) -> tuple[float, float]:
        """From the best values at three sums, with a multiplier taken at the plain return."""
        span, plain = self._times[-1] - 1, float(sweep.mean_best(pays_of(self.opening)))
        low, middle, high = (
            float(sweep.mean_best(tuple(map(Fraction, times * self._pays + plain * self._gains))))
            for times in (1, 1 + span / 4, 1 + span)
        )
        sag = low + (high - low) / 4 - middle
        return (high - low) / (span or 1), 1.25 * sag + 1e-4 * (high - low) + kernels.TIE * high

    def _iterate(self, sweep: Sweep, slope: float, band: float) -> "_Chain":
        """The best play among the holds that can be best while h keeps within the band."""
        deals, times = sweep.deals, self._times
        ends = (sweep.floats(end * self._pays + slope * self._gains) for end in times[[0, -1]])
        masks, keys = np.empty((2, deals.block_weights.size), dtype=np.int64)
        marks, scales = deals.widen(_marks(sweep)[0]), 1 / np.array(sweep.outcomes.draws)
        sweep.run(kernels.find_rivals, *ends, marks, scales, band, masks, keys)
        firsts, kinds = _distinct(keys[: len(deals.weights)])
        weights = np.bincount(kinds, deals.weights) / deals.total

        kind, holds = np.nonzero(masks[firsts, None] & 1 << _HOLDS)
        chances, draws = _draws(sweep, firsts[kind], holds)
        wins, next_sums = chances @ self._pays, self._next_sums(chances, self._hands)
        # The first of tied holds is played: the fewest cards, then the lowest variance.
        sizes = np.zeros(len(chances))
        sizes[draws] = _SIZES[holds]
        order = np.lexsort((chances @ self._pays**2, sizes))
        draws = order[np.sort(kind << 32 | np.argsort(order)[draws]) & 0xFFFFFFFF]
        starts = np.searchsorted(kind, np.arange(len(firsts) + 1))
        worths = slope * (times - 1)
        for _ in range(_MAX_ROUNDS):
            used, usage = kernels.choose(starts, draws, weights, wins, next_sums @ worths, times)
            chain = _Chain(kernels.moves(used, usage, next_sums), times * (wins[used] @ usage))
            chain.usage, chain.chances = usage, chances[used]
            before, worths = worths, chain.worths
            if np.abs(worths - before).max() <= 1000 * kernels.TIE * (chain.gain + worths[-1]):
                return chain
        raise ArithmeticError("Policy iteration did not settle.")

    def _next_sums(self, chances: Floats, hands: int) -> Floats:
        """`[draw, sum]`: the chance that this many hands' awards add up to it."""
        sums = len(self._times)
        size = -(-sums // 16) * 16
        turns = np.outer(self._gains, np.arange(size // 2 + 1)) % size / size
        one = (chances @ np.exp(-2j * np.pi * turns).view(float)).view(complex)
        return np.fft.irfft(one**hands, size)[:, :sums]


class _Chain:
    """The long run of `moves[sum, next sum]`, with a mean win at each sum."""

    #: `usage[draw, sum]` is the chance of making a draw there, and `chances[draw]` how it ends.
    usage: Floats
    chances: Floats

    def __init__(self, moves: Floats, wins: Floats) -> None:
        # h + gain = wins + moves @ h. As h(0) is 0, the gain can take its place.
        system = np.eye(len(wins)) - moves
        system[:, 0] = 1
        inverse = np.linalg.inv(system)
        self.worths: Floats = inverse @ wins
        self.gain, self.worths[0] = float(self.worths[0]), 0
        #: How often each sum comes up.
        self.shares: Floats = np.where(inverse[0] > 1e-15, inverse[0], 0)


def _marks(sweep: Sweep) -> Ints:
    """Totals that hash each hold's counts of outcomes to 64 bits, to find holds that end alike."""
    counts = sweep.outcomes.counts
    return np.random.default_rng(0).integers(1 << 63, size=(1, len(counts))) @ counts


def _distinct(keys: Ints) -> tuple[Ints, Ints]:
    """One place for each distinct key, and which of them each key is."""
    firsts, kinds = np.empty((2, len(keys)), dtype=np.int64)
    return firsts[: kernels.number_keys(keys, firsts, kinds)], kinds


def _draws(sweep: Sweep, deals: Ints, holds: Ints | Bytes) -> tuple[Floats, Ints]:
    """The distinct draws of these holds, and which of them each hold is."""
    firsts, draws = _distinct(sweep.score(_marks(sweep), deals, holds).ravel())
    counts = sweep.score(sweep.outcomes.counts, deals[firsts], holds[firsts])
    return counts / counts.sum(axis=1, keepdims=True), draws
