"""Two populations of scripted players who lose under 3 points, made in different ways.

The level's constants were chosen on `TUNING` alone, whose players think in kinds of hold and in
charts. Those of `HELD_BACK` think in ranks, suits and places on the screen.
"""

import random
from functools import partial

import numpy as np

from tests.practice.level.players import (
    HELD,
    HOLDS,
    SIZES,
    Player,
    adds_a_card,
    breaks_low_pairs,
    confuses,
    cost_of,
    drops_a_card,
    follows,
    holds_anything,
    is_pair,
    keeps_a_kicker,
    kinds_of,
    plays_for,
    spot_of,
    whole_game,
)
from tests.support import with_pays
from trainer.paytables.library import library
from trainer.rules.features.base import PLAIN
from trainer.rules.paytable import COINS
from trainer.rules.spot import Spot
from trainer.strategy.charts import edit
from trainer.strategy.charts.presets import PRESETS, SIMPLE, charts_of

MOST_LOSS = 0.03


def log_uniform(rng, low, high):
    return low * (high / low) ** rng.random()


def slipping(way, spot, rng, low=0.0003, high=0.02):
    """A lapse into this way, as often as it takes to lose some amount between these."""
    return way, min(1, log_uniform(rng, low, high) / cost_of(way, spot))


# The tuning population.


def chart_follower(spot, rng):
    return Player(follows(charts_of(spot, rng.choice(PRESETS[:3])).charts[0]))


def garbled_chart(spot, rng):
    chart = charts_of(spot, SIMPLE).charts[0]
    for _ in range(rng.randint(1, 4)):
        line, step = rng.randrange(len(chart.lines)), rng.choice([0, 0, 1, 1, -1, 2, -2, 3])
        chart = edit.moved(chart, line, step) if step else edit.removed(chart, line)
    return Player(follows(chart))


def other_game(spot, rng, made_up=0.6):
    """Plays perfectly for another paytable: one of the library, or one made up."""
    games = [g for g in library() if g.deck == spot.deck and g.bets == COINS and g != spot.game]
    other = rng.choice(
        [g for g in games if g.feature == PLAIN and not g.special_royals] or [spot.game]
    )
    if rng.random() < made_up:
        pays = {
            line.name: max(1, round(other.pay(place, 5) / 5 * rng.lognormvariate(0, 0.3)))
            for place, line in enumerate(other.lines)
        }
        other = with_pays(other, pays)
    return Player(plays_for(Spot(other, 5)))


def tastes(spot, rng):
    """Adds to the value of some kinds of hold, or takes from it."""
    table, shares = whole_game(spot)
    near = np.bincount(table.kinds.ravel(), (shares[:, None] * (table.losses < 0.3)).ravel())
    count, size = rng.choice([(1, 0.25), (2, 0.2), (3, 0.15), (6, 0.08), (30, 0.04)])
    bonuses = np.zeros(len(near))
    for kind in rng.choices(range(len(near)), np.sqrt(near), k=count):
        bonuses[kind] = rng.gauss(size / 2, size)
    return Player(lambda table: (table.losses - bonuses[table.kinds]).argmin(axis=1))


def a_confusion(spot, rng):
    """One kind of hold for another: the next best kind, or the one after, in some random deal."""
    table, shares = whole_game(spot)
    deal = np.searchsorted(shares.cumsum(), rng.random())
    kinds = [kinds_of(spot)[kind] for kind in table.kinds[deal, table.losses[deal].argsort()]]
    best, *others = dict.fromkeys(kinds)
    return confuses(
        rng.choice(others[:2]).id, best.id, rng.choice([0.03, 0.1, 0.3, np.inf, np.inf])
    )


def confusions(spot, rng):
    ways = [a_confusion(spot, rng) for _ in range(rng.randint(1, 3))]
    return Player(lapses=((together(ways), rng.choice([1, 1, 0.7, 0.4])),))


