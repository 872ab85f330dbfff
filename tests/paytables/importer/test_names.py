import pytest

from trainer.paytables.importer.names import whole_name
from trainer.rules.lines import parse_line

MEANINGS = {
    "royal flush": "Royal|Royal Straight Flush|Nat. RF|Royal Flush (without Deuces)|RF - No Wild"
    "|Royals|R. Flush",
    "wild royal flush": "Royal Flush w/ 2s|Royal w/Wild|Royal Wild Flush|Dirty Royal|RF(w)",
    "sequential royal flush": "Sequential Royal|Royal Flush (sequential)|Seq. RF",
    "reversible royal flush": "Reversible Royals|Royal Flush - Reversible",
    "royal flush in spades": "Royal Flush (in spades)|Spade Royal|Royal Flush ♠|Royal of Spades",
    "quick quads": "Quick Quad|Quick Quads 2s-10s",
    "quick quads 2-4": "QUICK QUADS 2s, 3s, 4s|Quick Quads (2-4)",
    "straight flush": "Str. Flush|StFl|Straight-Flush",
    "four of a kind": "4/kind|4oak|Quads|Any other four of a kind|4K|4/K|4 of a Kind (quads)",
    "four kings": "4 Ks|Quad Kings|KKKK",
    "four 5-K": "4 5's - K's|Four of a kind, 5s-Ks|Four Kings thru Fives|5555-KKKK",
    "four 2-6,9-K": "Four 2s thru 6s, 9s thru Ks",
    "four A,8": "Four Aces/Eights|Four 8s or Aces|Four Aces and Eights|4 Aces or 4 Eights",
    "four aces": "Four aces (no kicker)|Four aces without 2-4|Aces quads",
    "four aces with 2-4": "Four Aces & 2-4|Four Aces (2-4 kicker)|AAAA+2,3,4|4 ACES WITH A 2 3 4",
    "four 2-4 with A-4": "Four 2-4 with A, 2, 3, 4|Four 2s,3s,4s w/ Ace thru 4|4 2-4 W/A 2,3,4"
    "|Four 2-4 (A-4 kicker)|Four 2-4 with A-4 as the fifth card",
    "four kings with Q": "Four kings with a queen",
    "four deuces with A": "Four Deuces plus Ace|Four deuces with a|4 deuces and an ace",
    "five wilds": "4 Deuces & Joker|5 Wild Cards|Joker + 4 Deuces",
    "four deuces": "Four Deuces (no joker)|2222",
    "kings or better": "Kings & Aces|Aces or Kings|Kings or better (a pair)",
    "two pair": "2 PR|2-Pair|Two Pair or Better",
    "jacks or better": "J+|JoB|Jacks/Better|One Pair (Jacks or better)|Pair (J,Q,K,A)|Pair JJ-AA",
    "tens or better": "10's or Better|10+",
}


@pytest.mark.parametrize("name", MEANINGS)
def test_a_line_is_known_by_its_usual_wordings(name):
    for text in MEANINGS[name].split("|"):
        wording = whole_name(text)
        assert wording, text
        assert (wording.line, wording.caveat) == (parse_line(name), ""), text


@pytest.mark.parametrize(
    "text",
    [
        "Dealt Royal",
        "Royal Flush (in order)",
        "Full House (aces full)",
        "Royal Aces",
        "Four adjacent aces",
        "Four aces 2, 3, 4",
        "Four of a kind (bonus ranks)",
        "Four kings with kicker",
        "Three aces",
        "Four flush",
        "4 to a royal",
        "Five jokers",
        "Pair of 5s-10s",
    ],
)
def test_a_wording_with_a_condition_of_its_own_is_not_taken_for_a_near_one(text):
    assert whole_name(text) is None


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("4 Aces w/ kicker", "four aces with 2-4"),
        ("Four 2-4 with kicker", "four 2-4 with A-4"),
        ("Pair of Jacks", "jacks or better"),
        ("4A+k", "four aces with 2-4"),
        ("Aces w/ 2-4", "four aces with 2-4"),
        ("4 Aces with low kicker", "four aces with 2-4"),
        ("4(2-4) w/K", "four 2-4 with A-4"),
    ],
)
def test_a_guess_at_a_wording_says_that_it_is_one(text, name):
    wording = whole_name(text)
    assert wording.line == parse_line(name)
    assert wording.caveat


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("2222/3333/4444+A/2/3/4", "four 2-4 with A-4"),
        ("4 2,3,4 & A,2,3,4", "four 2-4 with A-4"),
        ("FOUR_2_4_WITH_A_4", "four 2-4 with A-4"),
        ("Sequential Royal, either direction", "reversible royal flush"),
    ],
)
def test_a_long_name_is_not_cut_into_shorter_ones(text, name):
    assert whole_name(text).line == parse_line(name)
