"""The habits that a player might have, and how likely each is before any answer."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from trainer.paytables.library import library
from trainer.practice.exam.pool import HELD, Floats, Pool
from trainer.practice.exam.sortings import sortings
from trainer.rules.cards import ACE, HOLDS, JACK
from trainer.rules.features.base import PLAIN
from trainer.rules.paytable import Paytable
from trainer.rules.spot import Spot
from trainer.solver.jit import Bytes, Ints
from trainer.solver.many import picks_in

#: In `Habits.holds`, a deal that the habit leaves alone.
SPARED = 255
#: How often a firm habit shows. No sorting of holds is quite the player's, so it has exceptions.
FIRM = 0.95
#: How often a wavering habit shows, and how many there are for each firm one.
_WAVERING, _WAVERING_SHARE = 0.55, 0.15
#: How often a lapse shows: a sort of hold that is overlooked, however good it is.
_LAPSES = (0.03, 0.06, 0.11, 0.18, 0.28, 0.42, 0.65)
#: A habit gives up at most one of these on a deal, in bets.
_REACHES = np.append(np.geomspace(0.01, 1.5, 16), np.inf)
#: How many habits a player has that shun a sort of hold, favor one, take one for another,
#: overlook one, take the next best hold, and play for another game.
_SHUNS, _FAVORS, _MISTAKES, _OVERLOOKS, _CARELESS, _BORROWS = 1.0, 0.7, 2.0, 1.5, 0.05, 0.2
#: How many firm habits, and how many lapses, a player has of each way to be a few cards off.
_FIDDLES = 0.08
#: A habit is half as likely if it gives up this much on a deal, or this share of all bets.
_USUAL_MISS, _USUAL_COST = 0.15, 0.006
_KEPT = 5000


class Habits(NamedTuple):
    #: `[habit, deal]`: the wrong hold that it makes, or SPARED.
    holds: Bytes
    #: How often it shows on those deals.
    rates: Floats
    #: What it costs, as a share of the bet.
    costs: Floats
    #: The chance that a player has it.
    priors: Floats


class _Leaning(NamedTuple):
    """Wrong holds in groups. A group's holds, up to some reach, make a habit."""

    deals: Ints
    holds: Ints
    groups: Ints
    #: How many such habits a player has: firm ones, and lapses.
    firm: float
    lapses: float = 0


def possible_habits(pool: Pool) -> Habits:
    """Those that matter most. The last is no habit at all."""
    nothing = Habits(np.full((1, len(pool.cards)), SPARED, dtype=np.uint8), *np.zeros((3, 1)))
    tables: Any = zip(_own(pool), _borrowed(pool), nothing, strict=True)
    return Habits(*map(np.concatenate, tables))


def _borrowed(pool: Pool) -> Habits:
    """Playing as if it were another game of the library."""
    games = [game for game in library() if game.deck == pool.deck and _is_plain(game)]
    holds = picks_in([Spot.of(game) for game in games], pool.cards)
    losses = pool.losses[np.arange(len(pool.cards)), holds]
    costs = losses @ pool.weights
    holds, costs = np.where(losses > 0, holds, SPARED)[costs > 0], costs[costs > 0]
    each = np.ones(len(costs))
    return Habits(holds, FIRM * each, costs, _BORROWS * each / max(1, len(each)))


def _is_plain(game: Paytable) -> bool:
    return game.feature == PLAIN and not game.special_royals


def _own(pool: Pool) -> Habits:
    leanings = list(_leanings(pool))
    tables = [_price(pool, leaning) for leaning in leanings]
    source = np.repeat(np.arange(len(tables)), [table.shape[1] for table in tables])
    groups, reaches, rates, costs, priors = np.concatenate(tables, axis=1)
    kept = np.sort(np.argsort(-priors * np.minimum(costs, _USUAL_COST / 3))[:_KEPT])
    holds = np.full((len(kept), len(pool.cards)), SPARED, dtype=np.uint8)
    for number, leaning in enumerate(leanings):
        # With the holds in order of group and loss, a habit's are one run.
        keys = leaning.groups - 1 / (1 + pool.losses[leaning.deals, leaning.holds])
        order = np.argsort(keys)
        deals, wrong = leaning.deals[order], leaning.holds[order]
        rows = np.flatnonzero(source[kept] == number)
        group, reach = groups[kept[rows]], reaches[kept[rows]]
        starts, ends = np.searchsorted(keys[order], [group - 1, group - 1 / (1 + reach)])
        for row, start, end in zip(rows.tolist(), starts.tolist(), ends.tolist(), strict=True):
            holds[row, deals[start:end]] = wrong[start:end]
    return Habits(holds, rates[kept], costs[kept], priors[kept])


