"""A whole game. A *deal* here is a number into `deals_of(game.deck, game.special_royals)`."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver.folding import Folded
from trainer.solver.jit import Bytes, Flags, Ints
from trainer.solver.methods import method_of
from trainer.solver.methods.plain import Strategy
from trainer.solver.shapes import shapes_of
from trainer.solver.sweep import DealValues, Sweep
from trainer.solver.valuation import Valuation, pays_of


@dataclass(frozen=True, slots=True)
class LineShare:
    """How often a hand ends on one line, or on `nothing`."""

    line: str
    #: In bets: the pay per coin, before any multiplier.
    pay: Fraction
    probability: Fraction
    #: The chance of being dealt it, before any draw.
    dealt_probability: Fraction
    #: What it adds to the return, multipliers included.
    share_of_return: Fraction


@dataclass(frozen=True, slots=True)
class Analysis:
    optimal_return: Fraction
    #: In bets squared, for each bet in the long run.
    variance: Fraction
    #: Each line in the paytable's order, then `nothing`.
    lines: tuple[LineShare, ...]
    warnings: tuple[str, ...]
    #: If not, the figures are good to 1e-9.
    is_exact: bool = True
    #: What an average win is multiplied by, in a game whose holds earn multipliers.
    mean_multiplier: Fraction | None = None
    #: What the plain game's perfect strategy returns, where the feature changes the strategy.
    ordinary_return: Fraction | None = None


def optimal_return(spot: Spot) -> Fraction:
    """In the long run, whatever the state is now."""
    return method_of(spot).solved.optimal_return


def followed_return(spot: Spot, strategy: Strategy) -> Fraction:
    """The return of the real game when each of the feature's stages is played as it says."""
    return method_of(spot).followed(strategy)


def occurrences(spot: Spot) -> dict[Spot, float]:
    """The deals that perfect play meets in each state, for each wager paid.

    A loss in each state, times this, adds up to the return given up.
    """
    return method_of(spot).occurrences()


def worth(spot: Spot) -> Fraction:
    """What the state that was carried into a deal is worth, in wagers, whatever the deal's luck.

    On average a deal's best hold is worth this, plus the return on what the deal costs.
    """
    return method_of(spot).worth(spot)


def valuation(spot: Spot) -> Valuation:
    """What each line is worth here, now and later. The functions below play for this by default."""
    return method_of(spot).valuation(spot)


def mean_best(spot: Spot, values: Valuation | None = None) -> Fraction:
    """What the best hold of the next deal is worth, on average."""
    return Sweep(spot).mean_best(values or valuation(spot))


def deal_values(spot: Spot, values: Valuation | None = None) -> DealValues:
    return DealValues(Sweep(spot), values or valuation(spot))


def best_holds(spot: Spot, values: Valuation | None = None) -> Bytes:
    """The hold picked for each deal: fewest cards, then lowest variance."""
    return Sweep(spot).picks(values or valuation(spot))


def steadiest(spot: Spot, best: Flags) -> Flags:
    """Of `best[deal, hold]`, those still tied after the fewest cards and the lowest variance."""
    return Sweep(spot).steadiest(valuation(spot), best)


def outcome_counts(spot: Spot, deals: Ints, holds: Ints | Bytes) -> Ints:
    """`[n, outcome]`: the draws to `holds[n]` in `deals[n]` that end that way."""
    sweep = Sweep(spot)
    return sweep.score(sweep.outcomes.counts, deals, holds)


def analyze(spot: Spot, hands: int = 1) -> Analysis:
    """`hands` changes only the variance, and counts where the state does not fix the hands."""
    game, method, sweep = spot.game, method_of(spot), Sweep(spot)
    figures, dealt = method.figures(spot.feature.hands(spot) or hands), sweep.outcomes.dealt
    pays = pays_of(spot, Fraction(spot.wager, spot.coins))
    lines = map(LineShare, game.outcome_names, pays, figures.chances, dealt, figures.returns)
    is_exact = not method.looks_ahead and Folded(sweep.outcomes, pays).is_exact
    ordinary = sweep.picks(pays) if method.looks_ahead else None
    return Analysis(
        sum(figures.returns, Fraction()) if is_exact else method.solved.optimal_return,
        figures.variance,
        tuple(lines),
        tuple(_never_pays(game, line) for line in range(len(game.lines)) if not dealt[line]),
        is_exact,
        figures.mean_multiplier,
        None if ordinary is None else method.followed(lambda _spot: ordinary),
    )


def _never_pays(game: Paytable, index: int) -> str:
    line = game.lines[index]
    if line.kind in game.special_royals or any(map(line.is_met_by, shapes_of(game.deck).makes)):
        reason = "every hand that meets it is paid on another line"
    else:
        reason = f"no hand can make it with {game.deck.describe()}"
    return f'"{line.name}" can never pay: {reason}.'
