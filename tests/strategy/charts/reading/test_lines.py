"""One line at a time. Each expected hold is from a poker player's reading of the words."""

import pytest

from tests.strategy.charts.reading.support import DEUCES, JACKS, JOKER, KICKERS, spot_of
from tests.support import cards, mask
from trainer.errors import InputError
from trainer.strategy.charts.matching import follow
from trainer.strategy.charts.reading import completions, read_chart, read_line
from trainer.strategy.charts.rules import Chart
from trainer.strategy.holds import lowest_paying_pair


def empty_chart(game):
    spot = spot_of(game)
    return Chart(spot.deck, lowest_paying_pair(spot.game), (), spot=spot)


def held_by(text, deal, game=JACKS):
    """The line's hold, or None if it does not match."""
    chart = empty_chart(game)
    line = read_line(text, sum(map(chart.deck.is_wild, cards(deal))), chart, chart.spot.game)
    play = Chart(chart.deck, chart.high, (line,), spot=chart.spot).play(cards(deal))
    return play and play.hold


#: Spellings of one hold; a deal and the cards held from it; and a like deal that does not match.
SPELLINGS = [
    (
        "4 to a flush|four cards to a flush|4-card flush|FL4|Flush 4|flush draw|4 TO A FLUSH.",
        ("2h 6h 9h Kh 4c", "2h 6h 9h Kh", "2h 6h 9h Kd 4c"),
    ),
    (
        "RF 4|four cards toward a royal flush|royal draw|Keep 4 to a royal (draw 1)",
        ("Th Jh Qh Ah 4c", "Th Jh Qh Ah", "9h Jh Qh Ah 4c"),
    ),
    (
        "outside straight draw|open-ended|ST4o|Four to a straight (open-ended)",
        ("5c 6d 7h 8s Kc", "5c 6d 7h 8s", "Jc Qd Kh As 3c"),
    ),
    (
        "gutshot with 3+ high cards|ST4i 3h|ST4 3h1i|4 to an inside straight w/ 3-4 high cards"
        "|4-Card Inside Straight with 3 High Cards|Straight 4 i h3",
        ("9c Jd Qh Ks 3c", "9c Jd Qh Ks", "9c Td Qh Ks 3c"),
    ),
    (
        "three aces|AAA|Trip Aces|3K (A)|three of a kind, aces",
        ("Ac Ad Ah 9s 9c", "Ac Ad Ah", "Kc Kd Kh 9s 9c"),
    ),
    (
        "Three of a kind (except aces)|Trips 2-K|Three of a Kind Twos - Kings|222-KKK",
        ("7c 7d 7h As 9c", "7c 7d 7h", "Ac Ad Ah 7s 9c"),
    ),
    (
        "high pair|HP|JJ-AA|pair of J-A|JJ+|Jacks or better|High pair (JJ, QQ, KK, AA)",
        ("Qc Qd 3h 7s 9c", "Qc Qd", "Tc Td 3h 7s Ac"),
    ),
    (
        "low pair|small pair|22-TT|LP|pair of tens or lower|Low pair: keep the pair, draw 3",
        ("Tc Td 3h 7s Ac", "Tc Td", "Jc Jd 3h 7s 9c"),
    ),
    (
        "QJs|suited J/Q|'QJ'|Q-J suited|RF 2 (JQ)|Jack and queen of the same suit|Suited J,Q",
        ("Qh Jh 3c 5d 8s", "Qh Jh", "Qh Jd 3c 5d 8s"),
    ),
    (
        "J-Q-K unsuited|KQJ offsuit|unsuited K Q J|KQJu|J/Q/K unsuited",
        ("Kh Qh Jd 3c 5d", "Kh Qh Jd", "Kh Qh Jh 3c 5d"),
    ),
    ("KQJ|K-Q-J|three high cards", ("Kh Qh Jh 3c 5d", "Kh Qh Jh", "Kh Qh Th 3c 5d")),
    (
        "J only|lone jack|Just a J|Jack|one high card|A; K; Q; J|A single J, Q, K or A",
        ("Jh 2c 4d 7s 9c", "Jh", "Th 2c 4d 7s 9c"),
    ),
    (
        "lowest two|2 unsuited high cards (if more than 2 then pick the lowest 2)"
        "|3 unsuited high cards (keep the lowest two)",
        ("Ah Kc Jd 3s 6c", "Kc Jd", "Ah 9c Td 3s 6c"),
    ),
    (
        "2 to a royal, K high|RF 2 (highest card K)|2 to a royal, king highest|RF2 K-hi",
        ("Kh Th 3c 5d 8s", "Kh Th", "Qh Th 3c 5d 8s"),
    ),
    (
        "JTs (no fp)|JTs with no flush penalty|RF 2 (JT) [no fp]|JTs if no fp or sp",
        ("Jh Th 2c 4d 6s", "Jh Th", "Jh Th 2h 4d 6s"),
    ),
    (
        "QJ with a 9 penalty|QJ [dsc 9]|QJ, if you discard a 9|QJ with a straight penalty",
        ("Qh Jc 9d 2s 4c", "Qh Jc", "Qh Jc 7d 2s 4c"),
    ),
    (
        "QJ [no 9]|QJ (no 9)|QJ unless you discard a 9|QJ no sp|QJ [no 8 or 9]",
        ("Qh Jc 7d 2s 4c", "Qh Jc", "Qh Jc 9d 2s 4c"),
    ),
    (
        "SF3-1|SF3 type 2|3 to a straight flush (high cards-gaps=-1)|SF3 0h1i",
        ("2h 3h 4h 9c Kd", "2h 3h 4h", "3h 4h 5h 9c Kd"),
    ),
    ("SF3 type 2|SF 3 (A low)|SF3 1h2i", ("Ah 2h 3h 9c 7d", "Ah 2h 3h", "9h Th Jh 2c 4d")),
    ("SF3+0|SF3 type 1|SF 3 (5-Q high)", ("3h 4h 5h 9c Kd", "3h 4h 5h", "2h 3h 4h 9c Kd")),
    (
        "SF 3 di|SF 3, 2 gaps|3 to a straight flush, spread 5|3 to a St. Flush with 2 gaps",
        ("4h 6h 8h Kc Jd", "4h 6h 8h", "4h 6h 7h Kc Jd"),
    ),
    (
        "4 to an inside straight, except missing deuce|ST4i, except A/3/4/5",
        ("3c 4d 5h 7s Kc", "3c 4d 5h 7s", "3c 4d 5h As Kc"),
    ),
    (
        "any paying hand|three of a kind or better|Made three of a kind to straight flush"
        "|three of a kind, straight, flush, full house",
        ("8c 8d 8h 3s 3c", "8c 8d 8h 3s 3c", "8c 8d 2h 3s 5c"),
    ),
]


