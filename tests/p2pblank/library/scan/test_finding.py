from collections import Counter

import cv2
import numpy as np
import pytest

from p2pblank.errors import Problem
from p2pblank.library.scan import CUT_OFF, TOUCHING, WHOLE_PHOTO, Found, find_cards, open_photo
from tests.support.paper import SURFACES, WHITES, card
from tests.support.photos import encoded, scanned_card, table_photo, tally

SMALL = 1200, 900


def found_in(shot):
    return find_cards(open_photo(shot.jpeg))


@pytest.mark.end_to_end
@pytest.mark.parametrize("surface", SURFACES)
def test_cards_are_well_cut_on_any_surface(surface):
    counts = tally([table_photo(5, surface, count=6, size=SMALL)])
    assert counts == Counter({"cards": 6, "well cut": 6})


def test_twenty_cards_come_in_reading_order_with_no_doubt():
    table = np.full((1500, 2000, 3), 70, np.uint8)
    rng = np.random.default_rng(0)
    places = [(80 + 380 * (n % 5), 100 + 340 * (n // 5) - 30 * (n % 2)) for n in range(20)]
    for x, y in places:
        table[y : y + 220, x : x + 310] = cv2.resize(card(rng, (89, 63), WHITES[0]), (310, 220))
    finds = find_cards(open_photo(encoded(table)))
    corners = np.array([found.corners[0] for found in finds]) * (2000, 1500)
    assert corners == pytest.approx(np.array(places), abs=10)
    assert not any(found.doubt for found in finds)


@pytest.mark.parametrize("seed", [2, 10, 1004])
def test_a_scan_is_one_card_even_with_a_frame_or_ruled_lines(seed):
    assert found_in(scanned_card(seed)) == [Found(WHOLE_PHOTO)]


@pytest.mark.parametrize(("layout", "doubt"), [("touching", TOUCHING), ("cut off", CUT_OFF)])
def test_cards_that_touch_or_are_cut_off_are_pointed_out(layout, doubt):
    # A share, as the benchmark has: the photos are lettered by OpenCV, whose versions differ.
    shots = [table_photo(seed, "stone", layout, count=8, size=SMALL) for seed in range(4)]
    counts = tally(shots)
    assert counts["well cut"] + counts["pointed out"] >= 0.96 * counts["cards"] > 28
    assert counts["false"] <= 1
    assert doubt in {found.doubt for found in found_in(shots[0])}


def test_no_card_is_lost_where_all_lie_in_pairs():
    counts = tally([table_photo(4, "wood", "touching", count=4)])
    assert counts["well cut"] + counts["pointed out"] == 4


def test_two_cards_that_together_look_like_one_are_pointed_out():
    table = np.full((750, 1000, 3), 70, np.uint8)
    for top, level in ((150, 240), (370, 233)):
        table[top : top + 220, 300:610] = level
        cv2.circle(table, (450, top + 110), 50, (20, 20, 20), 2)
    assert {found.doubt for found in find_cards(open_photo(encoded(table)))} == {TOUCHING}


def test_written_paper_in_the_shape_of_no_card_is_pointed_out():
    table = np.full((750, 1000, 3), 70, np.uint8)
    face = cv2.resize(card(np.random.default_rng(0), (89, 63), WHITES[0]), (310, 220))
    table[100:320, 100:410] = face
    cv2.circle(table, (700, 480), 130, WHITES[0], -1)
    cv2.putText(table, "Torn off", (655, 490), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (20, 20, 20), 2)
    whole, scrap = find_cards(open_photo(encoded(table)))
    assert scrap.doubt and not whole.doubt
    assert np.mean(scrap.corners, axis=0) == pytest.approx((0.7, 0.64), abs=0.03)


def test_a_card_with_nothing_but_a_solid_shape_is_found():
    table = np.full((750, 1000, 3), 70, np.uint8)
    table[200:500, 250:700] = WHITES[0]
    cv2.circle(table, (475, 350), 90, (220, 70, 60), -1)
    (found,) = find_cards(open_photo(encoded(table)))
    assert found.corners[0] == pytest.approx((0.25, 200 / 750), abs=0.01)


@pytest.mark.parametrize("surface", ["wood", "pale", "flowers"])
def test_a_bare_table_says_how_to_take_a_better_photo(surface):
    with pytest.raises(Problem, match="No card was found"):
        found_in(table_photo(0, surface, count=0, size=SMALL))


@pytest.mark.parametrize("shape", [(64, 64, 3), (64, 640, 3), (900, 700, 3)])
@pytest.mark.parametrize("level", [0, 255])
def test_a_photo_of_one_colour_has_no_card(shape, level):
    with pytest.raises(Problem, match="No card was found"):
        find_cards(open_photo(encoded(np.full(shape, level, np.uint8))))
