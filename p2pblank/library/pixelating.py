"""A card's picture from an image file, such as a phone's photo of a paper card."""

import math
import warnings
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from pathlib import Path
from typing import cast

from PIL import (
    Image,
    ImageChops,
    ImageDraw,
    ImageFilter,
    ImageMath,
    ImageOps,
    ImageStat,
    UnidentifiedImageError,
)

from p2pblank.errors import Problem
from p2pblank.games.cards.card import PICTURE_HEIGHT, PICTURE_WIDTH, Picture
from p2pblank.games.cards.picture import BLACK, PALETTE, Point, painted

MAX_FILE_BYTES = 64_000_000
MAX_PIXELS = 50_000_000
"""As decoded. A JPEG is decoded at down to an eighth of its width, so any phone's will do."""

_SIZE = (PICTURE_WIDTH, PICTURE_HEIGHT)
_WORKING_SIZE = (1024, 1024)
_INK_BELOW = 200  # in some channel, once the paper is white
_BLACK_BELOW = 100  # in every channel
_FINE = 4  # a pixel is judged by this many samples across and down


def picture_from_file(path: Path) -> Picture:
    """Takes up to a second, so keep it off the interface's thread."""
    image = _opened(path)
    is_pixel_art = image.width <= PICTURE_WIDTH and image.height <= PICTURE_HEIGHT
    picture = painted("", _as_it_is(image) if is_pixel_art else _shrunk(_drawing_in(image)))
    if not picture:
        raise Problem(
            f"Nothing is drawn in {path.name}, or it is too faint.",
            "Use a darker pen, or take the photo from closer.",
        )
    return picture


def _opened(path: Path) -> Image.Image:
    too_large = Problem(
        f"{path.name} is too large for a card.", "Save a smaller copy and use that."
    )
    try:
        if not path.is_file():
            raise Problem(f"There is no file at {path}.", "Check the name, or drag the file here.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise too_large
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=("PNG", "JPEG")) as image,
        ):
            image.draft("RGB", _WORKING_SIZE)
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            return _on_white(ImageOps.exif_transpose(image))
    except Problem:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Problem(f"{path.name} is not a PNG or JPEG.", "Save it as one of those.") from None
    except PermissionError:
        raise Problem(f"You may not read {path}.", "Copy it to a folder of your own.") from None
    except Exception as error:  # Pillow's decoders raise all kinds
        raise Problem(f"{path.name} is damaged: {error}.", "Copy or save it again.") from None


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip
        image = image.convert("I").point(lambda level: level / 256)
    image = image.convert("RGBA")
    image.thumbnail(_WORKING_SIZE, Image.Resampling.BOX)
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _evenly_lit(image: Image.Image) -> Image.Image:
    """Divides by the light that falls on each spot, judged by the brightest paper near it."""
    small = image.resize((48, 48), Image.Resampling.BOX)
    brightness = reduce(ImageChops.lighter, small.split())
    brightest = max(cast(int, brightness.getextrema()[1]), 1)
    light = ImageOps.expand(brightness, 10).filter(ImageFilter.MaxFilter(21))
    light = ImageOps.crop(light.filter(ImageFilter.MinFilter(21)), 10)
    light = light.point(lambda level: max(level, brightest * 0.45, 1))  # darker is not a shadow
    light = light.resize(image.size, Image.Resampling.BILINEAR)

    lamp = ImageStat.Stat(small, brightness.point(lambda level: level > brightest * 0.85)).median
    if min(lamp) <= max(lamp) * 0.6:  # no lamp is this colourful, so the picture itself is
        lamp = [1, 1, 1]
    bands = [
        ImageMath.lambda_eval(
            lambda it: it["convert"](it["float"](it["band"]) * it["gain"] / it["light"], "L"),
            band=band,
            light=light,
            gain=255 * max(lamp) / tint,
        )
        for band, tint in zip(image.split(), lamp, strict=True)
    ]
    return Image.merge("RGB", bands)


def _drawing_in(photo: Image.Image) -> Image.Image:
    """The ink alone, cut out of its paper. An image with little paper in it is kept whole."""
    lit = _evenly_lit(photo)
    ink = _below(_INK_BELOW, reduce(ImageChops.darker, lit.split()))
    if sheet := _sheet_in(ImageChops.lighter(ink, _darker_than_nearby(photo))):
        ink = ImageChops.darker(ink, sheet)
    elif ImageStat.Stat(ink).mean[0] > 255 / 2:
        return photo.convert("RGBA")
    lit.putalpha(ink)
    return lit.crop(ink.getbbox())