@pytest.mark.parametrize(("spellings", "deals"), SPELLINGS, ids=lambda x: str(x)[:20])
def test_each_spelling_holds_what_a_player_would(spellings, deals):
    deal, held, other = deals
    for text in spellings.split("|"):
        assert held_by(text, deal) == mask(deal, held), text
        assert held_by(text, other) is None, text


@pytest.mark.parametrize(
    ("game", "text", "deal", "held"),
    [
        (JACKS, "Garbage, discard everything", "2c 4d 7h 9s Kc", ""),
        (JACKS, "Pair", "Kc Kd 4h 4s 9c", "Kc Kd"),
        (JACKS, "one high card", "Ah Jc 3d 6s 8d", "Jc"),
        (KICKERS, "Dealt four of a kind", "Ac Ad Ah As 3c", "Ac Ad Ah As 3c"),
        (KICKERS, "Dealt four of a kind", "Ac Ad Ah As 9c", "Ac Ad Ah As"),
        (KICKERS, "Trip A-4 with a low kicker", "3c 3d 3h As 9c", "3c 3d 3h As"),
        (KICKERS, "Trip A-4 with a low kicker", "5c 5d 5h As 9c", None),
        (KICKERS, "Full house (except three aces)", "9c 9d 9h As Ac", "9c 9d 9h As Ac"),
        (KICKERS, "Full house (except three aces)", "9c 9d Ah As Ac", None),
        (DEUCES, "Pat four of a kind", "2c 9d 9h 9s Kc", "2c 9d 9h 9s"),
        (DEUCES, "Pat royal flush", "2c 2d 2h Ks Ts", "2c 2d 2h Ks Ts"),
        (DEUCES, "4 to a royal", "2c 2d 2h Ks 7c", "2c 2d 2h Ks"),
        (
            DEUCES,
            "SF 4 with 3 consecutive singletons, 5-7 or higher",
            "2c 5h 6h 7h Kd",
            "2c 5h 6h 7h",
        ),
        (DEUCES, "SF 4 with 3 consecutive singletons, 5-7 or higher", "2c 4h 5h 6h Kd", None),
        (DEUCES, "Deuce + two cards to a straight flush", "2c 8h 9h 3s Kd", "2c 8h 9h"),
        (DEUCES, "Just the deuces", "2c 2h 9h 3s Kd", "2c 2h"),
        (DEUCES, "5 of a kind (10s or higher)", "2c 2d 2h Ks Kd", "2c 2d 2h Ks Kd"),
        (DEUCES, "5 of a kind (10s or higher)", "2c 2d 2h 9s 9d", None),
        (DEUCES, "5K; 222", "2c 2d 2h 9s 4d", "2c 2d 2h"),
        (DEUCES, "Deuce + 567 through 9TJ suited", "2c 7h 8h 9h Kd", "2c 7h 8h 9h"),
        (DEUCES, "W567s+", "2c 4h 5h 6h Kd", None),
        (JOKER, "Joker and 5-9", "Jk Qh 7c 3s 2d", "Jk 7c"),
        (JACKS, "Pair, jacks or better", "4c 4d 7h 9s Kc", None),
        (JACKS, "Two face cards", "Qc Kd 7h 3s 2c", "Qc Kd"),
        (JACKS, "Royal or straight flush draw", "Ah Kh Qh Th 2c", "Ah Kh Qh Th"),
        (JACKS, "Flush (4 cards)", "Ah 7h 4h Th 2c", "Ah 7h 4h Th"),
        (JACKS, "Inside straight, 3 high", "9c Jd Qh Ks 3c", "9c Jd Qh Ks"),
        (JACKS, "3 to a royal (not A-10)", "Ah Qh Th 4s 3c", None),
        (JACKS, "SF3 (except 234 and ace low)", "5h 6h 7h Ks Qc", "5h 6h 7h"),
        (JACKS, "SF3 (except 234 and ace low)", "Ah 2h 3h 9s 8c", None),
        (JACKS, "SF3, no gaps or high cards", "Ah 7h 3d 9s 4c", None),
        (JACKS, "KT suited, no 9 or flush penalty", "Kh Th 7c 4s 3c", "Kh Th"),
        (JACKS, "KT suited, no 9 or flush penalty", "Kh Th 7h 4s 3c", None),
        (JOKER, "High pair", "Jk Kh 9c 3s 6d", "Jk Kh"),
        (JOKER, "High pair", "Qd Qh 9c 3s 6d", None),
    ],
)
def test_a_line_is_read_for_its_game(game, text, deal, held):
    assert held_by(text, deal, game) == (held if held is None else mask(deal, held))


