import pytest
from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.games.contract.image import Image, Stroke
from p2pblank.library.bitmaps import render
from p2pblank.library.photos import MAX_PHOTO_BYTES, hash_of
from tests.support.decks import CAT, deck_of
from tests.support.pictures import bitmap, drawing, saved

JPEG = saved(bitmap())
WHITE = (255, 255, 255)
NO_PHOTOS = {
    "empty": b"",
    "png": saved(bitmap(), "PNG"),
    "cut short": JPEG[: len(JPEG) // 2],
    "too wide": saved(bitmap(size=(1201, 10))),
    "too long": JPEG + bytes(MAX_PHOTO_BYTES),
    "progressive": saved(bitmap(), progressive=True),
}


def test_a_photo_is_kept_once_under_its_hash(library, profile):
    assert library.photos.put(JPEG) == library.photos.put(JPEG) == hash_of(JPEG)
    assert library.photos.get(hash_of(JPEG)) == JPEG
    assert len(list(profile.photos_folder.iterdir())) == 1


@pytest.mark.parametrize("kind", NO_PHOTOS)
def test_what_is_no_photo_is_not_kept_and_is_drawn_as_a_blank_frame(library, kind):
    data = NO_PHOTOS[kind]
    assert library.photos.put(data) == ""
    assert not library.photos.has(hash_of(data))
    assert render(Image(photo=hash_of(data)), data).getcolors() == [(600_000, WHITE)]


def test_a_photo_under_a_false_hash_is_not_kept(library):
    assert library.photos.put(JPEG, "0" * 64) == ""
    assert library.photos.get_all(["0" * 64, hash_of(JPEG), "", "../library"]) == {}


def test_a_photo_that_rots_is_missing_until_it_comes_again(library, profile):
    hash = library.photos.put(JPEG)
    (profile.photos_folder / f"{hash}.jpg").write_bytes(JPEG[:-1])
    assert library.photos.get(hash) is None
    library.photos.put(JPEG)
    assert library.photos.get(hash) == JPEG


def test_a_bitmap_is_stored_in_two_sizes_without_its_metadata(library):
    large = bitmap(size=(1500, 2400))
    large.info["comment"] = b"at home"
    image = library.photos.add(large)
    small, full = map(library.photos.get, image.hashes)
    assert (image.width, image.height) == (750, 1200)
    assert len(small) < len(full) / 2
    assert b"at home" not in small + full
    assert library.photos.best(replace(image, photo="0" * 64)) == small


def test_strokes_are_drawn_on_top_of_the_photo():
    picture = render(drawing(10), JPEG)
    assert picture.getpixel((300, 150)) == (0x1B, 0x1B, 0x1F)
    assert picture.getpixel((300, 200)) == pytest.approx((255, 0, 0), abs=3)
    assert picture.getpixel((800, 500)) == WHITE


@pytest.mark.parametrize("points", [(500, 300), (500, 300, 7), (0, 300, 1200, 300)])
def test_a_dot_or_a_hairline_still_shows_when_small(points):
    picture = render(Image(strokes=(Stroke(0, 1, points),)), None, 100)
    assert picture.size == (100, 60)
    assert picture.convert("L").getextrema()[0] < 225


def undone(library):
    library.undo("Ours")


def deleted_for_good(library):
    library.delete("Ours")
    library.create("Ours")
    assert library.photos.hashes()
    library.delete("Ours")


SHOWN_BY = {
    "nothing": lambda library, card: None,
    "another deck": lambda library, card: library.save("Other", deck_of(card).changes()),
    "a deleted deck": lambda library, card: (
        library.save("Other", deck_of(card).changes()),
        library.delete("Other"),
    ),
    "a surprise": lambda library, card: library.surprises.save(card),
    "a guest's draft": lambda library, card: library.surprises.keep_draft("Ben", card),
    "a past game": lambda library, card: library.undo(library.take_home("Night", deck_of(card))),
}


@pytest.mark.parametrize("drop", [undone, deleted_for_good])
@pytest.mark.parametrize("other", SHOWN_BY)
def test_a_photo_leaves_the_disk_with_the_last_thing_that_shows_it(library, drop, other):
    card = Card(title="Scanned", image=library.photos.add(bitmap()))
    library.save("Ours", deck_of(CAT).changes())
    library.save("Ours", deck_of(card).changes(), undoable_as="a scan")
    SHOWN_BY[other](library, card)
    drop(library)
    assert set(library.photos.hashes()) == (set() if other == "nothing" else {*card.image.hashes})
