import random
from fractions import Fraction
from math import comb

import pytest

from tests.solver.test_against_obvious import DECKS, random_game
from tests.support import cards, reference, with_pays
from trainer import analyze, load_game, optimal_return
from trainer.paytables.file_format import from_mapping
from trainer.paytables.library import library_ids
from trainer.rules.cards import Deck
from trainer.rules.spot import Spot
from trainer.solver import game as whole_game
from trainer.solver.deals import deals_of
from trainer.solver.game import best_holds, deal_values
from trainer.solver.hand import Solution

GAMES = reference("games") + reference("more_games")


def test_the_library_is_the_176_reference_games():
    assert sorted(library_ids()) == sorted(g["id"] for g in GAMES + reference("feature_games"))
    assert len(library_ids()) == 176


@pytest.mark.parametrize("expected", GAMES, ids=lambda game: game["id"])
def test_a_library_game_has_its_reference_return(expected):
    game, published = load_game(expected["id"]), expected["published"]
    analysis = analyze(game)
    assert optimal_return(game) == analysis.optimal_return == Fraction(expected["return"])
    assert sum(share.probability for share in analysis.lines) == 1
    assert analysis.warnings == ()
    if "variance" in published:
        assert float(analysis.variance) == pytest.approx(float(published["variance"]), abs=0.01)


def test_the_frequencies_of_jacks_are_the_published_ones(jacks):
    ways = GAMES[0]["published"]["ways"]
    assert [s.probability for s in analyze(jacks).lines] == [Fraction(n, sum(ways)) for n in ways]


def test_the_chances_on_the_deal_are_the_textbook_counts(jacks):
    counts = [share.dealt_probability * comb(52, 5) for share in analyze(jacks).lines]
    assert counts[:-1] == [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 337920]


@pytest.mark.parametrize(("deck", "classes"), [(Deck(), 134_459), (Deck(jokers=1), 150_891)])
def test_the_classes_of_deal_cover_the_deck(deck, classes):
    deals = deals_of(deck)
    assert (len(deals.weights), deals.weights.sum()) == (classes, comb(deck.size, 5))


@pytest.mark.parametrize(("wild", "jokers"), DECKS)
def test_a_whole_game_agrees_with_its_single_hands(wild, jokers):
    rng = random.Random(f"whole {wild} {jokers}")
    game, _ = random_game(rng, wild, jokers)
    values, picks = deal_values(Spot(game, 5)), best_holds(Spot(game, 5))
    assert values.mean((table := values.table()).max(axis=1)) == optimal_return(game)
    assert analyze(game).optimal_return == optimal_return(game)
    for deal in rng.sample(range(len(picks)), 150):
        solution = Solution(tuple(values.deals.cards[deal].tolist()), Spot(game, 5))
        assert [Fraction(int(v), values.unit) for v in table[deal]] == [
            solution[mask].ev for mask in range(32)
        ]
        assert picks[deal] == solution.best[0].mask


def test_the_largest_pays_do_not_overflow():
    pay = Fraction(9_999_999_999, 10_000)
    pays = {"deuces or better": pay, "five wilds": [0, 0, 0, 0, Fraction(1, 10_000)]}
    large = from_mapping({"name": "Large", "wild": "2", "jokers": 2, "pays": pays})
    small = with_pays(large, {"deuces or better": 1})
    assert optimal_return(large) == analyze(large).optimal_return == pay * optimal_return(small)


def test_a_line_that_can_never_pay_is_named_with_the_reason(jacks):
    hidden, impossible = analyze(with_pays(jacks, {"four aces": 3, "five of a kind": 9})).warnings
    assert "four aces" in hidden and "another line" in hidden
    assert "five of a kind" in impossible and "no wild cards" in impossible


def test_any_values_can_be_solved_for_negative_ones_and_a_losing_hands_too(jacks):
    spot, pays = Spot(jacks, 5), [800, 50, 25, 9, 6, 4, 3, 2, 1, 0]
    less_1000 = tuple(Fraction(pay - 1000) for pay in pays)
    assert whole_game.mean_best(spot, less_1000) == optimal_return(jacks) - 1000
    assert (best_holds(spot, less_1000) == best_holds(spot)).all()
    assert (
        Solution(cards("Jh Qh Qs Kd Ah"), spot, less_1000).best[0].ev == Fraction(1661, 1081) - 1000
    )


def test_a_lines_worth_does_not_change_which_line_pays(jacks):
    full_house_worthless = tuple(map(Fraction, [800, 50, 25, 0, 6, 4, 3, 2, 1, 0]))
    assert Solution(cards("Qh Qs Qd 4c 4s"), Spot(jacks, 5), full_house_worthless)[31].ev == 0
