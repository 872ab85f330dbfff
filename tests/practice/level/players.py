"""Scripted players, and ways to have them answer.

A *way* is a function from a `Table` of deals to a hold for each. A player has a usual way, and may
go another way now and then.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from tests.support import FakeClock
from trainer.app.exam import exam_alone
from trainer.app.level import evidence_reader
from trainer.paytables.library import library_game
from trainer.practice.level.answers import Answer
from trainer.practice.level.belief import Belief
from trainer.practice.level.measure import measure
from trainer.practice.level.result import READY_LOSS
from trainer.practice.record import HandOrigin
from trainer.rules.spot import Spot
from trainer.solver.game import best_holds, deal_values
from trainer.solver.hand import Solution
from trainer.strategy.charts.played import play_chart
from trainer.strategy.kind_names import kind_namer
from trainer.strategy.kinds import hold_kinds

HOLDS = np.arange(32)
HELD = HOLDS[:, None] >> np.arange(5) & 1
SIZES = HELD.sum(axis=1)
START = FakeClock().now()


def spot_of(game_id):
    return Spot.of(library_game(game_id))


JACKS = spot_of("jacks-or-better-9-6")


class Table(NamedTuple):
    """Some deals of a game: `cards[deal, place]`, and `losses` and `kinds`, `[deal, hold]`."""

    spot: Spot
    cards: np.ndarray
    losses: np.ndarray
    kinds: np.ndarray
    rng: np.random.Generator
    #: Whether it is every class of deal, in the solver's order.
    is_whole: bool = False

    @property
    def best(self):
        return self.losses.argmin(axis=1)

    @property
    def ranks(self):
        return self.cards >> 2

    def where(self, test):
        """`[deal, hold]`: whether the hold's kind passes the test."""
        return np.array([bool(test(kind)) for kind in kinds_of(self.spot)])[self.kinds]

    def at(self, flags, holds):
        return flags[np.arange(len(holds)), holds]

    def best_among(self, allowed):
        """The best allowed hold, or else the best of all."""
        return (self.losses + 1e4 * ~allowed).argmin(axis=1)

    def any_among(self, allowed):
        """Any allowed hold, or else the best."""
        picks = (self.rng.random(allowed.shape) * allowed).argmax(axis=1)
        return np.where(allowed.any(axis=1), picks, self.best)


@cache
def kinds_of(spot):
    return hold_kinds(spot.game).names


@cache
def _kind_numbers(spot):
    return {kind: number for number, kind in enumerate(kinds_of(spot))}


@lru_cache(maxsize=1)
def whole_game(spot):
    """Every class of deal, and its share of all deals."""
    values = deal_values(spot)
    worths, deals = values.table(), values.deals
    losses = (worths.max(axis=1, keepdims=True) - worths) / values.unit
    cards, kinds = deals.cards.astype(np.int64), hold_kinds(spot.game).numbers
    table = Table(spot, cards, losses, kinds, np.random.default_rng(0), True)
    return table, deals.weights / deals.total


def table_of(spot, hands, rng):
    numbers, namer = _kind_numbers(spot.opening), kind_namer(spot.game)
    losses = [Solution(hand, spot).losses for hand in hands]
    kinds = [[numbers[kind] for kind in namer.kinds(hand)] for hand in hands]
    return Table(spot, np.array(hands), np.array(losses), np.array(kinds), rng)


def cost_of(way, spot):
    table, shares = whole_game(spot)
    return float(shares @ table.at(table.losses, way(table)))


def perfect(table):
    return table.best


@dataclass(frozen=True)
class Player:
    usual: Callable = perfect
    #: Other ways, each with the share of hands that are played so.
    lapses: tuple[tuple[Callable, float], ...] = ()

    def loss(self, spot):
        """Over every deal, as a share of the bet."""
        usual = cost_of(self.usual, spot)
        return usual + sum(share * (cost_of(way, spot) - usual) for way, share in self.lapses)

    def holds(self, table):
        holds, ticket = self.usual(table), table.rng.random(len(table.cards))
        for way, share in self.lapses:
            if (is_lapse := (ticket >= 0) & (ticket < share)).any():
                holds = np.where(is_lapse, way(table), holds)
            ticket -= share
        return holds.tolist()