@pytest.mark.parametrize(
    "text",
    [
        "4 to a flush, straight",
        "4 to a flush with a pair",
        "Full house: three aces",
        "Full house, draw 2",
        "AKQ (discard the ace)",
        "Suited 10-J or Q",
        "AKQJ << QJs",
        "3 to a royal: A-9-8",
        "3 to a straight flush with no gaps or 1 high card",
        "Aces",
        "4 to a flush, no high cards, 2 high cards",
        "Just the deuces",
        "QJ unless",
        "",
    ],
)
def test_words_with_no_certain_meaning_are_refused(text):
    with pytest.raises(InputError):
        held_by(text, "2c 4d 7h 9s Kc")


def test_a_misspelled_line_is_refused_with_its_spelling_mended():
    with pytest.raises(InputError, match='nearest phrase is "3 to a straight flush, no gaps"'):
        held_by("3 to a stright flush, no gaps", "2c 4d 7h 9s Kc")


@pytest.mark.parametrize(
    ("deal", "row"),
    [("9h Th Jh 2c 4d", 0), ("5h 6h 7h Kc 2d", 1), ("5h 6h 8h Kc 2d", 2), ("2h 3h 4h 9c Kd", 3)],
)
def test_a_chart_with_a_type_4_numbers_its_types_the_other_way(deal, row):
    text = "\n".join(f"3 to a straight flush (type {number})" for number in (1, 2, 3, 4))
    assert read_chart(text, spot_of(JACKS)).charts.charts[0].play(cards(deal)).line == row


def test_the_better_hold_is_the_same_for_one_hand_and_for_every_deal():
    from trainer.solver.deals import deals_of

    chart = read_chart("Two high cards\nA; K; Q; J\nNothing", spot_of(JACKS)).charts.charts[0]
    _, holds = follow(chart)
    deals = deals_of(chart.deck, chart.royals).cards
    for index in range(0, len(deals), 700):
        deal = tuple(deals[index].tolist())
        if len({card >> 2 for card in deal}) == len(deal):
            assert chart.hold(deal) == holds[index]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("4 to a f", "4 to a flush"),
        ("inside", "4 to an inside straight"),
        ("3 to a flush, no h", "3 to a flush, no high cards"),
        ("Two pair; or hi", "Two pair; or High pair"),
        ("three ace", "Three aces"),
    ],
)
def test_a_partly_typed_line_is_completed(typed, offered):
    chart = empty_chart(JACKS)
    assert completions(typed, 0, chart, chart.spot.game)[0] == offered


def test_completions_suit_the_hold_and_the_section():
    jacks, deuces = empty_chart(JACKS), empty_chart(DEUCES)
    assert not [x for x in completions("three aces", 0, jacks, jacks.spot.game) if "discard" in x]
    assert completions("wild", 0, jacks, jacks.spot.game) == []
    assert "Wild royal flush" in completions("wild", 1, deuces, deuces.spot.game)