def together(ways):
    def way(table):
        holds = best = table.best
        for each in ways:
            holds = np.where(holds == best, each(table), holds)
        return holds

    return way


def overlooks(spot, rng):
    """Some of the time, does not see one form of hold."""
    unseen = rng.choice([kind for kind in kinds_of(spot) if kind.is_draw or kind.form == "made"])
    trait = rng.choice([lambda kind: kind.form, lambda kind: (kind.form, kind.size, kind.category)])

    def way(table):
        return table.best_among(table.where(lambda kind: trait(kind) != trait(unseen)))

    return Player(lapses=((way, rng.uniform(0.05, 0.5)),))


def holds_nothing(table):
    return 0 * table.best


def wrong_keys(spot, rng):
    way = rng.choice([drops_a_card, drops_a_card, adds_a_card, holds_anything, holds_nothing])
    return Player(lapses=(slipping(way, spot, rng),))


def mixture(spot, rng):
    usual = rng.choice([chart_follower, garbled_chart, tastes, other_game])(spot, rng).usual
    way = rng.choice([drops_a_card, adds_a_card, holds_anything])
    return Player(usual, (slipping(way, spot, rng, 0.0002, 0.01),))


# The population that was held back.


def kicker_keeper(spot, rng):
    way = partial(keeps_a_kicker, pairs=is_pair, lowest_rank=rng.choice([9, 11, 12]))
    return Player(lapses=((way, log_uniform(rng, 0.03, 1)),))


def never_draws_five(lowest, table):
    is_high = table.ranks.max(axis=1) >= lowest
    return np.where((table.best == 0) & is_high, 1 << table.cards.argmax(axis=1), table.best)


def holds_more_when_close(margin, table):
    return np.where(table.losses > margin, np.inf, table.losses - SIZES).argmin(axis=1)


def never_breaks_a_pair(lowest, table):
    ranks = table.ranks
    is_paired = ((ranks[:, None] == ranks[:, :, None]).sum(axis=2) == 2) & (ranks >= lowest)
    return table.best_among((is_paired @ HELD.T >= 2) | ~is_paired.any(axis=1)[:, None])


def likes_suited_cards(bonus, table):
    suits = (table.cards[:, :, None] & 3 == np.arange(4)).astype(np.int8)
    is_suited = (HELD.astype(np.int8) @ suits).max(axis=2) == SIZES
    return (table.losses - bonus * is_suited * np.maximum(0, SIZES - 1)).argmin(axis=1)


def likes_a_rank(rank, bonus, table):
    return (table.losses - bonus * ((table.ranks == rank) @ HELD.T > 0)).argmin(axis=1)


def rule_of_thumb(spot, rng):
    ways = (
        partial(never_draws_five, rng.randint(5, 9)),
        partial(holds_more_when_close, log_uniform(rng, 0.01, 0.15)),
        partial(never_breaks_a_pair, rng.randint(0, 11)),
        partial(likes_suited_cards, log_uniform(rng, 0.01, 0.1)),
        partial(
            likes_a_rank, rng.randint(7, 12), rng.choice([-1, 1]) * log_uniform(rng, 0.02, 0.2)
        ),
    )
    return Player(rng.choice(ways))


def misjudges(spot, rng):
    spread = log_uniform(rng, 0.005, 0.08)
    return Player(lambda t: (t.losses + t.rng.normal(0, spread, t.losses.shape)).argmin(axis=1))


def library_game_player(spot, rng):
    return other_game(spot, rng, made_up=0)


def _shuffled(way):
    """For a way that depends on the order of the cards, which the solver's classes do not vary."""

    def shuffled(table):
        if not table.is_whole:
            return way(table)
        order = table.rng.random(table.cards.shape).argsort(axis=1)
        holds = (1 << order) @ HELD.T
        moved = table._replace(
            cards=np.take_along_axis(table.cards, order, 1),
            losses=np.take_along_axis(table.losses, holds, 1),
            kinds=np.take_along_axis(table.kinds, holds, 1),
        )
        return table.at(holds, way(moved))

    return shuffled


