import pytest

from tests.support import cards, mask
from trainer.paytables.library import library_game
from trainer.strategy.hold_kind import kind_with_id
from trainer.strategy.holds import name_hold, titles_apart, why_unpaid


@pytest.mark.parametrize(
    ("game", "held", "title", "kind"),
    [
        ("jacks", "", "Discard everything", "discard everything"),
        ("jacks", "Ah", "Lone ace", "one high card"),
        ("jacks", "Qh Qs", "Pair of queens", "high pair"),
        ("jacks", "7h 7s Ac", "Pair of 7s with an ace", "low pair with a kicker"),
        ("jacks", "Jh Qh Ah", "3 to a royal", "3 to a royal"),
        ("jacks", "Th Jh", "Suited J-10", "2 to a royal"),
        ("jacks", "Kh Qs", "Unsuited K-Q", "2 unsuited high cards"),
        ("jacks", "Ah 2h 4h", "3 to a straight flush", "3 to a straight flush"),
        ("jacks", "2h 5h 9h Kh", "4 to a flush", "4 to a flush"),
        ("jacks", "5h 6c 7h 8h", "4 to an outside straight", "4 to an outside straight"),
        ("jacks", "Jh Qc Kh Ah", "4 to an inside straight", "4 to an inside straight"),
        ("jacks", "3h 3c Kh Kd", "Two pair, kings and 3s", "two pair"),
        ("jacks", "3h 3c Kh Kd Ks", "Full house", "full house"),
        ("joker", "Qh Qs", "Pair of queens", "low pair"),
        ("joker", "Jk Kh", "A joker and a king", "a joker and one high card"),
        ("deuces", "2h", "Lone deuce", "a deuce alone"),
        ("deuces", "2h 2s", "Two deuces", "two deuces alone"),
        ("deuces", "2h 9s 9d", "Three 9s, using a deuce", "three of a kind using a deuce"),
        ("deuces", "2h Ts Js Qs Ks", "Wild royal flush", "wild royal flush"),
    ],
)
def test_a_hold_is_named_as_a_player_would(request, game, held, title, kind):
    hand = cards(held)
    name = name_hold(hand, (1 << len(hand)) - 1, request.getfixturevalue(game))
    assert (name.title, name.kind.text) == (title, kind)
    assert kind_with_id(name.kind.id) == name.kind


def test_two_holds_with_one_name_are_told_apart_by_their_cards(jacks):
    hand = "5h 6c 7h 8h 8s"
    titles = titles_apart(cards(hand), mask(hand, "5h 6c 7h 8h"), mask(hand, "5h 6c 7h 8s"), jacks)
    assert titles[0].endswith("7♥ 8♥)") and titles[1].endswith("7♥ 8♠)")


def test_a_hand_that_looks_like_something_says_why_it_does_not_pay(jacks, deuces):
    assert why_unpaid(cards("7h 7s Kc 4d 9s"), jacks) == "Pair of 7s: pays from jacks up"
    assert why_unpaid(cards("2h 7s Kc 4d 9s"), deuces) == "Pair of kings: no pair pays in this game"
    assert why_unpaid(cards("7h 7s Kc Kd 9s"), deuces) == "Two pair: does not pay in this game"
    assert why_unpaid(cards("3h 7s Kc 4d 9s"), jacks) == ""


@pytest.mark.parametrize(
    ("held", "title", "kind"),
    [
        ("8c 8d 8h 5s 3c", "Quick quads: three 8s with 5-3", "quick quads"),
        ("4c 4d 4h 2s 2c", "Quick quads: three 4s with 2-2", "quick quads"),
        ("8c 8d 8h As", "Three 8s with an ace that can add up", None),
        ("2c 2d Ah As", "Pair of 2s with A-A, which add up", "pair with two cards that add up"),
        ("8c 8d 8h 9s", "Three 8s with a 9", "three of a kind with a kicker"),
        ("Jc Jd Jh 5s", "Three jacks with a 5", "three of a kind with a kicker"),
    ],
)
def test_quick_quads_holds_say_what_adds_up(held, title, kind):
    hand = cards(held) + cards("Kc")[: 5 - len(cards(held))]
    name = name_hold(
        hand, 2 ** len(cards(held)) - 1, library_game("quick-quads-jacks-or-better-9-6")
    )
    assert (name.title, name.kind.text) == (
        title,
        kind or "three of a kind with a card that can add up",
    )


@pytest.mark.parametrize(
    ("game", "held", "kind_id"),
    [
        ("jacks", "7h 7s Ac", "set size=2 height=low kickers=1"),
        ("jacks", "Th Jh", "royal-draw size=2"),
        ("jacks", "3h 3c Kh Kd Ks", "made category=full_house"),
        ("deuces", "2h 9s 9d", "set size=3 wilds=0"),
        ("joker", "Jk Kh", "single height=high wilds=13"),
    ],
)
def test_the_ids_that_histories_store_never_change(request, game, held, kind_id):
    hand = cards(held)
    assert name_hold(hand, (1 << len(hand)) - 1, request.getfixturevalue(game)).kind.id == kind_id
