import io
import struct
import zlib

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from p2pblank.errors import Problem
from p2pblank.games.cards.picture import COLOURS, PALETTE, grid, pixels
from p2pblank.library.pixelating import MAX_FILE_BYTES, picture_from_file
from p2pblank.library.starter import starter_cards

PAPER, BLACK, RED = map(list(COLOURS).index, ("paper", "black", "red"))


@pytest.fixture
def imported(tmp_path):
    def read(image, name="card.png", **options):
        image.save(tmp_path / name, **options)
        return picture_from_file(tmp_path / name)

    return read


def photo(table="white", tilt=0):
    """A thin black ring, left of a red one, under a warm lamp that is far to one side."""
    image = Image.new("RGB", (2000, 1500), table)
    pen = ImageDraw.Draw(image)
    pen.rectangle((250, 280, 1750, 1220), "white")
    pen.ellipse((400, 470, 960, 1030), outline="#222", width=3)
    pen.ellipse((1040, 470, 1600, 1030), outline="#d03030", width=3)
    image = image.rotate(tilt, fillcolor=table).filter(ImageFilter.BoxBlur(1))
    light = Image.linear_gradient("L").rotate(90).point(lambda level: 125 + level * 0.45)
    lamp = [light.point(lambda level, part=part: level * part) for part in (1, 0.93, 0.78)]
    return ImageChops.multiply(image, Image.merge("RGB", lamp).resize(image.size))


def assert_two_rings(picture):
    colours = pixels(picture)
    assert set(colours.values()) == {PAPER, BLACK, RED}
    for ink, half in ((BLACK, range(17)), (RED, range(15, 32))):
        ring = [point for point in colours if colours[point] == ink]
        assert 25 <= len(ring) <= 65
        assert all(x in half for x, _ in ring)
        assert len({y for _, y in ring}) >= 13
    assert colours[7, 8] == colours[24, 8] == PAPER


@pytest.mark.parametrize(("table", "tilt"), [("white", 0), ("#6b4423", 6), ("#999", -3)])
def test_thin_lines_survive_and_the_lamp_and_the_table_do_not(imported, table, tilt):
    assert_two_rings(imported(photo(table, tilt), "card.jpg"))


def test_a_photo_taken_sideways_is_turned_upright(imported):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert_two_rings(imported(photo().rotate(90, expand=True), "card.jpg", exif=exif))


@pytest.mark.parametrize("times", [1, 20])
def test_a_painting_with_no_paper_comes_in_whole(imported, times):
    goose = next(card.picture for card in starter_cards() if card.id == "starter-goose")
    image = Image.new("RGB", (32, 16))
    image.putdata([PALETTE[colour] for row in grid(goose) for colour in row])
    assert imported(image.resize((32 * times, 16 * times), Image.Resampling.NEAREST)) == goose


@pytest.mark.parametrize(
    ("mode", "paper", "ink"),
    [("1", 1, 0), ("L", 255, 0), ("I;16", 60000, 3000), ("RGBA", (0,) * 4, (0, 0, 0, 255))],
)
def test_every_kind_of_png_reads_alike(imported, mode, paper, ink):
    image = Image.new(mode, (400, 400), paper)
    image.paste(Image.new(mode, (320, 20), ink), (40, 100))
    assert grid(imported(image)) == [[BLACK * (y in (7, 8))] * 32 for y in range(16)]


@pytest.mark.parametrize("size", [(3000, 1), (1, 3000), (33, 1)])
def test_a_sliver_still_gives_a_picture(imported, size):
    assert len(imported(Image.new("RGB", size, "red"))) == 512


def test_an_empty_page_is_refused(imported):
    with pytest.raises(Problem, match="Nothing is drawn"):
        imported(Image.new("RGB", (300, 200), "#ddd"))


def encoded(kind):
    buffer = io.BytesIO()
    Image.linear_gradient("L").save(buffer, kind)
    return buffer.getvalue()


def png_claiming(side):
    png = encoded("PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a PNG or JPEG"),
        (encoded("GIF"), "not a PNG or JPEG"),
        (encoded("PNG")[:200], "damaged"),
        (encoded("JPEG")[:900], "damaged"),
        (png_claiming(10_000), "too large"),
        (png_claiming(100_000), "too large"),
    ],
    ids=["empty", "gif", "cut png", "cut jpeg", "giant", "bomb"],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "card.png").write_bytes(content)
    with pytest.raises(Problem, match=cause):
        picture_from_file(tmp_path / "card.png")


def test_a_huge_file_a_folder_and_a_missing_file_are_refused(tmp_path):
    with (tmp_path / "huge.png").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    for name, cause in (("huge.png", "too large"), ("", "no file"), ("gone.png", "no file")):
        with pytest.raises(Problem, match=cause):
            picture_from_file(tmp_path / name)