# Ways to play that tests of several layers use.


def is_low_pair(kind):
    return kind.id == "set size=2 height=low"


def is_pair(kind):
    return kind.form == "set" and kind.size == 2 and not kind.kickers


def keeps_a_kicker(table, pairs=is_low_pair, lowest_rank=9):
    spare = np.where(HELD[table.best], -1, table.ranks)
    does = table.at(table.where(pairs), table.best) & (spare.max(axis=1) >= lowest_rank)
    return table.best | does << spare.argmax(axis=1)


def breaks_low_pairs(table):
    """For any high cards."""
    is_high = (table.ranks < 9) @ HELD.T == 0
    allowed = is_high & (SIZES > 0)
    does = table.at(table.where(is_low_pair), table.best) & allowed.any(axis=1)
    return np.where(does, table.best_among(allowed), table.best)


def confuses(chosen, best, reach=np.inf):
    """Holds one kind where the other is best, given their ids, if that loses at most `reach`."""

    def way(table):
        allowed = table.where(lambda kind: kind.id == chosen) & (table.losses <= reach)
        does = table.at(table.where(lambda kind: kind.id == best), table.best)
        return np.where(does, table.best_among(allowed), table.best)

    return way


def drops_a_card(table):
    best = table.best[:, None]
    return table.any_among((HOLDS & ~best == 0) & (SIZES[best] - 1 == SIZES))


def adds_a_card(table):
    best = table.best[:, None]
    return table.any_among((best & ~HOLDS == 0) & (SIZES[best] + 1 == SIZES))


def holds_anything(table):
    return table.rng.integers(32, size=len(table.cards))


def plays_for(other):
    """Perfect play for another spot."""

    def way(table):
        if table.is_whole:
            return best_holds(other).astype(np.int64)
        return np.array(
            [Solution(tuple(hand), other).best[0].mask for hand in table.cards.tolist()]
        )

    return way


def follows(chart):
    def way(table):
        if table.is_whole:
            return play_chart(chart, table.spot).hold_by_deal.astype(np.int64)
        return np.array([chart.hold(tuple(hand)) for hand in table.cards.tolist()])

    return way


# Having them answer.


def play(player, spot, hands, seed=0, start=START, origin=HandOrigin.RANDOM):
    """Answers to random deals, six seconds apart."""
    rng = random.Random(seed)
    deals = [tuple(rng.sample(range(spot.deck.size), 5)) for _ in range(hands)]
    holds = player.holds(table_of(spot, deals, np.random.default_rng(seed)))
    return [
        Answer(start + timedelta(seconds=6 * number), spot, deal, hold, origin)
        for number, (deal, hold) in enumerate(zip(deals, holds, strict=True))
    ]


def misses_among(answers):
    return [n for n, a in enumerate(answers) if Solution(a.deal, a.spot).losses[a.chosen]]


def after(answers, hours=0):
    """A start for the hands that follow these."""
    return answers[-1].time + timedelta(hours=hours, seconds=6)


def hold_for(player, question, rng):
    return player.holds(table_of(question.spot, [question.deal], rng))[0]


def level_from(answers, spot=JACKS, **options):
    reader = evidence_reader(spot, spot, None)
    return measure(Belief(reader.read(answers), reader.tendencies, 0), spot, READY_LOSS, **options)


def sit(player, spot, seed=0, hands=None):
    """The level that an exam finds."""
    exam, rng = (
        exam_alone(spot, READY_LOSS, random.Random(seed), hands),
        np.random.default_rng(seed),
    )
    while question := exam.next():
        exam.answer(hold_for(player, question, rng))
    return exam.level()
