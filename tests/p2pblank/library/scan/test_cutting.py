import cv2
import numpy as np
import pytest

from p2pblank.errors import Problem
from p2pblank.library.scan import WHOLE_PHOTO, cut_out, open_photo
from tests.support.photos import encoded, table_photo


@pytest.fixture(scope="module")
def shaded():
    """Yellowish paper that darkens to the right, with a red patch and a thin blue line."""
    card = np.full((600, 1000, 3), (235, 225, 195), np.uint8)
    card[100:250, 100:300] = 200, 40, 40
    cv2.line(card, (500, 450), (950, 450), (30, 50, 150), 3)
    return open_photo(encoded(np.uint8(card * np.linspace(1, 0.55, 1000)[:, None]), "PNG"))


def test_paper_turns_white_and_ink_keeps_its_colour(shaded):
    card = np.asarray(cut_out(shaded, WHOLE_PHOTO)).astype(int)
    assert card[300:400].min() >= 250
    red, green, blue = card[170, 200]
    assert red > 180 and max(green, blue) < 60
    red, green, blue = card[440:470, 850].min(0)
    assert blue > 150 and max(red, green) < 70


def test_a_turn_is_clockwise(shaded):
    upright, turned = (np.asarray(cut_out(shaded, WHOLE_PHOTO, turns)) for turns in (0, 1))
    assert (turned == np.rot90(upright, -1)).all()


def test_a_card_seen_at_a_slant_gets_its_own_shape():
    shot = table_photo(1, "wood", count=6, size=(800, 600))
    photo = open_photo(shot.jpeg)
    sizes = np.array([cut_out(photo, card / shot.size).size for card in shot.cards])
    aspects = sizes[:, 0] / sizes[:, 1]
    assert aspects == pytest.approx(np.median(aspects), rel=0.1)  # their sizes vary a little


@pytest.mark.parametrize(
    "corners",
    [
        ((0, 0), (1, 1), (1, 0), (0, 1)),
        ((0.5, 0.5),) * 4,
        ((0, 0), (9, 0), (1, 1), (0, 1)),
        ((0, 0), (float("nan"), 0), (1, 1), (0, 1)),
    ],
)
def test_corners_that_enclose_no_card_are_refused(shaded, corners):
    with pytest.raises(Problem, match="do not enclose"):
        cut_out(shaded, corners)
