from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from PySide6.QtCore import QRect, QSize

from tests.support import with_pays
from trainer import load_game
from trainer.gui.table.lettering import letter
from trainer.gui.table.pays import NO_METERS
from trainer.gui.table.scene import FACE_DOWN, scene_of
from trainer.gui.table.seating import Shape, seat
from trainer.rules.spot import Spot

SIZES = [QSize(600, 264), QSize(860, 440), QSize(1884, 760)]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("hands", [*range(1, 11), 11, 37, 50, 100])
@pytest.mark.parametrize("is_tower", [False, True])
def test_every_hand_has_its_own_room_on_the_screen(size, hands, is_tower):
    is_tower &= hands <= 10
    seating = seat(size, Shape(hands, hands // 2 * is_tower, hands <= 10, is_tower, 13))
    boxes = [seating.glass, seating.holds.cards, *(place.cards for place in seating.places)]
    assert len(seating.places) == hands
    assert all(box.isValid() and QRect(0, 0, *size.toTuple()).contains(box) for box in boxes)
    assert not any(first.intersects(second) for first, second in combinations(boxes, 2))
    if hands <= 5 or is_tower:
        places = (seating.holds, *seating.places)
        assert len({(place.first.x(), place.first.width(), place.pitch) for place in places}) == 1


@pytest.mark.parametrize("coins", [1, 12, 25])
@pytest.mark.parametrize("size", [(190, 264), (650, 120), (1884, 300)])
def test_a_glass_of_25_bets_shows_the_one_in_play_under_its_heading(qapp, jacks, coins, size):
    bets = tuple(range(1, 26))
    pays = tuple(tuple(line[0] * bet for bet in bets) for line in jacks.pays)
    lettering = letter(Spot(replace(jacks, pays=pays, columns=bets), coins), NO_METERS, *size)
    (lit,) = (column for column in lettering.columns if column.in_play)
    assert lettering.is_headed and (lit.heading, lit.figures[3]) == (str(coins), str(9 * coins))
    assert sum(lettering.widths) < lettering.rows[0].width() * 0.9


@pytest.mark.parametrize(("size", "bets"), [((650, 420), 5), ((1884, 300), 5), ((190, 264), 1)])
def test_a_glass_with_no_headings_shows_all_five_bets_or_the_one_in_play(qapp, jacks, size, bets):
    progressive = with_pays(jacks, {"royal flush": Fraction("7373.08")})
    columns = letter(Spot(progressive, 5), NO_METERS, *size).columns
    assert [column.in_play for column in columns] == [False] * (bets - 1) + [True]


def test_ultimate_x_shows_each_multiplier_and_the_next(qapp):
    game = load_game("ultimate-x-jacks-or-better-8-6")
    spot = Spot.of(game, 10, 3, {"multipliers": "2,1,12"})
    outcomes = [game.outcome_names.index(name) for name in ("nothing", "full house", "two pair")]
    assert list(map(str, scene_of(spot, [FACE_DOWN] * 3).seats)) == ["2×", "", "12×"]
    drawn = list(map(str, scene_of(spot, [FACE_DOWN] * 3, outcomes).seats))
    assert drawn == ["2×", "Full House  40 next 12×", "12× Two Pair  120 next 3×"]
    earned = letter(spot, NO_METERS, 240, 400).columns[-1]
    assert (earned.heading, earned.figures[outcomes[1]]) == ("NEXT", "12×")


def test_multi_strike_shows_its_levels_the_climb_and_the_free_ride():
    game = load_game("multi-strike-jacks-or-better-9-6")
    lost = [len(game.lines)]
    ride = scene_of(Spot.of(game, shown={"strike": 2, "free_ride": True}), [FACE_DOWN], lost)
    assert list(map(str, ride.seats)) == ["Level 1 1×", "Level 2 2×", "Level 3 4×", "Level 4 8×"]
    assert (ride.main, ride.news) == (1, "Free ride: Up to level 3")
    assert scene_of(Spot.of(game, shown={"strike": 2}), [FACE_DOWN], lost).news == ""


def test_a_random_multiplier_shows_on_the_deal():
    spot = Spot.of(load_game("super-times-pay-jacks-or-better-9-6"), shown={"multipliers": "4"})
    scene = scene_of(spot, [FACE_DOWN])
    assert (scene.news, scene.seats[0].multiplier) == ("4× pay", "4×")