def hand_off_by_one(table):
    return table.best << 1 & 31


def last_key_sticks(table):
    return table.best ^ 16


def second_best(table):
    return table.best_among(table.losses > 0)


def worst_hold(table):
    return table.losses.argmax(axis=1)


def fumbles_winners(table):
    is_winner = table.losses[:, 0] > 1
    return np.where(is_winner, drops_a_card(table), table.best)


def misses_cards_far_apart(table):
    return table.best_among(np.broadcast_to((SIZES > 3) | (HOLDS & 17 != 17), table.losses.shape))


def odd_slips(spot, rng, low=0.0003, high=0.02):
    placed = map(_shuffled, (hand_off_by_one, last_key_sticks, misses_cards_far_apart))
    way = rng.choice([*placed, second_best, worst_hold, fumbles_winners])
    return Player(lapses=(slipping(way, spot, rng, low, high),))


def many_faults(spot, rng):
    usual = rng.choice([rule_of_thumb, misjudges, library_game_player])(spot, rng).usual
    return Player(usual, odd_slips(spot, rng, 0.0002, 0.01).lapses)


def flawless(spot, rng):
    return Player()


#: Each has its games, and its sorts of player.
TUNING = (
    ("jacks-or-better-9-6", "double-double-bonus-9-6", "deuces-wild-nsud"),
    (chart_follower, garbled_chart, other_game, tastes, confusions, overlooks, wrong_keys, mixture),
)
HELD_BACK = (
    ("bonus-poker-8-5", "triple-double-bonus-9-7", "joker-poker-kings-or-better-20-7-5"),
    (
        flawless,
        kicker_keeper,
        rule_of_thumb,
        misjudges,
        library_game_player,
        odd_slips,
        many_faults,
    ),
)
#: The sorts whose loss is all from slips, and those whose loss is partly so.
SLIPPERS, MIXED = (wrong_keys, odd_slips), (mixture, many_faults)


def population(games, sorts, each, seed):
    """Sorts, spots, players and their losses: `each` of every sort in every game."""
    for spot in map(spot_of, games):
        for sort in sorts:
            rng, found = random.Random(f"{seed} {spot.game.id} {sort.__name__}"), 0
            while found < each:
                player = sort(spot, rng)
                if (loss := player.loss(spot)) < MOST_LOSS and (loss > 0 or sort is flawless):
                    found += 1
                    yield sort, spot, player, loss


def by_ranks(spot, rng):
    """One kind of hold for the next best, but only where the best has some one highest rank."""
    way, top = a_confusion(spot, rng), rng.randint(7, 12)

    def narrow(table):
        return np.where((table.ranks * HELD[table.best]).max(axis=1) == top, way(table), table.best)

    return Player(narrow)


def planted_habits(spot, rng, count, is_for_tuning):
    """Players with just one habit, broad or narrow, which shows in at least 1 deal of 1,000."""

    def confusion(spot, rng):
        return Player(lapses=((a_confusion(spot, rng), rng.choice([1, 1, 0.6, 0.3])),))

    def pair_breaker(spot, rng):
        return Player(lapses=((breaks_low_pairs, rng.choice([1, 0.5, 0.2])),))

    def pair_keeper(spot, rng):
        return Player(partial(never_breaks_a_pair, rng.randint(0, 11)))

    tuning, held_back = (
        (confusion,) * 4 + (overlooks, pair_breaker),
        (by_ranks, by_ranks, kicker_keeper, pair_keeper),
    )
    table, shares = whole_game(spot)
    while count:
        player = rng.choice(tuning if is_for_tuning else held_back)(spot, rng)
        missed = shares @ (table.at(table.losses, np.array(player.holds(table))) > 0)
        if missed >= 0.001 and player.loss(spot) < MOST_LOSS:
            count -= 1
            yield player
