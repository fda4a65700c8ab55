import struct
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from p2pblank.errors import Problem
from p2pblank.library.scan import WHOLE_PHOTO, cut_out, open_photo
from tests.support.photos import encoded

HEIC = Path(__file__).with_name("turned.heic")
"""`half_black` with the test's metadata, written by pillow-heif: pi-heif only reads."""


def half_black():
    image = Image.new("RGB", (200, 100), "white")
    image.paste("black", (0, 0, 100, 100))
    return image


def claiming(width, height):
    jpeg = encoded(half_black())
    at = jpeg.index(b"\xff\xc0") + 5
    return jpeg[:at] + struct.pack(">HH", height, width) + jpeg[at + 4 :]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "HEIC"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ImageDescription] = "12 Secret Street"
    data = HEIC.read_bytes() if kind == "HEIC" else encoded(half_black(), kind, exif=exif)
    assert b"Secret" in data
    photo = open_photo(data)
    assert photo.image.size == (100, 200)
    assert photo.image.getpixel((50, 20)) < (9, 9, 9)
    for jpeg in (photo.preview(), encoded(cut_out(photo, WHOLE_PHOTO))):
        assert b"Secret" not in jpeg and b"Exif" not in jpeg


def test_what_is_transparent_is_paper():
    photo = open_photo(encoded(Image.new("RGBA", (99, 99)), "PNG"))
    assert photo.image.getpixel((0, 0)) == (255, 255, 255)


def test_a_scan_with_sixteen_bits_keeps_its_greys():
    photo = open_photo(encoded(Image.new("I;16", (99, 99), 0x8000), "PNG"))
    assert photo.image.getpixel((0, 0)) == (128, 128, 128)


def test_two_hundred_megapixels_are_decoded_at_a_smaller_size():
    assert open_photo(claiming(16320, 12240)).image.size == (4080, 3060)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a photo"),
        (b"title,points\n", "not a photo"),
        (encoded(half_black())[:-200], "damaged"),
        (encoded(Image.new("RGB", (8, 8))), "too small"),
        (claiming(30000, 30000), "over the limit"),
    ],
    ids=["empty", "text", "cut short", "tiny", "huge"],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Problem, match=cause):
        open_photo(data)
