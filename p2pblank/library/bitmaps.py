"""A card's picture as pixels."""

from io import BytesIO

import PIL.Image
from PIL import ImageDraw
from PIL.Image import Image as Bitmap

from p2pblank.games.cards.card import PICTURE_HEIGHT, PICTURE_WIDTH, Card, Picture
from p2pblank.games.cards.picture import PALETTE
from p2pblank.games.contract.image import INKS, Image, Stroke
from p2pblank.library.photos import Photos, decoded

_OVERSAMPLING = 2  # Pillow draws lines with hard edges
_PIXEL_SIDE = 32
_THICK = 4
"""From this width on, a bend in a line shows a notch unless it is rounded."""


def render(image: Image, photo: bytes | None, longest_side: int | None = None) -> Bitmap:
    """The strokes on top of the photo, or on white where that is missing or damaged."""
    longest_side = longest_side or max(image.width, image.height)
    scale = longest_side / max(image.width, image.height)
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    backdrop = decoded(photo, longest_side) if photo else None
    bitmap = backdrop.resize(size) if backdrop else PIL.Image.new("RGB", size, "white")
    if image.strokes:
        layer = PIL.Image.new("RGBA", (size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING))
        pen = ImageDraw.Draw(layer)
        for stroke in image.strokes:
            _draw(pen, stroke, scale * _OVERSAMPLING)
        layer = layer.reduce(_OVERSAMPLING)
        bitmap.paste(layer, mask=layer)
    return bitmap


def picture_of(card: Card, photos: Photos) -> Bitmap | None:
    """At full size, whichever kind of picture it has."""
    if card.image:
        return render(card.image, photos.best(card.image))
    return _pixel_art(card.picture) if card.picture else None


def picture_file(card: Card, photos: Photos, suffix: str) -> bytes | None:
    """A .png, or else a JPEG. A bare photo is given as it is stored, so that it loses nothing."""
    if suffix != ".png" and card.image and not card.image.strokes:
        return photos.best(card.image)
    if (bitmap := picture_of(card, photos)) is None:
        return None
    bitmap.save(file := BytesIO(), "PNG" if suffix == ".png" else "JPEG", quality=92)
    return file.getvalue()


def _draw(pen: ImageDraw.ImageDraw, stroke: Stroke, scale: float) -> None:
    points = [(x * scale, y * scale) for x, y in stroke.path]
    ink, width = INKS[stroke.ink], max(_OVERSAMPLING, round(stroke.width * scale))
    pen.line(points, ink, width)
    for point in points if width >= _THICK else (points[0], points[-1]):
        pen.circle(point, (width - 1) / 2, ink)


def _pixel_art(picture: Picture) -> Bitmap:
    colours = b"".join(bytes(PALETTE[int(digit, 16)]) for digit in picture)
    small = PIL.Image.frombytes("RGB", (PICTURE_WIDTH, PICTURE_HEIGHT), colours)
    size = PICTURE_WIDTH * _PIXEL_SIDE, PICTURE_HEIGHT * _PIXEL_SIDE
    return small.resize(size, PIL.Image.Resampling.NEAREST)
