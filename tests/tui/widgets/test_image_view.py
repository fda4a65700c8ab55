"""Full-size pictures in a terminal's cells."""

import pytest
from textual.geometry import Size

from p2pblank.games.cards.card import Card
from p2pblank.games.contract.image import Image, Stroke
from p2pblank.library.bitmaps import render
from p2pblank.library.photos import Photos, photographed
from tests.support.alone import alone
from tests.support.pictures import bitmap, drawing
from tui.widgets.card import CardFace
from tui.widgets.image_cells import cells


def has_dots(text):
    return any("\u2801" <= character <= "\u28ff" for character in text)


@pytest.mark.parametrize("ink", range(7))
def test_a_hairline_of_any_colour_crosses_every_column(ink):
    line = Image(strokes=(Stroke(ink, 1, (0, 20, 1000, 580)),))
    rows = [strip.text for strip in cells(render(line, None, 192), Size(32, 10))]
    assert all(map(has_dots, zip(*rows, strict=True)))
    assert rows[0][-1] == rows[-1][0] == " "


@pytest.mark.parametrize("small", [True, False])
async def test_a_card_shows_its_drawing_and_forgets_it_when_turned_over(small):
    async with alone(face := CardFace(Card(points=2, image=drawing(20)), small=small)) as player:
        await player.until(lambda: has_dots(player.words))
        assert ("Words in the picture" in player.words) != small
        face.show(None)
        await player.pilot.pause()
        assert not has_dots(player.words)


async def test_a_photo_is_a_blank_frame_until_a_sound_one_comes(profile):
    image, jpegs = photographed(bitmap("black"))
    (profile.photos_folder / f"{image.photo}.jpg").write_bytes(b"damaged")
    async with alone(CardFace(Card(text="Hm.", image=image)), profile=profile) as player:
        await player.until(lambda: has_dots(player.words))
        assert "█" not in player.words and "Words in" not in player.words
        Photos(profile.photos_folder).put_all(jpegs.values())
        await player.sees("█")
