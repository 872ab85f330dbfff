import random
from fractions import Fraction

import pytest

from tests.solver.obvious import ORDER, WORDS, ObviousGame
from trainer import solve
from trainer.paytables.file_format import from_mapping
from trainer.rules.notation import parse_hand

NAMED = [
    "five wilds", "royal flush", "wild royal flush", "five of a kind", "straight flush",
    "four of a kind", "full house", "flush", "straight", "three of a kind", "two pair",
]  # fmt: skip
DECKS = [(None, 0), ("2", 0), (None, 1), (None, 2), ("2", 1), ("7", 0), ("A", 2), ("T", 1)]


def random_game(rng, wild, jokers):
    """Pays are random, so most tables are inverted somewhere; some tie or have decimals."""
    names = [*rng.sample(NAMED, 8), f"{rng.choice(WORDS)} or better"]
    names += [f"four {WORDS[ORDER.index(wild or '9')]}{kicker}" for kicker in ("", " with J-A")]
    names += ["four 2-4 with A-4", "four A,8", "four 5-K with 5-K", "five 3-10", "five aces"]
    rng.shuffle(names)
    amounts = [0, 1, 1, 5, 25, 800, Fraction(12345, 10000), 1_000_000]
    pays = {name: rng.choice([*amounts, rng.randrange(100)]) for name in names}
    game = from_mapping({"name": "Random", "wild": wild, "jokers": jokers, "pays": pays})
    return game, ObviousGame(pays, wild, jokers)


def lively_hand(rng, obvious):
    """A hand from a few ranks or one suit, with the wild cards, so that rare lines come up."""
    ranks, suit = rng.sample(ORDER, 2), rng.choice("cdhs")
    wanted = rng.choice([lambda card: card[0] in ranks, lambda card: card[1] == suit, bool])
    return rng.sample(
        [c for c in obvious.deck if wanted(c) or c == "Jk" or c[0] == obvious.wild], 5
    )


@pytest.mark.parametrize(("wild", "jokers"), DECKS)
def test_final_hands_are_paid_as_the_obvious_rules_pay_them(wild, jokers):
    rng = random.Random(f"lines {wild} {jokers}")
    for _ in range(3):
        game, obvious = random_game(rng, wild, jokers)
        for _ in range(300):
            hand = lively_hand(rng, obvious)
            outcome = game.outcome(parse_hand(" ".join(hand), game.deck), 5)
            assert game.outcome_names[outcome] == obvious.line(hand), hand


@pytest.mark.parametrize(("wild", "jokers"), DECKS)
def test_holds_have_the_counts_and_values_of_dealing_out_every_draw(wild, jokers):
    rng = random.Random(f"holds {wild} {jokers}")
    game, obvious = random_game(rng, wild, jokers)
    hand = lively_hand(rng, obvious)
    masks = [mask for mask in range(32) if mask.bit_count() >= 2] + [1 << rng.randrange(5)]
    if (wild, jokers) == ("2", 0):
        masks.append(0)
    solution = solve(hand, game)
    for mask in masks:
        expected = obvious.outcomes(hand, mask)
        assert {line: n for line, n in solution[mask].outcomes.items() if n} == expected
        assert solution[mask].ev == obvious.ev(expected)
