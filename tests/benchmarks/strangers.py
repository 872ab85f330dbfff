"""Scripted players who think in cards, and not in kinds of hold, examined through the command line.

A player is a function from deals, `[deal, place]`, and their holds' losses to a hold for each deal.
"""

import json
import random
import subprocess
import sys
from functools import partial

import numpy as np

from trainer.paytables.library import library_game
from trainer.practice.exam.pool import HELD
from trainer.rules.cards import ACE, HOLDS, JACK, hand_text, held_cards
from trainer.rules.notation import parse_hand
from trainer.rules.spot import Spot
from trainer.solver.game import deal_values
from trainer.solver.hand import Solution

GAMES = (
    "jacks-or-better-9-6",
    "bonus-poker-8-5",
    "double-double-bonus-9-6",
    "deuces-wild-nsud",
    "joker-poker-kings-or-better-20-7-5",
)
SIZES, PLACES = HELD.sum(axis=1), 1 << np.arange(5)


def _best_but(unseen, losses):
    return np.where(unseen, np.inf, losses).argmin(axis=1)


def keeps_a_kicker(level, cards, losses, rng):
    best, ranks = losses.argmin(axis=1), cards >> 2
    held = HELD[best] == 1
    is_pair = (SIZES[best] == 2) & (np.where(held, ranks, 99).min(1) == (held * ranks).max(1))
    spare = np.where(held, -1, ranks)
    does = is_pair & (spare.max(axis=1) >= JACK + 2) & (rng.random(len(cards)) < 0.7 * level)
    return best | does << spare.argmax(axis=1)


def never_draws_five(level, cards, losses, rng):
    best = losses.argmin(axis=1)
    return np.where((best == 0) & (cards.max(1) >> 2 >= 8 * level), 1 << cards.argmax(1), best)


def holds_more_when_close(level, cards, losses, rng):
    return _best_but(losses > 0.1 * level, losses - SIZES)


def never_breaks_a_pair(level, cards, losses, rng):
    ranks = cards >> 2
    is_paired = ((ranks[:, None] == ranks[:, :, None]).sum(axis=2) == 2) & (ranks >= ACE * level)
    pairs = is_paired @ PLACES
    return _best_but((np.array(HOLDS) & pairs[:, None] == 0) & (pairs[:, None] > 0), losses)


def likes_one_suit(level, cards, losses, rng):
    suits = (cards[:, :, None] & 3 == np.arange(4)).astype(np.int8)
    is_suited = (HELD.astype(np.int8) @ suits).max(axis=2) == SIZES
    return (losses - 0.08 * level * is_suited * np.maximum(0, SIZES - 1)).argmin(axis=1)


def misjudges_at_random(level, cards, losses, rng):
    return (losses + rng.normal(0, 0.06 * level, losses.shape)).argmin(axis=1)


def misses_cards_far_apart(level, cards, losses, rng):
    is_apart = (SIZES <= 3) & (HELD[:, 0] & HELD[:, 4] == 1)
    return _best_but(is_apart & (rng.random((len(cards), 1)) < 0.3 * level), losses)


SORTS = (
    keeps_a_kicker,
    never_draws_five,
    holds_more_when_close,
    never_breaks_a_pair,
    likes_one_suit,
    misjudges_at_random,
    misses_cards_far_apart,
)


def strangers(seed, each):
    """Games, players and their losses under 3 points: over every deal, each shuffled once."""
    levels, rng = random.Random(seed), np.random.default_rng(seed)
    for game in map(library_game, GAMES):
        values = deal_values(Spot(game, 5))
        order = rng.random(values.deals.cards.shape).argsort(axis=1)
        cards = np.take_along_axis(values.deals.cards.astype(np.int64), order, 1)
        worths = np.take_along_axis(values.table(), (1 << order) @ HELD.T, 1)
        losses = (worths.max(axis=1, keepdims=True) - worths) / values.unit
        for sort in SORTS * each:
            player = partial(sort, levels.uniform(0.1, 1))
            lost = losses[np.arange(len(cards)), player(cards, losses, rng)]
            if 0 < (loss := float(values.deals.weights @ lost / values.deals.total)) < 0.03:
                yield game, player, loss


def sit_by_pipes(game, player, seed):
    command = [sys.executable, "-m", "trainer", "exam", "-g", game.id, f"--seed={seed}", "--json"]
    rng = np.random.default_rng(seed)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        for _ in range(150):
            hand = parse_hand(run.stdout.readline(), game.deck)
            solution = Solution(hand, Spot(game, 5))
            losses = [float(solution.best[0].ev - solution[hold].ev) for hold in HOLDS]
            hold = int(player(np.array([hand]), np.array([losses]), rng)[0])
            print(hand_text(held_cards(hand, hold)), file=run.stdin, flush=True)
        result = json.load(run.stdout)
    return result["loss"], result["low"], result["high"]
