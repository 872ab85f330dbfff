import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.errors import InputError
from trainer.rules.cards import Deck, card_label, card_text, card_words, hand_text
from trainer.rules.notation import parse_hand

PLAIN, DEUCES, JOKER, BOTH = Deck(), Deck(wild=0), Deck(jokers=1), Deck(wild=0, jokers=2)


@pytest.mark.parametrize(
    "text",
    [
        "Qc 7h Ts As 3d",
        "  QC;7H;10S;AS;3D. ",
        "qc7h10sas3d",
        "Qc-7h-Ts-As-3d",
        "Qc|7h|Ts|As|3d!",
        '["Qc", "7h", "Ts", "As", "3d"]',
        "('Qc','7h','Ts','As','3d')",
        "Qc\t7h\nTs\u00a0As\u200b 3d",
        "Q♣ 7♥ 10♠ A♠ 3♦",
        "Q♧7♡T♤A♤3♢",
        "Q♣\ufe0f 7❤\ufe0f 10♠\ufe0f A♠\ufe0e 3♦\ufe0f",
        "Q ♣ 7 ♥ 10 ♠ A ♠ 3 ♦",
        "♣Q ♥7 ♠10 ♠A ♦3",
        "CQ H7 ST SA D3",
        "Q\u0441 7h \u0422s \u0410\u0455 3d",
        "\uff31\uff43 \uff17\uff48 Ts As 3d",
        "🃝 🂷 🂪 🂡 🃃",
        "Queen of Clubs, seven of hearts, 10 of spades, the ace of spades & trey of diamonds",
        "queen clubs 7 heart ten spades A of s three diamonds",
    ],
)
def test_a_hand_is_read_however_it_is_written(text):
    assert hand_text(parse_hand(text, PLAIN)) == "Qc 7h Ts As 3d"


@pytest.mark.parametrize(
    ("text", "deck", "hand"),
    [
        ("9d JOKER 9s 3c Ah", JOKER, "9d Jk 9s 3c Ah"),
        ("9d wild 9s 3c Ah", JOKER, "9d Jk 9s 3c Ah"),
        ("9d🃏9s3cAh", JOKER, "9d Jk 9s 3c Ah"),
        ("Jk Jk 2 Jc Kc", BOTH, "Jk Jk 2c Jc Kc"),
        ("2 2c W 9s deuce", DEUCES, "2d 2c 2h 9s 2s"),
        ("2 ♥8 ♦9 ♠2 ♣2", DEUCES, "2d 8h 9d 2s 2c"),
    ],
)
def test_a_wild_card_needs_no_suit(text, deck, hand):
    assert hand_text(parse_hand(text, deck)) == hand


@pytest.mark.parametrize(
    ("text", "deck", "cause"),
    [
        ("", PLAIN, "has 0"),
        ("Qc 7h Ts As", PLAIN, "has 4"),
        ("Qc 7h Ts As 3d 4d", PLAIN, "has 6"),
        ("Qc 7h Ts As Qc", PLAIN, "Qc"),
        ("Qc 7h Ts As 11z", PLAIN, "11z"),
        ("Qc 7h Ts As 3", DEUCES, "suit"),
        ("Qc 7h Ts As 2", PLAIN, "suit"),
        ("A K Q J 10 of spades", PLAIN, "suit"),
        ("Qc 7h Ts As kings", PLAIN, "kings"),
        ("Qc 7h Ts As K's", PLAIN, "K's"),
        ("Qc 7h Ts As Jk", DEUCES, "joker"),
        ("Qc 7h Ts As W", PLAIN, "joker"),
        ("Qc 7h Ts Jk Jk", JOKER, "one joker"),
        ("Qc 7h Ts As W", BOTH, "two kinds"),
        ("2 2 2 2 2", DEUCES, "only four"),
    ],
)
def test_a_refusal_names_the_cause(text, deck, cause):
    with pytest.raises(InputError, match=cause):
        parse_hand(text, deck)


@given(
    st.lists(st.integers(0, 52), min_size=5, max_size=5, unique=True),
    st.sampled_from([card_text, card_label, card_words]),
    st.sampled_from([" ", ", ", "/", " and "]),
)
def test_every_form_that_the_trainer_writes_is_read_back(cards, write, separator):
    assert parse_hand(separator.join(map(write, cards)), JOKER) == tuple(cards)


@given(st.text() | st.text("2345678910TJQKAWcdhs♣♠ ,ofkjer"), st.sampled_from([PLAIN, BOTH]))
def test_any_text_is_five_different_cards_or_a_clear_error(text, deck):
    try:
        hand = parse_hand(text, deck)
    except InputError as error:
        assert "\n" not in str(error)
    else:
        assert len(set(hand)) == 5 and max(hand) < deck.size