def _price(pool: Pool, leaning: _Leaning) -> Floats:
    """A column for each habit: its group, reach, rate, cost and prior."""
    losses, weights = pool.losses[leaning.deals, leaning.holds], pool.weights[leaning.deals]
    names, groups = np.unique(leaning.groups, return_inverse=True)
    cells = groups * len(_REACHES) + np.searchsorted(_REACHES, losses, side="right")
    shares, costs = (
        np.bincount(cells, each, len(names) * len(_REACHES)).reshape(-1, len(_REACHES)).cumsum(1)
        for each in (weights, weights * losses)
    )
    group, reach = np.nonzero(np.diff(shares, axis=1, prepend=0))
    share, cost = shares[group, reach], costs[group, reach]
    is_whole = share == shares[group, -1]
    # Players go wrong where the choice is common and close, and often in every such hand.
    # What can be overlooked can also be quite unknown, like a line missing from a chart.
    firm = share**0.25 / (1 + cost / share / _USUAL_MISS) * np.where(is_whole, 5, 1)
    firm += 0.3 * is_whole * bool(leaning.lapses)
    lapse = share**0.5 * is_whole
    firm *= leaning.firm / (firm.sum() or 1)
    lapse *= leaning.lapses / (lapse.sum() or 1) / len(_LAPSES)
    priors = {FIRM: firm, _WAVERING: firm * _WAVERING_SHARE} | dict.fromkeys(_LAPSES, lapse)
    tables = []
    for rate, prior in priors.items():
        likely = prior / (1 + cost * rate / _USUAL_COST)
        columns = names[group], _REACHES[reach], np.full(len(cost), rate), cost * rate, likely
        tables.append(np.stack(columns)[:, prior > 0])
    return np.concatenate(tables, axis=1)


def _leanings(pool: Pool) -> Iterator[_Leaning]:
    ranked = np.argsort(pool.losses, axis=1, kind="stable")
    is_wrong = np.take_along_axis(pool.losses, ranked, 1) > 0
    fiddles = list(_fiddles(pool, ranked[:, 0]))
    for sorts, share, lapses in sortings(pool):
        sorts = np.take_along_axis(sorts, ranked, 1)
        for deals, holds in fiddles:
            yield _Leaning(deals, holds, sorts[deals, 0], share * _FIDDLES, lapses * _FIDDLES)
        count = int(sorts.max()) + 1
        # The best hold of each sort in each deal, the better first.
        cells = sorts + np.arange(len(sorts))[:, None] * count
        firsts = np.sort(np.unique(cells, return_index=True)[1])
        deals, places = np.divmod(firsts[is_wrong.ravel()[firsts]], len(HOLDS))
        holds, best, rival = ranked[deals, places], sorts[deals, 0], sorts[deals, places]
        is_next = np.diff(deals, prepend=-1) > 0
        shunning = deals[is_next], holds[is_next], best[is_next]
        yield _Leaning(*shunning, share * _SHUNS, lapses * _OVERLOOKS)
        yield _Leaning(deals, holds, rival, share * _FAVORS)
        yield _Leaning(deals, holds, best * count + rival, share * _MISTAKES)
    deals = np.flatnonzero(is_wrong.any(axis=1))
    yield _Leaning(deals, pool.rivals[deals], np.zeros_like(deals), 2 * _CARELESS, _CARELESS)


def _fiddles(pool: Pool, best: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Deals and wrong holds: the best with a kicker from some rank up, or only its top card."""
    ranks, is_held = (pool.cards >> 2).astype(np.int64), HELD[best] == 1
    spare, kept = np.where(is_held, -1, ranks), np.where(is_held, ranks, -1)
    lowest = (0, *range(JACK, ACE + 1))
    kickers = [(spare.max(axis=1) >= low) << spare.argmax(axis=1) for low in lowest]
    for holds in (*(best | kicker for kicker in kickers), best & 1 << kept.argmax(axis=1)):
        deals = np.flatnonzero(pool.losses[np.arange(len(holds)), holds])
        yield deals, holds[deals]