def _darker_than_nearby(photo: Image.Image) -> Image.Image:
    """Finds a grey table, which even lighting takes for paper in shadow."""
    brightness = photo.convert("L").resize((96, 96), Image.Resampling.BOX)
    nearby = brightness.reduce(2).filter(ImageFilter.MaxFilter(25)).resize(brightness.size)
    shortfall = ImageChops.subtract(nearby.point(lambda level: level * 0.75), brightness)
    return shortfall.point(lambda level: 255 * (level > 0)).resize(photo.size)


def _sheet_in(ink: Image.Image) -> Image.Image | None:
    """A mask for the piece of paper, if there is one with four corners and a table around it."""
    side, table = 128, 1
    coarse = ink.resize((side, side), Image.Resampling.BOX).point(lambda level: 255 * (level > 99))
    framed = ImageOps.expand(coarse, 1, 255)
    ImageDraw.floodfill(framed, (0, 0), table)
    paper = [(x, y) for x, y in _points(side, side) if framed.getpixel((x + 1, y + 1)) != table]
    if not 0.15 < len(paper) / side**2 < 0.95:
        return None
    corners = [
        max(paper, key=lambda point: point[0] * across + point[1] * down)
        for across, down in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    ]
    sheet = Image.new("L", (side, side))
    ImageDraw.Draw(sheet).polygon(corners, 255)
    if not 0.9 < sheet.histogram()[255] / len(paper) < 1.1:
        return None
    inside_its_edges = sheet.filter(ImageFilter.MinFilter(5))
    return inside_its_edges.resize(ink.size, Image.Resampling.NEAREST)


def _shrunk(drawing: Image.Image) -> dict[Point, int]:
    """Averaging would fade a pen line to nothing, so a line that crosses a pixel fills it."""
    cell = math.ceil(max(drawing.width / PICTURE_WIDTH, drawing.height / PICTURE_HEIGHT))
    size = (PICTURE_WIDTH * cell, PICTURE_HEIGHT * cell)
    *bands, ink = _centred(ImageOps.contain(drawing, size, Image.Resampling.NEAREST), size).split()
    image = Image.merge("RGB", bands)
    black = ImageChops.darker(ink, _below(_BLACK_BELOW, reduce(ImageChops.lighter, bands)))
    colours = {}
    for x, y in _crossed_by(ink):
        box = (x * cell, y * cell, (x + 1) * cell, (y + 1) * cell)
        inked = ImageStat.Stat(image.crop(box), ink.crop(box))
        colour = inked.median
        if inked.count[0] < cell**2 / 5:  # a thin line, which the lens has paled
            depth = 215 / max(255 - min(colour), 1)
            colour = [round(255 - (255 - level) * depth) for level in colour]
        colours[x, y] = _nearest(colour)
    return colours | dict.fromkeys(_crossed_by(black), BLACK)


def _crossed_by(mask: Image.Image) -> list[Point]:
    fine = mask.resize((PICTURE_WIDTH * _FINE, PICTURE_HEIGHT * _FINE), Image.Resampling.BOX)
    touched = fine.point(lambda level: 255 * (level > 8)).reduce(_FINE)
    return [point for point in _points(*_SIZE) if cast(int, touched.getpixel(point)) > 250 / _FINE]


def _as_it_is(image: Image.Image) -> dict[Point, int]:
    left, top = (PICTURE_WIDTH - image.width) // 2, (PICTURE_HEIGHT - image.height) // 2
    return {
        (left + x, top + y): _nearest(cast(Sequence[int], image.getpixel((x, y))))
        for x, y in _points(*image.size)
    }


def _below(limit: int, band: Image.Image) -> Image.Image:
    return band.point(lambda level: 255 * (level < limit))


def _centred(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    left, top = (image.width - size[0]) // 2, (image.height - size[1]) // 2
    return image.crop((left, top, left + size[0], top + size[1]))


def _points(width: int, height: int) -> Iterator[Point]:
    return product(range(width), range(height))


def _nearest(colour: Sequence[int]) -> int:
    return min(range(len(PALETTE)), key=lambda index: math.dist(PALETTE[index], colour))
